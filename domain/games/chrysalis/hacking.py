"""Bypassing a record: one attempt a day, and a copy that lasts until midnight in the campaign's time zone."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Annotated

from domain.core.campaign import PREFERENCES
from domain.core.cast import NPCS, Presence, acting, reader_for, require
from domain.core.commands import Command
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, MemberId, Named, Refusal
from domain.core.fields import Pick
from domain.core.letters import ANY_STORYTELLER, post
from domain.core.roll_secrecy import Throw, Veil
from domain.core.time_zones import next_midnight
from domain.games.chrysalis.d20 import D20, FACES, by_chance, throw
from domain.games.chrysalis.handbook import HACKING
from domain.games.chrysalis.records import RECORDS, Record, may_read, records


class Attempt(Frozen):
    until: datetime
    taken: Record | None
    """The record as it read when it was copied."""


ATTEMPTS = Collection("chrysalis-attempts", int, Attempt, is_prose=False)


def todays_attempt(context: Context, character: Named, record: Named) -> Attempt | None:
    attempt = context.game[ATTEMPTS.of(character)].get(record.id)
    return attempt if attempt and context.now < attempt.until else None


class Hacked(Throw, topic="chrysalis.hacked.1"):
    character: Named
    record: Named
    die: D20
    difficulty: int
    succeeds: bool

    def thrown(self) -> Iterable[tuple[int, int]]:
        return by_chance([self.die])

    def told(self) -> str:
        return f"{self.character} {'bypasses' if self.succeeds else 'fails to bypass'} {self.record}."


class AttemptSpent(Event, topic="chrysalis.attempt-spent.1"):
    character: Named
    record: Named
    until: datetime
    copies: bool

    def evolve(self, game: Game) -> None:
        attempts = game[ATTEMPTS.of(self.character)]
        attempts.remove_where(lambda each: each.until < self.until - timedelta(days=2))
        attempts[self.record.id] = Attempt(
            until=self.until, taken=game[RECORDS][self.record.id] if self.copies else None
        )


class Alerted(Event, topic="chrysalis.alerted.1"):
    """It does not say who tried, since only the hacker sees their roll."""

    record: Named
    reader: MemberId

    def evolve(self, game: Game) -> None:
        post(game, self.reader, self, is_sent=False)

    def told(self) -> str:
        return f"Security notice: an attempt to bypass {self.record} has failed."


def _is_shut(context: Context, record: Record) -> bool:
    return not may_read(context, record, context.given.get("character"))


class Hack(Command, command="hack", example="hack 1", aliases=("bypass", "record bypass", "record hack")):
    """Attempt to bypass a Secure Record, once a day. Only you see the roll."""

    verb = "Attempt bypass"
    screened = True
    character: Annotated[Named, acting(Presence.PLAYING)]
    record: Annotated[Named, Pick("Secure Record", records(offered=_is_shut), bare=True)]
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        game, who, zone = context.game, self.character, context.game[PREFERENCES].time_zone
        require(game, who, Presence.PLAYING)
        restriction = game[RECORDS][self.record.id].restriction
        if restriction is None or may_read(context, game[RECORDS][self.record.id], who):
            raise Refusal(f"{who} can already read {self.record}, with “record read”.")
        if todays_attempt(context, who, self.record):
            raise Refusal(f"{who} has made today’s attempt on {self.record}. The next comes at midnight in {zone}.")
        (die,) = throw(context, self.faces, (who, HACKING))
        succeeds, veil = die.meets(restriction.difficulty), Veil(seen_by=(reader_for(game, who),))
        yield Hacked(
            character=who, record=self.record, die=die, difficulty=restriction.difficulty, succeeds=succeeds, veil=veil
        )
        yield AttemptSpent(
            character=who,
            record=self.record,
            until=next_midnight(context.now, zone),
            copies=succeeds,
        )
        if not succeeds:
            keeper = restriction.by
            reader = ANY_STORYTELLER if keeper is None or game[NPCS][keeper.id] else reader_for(game, keeper)
            yield Alerted(record=self.record, reader=reader)
