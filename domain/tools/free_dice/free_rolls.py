"""Free-form rolls."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from pydantic import StrictBool

from domain.core.asks import ASKED, Ask, Asked, ask_answered, asked_for, respond
from domain.core.cast import PRESENCE, Presence, acting, name_of, persona
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Frozen, Named, Offer, RawCommand, Refusal, order
from domain.core.fields import Text, never
from domain.core.roll_secrecy import (
    AUDIENCE,
    CharactersThrow,
    Sight,
    is_unasked,
    may_name_an_audience,
    require_physical_dice,
    veil_for,
    without_its_audience,
)
from domain.core.wording import clipped, fold, quoted
from domain.dice.evaluation import Handful
from domain.tools.free_dice.expressions import FACES, Expression, faces_thrown, outcomes_of, result_of
from domain.tools.free_dice.saved_rolls import DiceLine, rolls_in, saved_options


class OneRoll(Frozen):
    """One roll of an expression."""

    expression: str
    handfuls: tuple[Handful, ...]
    total: StrictBool | Fraction
    is_a_count: bool
    saved_as: str = ""
    note: str = ""

    @property
    def result(self) -> str:
        return result_of(self.total, is_a_count=self.is_a_count)


class DiceRolled(CharactersThrow, OneRoll, topic="tools.dice-rolled.1"):
    name: str
    character: Named | None = None
    by_hand: bool
    others: tuple[OneRoll, ...] = ()
    """The further rolls of a line that makes several."""

    @property
    def rolls(self) -> tuple[OneRoll, ...]:
        return (self, *self.others)

    @property
    def line(self) -> str:
        """What rolls them all again."""
        expressions = [each.expression for each in self.rolls]
        is_repeated = self.others and len(set(expressions)) == 1
        return f"{len(expressions)}x {self.expression}" if is_repeated else ", ".join(expressions)

    @property
    def results(self) -> str:
        return ", ".join(each.result for each in self.rolls)

    def thrown(self) -> Iterable[tuple[int, int]]:
        return () if self.by_hand else faces_thrown(handful for each in self.rolls for handful in each.handfuls)

    def told(self) -> str:
        return f"{self.name} rolls {clipped(self.results, 100)} on {clipped(self.line, 60)}."


class RollDice(Command, command="dice", example="dice 4d6kh3", aliases=("d",)):
    """Roll any dice, such as 2d6 + 1 or 8d10 >= 8, or a roll that you have saved."""

    verb = "Roll"
    details = (
        ("Keep or drop", "4d6kh3 keeps the highest three. Also kl, dh and dl."),
        ("Explode", "3d6! throws again on the top face, 3d6!>=5 on a condition, and 3d6!o only once."),
        ("Reroll", "2d6r1 or 2d6r<3 rerolls once, and 2d6rr1 for as long as it holds."),
        ("Count or compare", "8d10 >= 8 counts the dice that match. 1d20 + 3 >= 15 gives true or false."),
        ("Advantage", "1d20+5 adv, or dis, takes the higher or the lower of two."),
        ("Several", "6x 4d6kh3, or 1d20, 2d6"),
        ("A note", "1d20+6 dex save, or anything after a #"),
        ("Also", "4dF, + - * / and brackets, and floor, ceil, round, abs, min, max and clamp"),
    )
    asked: Annotated[int | None, ASKED] = None
    expression: Annotated[str, DiceLine("Dice", bare=True, recent=saved_options, when=is_unasked, example="2d6 + 1")]
    character: Annotated[Named | None, replace(acting(Presence.PLAYING), suggest=persona, when=never)] = None
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC
    note: Annotated[str, Text("Note")] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    @classmethod
    def read(cls, values: Mapping[str, str], context: Context) -> Self:
        """People end a roll with "secret", and it must not be rolled in the open with that for a note."""
        rolls, sign, remark = values.get("expression", "").partition(" #")
        if (
            AUDIENCE.key in values
            or "asked" in values
            or fold(rolls) in (fold(e.label) for e in saved_options(context))
        ):
            return super().read(values, context)
        if hidden := without_its_audience(rolls.strip()):
            return super().read({**values, "expression": hidden[0] + sign + remark, AUDIENCE.key: hidden[1]}, context)
        command = super().read(values, context)
        if note := next((each.note for each in rolls_in(rolls, context) if may_name_an_audience(each.note)), None):
            context.confide()
            ways = {"Roll it in private": Sight.PRIVATE, "Roll it in the open": Sight.PUBLIC}
            offers = (
                Offer(label, RawCommand(cls.name, {**values, AUDIENCE.key: sight})) for label, sight in ways.items()
            )
            raise Refusal(f"Is {quoted(note)} a note, or should the roll be hidden?", *offers, code=Code.AMBIGUOUS)
        return command

    def decide(self, context: Context) -> Events:
        answered = ask_answered(context.game, self.asked, self.order(), self.character)
        if self.character and context.game[PRESENCE][self.character.id] is Presence.DRAFT:
            raise Refusal(f"{self.character} is still a draft. Roll without naming them.")
        if self.faces:
            require_physical_dice(context)
        wanted = rolls_in(self.expression, context)
        outcomes = outcomes_of([each.expression for each in wanted], context.dice, self.faces)
        first, *others = (each._asdict() | outcome._asdict() for each, outcome in zip(wanted, outcomes, strict=True))
        first["note"] = " ".join(filter(None, [first["note"], self.note]))
        yield DiceRolled(
            **first,
            others=tuple(OneRoll(**each) for each in others),
            name=name_of(context, self.character),
            character=self.character,
            by_hand=bool(self.faces),
            veil=veil_for(self.sight, context, self.character),
        )
        yield from respond(context.game, answered)


class DiceAsked(Asked, topic="tools.dice-asked.1", replaces=asked_for(RollDice.name)):
    @property
    def wording(self) -> str:
        return clipped(self.wanted.values["expression"], 100)


class AskDice(Ask, command="ask dice", who=Who.STORYTELLER, example="ask dice all 1d20 + 2 label:“Keep your footing”"):
    """Ask one player, several or all to roll some dice."""

    button = "Ask for dice"
    event = DiceAsked

    expression: Annotated[str, Expression("Dice", bare=True, example="2d6 + 1")]

    def wanted(self, context: Context) -> RawCommand:
        return order(RollDice.name, expression=self.expression)
