"""Rolls that a member has saved under a name."""

from collections.abc import Sequence
from typing import Annotated

from domain.dice.grammar import is_an_expression
from domain.table.commands import Command
from domain.table.context import Context
from domain.table.events import Event, Events
from domain.table.fields import NAME_LENGTH, Pick, Text
from domain.table.names import Option, fold
from domain.table.prose import quoted
from domain.table.refusal import Code, Refusal
from domain.table.state import Game, RevertPolicy, Shelf
from domain.table.values import Audience, Frozen, MemberId
from domain.tools.expressions import Expression

MOST_SAVED = 25


class Saved(Frozen):
    name: str
    expression: str


SAVED = Shelf("saved-rolls", str, Saved, is_prose=False)


def _key(member: MemberId, name: str) -> str:
    return f"{member} {fold(name)}"


def saved_options(context: Context) -> Sequence[Option[str]]:
    shelf, prefix = context.game[SAVED], f"{context.actor.member} "
    return [Option(shelf[key].name, shelf[key].name, shelf[key].expression) for key in shelf if key.startswith(prefix)]


class RollSaved(Event, topic="tools.roll-saved.1"):
    revert_policy = RevertPolicy.PAPERWORK
    member: MemberId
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

    def audience(self, game: Game) -> Audience:
        return (self.member,)


class SaveRoll(Command, command="saved add", example="saved add 8d6 name:Fireball", aliases=("save",)):
    """Save a roll under a name, which “dice” then understands."""

    button = "Save a roll"
    verb = "Save"
    expression: Annotated[str, Expression("Dice", bare=True, example="2d6 + 1")]
    called: Annotated[str, Text("Its name", NAME_LENGTH // 2, key="name")]

    def decide(self, context: Context) -> Events:
        if is_an_expression(self.called.lower()):
            raise Refusal(f"{quoted(self.called)} is itself a roll. Choose a word for its name.")
        if (
            _key(context.actor.member, self.called) not in context.game[SAVED]
            and len(saved_options(context)) >= MOST_SAVED
        ):
            raise Refusal(f"You can save {MOST_SAVED} rolls. Forget one with “saved remove”.", code=Code.LIMIT)
        yield RollSaved(member=context.actor.member, name=self.called, expression=self.expression)


class ForgetRoll(Command, command="saved remove", example="saved remove Fireball"):
    """Forget a roll that you have saved."""

    button = "Forget a saved roll"
    verb = "Forget it"
    called: Annotated[str, Pick("saved roll", saved_options, bare=True, key="name")]

    def decide(self, context: Context) -> Events:
        yield RollSaved(member=context.actor.member, name=self.called, expression="")
