"""A book with a page to a turn, and a log of beats, for a game that keeps them. Both are read from the record."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Game
from domain.core.wording.prose import Narration
from projections.story.markdown import line, plain


class Leaf(NamedTuple):
    """A page of the book."""

    numbers: tuple[int, ...]
    """Its actions."""
    time: str
    heading: str
    lines: tuple[str, ...]
    """The engine's sentences, and its narration."""
    prose: str = ""
    """The AI's."""


class Beat(NamedTuple):
    time: str
    text: str
    changes_the_world: bool = False


class Day(NamedTuple):
    number: int
    leaves: Sequence[Leaf]
    beats: Sequence[Beat]


class Annals(NamedTuple):
    starts: Callable[[Game], Sequence[int]]
    """The action with which each day begins."""
    read: Callable[[int, Iterable[Action]], Day]
    """A day, from its public actions that stand."""
    files: Callable[[Game], dict[str, str]]
    """What else it writes out in Markdown, by file name."""


def book_of(name: str, days: Iterable[Day]) -> Iterator[str]:
    yield f"# {line(name)}\n"
    yield from (f"\n{each}\n" for day in days for each in _pages(day))


def _pages(day: Day) -> Iterator[str]:
    yield f"## Day {day.number}"
    for leaf in day.leaves:
        yield f"### {line(leaf.heading)}"
        yield from (plain(each) if isinstance(each, Narration) else f"*{line(each)}*" for each in leaf.lines)
        if leaf.prose:
            yield f"> {line(leaf.prose)} *(Told by the AI.)*"


def log_of(day: Day) -> str:
    beats = (
        f"- *World change:* {line(each.text)}" if each.changes_the_world else f"- **{each.time}** — {line(each.text)}"
        for each in day.beats
    )
    return "\n".join([f"# Day {day.number}", "", *beats]) + "\n"
