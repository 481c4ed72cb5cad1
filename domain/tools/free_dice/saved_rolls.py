"""Rolls that a member has saved under a name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from domain.core.commands import Command
from domain.core.engine import (
    Code,
    Collection,
    Context,
    Events,
    Frozen,
    Game,
    MemberId,
    Offer,
    Personal,
    Refusal,
    RevertPolicy,
    order,
)
from domain.core.fields import NAME_LENGTH, Pick, Text
from domain.core.wording import Option, fold, quoted
from domain.core.wording.names import best
from domain.dice.grammar import is_an_expression
from domain.dice.spellings import in_our_notation
from domain.tools.free_dice.dice_lines import Wanted, read_line
from domain.tools.free_dice.expressions import Expression, Misread, checked

MOST_SAVED = 25


class Saved(Frozen):
    name: str
    expression: str


SAVED = Collection("saved-rolls", str, Saved, is_prose=False)


def _key(member: MemberId, name: str) -> str:
    return f"{member} {fold(name)}"


def saved_options(context: Context) -> Sequence[Option[str]]:
    collection, prefix = context.game[SAVED], f"{context.actor.member} "
    return [
        Option(collection[key].name, collection[key].name, collection[key].expression)
        for key in collection
        if key.startswith(prefix)
    ]


class RollSaved(Personal, topic="tools.roll-saved.1"):
    revert_policy = RevertPolicy.PAPERWORK
    name: str
    expression: str
    """Empty when it is forgotten."""

    def evolve(self, game: Game) -> None:
        if self.expression:
            game[SAVED][_key(self.member, self.name)] = Saved(name=self.name, expression=self.expression)
        else:
            del game[SAVED][_key(self.member, self.name)]

    def told(self) -> str:
        if not self.expression:
            return f"The saved roll {quoted(self.name)} is forgotten."
        return f"“dice {self.name}” now rolls {self.expression}."


def rolls_in(text: str, context: Context) -> Sequence[Wanted]:
    """A saved roll that stands alone may go by the start of its name."""
    saved = {each.label: each.note for each in saved_options(context)}
    try:
        return read_line(text, saved)
    except Misread as misread:
        if len(names := best(text, saved_options(context))[1]) == 1 and not misread.mends:
            return [Wanted(saved[names[0].label], names[0].label)]
        # A button could not carry the other fields, and must not roll in the open what was meant to be hidden.
        mends = () if context.stated.keys() - {"expression"} else misread.mends
        raise Refusal(
            misread.text, *(Offer(f"Roll {mend}", order("dice", expression=mend)) for mend in mends)
        ) from None


@dataclass(frozen=True)
class DiceLine(Expression):
    """Dice as “dice” takes them: with saved rolls, advantage, repeats and notes."""

    def read(self, text: str, context: Context) -> str:
        rolls_in(text, context)
        return text


class SaveRoll(Command, command="saved add", example="saved add 8d6 name:Fireball", aliases=("save",)):
    """Save a roll under a name, which “dice” then understands."""

    button = "Save a roll"
    verb = "Save"
    expression: Annotated[str, DiceLine("Dice", bare=True, example="2d6 + 1")]
    called: Annotated[str, Text("Its name", NAME_LENGTH // 2, key="name")]

    def decide(self, context: Context) -> Events:
        if is_an_expression(in_our_notation(self.called)):
            raise Refusal(f"{quoted(self.called)} is itself a roll. Choose a word for its name.")
        if (
            _key(context.actor.member, self.called) not in context.game[SAVED]
            and len(saved_options(context)) >= MOST_SAVED
        ):
            raise Refusal(f"You can save {MOST_SAVED} rolls. Forget one with “saved remove”.", code=Code.LIMIT)
        roll, *others = rolls_in(self.expression, context)
        if others or roll.note:
            raise Refusal("A saved roll is one roll, with no note. Its name goes after “name:”.")
        yield RollSaved(member=context.actor.member, name=self.called, expression=checked(roll.expression))


class ForgetRoll(Command, command="saved remove", example="saved remove Fireball"):
    """Forget a roll that you have saved."""

    button = "Forget a saved roll"
    verb = "Forget it"
    called: Annotated[str, Pick("saved roll", saved_options, bare=True, key="name")]

    def decide(self, context: Context) -> Events:
        yield RollSaved(member=context.actor.member, name=self.called, expression="")
