"""Kodranni as a rule system: its whole catalogue, in the chapters that help and the command reference show."""

from importlib.resources import files

from domain.core.engine import Game, Named
from domain.core.engine.rulebook import declared_in
from domain.games import kodranni
from domain.games.kodranni import corrections, degrade
from domain.games.kodranni.community import diagram, fortunes, living_myths, mythcraft, resolution, standing
from domain.games.kodranni.conflict import foe_rolls, foes, harm, roster
from domain.games.kodranni.founding import groundwork, seeds
from domain.games.kodranni.rolls import calls, character_rolls, npcs, omens, tide, tide_links
from domain.games.kodranni.sheet import dying, echoes, exertion, inventory, traits
from domain.games.kodranni.sheet.foundations import FoundationSet
from domain.games.kodranni.sheet.skills import SkillSet
from domain.games.kodranni.weighing import claims, drafts, marks, rewording, stages, wanting
from domain.tools import npc_sheets
from projections.games.kodranni import figures, tales
from projections.games.kodranni.pages import pages_of
from projections.games.kodranni.snapshot import KodranniSnapshot, snapshot_of
from projections.site import SHARED_STYLES
from services.assistant.part import COPILOT
from services.cards.model import runs
from services.features.core.part import SHARED_SHORTCUTS, TABLE
from services.features.extras.part import EXTRAS, SPLITTING
from services.features.home.part import HOME
from services.features.tools.part import TOOLS
from services.games.kodranni import (
    foe_cards,
    leads,
    party_card,
    roll_buttons,
    roll_cards,
    roll_panels,
    scene_cards,
    sheet_cards,
    tracker_card,
    upkeep_panels,
)
from services.games.kodranni.ai.moves import MOVES
from services.games.kodranni.desk_cards import desk_cards
from services.games.kodranni.founding import ballot, guide
from services.games.kodranni.importing import import_events
from services.games.kodranni.reference_export import translate
from services.games.kodranni.screen import SCREEN
from services.games.kodranni.sheet_page import SHEET_PAGE
from services.games.kodranni.skills_in_brief import SKILLS_IN_BRIEF
from services.games.kodranni.weighing import claim_cards, draft_cards
from services.games.kodranni.weighing.draft_page import DRAFT_PAGE
from services.systems.catalogue import Chapters
from services.systems.system import Demo, Part, System, explanations_in

