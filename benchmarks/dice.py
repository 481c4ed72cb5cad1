"""Parsing and rolling, against the d20 package with its cache off."""

import random
from collections.abc import Iterator
from pathlib import Path

import d20

from benchmarks.measure import Result, medians, ratio
from domain.tools.free_dice.expressions import outcome_of

# Each as we write it, and as d20 writes the same roll.
EXPRESSIONS = {
    "1d20 + 3": "1d20 + 3",
    "4d6kh3": "4d6kh3",
    "2d20kl1 + 1d4 - 1": "2d20kl1 + 1d4 - 1",
    "3d6!": "3d6e6",
    "2d6r1": "2d6ro1",
    "(8d6 + 4) * 2": "(8d6 + 4) * 2",
}


class _Uncached(dict[str, object]):
    def __setitem__(self, expression: str, tree: object) -> None:
        pass


def notation(home: Path) -> Iterator[Result]:
    theirs = d20.Roller()
    theirs._parse_cache = _Uncached()

    # d20 draws from `random`, so ours does too.
    def dice(sides: int) -> int:
        return random.randrange(sides) + 1

    times = medians(
        1000,
        lambda: [outcome_of(each, dice).total for each in EXPRESSIONS],
        lambda: [theirs.roll(each).total for each in EXPRESSIONS.values()],
    )
    yield ratio("Parsing and rolling six expressions, against d20 uncached", *times, 1)
