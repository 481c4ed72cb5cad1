"""A player's request holds a command until the Storyteller approves it. It is checked afresh at that moment."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Self

from domain.core.campaign import STORYTELLER
from domain.core.cast import REMOVED, current, seat_of
from domain.core.commands import Command, Who
from domain.core.engine import (
    AnyEvent,
    Audience,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    MissingField,
    Named,
    Offer,
    Principal,
    RawCommand,
    Refusal,
    RevertPolicy,
    Words,
    numbered,
    order,
    tell,
)
from domain.core.engine.context import Decision, Discretion
from domain.core.engine.values import Agency
from domain.core.engine.words import Pen, words_in
from domain.core.fields import NAME_LENGTH, ActionNumber, Text
from domain.core.letters import ANY_STORYTELLER, post
from domain.core.pings import wants_news
from domain.core.timers import start_reminder, stop_reminder
from domain.core.wording import Option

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
    order: RawCommand
    written: tuple[tuple[str, Words], ...] = ()
    """The order's values that can be taken back, which `order` leaves out."""
    proposed: tuple[AnyEvent, ...]
    """What approval would have done when it was asked: the before and after on the card."""
    rolls: bool = False
    """Dice are rolled on approval, so `proposed` stops short, and may be empty."""
    is_secret: bool = False
    as_storyteller: bool = False
    """It was made by the Storyteller's assistant."""
    is_drafted: bool = False
    """It was made by an assistant, whoever's."""
    is_posted: bool = False
    """The Storyteller gets it as a letter, since no channel shows a secret request."""

    @property
    def who(self) -> str:
        return "The assistant" if self.as_storyteller else str(self.asker or "A player")

    @property
    def wanted(self) -> RawCommand:
        return RawCommand(self.order.command, {**self.order.values, **{key: str(each) for key, each in self.written}})

    @property
    def wish(self) -> Event | None:
        return next(iter(self.proposed), None)

    @property
    def sentences(self) -> list[str]:
        return [*tell(self.proposed), *([f"Dice are rolled for “{self.order.command}”."] if self.rolls else [])]

    def evolve(self, game: Game) -> None:
        game[REQUESTS][game.number] = Request(asked=self)
        if self.is_posted:
            post(game, ANY_STORYTELLER, self)

    def as_it_reads(self, game: Game) -> Self:
        now = super().as_it_reads(game)
        # Words that an earlier release sealed may have been hidden since, and its order holds a copy of them.
        is_hidden = any(each.sealed and str(each) != each.sealed for each in words_in(self.proposed))
        if now.proposed == self.proposed and not is_hidden:
            return self
        return now.model_copy(update={"order": RawCommand(self.order.command, {}), "written": ()})

    def told(self) -> str:
        return f"{self.who} asks: {' '.join(self.sentences)}"

    def audience(self, game: Game) -> Audience:
        is_secret = self.is_secret or (self.wish and self.wish.audience(game) is not None)
        return (self.member,) if is_secret else None

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return (ANY_STORYTELLER,)


class Request(Frozen):
    asked: Requested
    outcome: Outcome = Outcome.WAITING
    note: str = ""
    decided_in: int | None = None


REQUESTS = Collection("requests", int, Request, fleeting=lambda request: request.outcome is not Outcome.WAITING)


