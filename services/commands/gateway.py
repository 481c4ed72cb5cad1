"""The one way to give a campaign an order, for a person, an assistant or Kodranni itself. Nothing else appends."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from eventsourcing.persistence import PersistenceError
from pydantic import BaseModel

from domain.core.actions import Action
from domain.core.commands import Command
from domain.core.engine import Code, Context, Events, Game, MissingField, Offer, Principal, RawCommand, Refusal
from domain.core.engine.context import Discretion
from domain.core.engine.values import Venue
from domain.core.requests import decide_or_ask
from domain.core.roll_secrecy import AUDIENCE, Sight
from domain.core.timers import TIMERS
from services.commands.due_times import note_timers
from services.commands.intents import Caller
from services.commands.queries import Errand, Query, Shortcut
from services.runtime.campaign import Campaign, has_bulletins
from services.store.private_store import digest


@dataclass(frozen=True)
class Stored:
    """The order is on the record, as itself or as a request. A repeated key gets the first action again."""

    action: Action


@dataclass(frozen=True)
class Answered:
    query: Query[Any]
    result: BaseModel


@dataclass(frozen=True)
class Refused:
    code: Code
    text: str
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Missing:
    """The order is unfinished. `key` is the field to give next, if any one is needed before the rest."""

    order: RawCommand
    key: str = ""
    text: str = ""
    supersedes: int | None = None
    would_be_public: bool = False
    """All that it lacks is the person's choice of the table, as it was given in a private place."""


class WouldBePublic(MissingField):
    """The order was given in a private place, and the person has not chosen the table."""

    def __init__(self) -> None:
        super().__init__("", "That was given in private, and the whole table would see it.")


Outcome = Stored | Answered | Refused | Missing
Precondition = Callable[[Command, Context], None]
"""Sees a command against the very game that it would change, and may raise to stop it."""


def idempotency_key_for(principal: Principal, key: str) -> str:
    return digest(f"{principal.member} {key}")


def _chooses_the_table(order: RawCommand | Command, command: Command) -> bool:
    is_stated = isinstance(order, RawCommand) and AUDIENCE.key in order.values
    return command.chooses_the_table or (is_stated and getattr(command, "sight", None) is Sight.PUBLIC)


def _if_secret(events: Events, game: Game) -> Events:
    for lead in islice(events, 1):
        if lead.audience(game) is None:
            raise WouldBePublic
        yield lead
    yield from events


@dataclass(frozen=True)
class Gateway:
    campaign: Campaign
    caller: Caller | None = None
    """Where the order came from, if a query's links depend on that."""
    discretion: Discretion | None = None
    """Learns whether the outcome draws on a secret."""
    precondition: Precondition | None = None

    def execute(self, principal: Principal, order: RawCommand | Command, key: str) -> Outcome:
        """`key` is the same each time that one intention is delivered. Kodranni's own code may pass a built command."""
        ledger, idempotency_key = self.campaign.ledger, idempotency_key_for(principal, key)
        # The game in memory is nearly always current, and an append finds out for itself when it is not.
        if self._is_a_command(order):
            view = ledger.view
            outcome = self._attempt(principal, order, key)
            if isinstance(outcome, Stored):
                return outcome
            if not (earlier := ledger.prepare(idempotency_key)) and ledger.view is view:
                return outcome
        else:
            earlier = ledger.prepare(idempotency_key)
        return Stored(earlier) if earlier else self._attempt(principal, order, key)

    def require(self, principal: Principal, order: RawCommand | Command, key: str = "") -> Action:
        """For an order that must be stored, once for each `key` if it has one. Anything else is raised as a Refusal."""
        match self.execute(principal, order, key or secrets.token_hex(16)):
            case Stored(action):
                return action
            case Refused(code, text, offers):
                raise Refusal(text, *offers, code=code)
            case Missing(_, key, text):
                raise MissingField(key, text)
            case Answered(query):
                raise TypeError(f"“{query.name}” stores nothing.")

    def _is_a_command(self, order: RawCommand | Command) -> bool:
        return isinstance(order, Command) or issubclass(
            self.campaign.system.catalogue.get(order.command, Query), Command
        )

    def _attempt(self, principal: Principal, order: RawCommand | Command, key: str) -> Outcome:
        try:
            if self._is_a_command(order):
                return Stored(self._append(principal, order, key))
            assert isinstance(order, RawCommand)
            return self._ask(principal, order, key)
        except MissingField as missing:
            unfinished = order if isinstance(order, RawCommand) else order.order()
            return Missing(unfinished, missing.key, missing.text, would_be_public=isinstance(missing, WouldBePublic))
        except Refusal as refusal:
            return Refused(refusal.code, refusal.text, refusal.offers)

    def _append(self, principal: Principal, order: RawCommand | Command, key: str) -> Action:
        campaign, before = self.campaign, self.campaign.game
        action = campaign.ledger.append(
            idempotency_key_for(principal, key), principal, partial(self._decide, principal, order)
        )
        if has_bulletins(campaign.game) or has_bulletins(before):
            # The action is stored, and must be answered as such whatever becomes of this.
            with suppress(PersistenceError):
                campaign.post_bulletins(since=before)
        return action

    def _context(self, principal: Principal, game: Game) -> Context:
        return self.campaign.context(principal, game, self.discretion)

    def _decide(self, principal: Principal, order: RawCommand | Command, game: Game) -> Events:
        context, timers = self._context(principal, game), game[TIMERS].snapshot()
        if isinstance(order, Command):
            order.admit(context)
        command = order if isinstance(order, Command) else self.campaign.system.catalogue.command_for(order, context)
        if self.precondition:
            self.precondition(command, context)
        events = decide_or_ask(command, replace(context, dice=self.campaign.dice))
        if principal.venue is not Venue.OPEN and not _chooses_the_table(order, command):
            events = _if_secret(events, game)
        yield from events
        if game[TIMERS].snapshot() is not timers:
            started = (each for number, each in game[TIMERS].items() if timers.get(number) is not each)
            note_timers(self.campaign.store.database, self.campaign.slug, started)

    def _ask(self, principal: Principal, order: RawCommand, key: str) -> Outcome:
        campaign, context = self.campaign, self._context(principal, self.campaign.game)
        match campaign.system.catalogue.spec(order.command).read(order.values, context):
            case Shortcut() as shortcut:
                meant = shortcut.resolve(context, campaign)
                if meant.opens:
                    return Missing(meant.order, supersedes=meant.supersedes)
                return self._attempt(principal, meant.order, key)
            case Query() as query:
                caller = self.caller or Caller(principal, key)
                if isinstance(query, Errand) and (command := query.command(context, campaign, caller)):
                    self._append(replace(principal, venue=Venue.OPEN), command, f"{key} errand")
                return Answered(query, query.result(context, campaign, caller))
        raise TypeError(f"“{order.command}” is neither a command, a query nor a shortcut.")
