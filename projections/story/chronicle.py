"""The history as the public may read it, with what was struck blacked out."""

import heapq
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from itertools import islice, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from domain.core.campaign import PREFERENCES
from domain.core.cast import CHARACTERS
from domain.core.time_zones import day_of
from domain.tools.journal import Kind, writings
from projections.censor import Censor
from projections.prose import plain_words
from projections.public import page_names, portrait_of
from projections.story.chapters import Entry
from projections.story.history import CHANGES_KEPT, Change, History
from projections.story.passages import Line, Passage, ReadActions, passages_in
from projections.story.tales import Motif, Tale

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


class Leaf(NamedTuple):
    """Where a page of the book lies in the record."""

    chapter: int
    after: int
    through: int
    is_an_interlude: bool
    """It was played between game sessions."""
    page: int
    """From 1, in its interlude or its game session."""

    @property
    def path(self) -> str:
        name = "before" if self.is_an_interlude else "story"
        return f"sessions/{self.chapter}/{name}{f'-{self.page}' if self.page > 1 else ''}.html"


class BookPage(NamedTuple):
    leaf: Leaf
    caption: str
    title: str
    day: date | None
    write_ups: list[Tale]
    passages: list[Passage]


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
    def __init__(self, history: History, read_actions: ReadActions) -> None:
        self._history, self._read_actions = history, read_actions
        self._censor = Censor(history.game)
        self.game = self._censor.game(history.game)
        self._written: dict[int, list[Tale]] = defaultdict(list)
        for each in writings(self.game, Kind.STORY):
            title = each.named.name if each.is_titled else f"{each.signed} tells it"
            self._written[each.session].append(Tale(Motif.STORY, title, str(each.text), weight=8))
        self._told: dict[int, Told] = {}
        self._pages: dict[Leaf, BookPage] = {}

    def keep_every_page(self) -> None:
        """For one who will go through the book several times, and has the memory for it."""
        self._pages = {leaf: self.page(leaf) for leaf in self.leaves}

    def chapters(self, in_full: int) -> list[Told]:
        """All but the latest `in_full` are told by their turning points alone."""
        chapters: list[Told] = []
        for number in range(len(self._history.chapters), 0, -1):
            told = self.told(number) if len(chapters) < in_full else self.in_brief(number, TURNING_POINTS)
            if not told.tales:
                told = self.in_brief(number, 1)
            if told.session or told.tales or self._history.chapters[number - 1].has_passages:
                chapters.append(told)
        return chapters[::-1]

    def told(self, number: int) -> Told:
        """The chapter of a game session, or the one after the last for what has happened since."""
        if number not in self._told:
            self._told[number] = self._chapter(number, (tale for _, tale in self._tales_of(number)))
        return self._told[number]

    def _tales_of(self, number: int) -> Iterator[tuple[int, Tale]]:
        entries = self._history.chapters[number - 1].entries
        return ((entry.number, tale) for entry in entries if (tale := self._tale(entry)))

    def span_of(self, number: int) -> tuple[int, int]:
        """The position that a chapter follows, and its last."""
        chapter, *later = self._history.chapters[number - 1 : number + 1]
        return chapter.after, later[0].after if later else self._history.position

    @cached_property
    def leaves(self) -> list[Leaf]:
        """Every page of the book, in order."""
        leaves = []
        for number, chapter in enumerate(self._history.chapters, 1):
            after, through = self.span_of(number)
            spans = list(pairwise((after, *chapter.breaks, through)))
            interludes = chapter.interlude_pages if chapter.session.number else len(spans)
            if chapter.session.number or chapter.has_passages or self.told(number).tales:
                for place, span in enumerate(spans):
                    is_an_interlude = place < interludes
                    leaves.append(
                        Leaf(number, *span, is_an_interlude, place + 1 - (0 if is_an_interlude else interludes))
                    )
        return leaves

    def leaf_at(self, position: int) -> Leaf | None:
        place = bisect_left(self.leaves, position, key=attrgetter("through"))
        return self.leaves[place] if place < len(self.leaves) else None

    def heading_of(self, leaf: Leaf) -> tuple[str, str]:
        """Its caption and its title."""
        session, page = self._history.chapters[leaf.chapter - 1].session, f", page {leaf.page}" if leaf.page > 1 else ""
        if not leaf.is_an_interlude:
            return f"Game session {session.number}{page}", self._censor(
                session.title
            ) or f"Game session {session.number}"
        if leaf.chapter == 1:
            return f"To begin with{page}", "Prologue" if session.number else "The story so far"
        return f"After game session {leaf.chapter - 1}{page}", "The days between" if session.number else "Of late"

    def page(self, leaf: Leaf) -> BookPage:
        if leaf in self._pages:
            return self._pages[leaf]
        tales, told = defaultdict[int, list[Tale]](list), self._chapter(leaf.chapter, ())
        for number, tale in self._tales_of(leaf.chapter):
            # A plot gives its ending away, so it stands where its marker last moved.
            steps = self._history.steps.get(number, ()) if tale.plot else ()
            tales[max((each.number for each in steps if each.chapter == leaf.chapter), default=number)].append(tale)
        actions = (action for _, action in self._read_actions(leaf.after, leaf.through))
        opens_it = leaf.page == 1 and not (leaf.is_an_interlude and told.session)
        passages = list(passages_in(actions, tales, self.game, self._censor))
        day = None if leaf.is_an_interlude else told.day
        return BookPage(leaf, *self.heading_of(leaf), day, told.tales if opens_it else [], passages)

    def _narration_of(self, number: int) -> Iterator[tuple[int, Tale]]:
        if first := self._history.chapters[number - 1].first_narration:
            actions = (action for _, action in self._read_actions(first - 1, self.span_of(number)[1]))
            lines = (each for each in passages_in(actions, {}, self.game, self._censor) if isinstance(each, Line))
            for line in (each for each in lines if each.text and not each.speaker):
                yield line.number, Tale(Motif.NARRATION, plain_words(line.text), weight=1)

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
            points = (*tale.plot.points, *(each.point for each in self._history.steps.get(entry.number, ())))
            return tale._replace(plot=tale.plot._replace(points=points))
        return tale
