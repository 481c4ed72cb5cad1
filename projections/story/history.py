"""A fold of the record: a chapter to a game session, what made each figure on a sheet, and how the dice fell.

A reverted action is skipped, as in any replay. So the fold is the same whether it is made at once or in steps.
"""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple, Self

from domain.core.actions import Action, OutOfReach, replay
from domain.core.campaign import SESSION, Imported, Session, SessionTurned
from domain.core.cast import PRESENCE, UNREVEALED, Entered, audience_of
from domain.core.engine import Event, Game, MemberId, RevertPolicy
from domain.core.engine.rulebook import Rulebook
from domain.core.engine.state import Cell
from domain.core.engine.words import words_in
from domain.core.revert import reverts_in
from domain.core.roll_secrecy import Throw
from domain.tools.art import ArtShown
from domain.tools.story.talk import Said, Voice
from projections.story.chapters import Chapter
from projections.story.tales import Motif, Step, Tale, Telling, Waypoint

CHANGES_KEPT = 40


def _is_narration(event: Event) -> bool:
    return isinstance(event, Said) and event.voice is Voice.NARRATION


def _may_be_read(event: Event) -> bool:
    if isinstance(event, Said):
        return _is_narration(event) or (event.was_public and event.voice is Voice.IN_CHARACTER)
    return isinstance(event, Throw | ArtShown)


class Change(NamedTuple):
    number: int
    session: int
    cause: str
    value: str


@dataclass
class History:
    """One that others can see is never changed: it is `continued` as a copy."""

    rulebook: Rulebook = field(compare=False)
    telling: Telling
    game: Game
    chapters: list[Chapter] = field(default_factory=lambda: [Chapter(after=0)])
    """The last has not ended."""
    written: dict[Cell, None] = field(default_factory=dict)
    """The cells that the last chapter has written so far, in order."""
    steps: dict[int, tuple[Waypoint, ...]] = field(default_factory=dict)
    """For each plotted action, where its marker has been since."""
    changes: dict[int, dict[str, tuple[Change, ...]]] = field(default_factory=dict)
    """By character and figure, the latest only."""
    faces: dict[MemberId, Counter[tuple[int, int]]] = field(default_factory=dict)
    """By roller, how often each face of each die came up in the open."""

    @property
    def position(self) -> int:
        return self.game.actions

    def continued(self, actions: Iterable[Action], reverted: Container[int]) -> Self:
        later = replace(
            self,
            game=self.game.fork(),
            chapters=self.chapters.copy(),
            written=self.written.copy(),
            steps=self.steps.copy(),
            changes={character: figures.copy() for character, figures in self.changes.items()},
            faces={roller: faces.copy() for roller, faces in self.faces.items()},
        )
        for action in actions:
            later._take(action, reverted)
        return later

    def _take(self, action: Action, reverted: Container[int]) -> None:
        targets = {number for revert in reverts_in(action) for number in revert.targets}
        if not targets <= self.game.skipped:
            raise OutOfReach
        written = dict.fromkeys(each.cell for each in replay(self.game, action, reverted) if each.is_a_write)
        self.written.update((cell, None) for cell in written if not self.game.layout[cell[0][0]].fleeting)
        if action.audience is None and action.number not in reverted and not targets:
            self._note_tales(action)
            self._note_changes(action, written)
            self._note_faces(action)
        if isinstance(action.lead, SessionTurned):
            self._turn(action.lead.session, action.at)

    def _turn(self, session: Session, at: datetime) -> None:
        chapter = self.chapters.pop()._replace(session=session)
        if session.open:
            self.chapters.append(chapter.begun(at, self.position))
        else:
            self.chapters += [chapter.ended(self.game, self.written), Chapter(after=self.position)]
            self.written = {}

    def _note_tales(self, action: Action) -> None:
        if any(map(_may_be_read, action.events)):
            self.chapters[-1] = self.chapters[-1].with_a_passage(self.position)
        if not self.chapters[-1].first_narration and any(map(_is_narration, action.events)):
            self.chapters[-1] = self.chapters[-1]._replace(first_narration=self.position)
        is_set_up = not (self.game[SESSION].number or self.chapters[-1].has_passages)
        for place, event in enumerate(action.events):
            tale = self.telling.tale_of(event, action.number, self.game)
            if is_set_up and isinstance(tale, Tale) and (tale.motif is Motif.TURN or isinstance(event, Entered)):
                continue
            if isinstance(tale, Step):
                reached = Waypoint(tale.point, action.number, len(self.chapters))
                self.steps[tale.of] = (*self.steps.get(tale.of, ()), reached)
            # What an import brings happened before the story, and only its dead are remembered.
            elif isinstance(tale, Tale) and (tale.motif is Motif.DEATH or not isinstance(action.lead, Imported)):
                self.chapters[-1] = self.chapters[-1].telling(tale, action.number, place, event)

    def _note_changes(self, action: Action, written: Iterable[Cell]) -> None:
        cells = (*written, *self._unveiled(written))
        if not (read := [each for cell in cells if (each := self.telling.figures.read(self.game, cell))]):
            return
        deeds = (each for each in action.events if each.revert_policy is not RevertPolicy.PAPERWORK)
        # A sentence is kept here for good, so it must not be one with words that can be taken back.
        cause = next((told for e in deeds if all(words.sealed for words in words_in(e)) and (told := e.told())), "")
        session = self.game[SESSION].number * self.game[SESSION].open
        for character, (figure, value) in dict.fromkeys(read):
            if audience_of(self.game, character) is None:
                figures = self.changes.setdefault(character.id, {})
                earlier = figures.get(figure, ())[1 - CHANGES_KEPT :]
                figures[figure] = (*earlier, Change(action.number, session, cause, value))

    def _note_faces(self, action: Action) -> None:
        # People choose which hidden rolls to reveal, so those are no fair sample.
        if isinstance(throw := action.lead, Throw) and action.revert_policy is RevertPolicy.ROLL:
            self.faces.setdefault(action.actor, Counter()).update(throw.thrown())

    def _unveiled(self, written: Iterable[Cell]) -> list[Cell]:
        """A draft's or an NPC's figures were made in secret, so their record starts where they become public."""
        shown_by = (PRESENCE.name, UNREVEALED.name)
        entering = {key for (collection, _), key in written if collection in shown_by and key not in self.changes}
        collections = self.game.collections.items() if entering else ()
        return [(address, key) for address, held in collections if address[1] in entering for key in held]
