"""A call or a request that is left for a day gets one reminder. The Storyteller can send more."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.core.absence import present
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
from domain.core.engine.context import Wait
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
    what: str = "call"

    def evolve(self, game: Game) -> None:
        if self.is_posted:
            post(game, ANY_STORYTELLER, self)

    def told(self) -> str:
        if self.rollers:
            return f"The {self.what} {numbered(self.of)} still waits for {listed(self.rollers, most=6)}."
        return f"Request {numbered(self.of)} still waits for the Storyteller."

    def is_overtaken(self, game: Game) -> bool:
        return self.of not in waiting(game)

    def audience(self, game: Game) -> Audience:
        return None if self.of > 0 else ()

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return players_of(game, self.rollers) if self.rollers else (ANY_STORYTELLER,)


def waits_of(context: Context) -> list[Wait]:
    """Nobody waits for someone who is away."""
    game = context.game
    waits = [each for loose_end in context.hooks.loose_ends for each in loose_end.waits(game)]
    return [each._replace(who=present(game, each.who)) for each in waits if not each.who or present(game, each.who)]


def _unanswered(context: Context) -> Sequence[Option[int]]:
    return [
        Option(each.number, f"{numbered(each.number)}, a {each.what}, for {listed(each.who, most=3) or 'you'}")
        for each in waits_of(context)[-25:]
    ]


class Remind(Command, command=REMIND, who=Who.STORYTELLER, example="remind 7"):
    """Remind whoever a call, a turn or a request waits for. Kodranni does this once by itself, after a day."""

    verb = "Remind them"
    number: Annotated[
        int, ActionNumber("call or request", _unanswered, bare=True, key="id", if_no_options="Nothing is waiting.")
    ]

    def decide(self, context: Context) -> Events:
        game = context.game
        if (wait := next((each for each in waits_of(context) if each.number == self.number), None)) is None:
            raise Refusal(
                f"{numbered(self.number)} is not a call, a turn or a request that still waits.", code=Code.STALE
            )
        is_posted = not wait.who and self.number < 0 and wants_news(game, game[STORYTELLER])
        yield Reminded(of=self.number, rollers=wait.who, what=wait.what, is_posted=is_posted)
