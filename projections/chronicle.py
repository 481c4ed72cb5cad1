"""The history as the public may read it, with what was struck blacked out."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from domain.core.campaign import PREFERENCES
from domain.core.cast import CHARACTERS
from domain.core.time_zones import day_of
from domain.tools.story.journal import Kind, writings
from projections.censor import Censor
from projections.chapters import Entry
from projections.history import CHANGES_KEPT, Change, History
from projections.public import page_names, portrait_of
from projections.tales import Motif, ReadNarration, Tale

TURNING_POINTS = 3


class Told(NamedTuple):
    session: int
    """0 for what has happened since the last game session."""
    title: str
    day: date | None
    has_ended: bool
    tales: list[Tale]

    def turning_points(self, most: int) -> list[Tale]:
        chosen = {id(tale) for tale in sorted(self.tales, key=lambda tale: -tale.weight)[:most]}
        return [tale for tale in self.tales if id(tale) in chosen]


class Fallen(NamedTuple):
    name: str
    page: str
    portrait: str
    epitaph: str
    session: int


class Making(NamedTuple):
    changes: list[Change]
    is_whole: bool


class Chronicle:
    def __init__(self, history: History, read_narration: ReadNarration) -> None:
        self._history, self._read_narration = history, read_narration
        self._censor = Censor(history.game)
        self.game = self._censor.game(history.game)
        self._written: dict[int, list[Tale]] = defaultdict(list)
        for each in writings(self.game, Kind.STORY):
            title = each.named.name if each.is_titled else f"{each.signed} tells it"
            self._written[each.session].append(Tale(Motif.STORY, title, str(each.text), weight=8))
        self._told: dict[int, Told] = {}

    def chapters(self, in_full: int) -> list[Told]:
        """All but the latest `in_full` are told by their turning points alone."""
        chapters: list[Told] = []
        for number in range(len(self._history.chapters), 0, -1):
            told = self.told(number) if len(chapters) < in_full else self.in_brief(number, TURNING_POINTS)
            if told.session or told.tales:
                chapters.append(told)
        return chapters[::-1]

    def told(self, number: int) -> Told:
        """The chapter of a game session, or the one after the last for what has happened since."""
        if number not in self._told:
            self._told[number] = self._chapter(number, self._record_of(number))
        return self._told[number]

    def at_length(self) -> Iterator[tuple[Told, Iterator[Tale]]]:
        """Each chapter with only what was written of it, beside the rest of its tales, which are read as they go."""
        for number in range(1, len(self._history.chapters) + 1):
            yield self._chapter(number, ()), self._record_of(number)

    def _record_of(self, number: int) -> Iterator[Tale]:
        entries = self._history.chapters[number - 1].entries
        tales = ((entry.number, tale) for entry in entries if (tale := self._tale(entry)))
        return (tale for _, tale in heapq.merge(tales, self._narration_of(number), key=itemgetter(0)))

    def _narration_of(self, number: int) -> Iterator[tuple[int, Tale]]:
        chapter, *later = self._history.chapters[number - 1 : number + 1]
        if chapter.has_narration:
            lines = self._read_narration(chapter.after, later[0].after if later else self._history.position)
            yield from ((action, self._censor(tale)) for action, tale in lines)

    def lately(self, most: int) -> list[Tale]:
        """The turning points among the latest things to happen, without the table's own prose."""
        tales: list[Tale] = []
        for number in range(len(self._history.chapters), 0, -1):
            told = filter(None, map(self._tale, self._history.chapters[number - 1].entries))
            tales[:0] = (each for each in told if each.motif not in (Motif.STORY, Motif.NARRATION))
            if len(tales) >= most:
                break
        return Told(0, "", None, False, tales[-5 * most :]).turning_points(most)

    def fallen(self) -> Iterator[Fallen]:
        pages = page_names(self.game)
        for chapter in self._history.chapters:
            deaths = (entry for entry in chapter.others if entry.motif is Motif.DEATH)
            for death in filter(None, map(self._tale, deaths)):
                assert death.who
                who = self.game[CHARACTERS][death.who.id]
                yield Fallen(who.name, pages[who.id], portrait_of(self.game, who), death.detail, chapter.session.number)

    def makings(self, character: int) -> dict[str, Making]:
        """For each figure on a sheet, the actions that made it, newest first."""
        return {
            figure: Making([self._censor(each) for each in reversed(changes)], is_whole=len(changes) < CHANGES_KEPT)
            for figure, changes in self._history.changes.get(character, {}).items()
        }

    def in_brief(self, number: int, most: int) -> Told:
        """A chapter's turning points alone."""
        entries = sorted(self._history.chapters[number - 1].entries, key=lambda entry: -entry.weight)
        weightiest = list(islice(((entry, tale) for entry in entries if (tale := self._tale(entry))), most))
        tales = [(entry.number, tale) for entry, tale in sorted(weightiest)]
        lines = islice(self._narration_of(number), most - sum(tale.weight > 1 for _, tale in tales))
        told = self._chapter(number, (tale for _, tale in heapq.merge(tales, lines, key=itemgetter(0))))
        return told._replace(tales=told.turning_points(most))

    def _chapter(self, number: int, tales: Iterable[Tale]) -> Told:
        chapter = self._history.chapters[number - 1]
        return Told(
            chapter.session.number,
            self._censor(chapter.session.title),
            day_of(chapter.began, self._history.game[PREFERENCES].time_zone) if chapter.began else None,
            bool(chapter.ending),
            [*tales, *self._written.get(number, ())],
        )

    def _tale(self, entry: Entry) -> Tale | None:
        event = self._censor(entry.event(self._history.rulebook))
        tale = self._history.telling.tale_of(event, entry.number, self.game)
        if not isinstance(tale, Tale):
            return None
        if tale.plot:
            points = (*tale.plot.points, *self._history.steps.get(entry.number, ()))
            return tale._replace(plot=tale.plot._replace(points=points))
        return tale
