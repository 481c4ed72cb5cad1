"""A dice expression, once it has been read."""

import operator
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

MOST_SIDES = 1000
MOST_DICE = 512
FUDGE = range(-1, 2)

Amount = int | Fraction

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}


class Misroll(Exception):
    """An expression that cannot be read or rolled. `mends` are whole expressions that may have been meant."""

    def __init__(self, cause: str, place: int | None = None, *mends: str) -> None:
        super().__init__(cause)
        self.cause, self.place, self.mends = cause, place, mends


class Condition(NamedTuple):
    sign: str
    value: Amount

    def holds(self, face: int) -> bool:
        return COMPARISONS[self.sign](face, self.value)


class Sifting(NamedTuple):
    keeps: bool
    highest: bool
    dice: int


class Explosion(NamedTuple):
    condition: Condition
    repeats: bool


class Reroll(NamedTuple):
    condition: Condition
    repeats: bool


Modifier = Sifting | Explosion | Reroll


class Term(NamedTuple):
    """Such as 4d6kh3."""

    text: str
    place: int
    dice: int
    faces: range
    modifiers: tuple[Modifier, ...]


class Function(StrEnum):
    FLOOR = "floor"
    CEIL = "ceil"
    ROUND = "round"
    ABS = "abs"
    MIN = "min"
    MAX = "max"
    CLAMP = "clamp"


class Call(NamedTuple):
    function: Function
    place: int
    arguments: tuple["Node", ...]


class Arithmetic(NamedTuple):
    sign: str
    place: int
    left: "Node"
    right: "Node"


class Count(NamedTuple):
    """How many of a term's dice meet a threshold."""

    term: Term
    sign: str
    threshold: "Node"


class Comparison(NamedTuple):
    sign: str
    place: int
    left: "Node"
    right: "Node"


Node = Amount | Term | Call | Arithmetic | Count | Comparison
