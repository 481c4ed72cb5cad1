"""A call or a request that is left for a day gets one reminder. The Storyteller can send more."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.core.asks import ASKS, still_to_roll, unanswered_asks
from domain.core.campaign import STORYTELLER
from domain.core.cast import players_of
from domain.core.commands import Command, Who
from domain.core.engine import (
    Audience,
    Code,
    Context,
    Event,
    Events,
    Game,
    MemberId,
    Named,
    Refusal,
    RevertPolicy,
    numbered,
)
from domain.core.fields import ActionNumber
from domain.core.letters import ANY_STORYTELLER, post
from domain.core.pings import wants_news
from domain.core.requests import waiting
from domain.core.timers import REMIND
from domain.core.wording import Option, listed


class Reminded(Event, topic="table.reminded.1"):
    """It does not depend on what it reminds of, which can therefore still be reverted alone."""

    revert_policy = RevertPolicy.PERMANENT
    of: int
    rollers: tuple[Named, ...] = ()
    """Empty for a request."""
    is_posted: bool = False

    def evolve(self, game: Game) -> None:
        if self.is_posted:
            post(game, ANY_STORYTELLER, self)

    def told(self) -> str:
        if self.rollers:
            return f"The call {numbered(self.of)} still waits for {listed(self.rollers, most=6)}."
        return f"Request {numbered(self.of)} still waits for the Storyteller."

    def audience(self, game: Game) -> Audience:
        return None if self.of > 0 else ()

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return players_of(game, self.rollers) if self.rollers else (ANY_STORYTELLER,)


def _unanswered(context: Context) -> Sequence[Option[int]]:
    game = context.game
    events = {number: game[ASKS][number] for number in unanswered_asks(game)} | waiting(game)
    return [Option(number, f"{numbered(number)} {event.told()}") for number, event in events.items()][-25:]


class Remind(Command, command=REMIND, who=Who.STORYTELLER, example="remind 7"):
    """Remind whoever a call or a request waits for. Kodranni does this once by itself, after a day."""

    verb = "Remind them"
    number: Annotated[
        int, ActionNumber("call or request", _unanswered, bare=True, key="id", if_no_options="Nothing is waiting.")
    ]

    def decide(self, context: Context) -> Events:
        game = context.game
        if rollers := still_to_roll(game, self.number):
            yield Reminded(of=self.number, rollers=tuple(rollers))
        elif self.number in waiting(game):
            yield Reminded(of=self.number, is_posted=self.number < 0 and wants_news(game, game[STORYTELLER]))
        else:
            raise Refusal(f"{numbered(self.number)} is not a call or a request that still waits.", code=Code.STALE)
