"""The entries of a random table or a deck, and the die that chooses among them."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from domain.core.engine.values import stored_by_name

MOST_ENTRIES = 1000
LONGEST_ENTRY = 1500

_DIGIT_DICE = re.compile(r"d([3-9])\1{1,2}")
_TERM = re.compile(r"([+-]?)([0-9]*)(?:d([0-9]+|F))?")


class Entry(NamedTuple):
    low: int
    high: int
    text: str


@stored_by_name
class Listing(NamedTuple):
    dice: int
    sides: int
    entries: tuple[Entry, ...]
    unusual_die: str = ""
    """Such as d66, 2dF or 1d12+1d8, for which `dice` and `sides` are 0."""

    @classmethod
    def on(cls, die: str, entries: tuple[Entry, ...]) -> "Listing":
        usual = re.fullmatch(r"([0-9]+)d([0-9]+)", die)
        return cls(int(usual[1]), int(usual[2]), entries) if usual else cls(0, 0, entries, die)

    @property
    def die(self) -> str:
        return self.unusual_die or f"{self.dice}d{self.sides}"

    def at(self, total: int) -> str:
        return next(entry.text for entry in self.entries if entry.low <= total <= entry.high)


def is_read_by_digits(die: str) -> bool:
    """A d66 is a tens die and a units die. A die of 66 faces is written 1d66."""
    return bool(_DIGIT_DICE.fullmatch(die))


def expression_for(die: str) -> str:
    if not is_read_by_digits(die):
        return die
    return " + ".join([f"100 * 1d{die[1]}", f"10 * 1d{die[1]}", f"1d{die[1]}"][1 - len(die) :])


@lru_cache(maxsize=64)
def totals_of(die: str) -> tuple[int, ...]:
    """Every total that it can give, from the lowest."""
    if is_read_by_digits(die):
        return tuple(int("".join(digits)) for digits in product("123456789"[: int(die[1])], repeat=len(die) - 1))
    least = most = 0
    for sign, count, sides in (term for term in _TERM.findall(die) if any(term)):
        low, high = {"": (1, 1), "F": (-1, 1)}.get(sides) or (1, int(sides))
        low, high = (-high, -low) if sign == "-" else (low, high)
        least, most = least + int(count) * low, most + int(count) * high
    return tuple(range(least, most + 1))