class Decided(Event, topic="table.request-decided.1"):
    revert_policy = RevertPolicy.PAPERWORK
    request: int
    outcome: Outcome
    note: str = ""
    granted: tuple[AnyEvent, ...] = ()
    """What approval did, where that is not what it would have done when it was asked."""
    is_posted: bool = False
    """Whoever asked gets it as a letter, since the edit of their request's card pings nobody."""
    rolls: bool = False
    """Approval rolls dice, which get a card of their own."""

    def evolve(self, game: Game) -> None:
        asked = game[REQUESTS][self.request].asked
        asked = asked.model_copy(update={"proposed": self.granted}) if self.granted else asked
        game[REQUESTS][self.request] = Request(
            asked=asked, outcome=self.outcome, note=self.note, decided_in=game.number
        )
        stop_reminder(game, self.request)
        if self.is_posted:
            post(game, asked.member, self)

    def told(self) -> str:
        return f"Request {numbered(self.request)} is {self.outcome}{': ' + self.note if self.note else '.'}"

    def audience(self, game: Game) -> Audience:
        asked = game[REQUESTS][self.request].asked
        if asked.as_storyteller and self.outcome is Outcome.APPROVED:
            # The assistant's draft was for the Storyteller alone. Once approved, it is like any order of theirs.
            return asked.wish.audience(game) if asked.wish else None
        return None if self.request > 0 else (asked.member,)

    def follows(self) -> Iterable[int]:
        return (self.request,)

    def folds_into(self) -> int | None:
        return self.request if self.request > 0 and not self.rolls else None


def decided(
    context: Context, number: int, outcome: Outcome, note: str = "", granted: tuple[Event, ...] = ()
) -> Decided:
    asked = context.game[REQUESTS][number].asked
    is_posted = asked.member != context.actor.member and wants_news(context.game, asked.member)
    rolls = asked.rolls and outcome is Outcome.APPROVED
    return Decided(request=number, outcome=outcome, note=note, granted=granted, is_posted=is_posted, rolls=rolls)


def waiting(game: Game) -> dict[int, Requested]:
    return {n: request.asked for n, request in game[REQUESTS].items() if request.outcome is Outcome.WAITING}


def as_it_stands(asked: Requested, context: Context) -> Requested | None:
    """The request, updated with what approval would do now. None if it would now be refused, or change nothing.

    It is rehearsed as whoever asked, so that it draws on nothing which the Storyteller alone knows.
    """
    seat = asked.asker.id if asked.asker and asked.member == seat_of(asked.asker) else None
    theirs = replace(context, actor=Principal(asked.member, asked.as_storyteller, seat), discretion=Discretion())
    if not context.is_granted:
        theirs = replace(theirs, pen=Pen())
    theirs.pen.resume(words_in(asked.proposed))
    try:
        events, rolls = context.commands.command_for(asked.wanted, theirs).rehearse(theirs)
    except Refusal:
        return None
    # A revert settles the requests for it, among them this one.
    own = [number for number, each in waiting(context.game).items() if each == asked]
    events = tuple(each for each in events if not (isinstance(each, Decided) and each.request in own))
    return asked.model_copy(update={"proposed": events, "rolls": rolls}) if events or rolls else None


def must_ask(command: Command, context: Context) -> bool:
    """The policy: whether this principal's order becomes a request, or applies at once."""
    actor = context.actor
    if actor.agency is Agency.ASSISTANT and not actor.may_apply:
        return True
    return command.who is Who.BY_REQUEST and not (actor.storyteller or command.needs_no_approval(context))


def decide_or_ask(command: Command, context: Context) -> Events:
    """Every command comes this way, so that no rule need know whether it was asked for or ordered."""
    return _ask(command, context) if must_ask(command, context) else command.run(context)


def _ask(command: Command, context: Context) -> Events:
    (proposed, rolls), wanted, actor = command.rehearse(context), command.order(), context.actor
    own = {n: asked for n, asked in waiting(context.game).items() if asked.member == actor.member}
    for number, asked in own.items():
        if asked.wanted == wanted:
            context.confide(number < 0)
            raise Refusal(f"You have already asked for that, as {numbered(number)}. It waits for the Storyteller.")
    if len(own) >= MOST_WAITING:
        raise Refusal(
            f"You have {MOST_WAITING} requests waiting. Withdraw one, or let the Storyteller catch up.", code=Code.LIMIT
        )
    if proposed or rolls:
        pen = context.pen
        written = {key: pen.written[text] for key, text in wanted.values.items() if text in pen.written}
        asked = Requested(
            member=actor.member,
            asker=current(context.game, actor),
            order=RawCommand(wanted.command, {key: text for key, text in wanted.values.items() if key not in written}),
            written=tuple(written.items()),
            proposed=proposed,
            rolls=rolls,
            is_secret=actor.storyteller or (not proposed and context.discretion.needed),
            as_storyteller=actor.storyteller,
            is_drafted=actor.agency is Agency.ASSISTANT,
        )
        is_unseen = asked.audience(context.game) is not None and not actor.storyteller
        yield asked.model_copy(update={"is_posted": is_unseen and wants_news(context.game, context.game[STORYTELLER])})
        yield from start_reminder(context)


