"""The one way that chance enters the rules."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

Dice = Callable[[int], int]
"""Given a number of sides, the face that came up."""


def draw(dice: Dice, among: Sequence[T], count: int) -> list[T]:
    """Up to `count` different things, each as likely as the next."""
    left = list(among)
    return [left.pop(dice(len(left)) - 1) for _ in range(min(count, len(left)))]
