"""A Kodranni campaign's public pages. They are drawn from the public snapshot, and see nothing else."""

from collections import defaultdict
from typing import NamedTuple

from domain.games.kodranni.community.diagram import Rung
from domain.games.kodranni.community.fortunes import LEVELS
from domain.games.kodranni.sheet.echoes import WEIGHTS
from domain.games.kodranni.sheet.foundations import FAMILIES, TRACK_OF
from domain.games.kodranni.sheet.skills import ARCHETYPES, RULING
from projections.games.kodranni.sheet import Sheet
from projections.games.kodranni.snapshot import KodranniSnapshot
from projections.site import Page, cast_pages

RULES = {
    "families": FAMILIES,
    "track_of": TRACK_OF,
    "archetypes": ARCHETYPES,
    "ruling": RULING,
    "weights": WEIGHTS,
    "levels": LEVELS,
    "rungs": list(Rung),
}


class Placed(NamedTuple):
    name: str
    page: str


def pages_of(snapshot: KodranniSnapshot) -> dict[str, Page]:
    tracker = {"community": snapshot, "places": _places(snapshot), "rules": RULES}
    front = Page(snapshot.name, "kodranni/tracker.html", tracker, "The company, its Fortunes and its Myths.")
    return cast_pages(front, snapshot.characters, _sheet)


def _sheet(sheet: Sheet) -> Page:
    return Page(sheet.name, "kodranni/sheet.html", {"sheet": sheet, "rules": RULES}, sheet.concept)


def _places(snapshot: KodranniSnapshot) -> dict[tuple[str, str], list[Placed]]:
    places: dict[tuple[str, str], list[Placed]] = defaultdict(list)
    for sheet in snapshot.characters:
        for place in sheet.standing.items():
            places[place].append(Placed(sheet.name, sheet.page))
    for figure in snapshot.diagram.people if snapshot.diagram else ():
        for place in figure.standing.items():
            places[place].append(Placed(figure.name, ""))
    return dict(places)
