"""What the chronicle tells of an event. It lists what may be told, so any other event passes unremarked."""

from enum import StrEnum
from typing import NamedTuple

from domain.core.cast import CHARACTERS, Entered, Presence
from domain.core.casting import RetirementSet
from domain.core.engine import Event, Game, Named
from domain.tools.free_dice.free_rolls import DiceRolled
from domain.tools.journal import JOURNAL, LAST_TURNED, Kind, QuestTurned, Rewritten, Written
from domain.tools.world.entries import ENTRIES
from domain.tools.world.events import EntryClosed
from projections.figures import Figures
from projections.handlers import Handlers


class Motif(StrEnum):
    """Each has its ornament on the page."""

    ROLL = "roll"
    CONTEST = "contest"
    OATH = "oath"
    LEGEND = "legend"
    WOUND = "wound"
    DEATH = "death"
    PERSON = "person"
    TURN = "turn"
    STORY = "story"
    NARRATION = "narration"


class Plot(NamedTuple):
    """A marker's path along a track."""

    length: int
    low: str
    high: str
    points: tuple[int, ...]


class Tale(NamedTuple):
    motif: Motif
    text: str
    detail: str = ""
    weight: int = 0
    """How notable it is. A chapter keeps only its weightiest rolls, and a recap only its weightiest tales."""
    who: Named | None = None
    plot: Plot | None = None


class Step(NamedTuple):
    """A point on the plot of an earlier action's tale."""

    of: int
    point: int


class Waypoint(NamedTuple):
    """A step, and the action and chapter in which it was taken."""

    point: int
    number: int
    chapter: int


def _no_tale(event: Event, number: int, game: Game) -> Tale | Step | None:
    """`game` is the game as it stands now, so a tale can be withdrawn or be given its ending."""
    return None


class Telling:
    """What a rule system tells of its events: in the chronicle, and in the story of each figure on a sheet."""

    def __init__(self, *parts: "Telling") -> None:
        self.tale_of = Handlers(_no_tale)
        self.figures = Figures()
        for part in parts:
            self.tale_of.include(part.tale_of)
            self.figures.include(part.figures)


TELLING = Telling()


@TELLING.tale_of.register
def _arrival(event: Entered, number: int, game: Game) -> Tale | None:
    is_told = event.presence is Presence.PLAYING and not event.npc and event.character.id in game[CHARACTERS]
    return Tale(Motif.PERSON, event.told(), weight=4) if is_told else None


@TELLING.tale_of.register
def _retirement(event: RetirementSet, number: int, game: Game) -> Tale:
    return Tale(Motif.PERSON, event.told(), weight=5)


@TELLING.tale_of.register
def _noted_dice(roll: DiceRolled, number: int, game: Game) -> Tale | None:
    return Tale(Motif.ROLL, roll.told(), roll.note) if roll.note else None


@TELLING.tale_of.register
def _quest(event: Written, number: int, game: Game) -> Tale | None:
    """As the journal now has it, so that what is rewritten or taken out is so here too."""
    quest = game[JOURNAL].get(event.writing.id)
    is_told = quest and quest.kind is Kind.QUEST and not isinstance(event, Rewritten)
    return Tale(Motif.OATH, f"A quest: {quest.named}", str(quest.text), weight=5) if quest and is_told else None


@TELLING.tale_of.register
def _quest_done(event: QuestTurned, number: int, game: Game) -> Tale | None:
    quest = game[JOURNAL].get(event.quest)
    if event.outcome is None or quest is None or game[LAST_TURNED][event.quest] != number:
        return None
    return Tale(Motif.OATH, f"The quest “{quest.named}” is done.", event.outcome, weight=7)


@TELLING.tale_of.register
def _thread_closed(event: EntryClosed, number: int, game: Game) -> Tale | None:
    return (
        Tale(Motif.OATH, f"A thread is closed: {event.name}.", event.ending, weight=4)
        if event.entry in game[ENTRIES]
        else None
    )
