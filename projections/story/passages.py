"""What a page of the book is made of, in the order of play."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Game, numbered
from domain.core.revert import REVERTED
from domain.core.roll_secrecy import Throw
from domain.tools.art import GALLERY, PICTURES, ArtShown
from domain.tools.story.talk import Said, Voice
from domain.tools.world.entries import ENTRIES
from domain.tools.world.events import EntryRevealed
from projections.censor import Censor
from projections.public import face_of
from projections.story.tales import Motif, Tale

ReadActions = Callable[[int, int], Iterator[tuple[int, Action]]]
"""Gives the public actions after one position in the record and through another, with their positions."""


class Line(NamedTuple):
    number: int
    speaker: str
    """Empty for narration."""
    text: str
    face: str = ""
    pictures: tuple[str, ...] = ()
    is_by_an_ai: bool = False


class Gloss(NamedTuple):
    """Something that mattered, which is set in the margin."""

    number: int
    tale: Tale


class Rolls(NamedTuple):
    """The rolls that did not matter, which are folded away. Each has its action's number."""

    told: tuple[tuple[int, str], ...]


class Illustration(NamedTuple):
    number: int
    path: str
    caption: str


Passage = Line | Gloss | Rolls | Illustration


def attachment_path(number: int, place: int) -> str:
    return f"attached/{numbered(number)[1:]}_{place}.jpg"


def passages_in(
    actions: Iterable[Action], tales: Mapping[int, Sequence[Tale]], game: Game, censor: Censor
) -> Iterator[Passage]:
    """`game` is the public one, as it stands now."""
    rolls: list[tuple[int, str]] = []
    for action in (each for each in actions if each.number not in game[REVERTED]):
        number, told = action.number, tales.get(action.number, ())
        if isinstance(action.lead, Throw) and not any(each.motif is Motif.ROLL for each in told):
            rolls.append((number, censor(action.lead.as_it_reads(game).told())))
        if shown := [*_shown(action, game, censor), *_glosses(number, told)]:
            yield from [Rolls(tuple(rolls))] if rolls else []
            yield from shown
            rolls.clear()
    yield from [Rolls(tuple(rolls))] if rolls else []


def _glosses(number: int, tales: Sequence[Tale]) -> Iterator[Gloss]:
    """A contest comes after the roll that settled it. What two tales of one action share is said once."""
    said = set[str]()
    for tale in sorted(tales, key=lambda each: each.plot is not None):
        yield Gloss(number, tale._replace(detail="") if tale.detail in said else tale)
        said.add(tale.detail)


def _shown(action: Action, game: Game, censor: Censor) -> Iterator[Passage]:
    number = action.number
    for event in action.events:
        if isinstance(event, Said) and event.is_public(game) and not event.is_deleted:
            speaker = "" if event.voice is Voice.NARRATION else censor(event.speaker)
            pictures = tuple(attachment_path(number, place) for place in range(len(event.pictures)))
            yield Line(number, speaker, censor(str(event.text)), face_of(event, game), pictures, event.by_assistant)
        elif isinstance(event, ArtShown) and PICTURES.is_on(game) and (art := game[GALLERY].get(event.picture.id)):
            yield Illustration(number, f"art/{art.digest}.jpg", art.named.name)
        elif isinstance(event, EntryRevealed) and (entry := game[ENTRIES].get(event.entry.id)) and entry.picture:
            yield Illustration(number, f"art/{entry.picture}.jpg", entry.name)
