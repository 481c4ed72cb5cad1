"""The record, read once from its start: a chapter to a game session, and what made each figure on a sheet."""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from domain.table.actions import REVERT_REACH, Action, replay
from domain.table.campaign import SESSION, Imported, Session, SessionTurned
from domain.table.cast import PRESENCE, audience_of
from domain.table.events import Event
from domain.table.revert import Reverted
from domain.table.roll_secrecy import Throw
from domain.table.state import Cell, Game, RevertPolicy
from domain.table.values import MemberId
from projections.tales import Motif, Step, Tale, Telling

ROLLS_KEPT = 30
CHANGES_KEPT = 40


class Entry(NamedTuple):
    number: int
    event: Event
    motif: Motif
    weight: int


class Change(NamedTuple):
    number: int
    session: int
    cause: str
    value: str


@dataclass
class Chapter:
    """A game session, with whatever was done since the one before it."""

    after: int
    """The position in the record that it follows."""
    session: Session = field(default_factory=Session)
    began: datetime | None = None
    entries: list[Entry] = field(default_factory=list)
    ending: Game | None = None
    """The game as the session left it, less what was reverted later."""


class History:
    def __init__(self, game: Game, telling: Telling) -> None:
        self.position = 0
        self.game, self.telling = game, telling
        self.chapters = [Chapter(after=0)]
        self.steps: dict[int, list[tuple[int, int]]] = defaultdict(list)
        """For each plotted action, the actions that moved its marker, and where to."""
        self.changes: dict[int, dict[str, deque[Change]]] = defaultdict(dict)
        """By character and figure, the latest only."""
        self.faces: dict[MemberId, Counter[tuple[int, int]]] = defaultdict(Counter)
        """By roller, how often each face of each die came up in the open."""
        self._revertible: dict[int, tuple[MemberId, list[tuple[int, int]]]] = {}

    def take(self, position: int, action: Action, reverted: Container[int]) -> None:
        written = replay(self.game, action, reverted)
        self.position = position
        reverts = [event for event in action.events if isinstance(event, Reverted)]
        for revert in reverts:
            self._revert_in_the_past(revert)
            for roller, faces in filter(None, (self._revertible.pop(number, None) for number in revert.targets)):
                self.faces[roller].subtract(faces)
        if action.audience is None and not reverts and action.number not in reverted:
            self._note_tales(action)
            self._note_changes(action, written)
            self._note_faces(action)
        if isinstance(action.lead, SessionTurned):
            self._turn(action.lead.session, action.at)

    def _turn(self, session: Session, at: datetime) -> None:
        chapter = self.chapters[-1]
        chapter.session = session
        if session.open:
            chapter.began = at
            return
        chapter.ending, self.game = self.game, self.game.fork()
        self.chapters.append(Chapter(after=self.position))
        reach = {entry.number for entry in self.game.undo_log}
        for earlier in self.chapters:
            if (
                earlier.ending
                and earlier.ending.undo_log
                and reach.isdisjoint(d.number for d in earlier.ending.undo_log)
            ):
                earlier.ending = _settled(earlier.ending)

    def _revert_in_the_past(self, revert: Reverted) -> None:
        for chapter in self.chapters:
            if chapter.ending and any(entry.number in revert.targets for entry in chapter.ending.undo_log):
                chapter.ending = chapter.ending.fork()
                revert.restore(chapter.ending)

    def _note_tales(self, action: Action) -> None:
        entries, is_import = self.chapters[-1].entries, isinstance(action.lead, Imported)
        for event in action.events:
            tale = self.telling.tale_of(event, action.number, self.game)
            if isinstance(tale, Step):
                self.steps[tale.of].append((action.number, tale.point))
            # What an import brings happened before the story, and only its dead are remembered.
            elif isinstance(tale, Tale) and (tale.motif is Motif.DEATH or not is_import):
                entries.append(Entry(action.number, event, tale.motif, tale.weight))
                if len(entries) % (2 * ROLLS_KEPT) == 0:
                    entries[:] = weightiest(entries, ROLLS_KEPT)

    def _note_changes(self, action: Action, written: Iterable[Cell]) -> None:
        read = [
            each
            for cell in (*written, *self._unveiled(written))
            if (each := self.telling.figures.read(self.game, cell))
        ]
        cause = next(
            (told for e in action.events if e.revert_policy is not RevertPolicy.PAPERWORK and (told := e.told())), ""
        )
        session = self.game[SESSION].number * self.game[SESSION].open
        for character, (figure, value) in dict.fromkeys(read):
            if audience_of(self.game, character) is None:
                changes = self.changes[character.id].setdefault(figure, deque(maxlen=CHANGES_KEPT))
                changes.append(Change(action.number, session, cause, value))

    def _note_faces(self, action: Action) -> None:
        # People choose which hidden rolls to reveal, so those are no fair sample.
        if isinstance(throw := action.lead, Throw) and action.revert_policy is RevertPolicy.ROLL:
            faces = list(throw.thrown())
            self.faces[action.actor].update(faces)
            self._revertible[action.number] = action.actor, faces
            if len(self._revertible) > 2 * REVERT_REACH:
                reach = {entry.number for entry in self.game.undo_log}
                self._revertible = {number: each for number, each in self._revertible.items() if number in reach}

    def _unveiled(self, written: Iterable[Cell]) -> list[Cell]:
        """A draft's figures were made in secret, so their record starts where the character enters play."""
        entering = {key for (shelf, _), key in written if shelf == PRESENCE.name and not self.changes[key]}
        shelves = self.game.shelves.items() if entering else ()
        return [(address, key) for address, held in shelves if address[1] in entering for key in held]


def weightiest(entries: list[Entry], rolls: int) -> list[Entry]:
    """In their order, with only so many of the rolls."""
    ranked = sorted((each for each in entries if each.motif is Motif.ROLL), key=lambda each: -each.weight)
    dropped = {id(each) for each in ranked[rolls:]}
    return [each for each in entries if id(each) not in dropped]


def _settled(game: Game) -> Game:
    """Once revert cannot reach a game session, its ending needs nothing but what the pages show."""
    kept = {address: held for address, held in game.shelves.items() if not game.layout[address[0]].fleeting}
    return Game(game.layout, kept, (), game.public_actions, game.secret_actions, game.last_id)
