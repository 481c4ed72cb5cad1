"""Dice as they fell."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.engine.values import stored_by_name
from domain.core.fields import Faces
from domain.core.roll_secrecy import Throw, may_enter_dice
from domain.core.wording import signed
from domain.games.crawler.core.combat_stats import D20
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.free_dice.plain_dice import MOST_SIDES, PlainDice

FACES = Faces("Faces rolled by hand", MOST_SIDES, when=may_enter_dice, most=50, seldom=True)


@stored_by_name
class Toss(NamedTuple):
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    bonus: int
    by_hand: bool

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    def by_chance(self) -> Iterator[tuple[int, int]]:
        return (die for die in zip(self.sides, self.faces, strict=True) if not self.by_hand)


@stored_by_name
class D20Roll(NamedTuple):
    faces: tuple[int, ...]
    """The higher counts, where there are two."""
    modifier: int
    by_hand: bool

    @property
    def face(self) -> int:
        return max(self.faces)

    @property
    def total(self) -> int:
        return self.face + self.modifier

    def by_chance(self) -> Iterator[tuple[int, int]]:
        return ((D20, face) for face in self.faces if not self.by_hand)

    def __str__(self) -> str:
        return f"{self.total} ({self.face}{signed(self.modifier)}{', by hand' if self.by_hand else ''})"


class DiceTossed(Throw, topic="crawler.dice-tossed.1"):
    """For the record and the fairness page. What came of them is told by the events that follow."""

    toss: Toss

    def thrown(self) -> Iterator[tuple[int, int]]:
        return self.toss.by_chance()


def toss(dice: OwnDice, wanted: PlainDice) -> Toss:
    faces, by_hand = dice.throw(wanted.sides)
    return Toss(wanted.sides, faces, wanted.bonus, by_hand)


def d20(dice: OwnDice, modifier: int, count: int = 1) -> D20Roll:
    faces, by_hand = dice.throw([D20] * count)
    return D20Roll(faces, modifier, by_hand)


@stored_by_name
class Blow(NamedTuple):
    """An attack's dice, whoever makes it."""

    roll: D20Roll
    evade: int
    damage: Toss | None
    """None on a miss."""
    dr: int
    is_critical: bool

    @property
    def is_fumble(self) -> bool:
        return self.roll.face == 1

    @property
    def dealt(self) -> int:
        return max(0, self.damage.total - self.dr) if self.damage else 0

    @property
    def verb(self) -> str:
        if self.damage:
            return "lands a critical on" if self.is_critical else "hits"
        return "fumbles against" if self.is_fumble else "misses"

    def by_chance(self) -> Iterator[tuple[int, int]]:
        yield from self.roll.by_chance()
        yield from self.damage.by_chance() if self.damage else ()


def strike(dice: OwnDice, bonus: int, damage: PlainDice, *, evade: int, dr: int, keen: int = 0) -> Blow:
    """A natural 20 hits and ignores DR. A natural 1 misses. `keen` makes that many more faces a critical."""
    roll = d20(dice, bonus)
    is_critical = roll.face >= D20 - keen
    if is_critical or (roll.face != 1 and roll.total >= evade):
        return Blow(roll, evade, toss(dice, damage), 0 if is_critical else dr, is_critical)
    dice.set_aside(len(damage.sides))
    return Blow(roll, evade, None, dr, is_critical=False)