def _waiting_options(context: Context) -> Sequence[Option[int]]:
    return [
        Option(number, f"{numbered(number)} {(as_it_stands(asked, context) or asked).told()}")
        for number, asked in waiting(context.game).items()
        if context.actor.storyteller or asked.member == context.actor.member
    ]


def still_waiting(context: Context, number: int) -> Requested:
    request = context.game[REQUESTS].get(number)
    if request is None or not context.actor.sees(None if number > 0 else (request.asked.member,)):
        raise Refusal(f"{numbered(number)} is not a waiting request. “requests” lists those that are.")
    if request.outcome is not Outcome.WAITING:
        raise Refusal(f"Request {numbered(number)} was already {request.outcome}.", code=Code.STALE)
    return request.asked


WAITING_REQUEST = ActionNumber(
    "waiting request", _waiting_options, bare=True, key="id", if_no_options="No request is waiting."
)


class Approve(Command, command="approve", who=Who.STORYTELLER, example="approve 7"):
    """Grant a player's request."""

    for_people_only = True
    verb = "Approve"
    sign = "✅"
    request: Annotated[int, WAITING_REQUEST]
    terms: Annotated[str, Text("The Trait that this bargain costs", NAME_LENGTH)] = ""

    def decide(self, context: Context) -> Events:
        asked = still_waiting(context, self.request)
        context.pen.resume(words_in(asked.proposed))
        try:
            if context.game[REMOVED][asked.member]:
                raise Refusal("Whoever made it has been removed from the table.")
            command = self._completed(asked.wanted, context)
        except MissingField as missing:
            raise MissingField("terms", missing.text) from None
        except Refusal as stale:
            deny = Offer("Deny it", order("deny", id=self.request))
            text = f"Request {numbered(self.request)} no longer makes sense, so nothing changed. {stale.text}"
            raise Refusal(text, *stale.offers, deny, code=Code.STALE) from None
        now = (as_it_stands(asked, replace(context, is_granted=True)) or asked).proposed
        granted = now if tell(now) != tell(asked.proposed) else ()
        yield decided(context, self.request, Outcome.APPROVED, granted=granted)
        yield from command.decide_if_allowed(context)

    def _completed(self, wanted: RawCommand, context: Context) -> Decision:
        command = context.commands.command_for(wanted, context)
        try:
            if not any(command.rehearse(context)):
                raise Refusal("What it asks for is already the case.")
        except MissingField as missing:
            if not self.terms:
                raise
            return context.commands.command_for(
                RawCommand(wanted.command, {**wanted.values, missing.key: self.terms}), context
            )
        return command


class Deny(Command, command="deny", who=Who.STORYTELLER, example="deny 7 note:“Not in winter”"):
    """Refuse a player's request."""

    for_people_only = True
    verb = "Deny"
    sign = "❌"
    request: Annotated[int, WAITING_REQUEST]
    note: Annotated[str, Text("Note", bare=True)] = ""

    def decide(self, context: Context) -> Events:
        still_waiting(context, self.request)
        yield decided(context, self.request, Outcome.DENIED, self.note)


class Withdraw(Command, command="withdraw", example="withdraw 7"):
    """Take back a request of yours."""

    verb = "Withdraw"
    sign = "🗑️"
    request: Annotated[int, WAITING_REQUEST]

    def decide(self, context: Context) -> Events:
        if still_waiting(context, self.request).member != context.actor.member:
            raise Refusal(
                f"Only the player who made request {numbered(self.request)} can withdraw it.", code=Code.FORBIDDEN
            )
        yield Decided(request=self.request, outcome=Outcome.WITHDRAWN)
