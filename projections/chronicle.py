"""The history as the public may read it: less what was reverted, and with what was struck blacked out."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from domain.table.campaign import PREFERENCES
from domain.table.cast import CHARACTERS
from domain.table.revert import REVERTED
from domain.table.time_zones import day_of
from domain.tools.journal import Kind, writings
from projections.censor import Censor
from projections.history import CHANGES_KEPT, Change, Entry, History, weightiest
from projections.public import page_names, portrait_of
from projections.tales import Motif, Tale

ROLLS_TOLD = 12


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
    def __init__(self, history: History) -> None:
        self._history = history
        self._censor = Censor(history.game)
        self._game = self._censor.game(history.game)
        self._reverted = history.game[REVERTED]
        self._written: dict[int, list[Tale]] = defaultdict(list)
        for each in writings(self._game, Kind.STORY):
            title = each.named.name if each.is_titled else f"{each.signed} tells it"
            self._written[each.session].append(Tale(Motif.STORY, title, each.text, weight=8))

    def chapters(self) -> list[Told]:
        told = map(self.told, range(1, len(self._history.chapters) + 1))
        return [each for each in told if each.session or each.tales]

    def told(self, number: int) -> Told:
        """The chapter of a game session, or the one after the last for what has happened since."""
        chapter = self._history.chapters[number - 1]
        entries = weightiest([each for each in chapter.entries if each.number not in self._reverted], ROLLS_TOLD)
        return Told(
            chapter.session.number,
            self._censor(chapter.session.title),
            day_of(chapter.began, self._history.game[PREFERENCES].time_zone) if chapter.began else None,
            chapter.ending is not None,
            [*filter(None, map(self._tale, entries)), *self._written[number]],
        )

    def fallen(self) -> Iterator[Fallen]:
        pages = page_names(self._game)
        for chapter in self._history.chapters:
            deaths = (e for e in chapter.entries if e.motif is Motif.DEATH and e.number not in self._reverted)
            for death in filter(None, map(self._tale, deaths)):
                assert death.who
                who = self._game[CHARACTERS][death.who.id]
                yield Fallen(
                    who.name, pages[who.id], portrait_of(self._game, who), death.detail, chapter.session.number
                )

    def makings(self, character: int) -> dict[str, Making]:
        """For each figure on a sheet, the actions that made it, newest first."""
        makings = {
            figure: Making(
                [self._censor(each) for each in reversed(changes) if each.number not in self._reverted],
                is_whole=len(changes) < CHANGES_KEPT,
            )
            for figure, changes in self._history.changes[character].items()
        }
        return {figure: making for figure, making in makings.items() if making.changes}

    def _tale(self, entry: Entry) -> Tale | None:
        tale = self._history.telling.tale_of(self._censor(entry.event), entry.number, self._game)
        if not isinstance(tale, Tale):
            return None
        if tale.plot:
            steps = (point for number, point in self._history.steps[entry.number] if number not in self._reverted)
            return tale._replace(plot=tale.plot._replace(points=(*tale.plot.points, *steps)))
        return tale
