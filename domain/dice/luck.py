"""How the dice that were thrown compare with what fair ones would do."""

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
    """How far the average die fell above its mean, as a fraction of the mean."""
    deviations: float
    """How far the throw lies from the average, in standard deviations."""
    evenness: float
    """The chance that fair dice would spread over their faces at least this unevenly."""


def by_size(tally: Tally) -> Counter[int]:
    thrown: Counter[int] = Counter()
    for (sides, _), times in tally.items():
        thrown[sides] += times
    return +thrown


def luck_of(tally: Tally) -> Luck:
    """Each die counts alike, so that a d100 does not drown out the d6."""
    tally = {(sides, face): times for (sides, face), times in tally.items() if sides > 1}
    thrown, excess, deviations = by_size(tally), 0.0, 0.0
    for (sides, face), times in tally.items():
        mean = (sides + 1) / 2
        excess += times * (face - mean) / mean
        deviations += times * (face - mean) / math.sqrt((sides**2 - 1) / 12)
    dice = thrown.total()
    return Luck(dice, excess / (dice or 1), deviations / math.sqrt(dice or 1), _evenness(tally, thrown))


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
