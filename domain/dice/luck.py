"""How a heap of thrown dice compares with what fair ones would do."""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import NormalDist
from typing import NamedTuple

Tally = Mapping[tuple[int, int], int]
"""How often each face came up, by the die's sides and the face."""

# Pearson's test is sound once each face is expected this often.
_FEWEST_TO_A_FACE = 5


class Luck(NamedTuple):
    dice: int
    excess: float
    """The sum of the faces, as a share above what was expected."""
    deviations: float
    """The same, in standard deviations."""
    evenness: float
    """The chance that fair dice would spread over their faces at least this unevenly."""


def by_size(tally: Tally) -> Counter[int]:
    thrown: Counter[int] = Counter()
    for (sides, _), times in tally.items():
        thrown[sides] += times
    return +thrown


def luck_of(tally: Tally) -> Luck:
    thrown = by_size(tally)
    expected = sum(times * (sides + 1) / 2 for sides, times in thrown.items())
    spread = math.sqrt(sum(times * (sides**2 - 1) / 12 for sides, times in thrown.items()))
    above = sum(face * times for (_, face), times in tally.items()) - expected
    return Luck(thrown.total(), above / (expected or 1), above / (spread or 1), _evenness(tally, thrown))


def _evenness(tally: Tally, thrown: Counter[int]) -> float:
    tested = {sides: times / sides for sides, times in thrown.items() if times >= _FEWEST_TO_A_FACE * sides}
    if not (freedom := sum(sides - 1 for sides in tested)):
        return 1
    chi_squared = sum(
        (tally.get((sides, face), 0) - expected) ** 2 / expected
        for sides, expected in tested.items()
        for face in range(1, sides + 1)
    )
    # Wilson and Hilferty: the cube root of chi-squared is close to normal.
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, math.sqrt(variance)).cdf(math.cbrt(chi_squared / freedom))
