"""Rolls a dice expression."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from domain.dice.source import Dice
from domain.dice.tree import (
    COMPARISONS,
    MOST_DICE,
    Amount,
    Arithmetic,
    Call,
    Comparison,
    Condition,
    Count,
    Explosion,
    Function,
    Misroll,
    Node,
    Reroll,
    Sifting,
    Term,
)

LARGEST_TOTAL = 10**15


class Fate(StrEnum):
    KEPT = "kept"
    DROPPED = "dropped"
    REROLLED = "rerolled"
    SHORT = "short"
    """Kept, but it does not meet the threshold."""


@dataclass(slots=True)
class Landed:
    """One die that was thrown."""

    face: int
    fate: Fate = Fate.KEPT
    exploded: bool = False


@dataclass(frozen=True, slots=True)
class Handful:
    """A term, and all its dice in the order they were thrown."""

    term: str
    lowest: int
    sides: int
    dice: tuple[Landed, ...]


class Outcome(NamedTuple):
    total: Amount | bool
    handfuls: tuple[Handful, ...]
    is_a_count: bool


class _Rolling(ABC):
    def __init__(self) -> None:
        self._thrown, self._handfuls = 0, list[Handful]()

    @abstractmethod
    def _face_for(self, term: Term) -> int: ...

    def outcome(self, tree: Node) -> Outcome:
        self._handfuls = []
        total = self._value(tree)
        if not -LARGEST_TOTAL < total < LARGEST_TOTAL:
            raise Misroll("A total has at most 15 digits.")
        return Outcome(total, tuple(self._handfuls), isinstance(tree, Count))

    def _value(self, node: Node) -> Amount:
        match node:
            case Term():
                return sum(die.face for die in self._throw(node))
            case Arithmetic():
                return _reckon(node, self._value(node.left), self._value(node.right))
            case Call():
                return _apply(node, [self._value(each) for each in node.arguments])
            case Count():
                return _count(self._throw(node.term), Condition(node.sign, self._value(node.threshold)))
            case Comparison():
                return COMPARISONS[node.sign](self._value(node.left), self._value(node.right))
            case _:
                return node

    def _throw(self, term: Term) -> list[Landed]:
        """Returns the dice that are still active."""
        dice = [self._land(term) for _ in range(term.dice)]
        active = list(dice)
        for modifier in term.modifiers:
            if isinstance(modifier, Sifting):
                _sift(active, modifier)
            else:
                dice += self._throw_again(term, active, modifier)
            active = [die for die in dice if die.fate is Fate.KEPT]
        self._handfuls.append(Handful(term.text, term.faces[0], len(term.faces), tuple(dice)))
        return active

    def _throw_again(self, term: Term, dice: list[Landed], modifier: Explosion | Reroll) -> list[Landed]:
        extra = []
        for die in dice:
            while modifier.condition.holds(die.face):
                if isinstance(modifier, Explosion):
                    die.exploded = True
                else:
                    die.fate = Fate.REROLLED
                extra.append(die := self._land(term))
                if not modifier.repeats:
                    break
        return extra

    def _land(self, term: Term) -> Landed:
        self._thrown += 1
        if self._thrown > MOST_DICE:
            raise Misroll(f"A roll throws at most {MOST_DICE} dice in all, extra ones included.", term.place)
        return Landed(self._face_for(term))


class ByChance(_Rolling):
    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self._dice = dice

    def _face_for(self, term: Term) -> int:
        return term.faces[self._dice(len(term.faces)) - 1]


class ByHand(_Rolling):
    """Each term takes its first dice, and then each modifier's extra ones."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._given, self.left = len(faces), list(reversed(faces))

    def _face_for(self, term: Term) -> int:
        if not self.left:
            raise Misroll(f"{term.text} needs another face after the {self._given} given.", term.place)
        if self.left[-1] not in term.faces:
            raise Misroll(f"No die of {term.text} has a face {self.left[-1]}.", term.place)
        return self.left.pop()


def _sift(dice: list[Landed], sifting: Sifting) -> None:
    ranked = sorted(dice, key=lambda die: die.face, reverse=sifting.highest)
    for die in ranked[sifting.dice :] if sifting.keeps else ranked[: sifting.dice]:
        die.fate = Fate.DROPPED


def _count(dice: list[Landed], condition: Condition) -> int:
    short = [die for die in dice if not condition.holds(die.face)]
    for die in short:
        die.fate = Fate.SHORT
    return len(dice) - len(short)


def _reckon(node: Arithmetic, left: Amount, right: Amount) -> Amount:
    match node.sign:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
    if right == 0:
        raise Misroll("This divides by zero.", node.place)
    return Fraction(left, right)


def _apply(call: Call, arguments: list[Amount]) -> Amount:
    first = arguments[0]
    match call.function:
        case Function.FLOOR:
            return math.floor(first)
        case Function.CEIL:
            return math.ceil(first)
        case Function.ROUND:
            return math.floor(first + Fraction(1, 2))
        case Function.ABS:
            return max(first, -first)
        case Function.MIN:
            return min(arguments)
        case Function.MAX:
            return max(arguments)
        case Function.CLAMP:
            _, least, most = arguments
            if least > most:
                raise Misroll("The bounds of “clamp” are reversed. Give the lower one first.", call.place)
            return min(max(first, least), most)