# fmt: off
_CHAPTERS: Chapters = {
    "Rolling": (
        character_rolls.Roll, npcs.NpcRoll, calls.Call, calls.AskRoll, roll_buttons.Oppose, roll_buttons.Again,
        roll_buttons.Why,
    ),
    "The scene": (
        tide.OpenTide, tide_links.LinkExchange, tide.CloseTide, scene_cards.ShowScene, scene_cards.TideHistory,
        omens.SetOmen, scene_cards.ListOmens, omens.ClearOmens,
    ),
    "Foes": (foe_cards.ListFoes, roster.AddFoe, foe_rolls.FoeRoll, roster.KeepFoe, roster.EditFoe, roster.RemoveFoe),
    "Harm and rest": (
        party_card.ShowParty, harm.Harm, exertion.Rest, harm.Heal, dying.Stabilise, dying.DeclareDeath,
        exertion.AwardExertion, degrade.Degrade,
    ),
    "Sheets": (
        sheet_cards.ShowSheet, inventory.AddItem, inventory.RemoveItem, inventory.ChangeArmour, inventory.Restock,
        traits.AddTrait, traits.RemoveTrait, corrections.CorrectFoundation, corrections.CorrectSkill,
        corrections.AddCharacter, corrections.StandApart, npc_sheets.RevealSheet,
    ),
    "Echoes and Myths": (
        echoes.AddEcho, resolution.ResolveEcho, echoes.ShareEcho, rewording.EditEcho, echoes.VetoEcho,
        mythcraft.CraftMyth, mythcraft.CompoundMyth, mythcraft.ToggleEffect, living_myths.EditMyth,
        living_myths.RenameMyth, living_myths.CorruptMyth, living_myths.RetireMyth,
    ),
    "The community": (
        tracker_card.ShowTracker, fortunes.SetFortunes, fortunes.SetFortune,
        standing.SetStanding, standing.RemoveStanding,
        standing.TakeTheSeat, standing.EmptyTheSeat, standing.PlaceNpc, standing.NameOutsider,
        standing.RevealPlace, standing.ForgetPlace,
        diagram.AddAxis, diagram.RenameAxis, diagram.RemoveAxis,
    ),
    "Founding": (
        ballot.ListSeeds, seeds.RankSeeds, seeds.AddSeed, seeds.AddExampleSeeds, seeds.RemoveSeed, seeds.ChooseSeed,
        guide.ShowFounding, groundwork.LockSpectrum, groundwork.DescribeLife, groundwork.NameLifeline,
        groundwork.SetStrain, groundwork.NamePerson, groundwork.LeaveMark, groundwork.SpinThread,
    ),
    "The Weighing": (
        stages.Create, draft_cards.ShowDraft, stages.RollGifts, stages.BirthOmen, stages.GuidingHand,
        drafts.DraftFoundations, drafts.DraftFoundation, drafts.DraftSkills, drafts.DraftSkill, stages.Describe,
        claims.SpeakClaim, claims.SecondClaim, claims.AcceptClaim, claims.RefuseClaim, marks.MarkTarget, wanting.Want,
        rewording.DropEcho, stages.SayReady, stages.DiscardDraft, stages.Finalise, stages.RejectDraft,
    ),
}
_CARDS = (
    ballot, claim_cards, draft_cards, foe_cards, guide, leads, roll_cards, roll_panels, scene_cards, upkeep_panels,
)
_BOOKKEEPING = (
    diagram.AxisAdded, diagram.AxisRenamed, diagram.AxisRemoved, diagram.FigureNamed, diagram.Placed,
    diagram.OutsiderSet, fortunes.FortuneSet, echoes.EchoBegun, FoundationSet, SkillSet, traits.TraitGained,
    traits.TraitLost, inventory.ArmourChanged, inventory.SupplyChanged, inventory.ItemChanged, seeds.SeedSown,
    seeds.SeedRemoved,
)
# fmt: on

_RULES = Part(
    declared=declared_in(kodranni, npc_sheets),
    chapters=_CHAPTERS,
    moves=MOVES,
    cards=[module.CARDS for module in _CARDS],
    telling=[tales.TELLING, figures.TELLING],
    loose_ends=[dying.STILL_DYING, tide.UNENDED_TIDE, omens.SCENE_OMENS],
    reactions=[diagram.rename_with_its_entry],
    bookkeeping=_BOOKKEEPING,
    invitations=[ballot.unranked_seeds],
    sidelines=[foes.is_a_downed_foe],
    explains=[*explanations_in("services.games.kodranni"), *SKILLS_IN_BRIEF],
)

_FILES = files("services.games.kodranni")


def likeness(game: Game, who: Named) -> str:
    sheet = next(each for each in snapshot_of(game).characters if each.name == who.name)
    return f"{sheet.concept} {sheet.seen}".strip()


KODRANNI = System(
    name="kodranni",
    parts=(_RULES, HOME, TOOLS, SPLITTING, EXTRAS, COPILOT, TABLE),
    shortcuts=(
        scene_cards.OPEN_A_TIDE,
        runs("Sheet", sheet_cards.ShowSheet),
        *SHARED_SHORTCUTS,
    ),
    found=diagram.found_diagram,
    snapshot_model=KodranniSnapshot,
    snapshot=snapshot_of,
    pages=pages_of,
    styles=(*SHARED_STYLES, "tracker", "weighing", "founding"),
    scene=scene_cards.scene,
    screen=SCREEN,
    desk=desk_cards,
    member_pages={"sheet": SHEET_PAGE, "weighing": DRAFT_PAGE, "founding": guide.FOUNDING_PAGE},
    likeness=likeness,
    import_events=import_events,
    translate=translate,
    demo=Demo(
        "Saltmarrow",
        snapshot=_FILES.joinpath("demo.json").read_bytes,
        lines=lambda: _FILES.joinpath("demo.txt").read_text(encoding="utf-8").splitlines(),
    ),
)
