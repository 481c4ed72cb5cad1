"""Free-form rolls, and those that a member has saved under a name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated
from urllib.parse import quote_plus

from pydantic import StrictBool

from domain.dice.evaluation import Handful
from domain.table.asks import ASKED, Ask, check_response, respond
from domain.table.cast import PRESENCE, Presence, acting, current
from domain.table.commands import Command, Who
from domain.table.events import Event, Events
from domain.table.fields import NAME_LENGTH, Pick, Text, never
from domain.table.names import Option, best, fold
from domain.table.prose import clipped, quoted
from domain.table.refusal import Offer, Refusal
from domain.table.state import Game, Gravity, Shelf
from domain.table.throws import AUDIENCE, Sight, Throw, require_physical_dice, veil_for
from domain.table.turn import Turn
from domain.table.values import Audience, Frozen, MemberId, Named, Order, order
from domain.tools.expressions import FACES, Expression, Misread, checked, outcome_of, result_of

MOST_SAVED = 25


def fits_a_button(expression: str) -> bool:
    """A button carries 100 characters, and a sign in an expression takes several."""
    return len(quote_plus(expression)) <= 70


class DiceRolled(Throw, topic="tools.dice-rolled.1"):
    name: str
    character: Named | None = None
    expression: str
    handfuls: tuple[Handful, ...]
    total: StrictBool | Fraction
    is_a_count: bool
    by_hand: bool
    note: str = ""

    @property
    def result(self) -> str:
        return result_of(self.total, is_a_count=self.is_a_count)

    def thrown(self) -> Iterable[tuple[int, int]]:
        handfuls = () if self.by_hand else self.handfuls
        return ((each.sides, die.face - each.lowest + 1) for each in handfuls for die in each.dice)

    def told(self) -> str:
        return f"{self.name} rolls {self.result} on {clipped(self.expression, 60)}."


class Saved(Frozen):
    name: str
    expression: str


SAVED = Shelf("saved-rolls", str, Saved)


def _saved(turn: Turn) -> Sequence[Option[str]]:
    shelf, prefix = turn.game[SAVED], f"{turn.actor.member} "
    return [Option(shelf[key].name, shelf[key].name, shelf[key].expression) for key in shelf if key.startswith(prefix)]


def _key(member: MemberId, name: str) -> str:
    return f"{member} {fold(name)}"


@dataclass(frozen=True)
class _Rollable(Expression):
    """An expression, or the name of a saved one."""

    def read(self, text: str, turn: Turn) -> str:
        try:
            return checked(text)
        except Misread as misread:
            if len(names := best(text, _saved(turn))[1]) == 1 and not misread.mends:
                return names[0].value
            mends = (mend for mend in misread.mends if fits_a_button(mend))
            others = {key: value for key, value in turn.stated.items() if key != "expression"}
            offers = [] if others else [Offer(f"Roll {mend}", order(RollDice.name, expression=mend)) for mend in mends]
            raise Refusal(misread.text, *offers) from None


def speaker(turn: Turn) -> Named | None:
    """The actor's character, if they have one in play. Free-form dice need none."""
    who = None if turn.actor.storyteller else current(turn.game, turn.actor)
    return who if who and turn.game[PRESENCE][who.id] is not Presence.DRAFT else None


def name_of(turn: Turn, character: Named | None) -> str:
    return character.name if character else "The Storyteller" if turn.actor.storyteller else "A player"


class RollDice(Command, command="dice", example="dice 4d6kh3", aliases=("d",)):
    """Roll any dice, such as 2d6 + 1 or 8d10 >= 8, or a roll that you have saved."""

    verb = "Roll"
    asked: Annotated[int | None, ASKED] = None
    expression: Annotated[str, _Rollable("Dice, as: 2d6 + 1", bare=True, recent=_saved)]
    character: Annotated[Named | None, replace(acting(Presence.PLAYING), suggest=speaker, when=never)] = None
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC
    note: Annotated[str, Text("Note")] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, turn: Turn) -> Events:
        check_response(turn.game, self.asked, self, self.character)
        if self.character and turn.game[PRESENCE][self.character.id] is Presence.DRAFT:
            raise Refusal(f"{self.character} is still a draft. Roll without naming them.")
        if self.faces:
            require_physical_dice(turn)
        saved = turn.game[SAVED].get(_key(turn.actor.member, self.expression))
        saved = saved if saved and saved.name == self.expression else None
        expression = saved.expression if saved else self.expression
        throw = DiceRolled(
            expression=expression,
            **outcome_of(expression, turn.dice, self.faces)._asdict(),
            name=name_of(turn, self.character),
            character=self.character,
            by_hand=bool(self.faces),
            note=self.note or (saved.name if saved else ""),
            veil=veil_for(self.sight, turn, self.character),
        )
        yield throw
        yield from respond(self.asked, throw, self.character)


class AskDice(Ask, command="ask dice", who=Who.STORYTELLER, example="ask dice all 1d20 + 2 label:“Keep your footing”"):
    """Ask one player, several or all to roll some dice."""

    expression: Annotated[str, Expression("Dice, as: 2d6 + 1", bare=True)]

    def wanted(self, turn: Turn) -> tuple[Order, str]:
        return order(RollDice.name, expression=self.expression), clipped(self.expression, 100)


class RollSaved(Event, topic="tools.roll-saved.1"):
    gravity = Gravity.PAPERWORK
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

    verb = "Save"
    expression: Annotated[str, Expression("Dice, as: 2d6 + 1", bare=True)]
    called: Annotated[str, Text("Its name", NAME_LENGTH // 2, key="name")]

    def decide(self, turn: Turn) -> Events:
        try:
            checked(self.called.lower())
        except Misread:
            member = turn.actor.member
            if _key(member, self.called) not in turn.game[SAVED] and len(_saved(turn)) >= MOST_SAVED:
                raise Refusal(f"You can save {MOST_SAVED} rolls. Forget one with “saved remove”.") from None
            yield RollSaved(member=member, name=self.called, expression=self.expression)
        else:
            raise Refusal(f"{quoted(self.called)} is itself a roll. Choose a word for its name.")


class ForgetRoll(Command, command="saved remove", example="saved remove Fireball"):
    """Forget a roll that you have saved."""

    verb = "Forget it"
    called: Annotated[str, Pick("saved roll", _saved, bare=True, key="name")]

    def decide(self, turn: Turn) -> Events:
        yield RollSaved(member=turn.actor.member, name=self.called, expression="")
