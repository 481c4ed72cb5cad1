"""Exact odds for a pool of like dice."""

from fractions import Fraction
from math import comb


def at_least(hits: int, *, pool: int, chance: Fraction) -> Fraction:
    """The chance of `hits` or more, when each of `pool` dice hits with `chance`."""
    exactly = (comb(pool, n) * chance**n * (1 - chance) ** (pool - n) for n in range(hits, pool + 1))
    return sum(exactly, Fraction(0))
