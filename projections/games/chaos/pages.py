"""The public pages of a game of The Chaos."""

from projections.games.chaos.snapshot import ChaosSnapshot
from projections.site import Page, cast_pages

SECTIONS = {
    "book.html": "Book",
    "index.html": "Keep",
    "world.html": "World",
    "journal.html": "Tasks",
    "chronicle.html": "Chronicle",
    "dice.html": "Dice",
}


def pages_of(snapshot: ChaosSnapshot) -> dict[str, Page]:
    front = Page(snapshot.name, "chaos/world.html", {"world": snapshot})
    return cast_pages(front, snapshot.characters, lambda s: Page(s.name, "chaos/sheet.html", {"sheet": s}, s.archetype))
