"""What the history keeps of a game session: the events that its story tells, and what it changed."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from domain.core.campaign import Session
from domain.core.engine import Event, Game
from domain.core.engine.rulebook import Rulebook
from domain.core.engine.serialization import frozen_cells, thawed_cells
from domain.core.engine.state import Cell
from projections.story.tales import Motif, Tale

ROLLS_TOLD = 12
PASSAGES_TO_A_PAGE = 150


class Entry(NamedTuple):
    number: int
    place: int
    """Among its action's events."""
    motif: Motif
    weight: int
    frozen_event: str
    """Most pages tell few of a chapter's entries, so each stays JSON until it is told."""

    def event(self, rulebook: Rulebook) -> Event:
        return rulebook.revive(json.loads(self.frozen_event))


class Chapter(NamedTuple):
    """A game session, with whatever was done since the one before it."""

    after: int
    """The position in the record that it follows."""
    session: Session = Session()
    began: datetime | None = None
    rolls: tuple[Entry, ...] = ()
    """The weightiest, in order of weight."""
    others: tuple[Entry, ...] = ()
    breaks: tuple[int, ...] = ()
    """The positions after which a new page starts. Only what may be public counts toward one."""
    passages: int = 0
    """Since the last break."""
    interlude_pages: int = 0
    """How many of its pages were played before its game session began."""
    first_narration: int = 0
    """The position of its first line of narration, or 0, so that a summary reads no rolls in search of one."""
    ending: str = ""
    """Once it has ended, the cells that it wrote, as it left them."""

    @property
    def entries(self) -> list[Entry]:
        return sorted(self.rolls + self.others)

    def telling(self, tale: Tale, number: int, place: int, event: Event) -> "Chapter":
        if tale.motif is Motif.ROLL and len(self.rolls) == ROLLS_TOLD and tale.weight <= self.rolls[-1].weight:
            return self
        entry = Entry(number, place, tale.motif, tale.weight, event.model_dump_json())
        if tale.motif is not Motif.ROLL:
            return self._replace(others=(*self.others, entry))
        return self._replace(rolls=tuple(sorted((*self.rolls, entry), key=lambda each: -each.weight)[:ROLLS_TOLD]))

    @property
    def has_passages(self) -> bool:
        return bool(self.breaks or self.passages)

    def with_a_passage(self, position: int) -> "Chapter":
        if self.passages < PASSAGES_TO_A_PAGE:
            return self._replace(passages=self.passages + 1)
        return self._replace(breaks=(*self.breaks, position - 1), passages=1)

    def begun(self, at: datetime, position: int) -> "Chapter":
        breaks = (*self.breaks, position) if self.has_passages else ()
        return self._replace(began=at, breaks=breaks, passages=0, interlude_pages=len(breaks))

    def ended(self, game: Game, written: Iterable[Cell]) -> "Chapter":
        values = {(address, key): game.collections.get(address, {}).get(key) for address, key in written}
        return self._replace(ending=json.dumps(frozen_cells(values, game)))


def endings(chapters: Iterable[Chapter], rulebook: Rulebook) -> Iterator[Game]:
    """The game as each game session left it."""
    game = rulebook.new_game()
    for chapter in chapters:
        if chapter.ending:
            game = game.fork()
            for cell, value in thawed_cells(json.loads(chapter.ending), rulebook).items():
                game.write(cell, value)
            yield game
