"""The Chaos as a rule system."""

from domain.core.engine.rulebook import declared_in
from domain.games import chaos
from domain.games.chaos import own_words, refereeing
from domain.games.chaos.adventure import (
    encounters,
    fighting,
    keep,
    market,
    realm,
    resting,
    souls,
    succession,
    trying,
    watches,
    wounds,
)
from domain.games.chaos.core import tables, world
from domain.tools.ai.commands import Act
from domain.tools.world import keeping
from projections.games.chaos import tales
from projections.games.chaos.annals import ANNALS
from projections.games.chaos.pages import SECTIONS, pages_of
from projections.games.chaos.snapshot import ChaosSnapshot, snapshot_of
from projections.site import SHARED_STYLES
from services.assistant.part import COPILOT, GAME_MASTER
from services.cards.model import runs
from services.features.core.part import SHARED_SHORTCUTS, TABLE
from services.features.extras.part import EXTRAS
from services.features.home.part import HOME
from services.features.tools.again import RollAgain
from services.features.tools.part import TOOLS
from services.features.world.entry_cards import ShowEntry
from services.games.chaos import queries, turn_cards
from services.games.chaos.importing import import_events
from services.games.chaos.moves import MOVES
from services.games.chaos.narrator import NARRATOR, after_a_turn
from services.games.chaos.screen import SCREEN
from services.systems.catalogue import Chapters
from services.systems.system import Demo, Part, System, explanations_in

# fmt: off
_CHAPTERS: Chapters = {
    "Taking a turn": (
        own_words.Do, queries.Look, trying.TraitRoll, trying.Odds, resting.Rest, watches.MarkWatch, RollAgain,
    ),
    "Jobs and journeys": (
        keep.FindWork, keep.HearRumours, keep.TakeJob, keep.GiveUp, realm.SetOut, realm.Explore, realm.Search,
        trying.GoRound,
        realm.HeadHome,
    ),
    "Creatures": (
        encounters.StartEncounter, fighting.Attack, fighting.Dodge, fighting.Run, fighting.Parley,
        fighting.EndEncounter, wounds.TakeDamage,
    ),
    "Your character": (
        souls.Create, queries.ShowSheet, market.Buy, market.Sell, resting.UseGear, market.AddGear, market.DropGear,
        market.ChangeSilver, market.Settle, souls.Correct,
    ),
    "The Keep and its decks": (world.AddLore, world.CloseThread, queries.ShowDecks, refereeing.DrawCard),
    "Running it yourself": (refereeing.SetReferee, refereeing.SetScene, refereeing.AskRoll, refereeing.SetMood),
}
# fmt: on

_RULES = Part(
    declared=declared_in(chaos),
    chapters=_CHAPTERS,
    cards=[turn_cards.CARDS],
    telling=[tales.TELLING],
    reactions=[succession.mourn, tables.check_own_cards, after_a_turn],
    explains=explanations_in("services.games.chaos"),
    moves=MOVES,
    replaces=[Act, keeping.AddEntry, keeping.CloseThread],
)

CHAOS = System(
    name="chaos",
    title="The Chaos",
    parts=(_RULES, HOME, TOOLS, EXTRAS, COPILOT, GAME_MASTER, TABLE),
    shortcuts=(
        runs("Sheet", queries.ShowSheet),
        runs("World", ShowEntry),
        runs("Odds", trying.Odds),
        *(each for each in SHARED_SHORTCUTS if not each.storyteller_only),
    ),
    own_everyday=("do", "look", "sheet"),
    snapshot_model=ChaosSnapshot,
    snapshot=snapshot_of,
    pages=pages_of,
    sections=SECTIONS,
    annals=ANNALS,
    styles=(*SHARED_STYLES, "chaos"),
    scene=queries.scene_cards,
    screen=SCREEN,
    narrator=NARRATOR,
    import_events=import_events,
    demo=Demo("The Chaos", lines=lambda: ["st: create"]),
)
