"""A game's built-in cards, in Markdown files. A campaign's own random table of the same name takes a table's place."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeVar

from domain.core.engine import Event, Game
from domain.core.wording import fold
from domain.tools.random_tables.tables import TableSet, table_called

Title = TypeVar("Title", bound=str)


@cache
def tables_in(package: str, deck: str) -> Mapping[str, tuple[str, ...]]:
    return lists_in(files(package) / "decks" / f"{deck.lower()}.md")


def lists_in(file: Traversable) -> dict[str, tuple[str, ...]]:
    """The items of each Markdown list, by the heading above it."""
    sections = (section.splitlines() for section in f"\n{file.read_text(encoding='utf-8')}".split("\n## ")[1:])
    return {title: tuple(line.removeprefix("- ") for line in lines if line) for title, *lines in sections}


def _supplement(title: str) -> str:
    """The name of a campaign's table whose cards are added to those of this one."""
    return f"More {title}"


def as_the_table_has_it(game: Game, title: str, built_in: tuple[str, ...]) -> tuple[str, ...]:
    def own(name: str) -> tuple[str, ...]:
        found = table_called(game, name)
        return tuple(entry.text for entry in found.listing.entries) if found else ()

    return (own(title) or built_in) + own(_supplement(title))


def cards_added(event: Event, titles: Iterable[Title]) -> Sequence[tuple[Title, str]]:
    """Refuses a bad card when its table is added, and not in the middle of the fight that draws it."""
    if not isinstance(event, TableSet):
        return ()
    name = fold(event.table.name)
    meant = (title for title in titles if name in (fold(title), fold(_supplement(title))))
    return [(title, entry.text) for title in meant for entry in event.listing.entries]
