"""Dice as a stat block writes them: 2d6 + 1d4 − 1. Unlike a free-form roll, their average is plain to see."""

import re
from functools import lru_cache
from typing import NamedTuple

from domain.core.engine import Code, Refusal
from domain.core.wording import quoted
from domain.dice.spellings import in_our_notation

MOST_DICE = 20
MOST_SIDES = 100
LARGEST_BONUS = 999

_TERM = r"(?:\d{0,3}d\d{1,3}|\d{1,3})"


class PlainDice(NamedTuple):
    sides: tuple[int, ...]
    """Of each die."""
    bonus: int = 0

    @property
    def average(self) -> float:
        return (sum(self.sides) + len(self.sides)) / 2 + self.bonus

    def plus(self, amount: int) -> "PlainDice":
        return self._replace(bonus=max(-LARGEST_BONUS, min(LARGEST_BONUS, self.bonus + amount)))

    def __str__(self) -> str:
        dice = "+".join(f"{self.sides.count(each)}d{each}" for each in dict.fromkeys(self.sides))
        if not dice:
            return str(self.bonus)
        return f"{dice}{self.bonus:+d}" if self.bonus else dice


@lru_cache(maxsize=1024)
def plain_dice(text: str) -> PlainDice:
    written = re.sub(r" ?([-+]) ?", r"\1", re.sub("[−–]", "-", in_our_notation(text.strip())))
    if not re.fullmatch(rf"-?\d{{1,3}}|{_TERM}(?:\+{_TERM}|-\d{{1,3}}){{0,7}}", written):
        raise Refusal(f"{quoted(text)} is not dice and a bonus, such as 1d8 or 2d6+3.", code=Code.INVALID)
    sides, bonus = list[int](), 0
    for term in re.findall(rf"-?{_TERM}", written):
        count, is_dice, faces = term.partition("d")
        sides += [int(faces)] * int(count or 1) if is_dice else []
        bonus += 0 if is_dice else int(term)
    if len(sides) > MOST_DICE or not all(2 <= each <= MOST_SIDES for each in sides):
        raise Refusal(f"That takes at most {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.", code=Code.LIMIT)
    return PlainDice(tuple(sorted(sides, key=sides.index))).plus(bonus)
