"""What every roll shares, in any game: who may see it, dice thrown by hand, and revealing it later."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Annotated, Self

from domain.core.campaign import PREFERENCES
from domain.core.cast import STORYTELLER_NAMES, player_of
from domain.core.commands import Command
from domain.core.engine import (
    AnyEvent,
    Audience,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    Named,
    Refusal,
    RevertPolicy,
    numbered,
)
from domain.core.engine.state import REPLY_REACH
from domain.core.engine.values import Venue
from domain.core.fields import ActionNumber, Pick
from domain.core.letters import ANY_STORYTELLER, post, recall
from domain.core.wording import Option


class Sight(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"
    """For the roller and the Storyteller."""
    STORYTELLER = "storyteller"
    THREAD = "thread"
    """Private, and shown besides in the private thread where it is made."""


_SIGHTS = (
    Option(Sight.PUBLIC, "Public", aliases=("table", "all", "everyone", "open")),
    Option(Sight.PRIVATE, "Private", aliases=("me", "self", "roller", "hidden")),
    Option(Sight.STORYTELLER, "Storyteller only", aliases=(*STORYTELLER_NAMES, "blind", "secret")),
)


_HIDING_WORD = r"(secret|private|hidden|blind)(?:ly)?"
_ENDS_HIDDEN = re.compile(rf"(.*?)(?:^|[ ,]+)\(?(?:in )?{_HIDING_WORD}(?: roll)?\)?[.!]?", re.IGNORECASE)


def without_its_audience(words: str) -> tuple[str, str] | None:
    """For "1d20 in secret": the words before, and the audience that the last ones name."""
    found = _ENDS_HIDDEN.fullmatch(words)
    return (found[1], found[2].lower()) if found else None


def may_name_an_audience(note: str) -> bool:
    return bool(re.match(rf"{_HIDING_WORD}\b", note, re.IGNORECASE))


def is_in_a_private_thread(context: Context) -> bool:
    return context.actor.venue is Venue.PRIVATE_THREAD


def sights(context: Context) -> Sequence[Option[Sight]]:
    return (*_SIGHTS, Option(Sight.THREAD, "This thread", aliases=("here",), offered=is_in_a_private_thread(context)))


def as_private_as_its_place(context: Context) -> Sight | None:
    by_venue = {Venue.PRIVATE_THREAD: Sight.THREAD, Venue.DIRECT_MESSAGE: Sight.PRIVATE}
    return by_venue.get(context.actor.venue) if is_unasked(context) else None


def is_unasked(context: Context) -> bool:
    return "asked" not in context.given


@dataclass(frozen=True)
class _Audience(Pick):
    def read(self, text: str, context: Context) -> Sight:
        sight: Sight = super().read(text, context)
        context.confide(sight is not Sight.PUBLIC)
        return sight


AUDIENCE = _Audience("audience", sights, key="audience", suggest=as_private_as_its_place, when=is_unasked, seldom=True)


class Veil(Frozen):
    """Who may see a hidden roll, besides the Storyteller."""

    seen_by: tuple[MemberId, ...]
    posted_to: tuple[MemberId, ...] = ()
    """Those who may see it and did not make it, and so are sent a letter."""
    is_for_its_thread: bool = False


def veil_for(sight: Sight, context: Context, character: Named | None) -> Veil | None:
    if sight is Sight.PUBLIC:
        return None
    actor = context.actor
    roller = (player_of(context.game, character) if character else None) if actor.storyteller else actor.member
    seen_by = (roller,) if roller and sight is not Sight.STORYTELLER else ()
    posted_to = seen_by if actor.storyteller else (ANY_STORYTELLER,)
    return Veil(seen_by=seen_by, posted_to=posted_to, is_for_its_thread=sight is Sight.THREAD)


def may_enter_dice(context: Context) -> bool:
    return context.actor.storyteller or context.game[PREFERENCES].physical_dice


def require_physical_dice(context: Context) -> None:
    if not may_enter_dice(context):
        raise Refusal("Physical dice are off for players. The Storyteller can use “settings physical-dice:on”.")


@cache
def _field_names(kind: type[Event]) -> set[str]:
    return set(kind.model_fields)


class Throw(Event):
    """Any roll. A hidden one is kept on the HIDDEN collection, and its public effects wait until it is revealed."""

    revert_policy = RevertPolicy.ROLL
    receipt = "Rolled. Only the Storyteller sees how it fell."
    veil: Veil | None = None

    def model_post_init(self, context: object) -> None:
        # A game keeps hundreds of rolls, and each one's own set of field names would be half of its size.
        object.__setattr__(self, "__pydantic_fields_set__", _field_names(type(self)))

    @abstractmethod
    def thrown(self) -> Iterable[tuple[int, int]]:
        """The sides and face of each die that was not entered by hand."""

    def evolve_in_the_open(self, game: Game) -> None:
        """What a public roll leaves in the game."""

    def on_reveal(self, game: Game) -> Events:
        """The events that were held back while the roll was hidden."""
        yield from ()

    def evolve(self, game: Game) -> None:
        if self.veil is None:
            self.evolve_in_the_open(game)
            return
        game[HIDDEN][game.number] = Hidden(throw=self)
        for reader in self.veil.posted_to:
            post(game, reader, self.in_full() if reader == ANY_STORYTELLER else self)

    def audience(self, game: Game) -> Audience:
        return self.veil.seen_by if self.veil else None

    def is_for_its_thread(self) -> bool:
        return self.veil is not None and self.veil.is_for_its_thread

    def in_full(self) -> Self:
        """The roll with the details that even its roller is not shown, for the Storyteller and for a reveal."""
        return self

    def unveiled(self) -> Self:
        return self.in_full().model_copy(update={"veil": None})


class CharactersThrow(Throw):
    """A kind of roll that a character can be asked for."""

    character: Named | None


class Hidden(Frozen):
    throw: AnyEvent


HIDDEN = Collection("hidden-rolls", int, Hidden, fleeting=lambda hidden: True, is_prose=False)


class Revealed(Event, topic="table.revealed.1"):
    """It follows a public copy of the hidden roll, in the same action."""

    revert_policy = RevertPolicy.BINDING
    roll: int

    def evolve(self, game: Game) -> None:
        del game[HIDDEN][self.roll]
        recall(game, self.roll)

    def told(self) -> str:
        return "It was rolled in secret, and is now revealed."

    def follows(self) -> Iterable[int]:
        return (self.roll,)


def _hidden_rolls(context: Context) -> dict[int, Throw]:
    """Those that the actor may see, newest first."""
    throws = ((number, each.throw) for number, each in context.game[HIDDEN].items())
    return {
        n: each for n, each in throws if isinstance(each, Throw) and context.actor.sees(each.audience(context.game))
    }


def _options(context: Context) -> Sequence[Option[int]]:
    return [Option(number, f"{numbered(number)} {throw.told()}") for number, throw in _hidden_rolls(context).items()][
        :25
    ]


class Reveal(Command, command="reveal", example="reveal s48211"):
    """Show the table a hidden roll. This cannot be reverted."""

    verb = "Reveal"
    sign = "👁️"
    screened = True
    chooses_the_table = True
    roll: Annotated[int, ActionNumber("hidden roll", _options, bare=True, key="id")]

    def decide(self, context: Context) -> Events:
        if (throw := _hidden_rolls(context).get(self.roll)) is None:
            raise Refusal(
                f"{numbered(self.roll)} is not a hidden roll that you can see, from the last {REPLY_REACH} secret "
                "actions. With no number, “reveal” lists those that are."
            )
        yield throw.unveiled()
        yield Revealed(roll=self.roll)
        yield from throw.on_reveal(context.game)
