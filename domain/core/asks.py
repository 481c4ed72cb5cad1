"""The Storyteller asks one or more players for a roll. Each player's dice are rolled when that player answers."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, cast

from domain.core.cast import CHARACTERS, PRESENCE, Presence, is_abandoned, party_first, plays, require
from domain.core.commands import Command
from domain.core.engine import (
    AnyEvent,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MissingField,
    Named,
    RawCommand,
    Refusal,
    RevertPolicy,
    numbered,
)
from domain.core.engine.events import Upcaster
from domain.core.fields import TITLE_LENGTH, ActionNumber, Several, Text, never
from domain.core.roll_secrecy import AUDIENCE, CharactersThrow, Sight
from domain.core.timers import start_reminder, stop_reminder
from domain.core.wording import Option, listed

MOST_ASKED = 30

ASKED = ActionNumber("In answer to", reply=False, when=never)
"""A field of the roll that is asked for, which holds the request's number. The request's Roll button fills it in."""

WHO = Several("character to ask", party_first, bare=True, key="who")
LABEL = Text("What it is for", TITLE_LENGTH)
STAKES = Text("What is at stake", 300)


class Asked(Event):
    """The table sees who is asked. When the roll is to be hidden, only those asked see what it is for."""

    revert_policy = RevertPolicy.PAPERWORK

    who: tuple[Named, ...]
    wanted: RawCommand
    """An empty value is one that the roller may not give."""
    label: str
    stakes: str
    sight: Sight

    @property
    @abstractmethod
    def wording(self) -> str:
        """The roll that is wanted, in words."""

    def replies_to(self) -> int | None:
        """The action that the roll will be a reply to, in games that have such a thing."""
        return None

    def is_what_is_wanted(self, given: RawCommand) -> bool:
        wanted = self.wanted
        return given.command == wanted.command and all(given.values.get(k, "") == v for k, v in wanted.values.items())

    def is_answered_in_passing_by(self, given: RawCommand) -> bool:
        """Whether this roll answers it even though it was typed, or made on the sheet, and not from its card."""
        return self.is_what_is_wanted(given)

    def evolve(self, game: Game) -> None:
        game[ASKS][game.number] = self

    def told(self) -> str:
        roll = f"roll {self.wording}" if self.sight is Sight.PUBLIC else "make a hidden roll"
        return f"{listed(self.who, most=6)}, {roll}."


def asked_for(command: str) -> Mapping[str, Upcaster]:
    """Upcasts the old `table.asked.1`, which served every kind of roll, where it asked for this command."""
    return {"table.asked.1": lambda stored: stored if stored["wanted"]["command"] == command else None}


class Response(Frozen):
    ask: int
    character: int
    throw: AnyEvent | None
    """None if the roll was hidden."""
    is_overruled: bool = False

    def __str__(self) -> str:
        if not self.throw:
            return ""
        return f"{self.throw.told()} (Overruled.)" if self.is_overruled else self.throw.told()


ASKS = Collection("asks", int, cast(type[Asked], AnyEvent), fleeting=lambda ask: True)
WITHDRAWN_ASKS = Collection("withdrawn-asks", int, bool, False, fleeting=lambda is_withdrawn: True)
RESPONSES = Collection("responses", int, Response, fleeting=lambda response: True)

_OLDER_RESPONSES: Mapping[str, Upcaster] = {
    "table.responded.1": lambda stored: stored,
    "kodranni.call-answered.1": lambda stored: {"ask": stored["call"]},
}


class Responded(Event, topic="table.responded.2", replaces=_OLDER_RESPONSES):
    """The roll before it, in the same action, answers a request."""

    ask: int
    is_last: bool = False

    def evolve(self, game: Game) -> None:
        throw = next(event for event in reversed(game.played) if isinstance(event, CharactersThrow))
        assert throw.character
        game[RESPONSES][game.number] = Response(
            ask=self.ask, character=throw.character.id, throw=None if throw.veil else throw
        )
        if self.is_last:
            stop_reminder(game, self.ask)

    def follows(self) -> Iterable[int]:
        return (self.ask,)


class AskWithdrawn(Event, topic="table.ask-withdrawn.1"):
    revert_policy = RevertPolicy.PAPERWORK
    ask: int

    def evolve(self, game: Game) -> None:
        game[WITHDRAWN_ASKS][self.ask] = True
        stop_reminder(game, self.ask)

    def told(self) -> str:
        return f"The call {numbered(self.ask)} is withdrawn."

    def follows(self) -> Iterable[int]:
        return (self.ask,)


def responses(game: Game, ask: int) -> dict[int, tuple[int, Response]]:
    """By character, the number of their roll and what it came to."""
    return {each.character: (number, each) for number, each in game[RESPONSES].items() if each.ask == ask}


def still_to_roll(game: Game, ask: int) -> list[Named]:
    """The characters in play who have not yet answered this request."""
    done, asked = responses(game, ask), game[ASKS][ask].who if ask in game[ASKS] else ()
    waiting = (who.id for who in asked if who.id not in done and not game[WITHDRAWN_ASKS][ask])
    in_play = (game[CHARACTERS][each] for each in waiting if game[PRESENCE].get(each) is Presence.PLAYING)
    return [who for who in in_play if not is_abandoned(game, who)]


def unanswered_asks(game: Game) -> list[int]:
    answered = {(each.ask, each.character) for each in game[RESPONSES].values()}
    short = (n for n, ask in game[ASKS].items() if any((n, who.id) not in answered for who in ask.who))
    return [number for number in short if still_to_roll(game, number)]


def awaited(context: Context, ask: int) -> list[Named]:
    """Those still to roll whom the actor may roll for."""
    waiting = still_to_roll(context.game, ask)
    return [who for who in waiting if context.actor.storyteller or plays(context.game, context.actor, who)]


def open_asks(context: Context) -> Sequence[Option[int]]:
    asks = reversed(list(context.game[ASKS].items())[-25:])
    return [Option(number, f"{numbered(number)} {ask.told()}") for number, ask in asks if awaited(context, number)]


def standing_ask(game: Game, number: int) -> Asked:
    if number not in game[ASKS]:
        raise Refusal(f"{numbered(number)} is not an open request for a roll.")
    if game[WITHDRAWN_ASKS][number]:
        raise Refusal(f"The Storyteller has withdrawn the call {numbered(number)}.", code=Code.STALE)
    return game[ASKS][number]


def one_of_the_asked(game: Game, number: int, character: Named | None) -> Named:
    asked = standing_ask(game, number).who
    if character is None or character.id not in (who.id for who in asked):
        raise Refusal(f"{numbered(number)} asks {listed(asked)} to roll, and nobody else.")
    return character


def ask_answered(game: Game, number: int | None, given: RawCommand, character: Named | None) -> int | None:
    """The request that a roll answers: the one that it names, or else the latest that waits for just this roll."""
    if number is None:
        met = [number for number, ask in game[ASKS].items() if ask.is_answered_in_passing_by(given)]
        return next((each for each in reversed(met) if character in still_to_roll(game, each)), None)
    ask, character = standing_ask(game, number), one_of_the_asked(game, number, character)
    if done := responses(game, number).get(character.id):
        raise Refusal(f"{character} has already rolled for {numbered(number)}. {done[1]}".strip(), code=Code.STALE)
    if not ask.is_what_is_wanted(given):
        raise Refusal(f"{numbered(number)} asks for another roll: “{ask.told()}” Press Roll on its card.")
    return number


def respond(game: Game, number: int | None) -> Events:
    if number:
        yield Responded(ask=number, is_last=len(still_to_roll(game, number)) <= 1)


def check_who_is_asked(game: Game, characters: Sequence[Named], key: str) -> None:
    if not characters:
        raise MissingField(key, "Choose whom to ask.")
    if len(characters) > MOST_ASKED:
        raise Refusal(f"One request asks at most {MOST_ASKED} characters.", code=Code.LIMIT)
    for who in characters:
        require(game, who, Presence.PLAYING)
        if is_abandoned(game, who):
            raise Refusal(f"{who}’s player has left the table. Roll for them yourself, or use “character assign”.")


class Ask(Command):
    """A rule system's own kind of roll is asked for by a subclass, which adds that roll's fields."""

    verb = "Ask for it"
    screened = True
    characters: Annotated[tuple[Named, ...], WHO]
    label: Annotated[str, LABEL] = ""
    stakes: Annotated[str, STAKES] = ""
    sight: Annotated[Sight, replace(AUDIENCE, suggest=None)] = Sight.PUBLIC

    event: ClassVar[type[Asked]]

    @abstractmethod
    def wanted(self, context: Context) -> RawCommand: ...

    def asked(self, context: Context, **fields: Any) -> Asked:
        return self.event(**fields)

    def decide(self, context: Context) -> Events:
        check_who_is_asked(context.game, self.characters, "who")
        wanted = self.wanted(context)
        yield self.asked(
            context,
            who=self.characters,
            wanted=RawCommand(wanted.command, {**wanted.values, "audience": self.sight}),
            label=self.label,
            stakes=self.stakes,
            sight=self.sight,
        )
        yield from start_reminder(context)
