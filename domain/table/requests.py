"""A player's request holds a command until the Storyteller approves it. It is checked afresh at that moment."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, cast

from domain.table.actions import tell
from domain.table.cast import REMOVED, current, seat_of
from domain.table.commands import Command, Who
from domain.table.context import Context, Discretion
from domain.table.events import AnyEvent, Event, Events
from domain.table.fields import NAME_LENGTH, ActionNumber, Text
from domain.table.names import Option
from domain.table.refusal import MissingField, Offer, Refusal
from domain.table.state import Game, RevertPolicy, Shelf
from domain.table.values import Audience, Frozen, MemberId, Named, Order, Principal, numbered, order

MOST_WAITING = 20


class Outcome(StrEnum):
    WAITING = "waiting"
    APPROVED = "approved"
    DENIED = "denied"
    WITHDRAWN = "withdrawn"


class Requested(Event, topic="table.requested.1"):
    revert_policy = RevertPolicy.PAPERWORK
    member: MemberId
    asker: Named | None
    order: Order
    proposed: tuple[AnyEvent, ...]
    """What approval would have done when it was asked: the before and after on the card."""

    def evolve(self, game: Game) -> None:
        game[REQUESTS][game.number] = Request(asked=self)

    def told(self) -> str:
        return f"{self.asker or 'A player'} asks: {' '.join(tell(self.proposed))}"

    def audience(self, game: Game) -> Audience:
        return None if self.proposed[0].audience(game) is None else (self.member,)


class Request(Frozen):
    asked: Requested
    outcome: Outcome = Outcome.WAITING
    note: str = ""


REQUESTS = Shelf("requests", int, Request, fleeting=lambda request: request.outcome is not Outcome.WAITING)


class Decided(Event, topic="table.request-decided.1"):
    revert_policy = RevertPolicy.PAPERWORK
    request: int
    outcome: Outcome
    note: str = ""
    granted: tuple[AnyEvent, ...] = ()
    """What approval did, where that is not what it would have done when it was asked."""

    def evolve(self, game: Game) -> None:
        asked = game[REQUESTS][self.request].asked
        asked = asked.model_copy(update={"proposed": self.granted}) if self.granted else asked
        game[REQUESTS][self.request] = Request(asked=asked, outcome=self.outcome, note=self.note)

    def told(self) -> str:
        return f"Request {numbered(self.request)} is {self.outcome}{': ' + self.note if self.note else '.'}"

    def audience(self, game: Game) -> Audience:
        return None if self.request > 0 else (game[REQUESTS][self.request].asked.member,)

    def follows(self) -> Iterable[int]:
        return (self.request,)


def waiting(game: Game) -> dict[int, Requested]:
    return {n: request.asked for n, request in game[REQUESTS].items() if request.outcome is Outcome.WAITING}


def as_it_stands(asked: Requested, context: Context) -> Requested | None:
    """With what approval would do now, or None if that can no longer be told.

    It is rehearsed as whoever asked, so that it draws on nothing which the Storyteller alone knows.
    """
    seat = asked.asker.id if asked.asker and asked.member == seat_of(asked.asker) else None
    theirs = replace(context, actor=Principal(asked.member, seat=seat), discretion=Discretion())
    try:
        command = cast(type[Command], context.catalogue[asked.order.command]).read(asked.order.values, theirs)
        proposed = command.rehearse(theirs)
    except Refusal:
        return None
    return asked.model_copy(update={"proposed": proposed}) if proposed else None


def must_ask(command: Command, context: Context) -> bool:
    return command.who is Who.BY_REQUEST and not (context.actor.storyteller or command.needs_no_approval(context))


def decide_or_ask(command: Command, context: Context) -> Events:
    """Every command comes this way, so that no rule need know whether it was asked for or ordered."""
    if not must_ask(command, context):
        yield from command.decide(context)
        return
    proposed, wanted = command.rehearse(context), command.order()
    own = {n: asked for n, asked in waiting(context.game).items() if asked.member == context.actor.member}
    for number, asked in own.items():
        if asked.order == wanted:
            raise Refusal(f"You have already asked for that, as {numbered(number)}. It waits for the Storyteller.")
    if len(own) >= MOST_WAITING:
        raise Refusal(f"You have {MOST_WAITING} requests waiting. Withdraw one, or let the Storyteller catch up.")
    if proposed:
        asker = current(context.game, context.actor)
        yield Requested(member=context.actor.member, asker=asker, order=wanted, proposed=proposed)


def _waiting_options(context: Context) -> Sequence[Option[int]]:
    return [
        Option(number, f"{numbered(number)} {(as_it_stands(asked, context) or asked).told()}")
        for number, asked in waiting(context.game).items()
        if context.actor.storyteller or asked.member == context.actor.member
    ]


def _still_waiting(context: Context, number: int) -> Requested:
    request = context.game[REQUESTS].get(number)
    if request is None or not context.actor.sees(None if number > 0 else (request.asked.member,)):
        raise Refusal(f"{numbered(number)} is not a waiting request. “requests” lists those that are.")
    if request.outcome is not Outcome.WAITING:
        raise Refusal(f"Request {numbered(number)} was already {request.outcome}.")
    return request.asked


_REQUEST = ActionNumber("waiting request", _waiting_options, bare=True, key="id")


class Approve(Command, command="approve", who=Who.STORYTELLER, example="approve 7"):
    """Grant a player's request."""

    verb = "Approve"
    request: Annotated[int, _REQUEST]
    terms: Annotated[str, Text("Your part, if the request leaves you one", NAME_LENGTH)] = ""

    def decide(self, context: Context) -> Events:
        asked = _still_waiting(context, self.request)
        try:
            if context.game[REMOVED][asked.member]:
                raise Refusal("Whoever made it has been removed from the table.")
            command = self._completed(asked.order, context)
        except MissingField as missing:
            raise MissingField("terms", missing.text) from None
        except Refusal as stale:
            deny = Offer("Deny it", order("deny", id=self.request))
            text = f"Request {numbered(self.request)} no longer makes sense, so nothing changed. {stale.text}"
            raise Refusal(text, *stale.offers, deny) from None
        now = (as_it_stands(asked, context) or asked).proposed
        granted = now if tell(now) != tell(asked.proposed) else ()
        yield Decided(request=self.request, outcome=Outcome.APPROVED, granted=granted)
        yield from command.decide(context)

    def _completed(self, wanted: Order, context: Context) -> Command:
        kind = cast(type[Command], context.catalogue[wanted.command])
        command = kind.read(wanted.values, context)
        try:
            if not command.rehearse(context):
                raise Refusal("It is already so.")
        except MissingField as missing:
            if not self.terms:
                raise
            return kind.read({**wanted.values, missing.key: self.terms}, context)
        return command


class Deny(Command, command="deny", who=Who.STORYTELLER, example="deny 7 note:“Not in winter”"):
    """Refuse a player's request."""

    verb = "Deny"
    request: Annotated[int, _REQUEST]
    note: Annotated[str, Text("Note", bare=True)] = ""

    def decide(self, context: Context) -> Events:
        _still_waiting(context, self.request)
        yield Decided(request=self.request, outcome=Outcome.DENIED, note=self.note)


class Withdraw(Command, command="withdraw", example="withdraw 7"):
    """Take back a request of yours."""

    verb = "Withdraw"
    request: Annotated[int, _REQUEST]

    def decide(self, context: Context) -> Events:
        if _still_waiting(context, self.request).member != context.actor.member:
            raise Refusal(f"Only the player who made request {numbered(self.request)} can withdraw it.")
        yield Decided(request=self.request, outcome=Outcome.WITHDRAWN)
