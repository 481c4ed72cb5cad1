"""A Chrysalis campaign's public pages."""

from typing import NamedTuple

from domain.core.cast import CHARACTERS
from domain.core.engine import Game
from domain.games.chrysalis.records import RECORDS, Record
from projections.games.chrysalis.snapshot import ChrysalisSheet, ChrysalisSnapshot
from projections.site import Page, cast_pages


class Filed(NamedTuple):
    """A record as one reader sees it. One that they cannot read has a number and nothing else."""

    number: int
    title: str = ""
    text: str = ""
    author: str = ""


def filed(game: Game, record: Record) -> Filed:
    author = game[CHARACTERS].get(record.author.id) if record.author else None
    return Filed(record.number, record.title, record.text, author.name if author else "The GM")


def pages_of(snapshot: ChrysalisSnapshot) -> dict[str, Page]:
    def page_of(sheet: ChrysalisSheet) -> Page:
        return Page(sheet.name, "chrysalis/sheet.html", {"sheet": sheet, "skills": snapshot.skills}, sheet.role)

    return cast_pages(
        Page(snapshot.name, "chrysalis/roster.html", {"handbook": snapshot}), snapshot.characters, page_of
    )


def intranet(game: Game) -> dict[str, Page]:
    records = [Filed(each.number) if each.restriction else filed(game, each) for each in game[RECORDS].values()]
    return {"intranet.html": Page("Records", "chrysalis/intranet.html", {"records": records[::-1]})}
