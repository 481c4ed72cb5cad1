"""Kodranni as a rule system: its whole catalogue, in the chapters that help and the command reference show."""

from domain.kodranni import (
    calls,
    character_rolls,
    claims,
    corrections,
    degrade,
    diagram,
    drafts,
    dying,
    echoes,
    exertion,
    fortunes,
    foundations,
    harm,
    inventory,
    mythcraft,
    myths,
    npcs,
    omens,
    practice,
    resolution,
    roll_record,
    skills,
    standing,
    tide,
    traits,
    wanting,
    weighing,
)
from domain.table.rulebook import declared_in
from projections.kodranni import figures, tales
from projections.kodranni.pages import pages_of
from projections.kodranni.snapshot import KodranniSnapshot, snapshot_of
from projections.site import SHARED_STYLES
from services.cards.model import Style, opens, runs
from services.kodranni import leads, roll_cards, scene_cards, sheet_cards, tracker_card, weighing_cards
from services.kodranni.adopting import adopt
from services.kodranni.desk_cards import desk_cards
from services.kodranni.draft_page import DRAFT_PAGE
from services.kodranni.reference_export import translate
from services.systems.catalogue import Chapters
from services.systems.system import Part, System
from services.table.part import SHARED_SHORTCUTS, TABLE
from services.tools.part import TOOLS

# fmt: off
_CHAPTERS: Chapters = {
    "Rolling": (
        character_rolls.Roll, npcs.NpcRoll, calls.Call, calls.AskRoll, roll_cards.Oppose, roll_cards.Again,
        roll_cards.Why,
    ),
    "The scene": (
        tide.OpenTide, tide.CloseTide, scene_cards.ShowScene, scene_cards.TideHistory,
        omens.SetOmen, scene_cards.ListOmens, omens.ClearOmens,
    ),
    "Harm and rest": (
        harm.Harm, exertion.Rest, harm.Heal, dying.Stabilise, dying.DeclareDeath, exertion.AwardExertion,
        degrade.Degrade,
    ),
    "Sheets": (
        sheet_cards.ShowSheet, inventory.AddItem, inventory.RemoveItem, inventory.ChangeArmour, inventory.Restock,
        traits.AddTrait, traits.RemoveTrait, corrections.CorrectFoundation, corrections.CorrectSkill,
        corrections.AddCharacter,
    ),
    "Echoes and Myths": (
        echoes.AddEcho, resolution.ResolveEcho, echoes.ShareEcho, echoes.VetoEcho,
        mythcraft.CraftMyth, mythcraft.CompoundMyth, mythcraft.ToggleEffect,
    ),
    "The community": (
        tracker_card.ShowTracker, fortunes.SetFortune, standing.SetStanding, standing.RemoveStanding,
        standing.TakeTheSeat, standing.EmptyTheSeat, standing.PlaceNpc, standing.NameOutsider,
        diagram.AddAxis, diagram.RenameAxis, diagram.RemoveAxis,
    ),
    "The Weighing": (
        weighing.Create, weighing_cards.ShowDraft, drafts.DraftFoundation, drafts.DraftSkill, weighing.BirthOmen,
        weighing.GuidingHand, weighing.Describe, claims.SpeakClaim, claims.SecondClaim, claims.AcceptClaim,
        claims.RefuseClaim, claims.MarkTarget, wanting.Want, weighing.Finalise, weighing.RejectDraft,
    ),
}
_DECLARED = declared_in(
    calls, claims, degrade, diagram, drafts, dying, echoes, exertion, fortunes, foundations, harm, inventory,
    myths, omens, practice, resolution, roll_record, skills, tide, traits, wanting, weighing,
)
# fmt: on

_RULES = Part(
    declared=_DECLARED,
    chapters=_CHAPTERS,
    cards=[leads.CARDS, roll_cards.CARDS, scene_cards.CARDS, weighing_cards.CARDS],
    telling=[tales.TELLING, figures.TELLING],
)

KODRANNI = System(
    name="kodranni",
    parts=(_RULES, TOOLS, TABLE),
    shortcuts=(
        opens("Roll", character_rolls.Roll, Style.PRIMARY),
        opens("NPC", npcs.NpcRoll),
        opens("Call", calls.Call),
        opens("Tide", tide.OpenTide),
        runs("Sheet", sheet_cards.ShowSheet),
        *SHARED_SHORTCUTS,
    ),
    found=diagram.found_diagram,
    snapshot_model=KodranniSnapshot,
    snapshot=snapshot_of,
    pages=pages_of,
    styles=(*SHARED_STYLES, "tracker", "weighing"),
    scene=scene_cards.scene,
    desk=desk_cards,
    member_pages={"weighing": DRAFT_PAGE},
    adopt=adopt,
    translate=translate,
)
