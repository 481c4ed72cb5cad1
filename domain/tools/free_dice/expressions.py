"""A dice expression as a command's field, and as something to roll."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from domain.core.engine import Context, Refusal
from domain.core.fields import Faces, Text
from domain.core.roll_secrecy import may_enter_dice
from domain.core.wording import counted, listed
from domain.dice.evaluation import ByChance, ByHand, Handful, Outcome
from domain.dice.grammar import LONGEST, parse
from domain.dice.mending import explained
from domain.dice.source import Dice
from domain.dice.spellings import in_our_notation
from domain.dice.tree import MOST_DICE, MOST_SIDES, Amount, Misroll

FACES = Faces("Faces rolled by hand", MOST_SIDES, lowest=-1, most=MOST_DICE, when=may_enter_dice)


class Misread(Refusal):
    def __init__(self, misroll: Misroll) -> None:
        self.cause, self.mends = misroll.cause, misroll.mends
        advice = f" Did you mean {listed((f'“{mend}”' for mend in self.mends), 'or')}?" if self.mends else ""
        super().__init__(misroll.cause + advice)


@contextmanager
def _refusing(expression: str) -> Iterator[None]:
    try:
        yield
    except Misroll as misroll:
        raise Misread(explained(misroll, expression)) from None


def checked(typed: str) -> str:
    """The expression in our notation, or a refusal that says where it went wrong."""
    with _refusing(expression := in_our_notation(typed)):
        parse(expression)
    return expression


def outcome_of(expression: str, dice: Dice, faces: Sequence[int] = ()) -> Outcome:
    return outcomes_of([expression], dice, faces)[0]


def outcomes_of(expressions: Sequence[str], dice: Dice, faces: Sequence[int] = ()) -> list[Outcome]:
    """They share the limit on dice, and take the faces that were thrown by hand from the left."""
    rolling, outcomes = ByHand(faces) if faces else ByChance(dice), []
    for expression in expressions:
        with _refusing(expression):
            outcomes.append(rolling.outcome(parse(expression)))
    if isinstance(rolling, ByHand) and rolling.left:
        raise Misread(Misroll(f"The roll uses {len(faces) - len(rolling.left)} of the {len(faces)} faces given."))
    return outcomes


@dataclass(frozen=True)
class Expression(Text):
    has_signs = True
    length: int = LONGEST

    def read(self, text: str, context: Context) -> str:
        return checked(super().read(text, context))


def worded(total: Amount | bool) -> str:
    """A total as text. One that needs more than four decimal places is rounded, and says "about"."""
    if isinstance(total, bool):
        return str(total).lower()
    whole, part = divmod(abs(rounded := round(total * 10_000)), 10_000)
    decimal = f"{'−' if total < 0 else ''}{whole}.{part:04}".rstrip("0").removesuffix(".")
    return decimal if total == Fraction(rounded, 10_000) else f"about {decimal}"


def result_of(total: Amount | bool, *, is_a_count: bool) -> str:
    return counted(int(total), "success", "successes") if is_a_count else worded(total)


def faces_thrown(handfuls: Iterable[Handful]) -> Iterator[tuple[int, int]]:
    """The sides and the face of each die, with a Fudge die's faces counted from 1."""
    return ((each.sides, die.face - each.lowest + 1) for each in handfuls for die in each.dice)
