"""The Storyteller asks several players for one roll. Nothing is rolled until each of them answers."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.table.cast import CHARACTERS, PRESENCE, Presence, party_first, plays, require
from domain.table.commands import Command
from domain.table.context import Context
from domain.table.events import Event, Events
from domain.table.fields import TITLE_LENGTH, ActionNumber, Several, Text, never
from domain.table.names import Option
from domain.table.prose import listed
from domain.table.refusal import MissingField, Refusal
from domain.table.roll_secrecy import AUDIENCE, Sight, Throw
from domain.table.state import Game, RevertPolicy, Shelf
from domain.table.values import Frozen, Named, Order, numbered

MOST_ASKED = 30

ASKED = ActionNumber("In answer to", reply=False, when=never)
"""For the command that is asked for. The request's own button fills it in."""

WHO = Several("character to ask", party_first, bare=True, key="who")
LABEL = Text("What it is for", TITLE_LENGTH)
STAKES = Text("What is at stake", 300)


class Asked(Event, topic="table.asked.1"):
    """The table sees who is asked. When the roll is to be hidden, only they see what for."""

    revert_policy = RevertPolicy.PAPERWORK
    who: tuple[Named, ...]
    wanted: Order
    """An empty value is one that the roller may not give."""
    wording: str
    label: str
    stakes: str
    sight: Sight

    def evolve(self, game: Game) -> None:
        game[ASKS][game.number] = self

    def told(self) -> str:
        roll = f"roll {self.wording}" if self.sight is Sight.PUBLIC else "make a hidden roll"
        return f"{listed(self.who, most=6)}, {roll}."


class Response(Frozen):
    ask: int
    character: int
    told: str
    """Empty if the roll was hidden."""


ASKS = Shelf("asks", int, Asked, fleeting=lambda ask: True)
RESPONSES = Shelf("responses", int, Response, fleeting=lambda response: True)


class Responded(Event, topic="table.responded.1"):
    ask: int
    character: Named
    result: str

    def evolve(self, game: Game) -> None:
        game[RESPONSES][game.number] = Response(ask=self.ask, character=self.character.id, told=self.result)

    def follows(self) -> Iterable[int]:
        return (self.ask,)


def responses(game: Game, ask: int) -> dict[int, tuple[int, str]]:
    """By character, the number of their roll and what it came to."""
    return {each.character: (number, each.told) for number, each in game[RESPONSES].items() if each.ask == ask}


def awaited(context: Context, ask: int) -> list[Named]:
    """Those whom the actor may still roll for."""
    game, done = context.game, responses(context.game, ask)
    asked = game[ASKS][ask].who if ask in game[ASKS] else ()
    waiting = [
        game[CHARACTERS][w.id] for w in asked if w.id not in done and game[PRESENCE].get(w.id) is Presence.PLAYING
    ]
    return [who for who in waiting if context.actor.storyteller or plays(game, context.actor, who)]


def open_asks(context: Context) -> Sequence[Option[int]]:
    asks = reversed(list(context.game[ASKS].items())[-25:])
    return [Option(number, f"{numbered(number)} {ask.told()}") for number, ask in asks if awaited(context, number)]


def standing_ask(game: Game, number: int) -> Asked:
    if number not in game[ASKS]:
        raise Refusal(f"{numbered(number)} is not a standing request for a roll.")
    return game[ASKS][number]


def one_of_the_asked(game: Game, number: int, character: Named | None) -> Named:
    asked = standing_ask(game, number).who
    if character is None or character.id not in (who.id for who in asked):
        raise Refusal(f"{numbered(number)} asks {listed(asked)} to roll, and nobody else.")
    return character


def check_response(game: Game, number: int | None, command: Command, character: Named | None) -> None:
    if number is None:
        return
    ask, given, character = standing_ask(game, number), command.order(), one_of_the_asked(game, number, character)
    if done := responses(game, number).get(character.id):
        raise Refusal(f"{character} has already rolled for {numbered(number)}. {done[1]}".strip())
    if given.command != ask.wanted.command or any(given.values.get(k, "") != v for k, v in ask.wanted.values.items()):
        raise Refusal(f"{numbered(number)} asks for another roll. Press Roll on its card.")


def respond(number: int | None, throw: Throw, character: Named | None) -> Events:
    if number and character:
        yield Responded(ask=number, character=character, result="" if throw.veil else throw.told())


class Ask(Command):
    """A rule system's own kind of roll is asked for by a subclass, which adds that roll's fields."""

    verb = "Ask for it"
    screened = True
    characters: Annotated[tuple[Named, ...], WHO]
    label: Annotated[str, LABEL] = ""
    stakes: Annotated[str, STAKES] = ""
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC

    @abstractmethod
    def wanted(self, context: Context) -> tuple[Order, str]:
        """The roll, as an order and in words."""

    def decide(self, context: Context) -> Events:
        if not self.characters:
            raise MissingField("who", "Choose whom to ask.")
        if len(self.characters) > MOST_ASKED:
            raise Refusal(f"One request asks at most {MOST_ASKED} characters.")
        for who in self.characters:
            require(context.game, who, Presence.PLAYING)
        wanted, wording = self.wanted(context)
        yield Asked(
            who=self.characters,
            wanted=Order(wanted.command, {**wanted.values, "audience": self.sight}),
            wording=wording,
            label=self.label,
            stakes=self.stakes,
            sight=self.sight,
        )
