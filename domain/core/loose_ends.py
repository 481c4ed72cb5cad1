"""What is still open when a game session ends. It stays until the Storyteller clears it, as play may go on by post."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.core.asides import Aside
from domain.core.asks import AskWithdrawn, still_to_roll, unanswered_asks
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, Inert, MissingField, Refusal, numbered
from domain.core.engine.context import LooseEnd, Wait
from domain.core.fields import Several
from domain.core.requests import Decided, Outcome, waiting
from domain.core.wording import Option, listed

NOTHING_OPEN = "Nothing is left open."


def _withdraw_calls(context: Context) -> Events:
    return (AskWithdrawn(ask=number) for number in unanswered_asks(context.game))


def _deny_requests(context: Context) -> Events:
    note = "It was left open, and is cleared. Ask again if it still matters."
    return (Decided(request=number, outcome=Outcome.DENIED, note=note) for number in waiting(context.game))


def _calls(game: Game) -> Iterable[Wait]:
    return (Wait(number, "call", tuple(still_to_roll(game, number))) for number in unanswered_asks(game))


def _requests(game: Game) -> Iterable[Wait]:
    return (Wait(number, "request") for number in waiting(game))


CALLS = LooseEnd("Calls", lambda game: listed(map(numbered, unanswered_asks(game))), _withdraw_calls, _calls)
REQUESTS = LooseEnd("Requests", lambda game: listed(map(numbered, waiting(game))), _deny_requests, _requests)


def still_open(context: Context) -> Sequence[Option[str]]:
    """Only what can be cleared is offered."""
    described = ((each, each.describe(context.game)) for each in context.hooks.loose_ends)
    return [Option(each.name, each.name, text, offered=bool(text and each.clear)) for each, text in described]


def _all_that_is_open(context: Context) -> tuple[str, ...]:
    return tuple(each.value for each in still_open(context) if each.offered)


class TableCleared(Inert, topic="table.cleared.1"):
    def told(self) -> str:
        return "The table is cleared."


class ClearTable(Command, command="session clear", who=Who.STORYTELLER, example="session clear"):
    """Close what is left open: the Tide, scene Omens, calls, requests or the turn order. With none named, all."""

    button = "Clear the table"
    verb = "Clear"
    screened = True
    what: Annotated[tuple[str, ...], Several("what to clear", still_open, bare=True, suggest=_all_that_is_open)] = ()

    def decide(self, context: Context) -> Events:
        if not (left := _all_that_is_open(context)):
            raise Refusal(NOTHING_OPEN)
        if not (chosen := [each for each in context.hooks.loose_ends if each.name in self.what and each.name in left]):
            raise MissingField("what", f"Choose what to clear: {listed(left, 'or')}.")
        yield TableCleared()
        for event in (event for each in chosen if each.clear for event in each.clear(context)):
            is_secret = event.audience(context.game) is not None and not isinstance(event, Aside)
            yield Aside(events=(event,)) if is_secret else event
