"""Free-form rolls."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from pydantic import StrictBool

from domain.dice.evaluation import Handful
from domain.table.asks import ASKED, Ask, Asked, asked_for, check_response, respond
from domain.table.cast import PRESENCE, Presence, acting, name_of, persona
from domain.table.commands import Command, Who
from domain.table.context import Context
from domain.table.events import Events
from domain.table.fields import Text, never
from domain.table.names import best
from domain.table.prose import clipped
from domain.table.refusal import Offer, Refusal
from domain.table.roll_secrecy import AUDIENCE, Sight, Throw, is_unasked, require_physical_dice, veil_for
from domain.table.values import Named, Order, order
from domain.tools.expressions import FACES, Expression, Misread, checked, outcome_of, result_of
from domain.tools.saved_rolls import saved_options, saved_roll


class DiceRolled(Throw, topic="tools.dice-rolled.1"):
    name: str
    character: Named | None = None
    expression: str
    handfuls: tuple[Handful, ...]
    total: StrictBool | Fraction
    is_a_count: bool
    by_hand: bool
    saved_as: str = ""
    note: str = ""

    @property
    def result(self) -> str:
        return result_of(self.total, is_a_count=self.is_a_count)

    @property
    def roller(self) -> Named | None:
        return self.character

    def thrown(self) -> Iterable[tuple[int, int]]:
        handfuls = () if self.by_hand else self.handfuls
        return ((each.sides, die.face - each.lowest + 1) for each in handfuls for die in each.dice)

    def told(self) -> str:
        return f"{self.name} rolls {self.result} on {clipped(self.expression, 60)}."


@dataclass(frozen=True)
class _Rollable(Expression):
    """An expression, or the name of a saved one."""

    def read(self, text: str, context: Context) -> str:
        try:
            return checked(text)
        except Misread as misread:
            if len(names := best(text, saved_options(context))[1]) == 1 and not misread.mends:
                return names[0].value
            others = {key: value for key, value in context.stated.items() if key != "expression"}
            offers = (
                []
                if others
                else [Offer(f"Roll {mend}", order(RollDice.name, expression=mend)) for mend in misread.mends]
            )
            raise Refusal(misread.text, *offers) from None


class RollDice(Command, command="dice", example="dice 4d6kh3", aliases=("d",)):
    """Roll any dice, such as 2d6 + 1 or 8d10 >= 8, or a roll that you have saved."""

    verb = "Roll"
    asked: Annotated[int | None, ASKED] = None
    expression: Annotated[str, _Rollable("Dice", bare=True, recent=saved_options, when=is_unasked, example="2d6 + 1")]
    character: Annotated[Named | None, replace(acting(Presence.PLAYING), suggest=persona, when=never)] = None
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC
    note: Annotated[str, Text("Note")] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        check_response(context.game, self.asked, self.order(), self.character)
        if self.character and context.game[PRESENCE][self.character.id] is Presence.DRAFT:
            raise Refusal(f"{self.character} is still a draft. Roll without naming them.")
        if self.faces:
            require_physical_dice(context)
        saved = saved_roll(context, self.expression)
        expression = saved.expression if saved else self.expression
        throw = DiceRolled(
            expression=expression,
            **outcome_of(expression, context.dice, self.faces)._asdict(),
            name=name_of(context, self.character),
            character=self.character,
            by_hand=bool(self.faces),
            saved_as=saved.name if saved else "",
            note=self.note,
            veil=veil_for(self.sight, context, self.character),
        )
        yield throw
        yield from respond(context.game, self.asked)


class DiceAsked(Asked, topic="tools.dice-asked.1", replaces=asked_for(RollDice.name)):
    @property
    def wording(self) -> str:
        return clipped(self.wanted.values["expression"], 100)


class AskDice(Ask, command="ask dice", who=Who.STORYTELLER, example="ask dice all 1d20 + 2 label:“Keep your footing”"):
    """Ask one player, several or all to roll some dice."""

    button = "Ask for dice"
    event = DiceAsked

    expression: Annotated[str, Expression("Dice", bare=True, example="2d6 + 1")]

    def wanted(self, context: Context) -> Order:
        return order(RollDice.name, expression=self.expression)
