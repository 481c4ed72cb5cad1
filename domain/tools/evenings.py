"""The next evening: when it is, who is coming, and the reminders that lead up to it."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, tzinfo
from enum import StrEnum
from itertools import count, islice
from typing import Annotated, Any

from domain.core.campaign import PREFERENCES, STORYTELLER
from domain.core.cast import party, players_of
from domain.core.commands import Command, Who
from domain.core.engine import (
    AboutAMember,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    Inert,
    MemberId,
    RawCommand,
    Refusal,
    RevertPolicy,
    Slot,
    numbered,
)
from domain.core.fields import ActionNumber, Pick, Several, Text, among, never, on_or_off
from domain.core.time_zones import zone_called
from domain.core.timers import TIMERS, TimerSet, set_timer
from domain.core.times import When, in_words
from domain.core.wording import Option, listed

MOST_TIMES = 6
LASTS = timedelta(hours=4)
"""Calendars need an end. It is also when the next evening of a series is announced."""
_REMINDERS = (timedelta(days=1), timedelta(hours=1))
_LEAST_GAP = timedelta(hours=1)
"""No reminder follows a card sooner than this."""
_TICK = RawCommand("session remind", {})


class Every(StrEnum):
    NEVER = "never"
    WEEK = "week"
    FORTNIGHT = "fortnight"


class Coming(StrEnum):
    YES = "yes"
    NO = "no"
    MAYBE = "maybe"


class Evening(Frozen):
    at: datetime
    every: Every = Every.NEVER
    usual: datetime
    """Where the series would have it. It differs from `at` once this one evening has been moved."""
    serial: int
    """It stays when the evening is moved, so that a calendar moves its entry."""

    def following(self, now: datetime, zone: tzinfo) -> "Evening | None":
        """Days are added on the local clock, so the hour stays when the clocks change."""
        if self.every is Every.NEVER:
            return None
        step = timedelta(weeks=2 if self.every is Every.FORTNIGHT else 1)
        at = next(each for n in count(1) if (each := self.usual.astimezone(zone) + n * step) > now)
        return Evening(at=at, every=self.every, usual=at, serial=self.serial + 1)


EVENINGS = Collection("evenings", int, Evening, is_prose=False)
"""It holds at most one, under the action that planned it."""
EVENINGS_PLANNED = Slot("evenings-planned", int, 0)
COMING = Collection("coming", MemberId, Coming, is_prose=False)
POLLS = Collection("evening-polls", int, tuple[datetime, ...], is_prose=False)
"""It holds at most one, under the action that opened it."""
VOTES = Collection("evening-votes", MemberId, tuple[int, ...], (), is_prose=False)


def next_evening(game: Game) -> tuple[int, Evening] | None:
    return next(iter(game[EVENINGS].items()), None)


def zone_of(game: Game) -> tzinfo:
    return zone_called(game[PREFERENCES].time_zone)


def _clear(game: Game, *collections: Collection[Any, Any]) -> None:
    for each in collections:
        game[each].remove_where(lambda value: True)


class EveningEvent(Event):
    """It is about the people at the table, and no part of the story. A mistake is mended by planning again."""

    revert_policy = RevertPolicy.PERMANENT
    leads_on = False
    card: int = 0
    """The earlier card that now reads differently."""

    def redraws(self) -> Iterable[int]:
        return filter(None, [self.card])


class EveningPlanned(EveningEvent, topic="tools.evening-planned.1"):
    evening: Evening
    is_moved: bool = False
    poll: int = 0

    def evolve(self, game: Game) -> None:
        _clear(game, EVENINGS, COMING, POLLS, VOTES)
        game[TIMERS].remove_where(lambda timer: timer.order == _TICK)
        game[EVENINGS][game.number], game[EVENINGS_PLANNED] = self.evening, self.evening.serial

    def told(self) -> str:
        return "The next evening is moved." if self.is_moved else "The next evening is planned."

    def redraws(self) -> Iterable[int]:
        return filter(None, [self.card, self.poll])

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return players_of(game, party(game))


class EveningEnded(EveningEvent, topic="tools.evening-ended.1"):
    is_called_off: bool = False

    def evolve(self, game: Game) -> None:
        _clear(game, EVENINGS, COMING)
        game[TIMERS].remove_where(lambda timer: timer.order == _TICK)

    def told(self) -> str:
        return "The next evening is called off." if self.is_called_off else ""

    def folds_into(self) -> int | None:
        return None if self.is_called_off else self.card

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return players_of(game, party(game)) if self.is_called_off else ()


class _Reply(AboutAMember, EveningEvent):
    def folds_into(self) -> int:
        return self.card


class ComingSet(_Reply, topic="tools.coming-set.1"):
    answer: Coming

    def evolve(self, game: Game) -> None:
        game[COMING][self.member] = self.answer

    def told_of(self, name: str) -> str:
        return f"{name} {({Coming.YES: 'is coming', Coming.NO: 'cannot come', Coming.MAYBE: 'may come'})[self.answer]}."


class Voted(_Reply, topic="tools.evening-voted.1"):
    times: tuple[int, ...]

    def evolve(self, game: Game) -> None:
        game[VOTES][self.member] = self.times

    def told_of(self, name: str) -> str:
        return f"{name} can make {listed(chr(ord('A') + each) for each in self.times) or 'none of them'}."


class EveningNears(Inert, EveningEvent, topic="tools.evening-nears.1"):
    at: datetime
    members: tuple[MemberId, ...]

    def told(self) -> str:
        return "The next evening is near."

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return self.members


class PollOpened(EveningEvent, topic="tools.evening-poll-opened.1"):
    times: tuple[datetime, ...]

    def evolve(self, game: Game) -> None:
        _clear(game, POLLS, VOTES)
        game[POLLS][game.number] = self.times

    def told(self) -> str:
        return "When can you play?"

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return players_of(game, party(game))


def _next_tick(evening: Evening, context: Context) -> TimerSet:
    """There is one timer at a time, so a host that was off for days sends one reminder."""
    reminders = (evening.at - each for each in _REMINDERS)
    due = next((each for each in reminders if each >= context.now + _LEAST_GAP), evening.at + LASTS)
    return set_timer(context.game, "evening", due, _TICK)


def _planned(game: Game) -> tuple[int, Evening]:
    if (planned := next_evening(game)) is None:
        raise Refusal(
            "No evening is planned. The Storyteller plans one with “session plan friday 19:30”.", code=Code.STALE
        )
    return planned


def _and_the_next(card: int, evening: Evening, context: Context) -> Events:
    if following := evening.following(context.now, zone_of(context.game)):
        yield EveningPlanned(evening=following, card=card)
        yield _next_tick(following, context)


class _AboutTheEvening(Command):
    for_people_only = True


class PlanEvening(
    _AboutTheEvening,
    command="session plan",
    who=Who.STORYTELLER,
    example="session plan friday 19:30",
    aliases=("session move",),
):
    """Plan the next evening, or move it. Everyone sees it in their own time, and is reminded."""

    button = "Plan the next evening"
    verb = "Plan it"
    at: Annotated[datetime, When("When", 60, bare=True, key="when", example="friday 19:30")]
    every: Annotated[
        Every | None,
        Pick(
            "Every",
            among(
                Every, {Every.WEEK: ("weekly",), Every.FORTNIGHT: ("two weeks", "2 weeks"), Every.NEVER: ("no", "once")}
            ),
        ),
    ] = None

    def decide(self, context: Context) -> Events:
        game = context.game
        card, before = next_evening(game) or (0, None)
        is_moved = before is not None and before.at > context.now
        if before and before.at == self.at and self.every in (None, before.every):
            raise Refusal("The next evening is planned for then already.", code=Code.STALE)
        evening = Evening(
            at=self.at, every=self.every or Every.NEVER, usual=self.at, serial=game[EVENINGS_PLANNED] + (not is_moved)
        )
        if (
            before
            and self.every is None
            and (series := before if is_moved else before.following(context.now, zone_of(game)))
        ):
            evening = series.model_copy(update={"at": self.at})
        yield EveningPlanned(evening=evening, card=card, is_moved=is_moved, poll=next(iter(game[POLLS]), 0))
        yield _next_tick(evening, context)


class CallOffEvening(_AboutTheEvening, command="session cancel", who=Who.STORYTELLER, aliases=("session off",)):
    """Call off the next evening. If it repeats, the one after it is planned."""

    button = "Call the evening off"
    verb = "Call it off"
    ends_the_series: Annotated[bool, Pick("And all after it", on_or_off, key="all")] = False
    card: Annotated[int | None, ActionNumber("The evening’s card", key="id", when=never, is_a_guard=True)] = None

    def decide(self, context: Context) -> Events:
        card, evening = _planned(context.game)
        _check_current(self.card, card)
        yield EveningEnded(card=card, is_called_off=True)
        yield from () if self.ends_the_series else _and_the_next(card, evening, context)


def _check_current(pressed: int | None, card: int) -> None:
    if pressed not in (None, card):
        raise Refusal(f"That plan has changed. The present one is on {numbered(card)}.", code=Code.STALE)


class SayComing(_AboutTheEvening, command="session coming", example="session coming yes"):
    """Say whether you are coming to the next evening."""

    button = "Answer for the next evening"
    verb = "Answer"
    answer: Annotated[Coming, Pick("answer", among(Coming, {Coming.MAYBE: ("perhaps",)}), bare=True)]
    card: Annotated[int | None, ActionNumber("The evening’s card", key="id", when=never, is_a_guard=True)] = None

    def decide(self, context: Context) -> Events:
        card, _ = _planned(context.game)
        _check_current(self.card, card)
        yield ComingSet(card=card, member=context.actor.member, answer=self.answer)


class RemindOfEvening(Command, command=_TICK.command, who=Who.STORYTELLER):
    """Remind the table of the next evening. Kodranni does this by itself, the day before and the hour before."""

    button = "Remind them of the evening"

    def decide(self, context: Context) -> Events:
        game, (card, evening) = context.game, _planned(context.game)
        if context.now < evening.at:
            asked = dict.fromkeys([game[STORYTELLER], *players_of(game, party(game)), *game[COMING]])
            yield EveningNears(
                at=evening.at, members=tuple(each for each in asked if game[COMING].get(each) is not Coming.NO)
            )
        elif context.now >= evening.at + LASTS:
            yield from [*islice(after := _and_the_next(card, evening, context), 1)] or [EveningEnded(card=card)]
            yield from after
            return
        if not any(each.order == _TICK and each.due > context.now for each in game[TIMERS].values()):
            yield _next_tick(evening, context)


class OpenPoll(
    _AboutTheEvening, command="session poll", who=Who.STORYTELLER, example="session poll friday 19:30 or saturday 18:00"
):
    """Put several times for the next evening to a vote."""

    button = "Put times to a vote"
    verb = "Ask them"
    times: Annotated[str, Text("Times", 300, bare=True, example="friday 19:30 or saturday 18:00")]

    def decide(self, context: Context) -> Events:
        written = filter(None, map(str.strip, re.split(r"(?i);|\bor\b|(?<=[:.h]\d\d),|(?<=[ap]m),", self.times)))
        times = tuple(sorted({When("Each time", 60).read(each, context) for each in written}))
        if not 2 <= len(times) <= MOST_TIMES:
            raise Refusal(f"Give from 2 to {MOST_TIMES} times, with “or” between them.")
        yield PollOpened(times=times, card=next(iter(context.game[POLLS]), 0))


def _polled(context: Context) -> Sequence[Option[int]]:
    times = next(iter(context.game[POLLS].values()), ())
    return [Option(n, chr(ord("A") + n), in_words(at, zone_of(context.game))) for n, at in enumerate(times)]


class Vote(_AboutTheEvening, command="session vote", example="session vote A, C"):
    """Say which of the times that are put to a vote you can make."""

    button = verb = "Vote"
    times: Annotated[
        tuple[int, ...], Several("time that you can make", _polled, bare=True, if_no_options="No vote is open.")
    ] = ()
    also: Annotated[int | None, Pick("time to add to them", _polled, when=never)] = None
    card: Annotated[int | None, ActionNumber("The vote’s card", key="id", when=never, is_a_guard=True)] = None

    def decide(self, context: Context) -> Events:
        game, member = context.game, context.actor.member
        if not (card := next(iter(game[POLLS]), 0)):
            raise Refusal("No vote is open.", code=Code.STALE)
        _check_current(self.card, card)
        times = self.times if self.also is None else (*game[VOTES][member], self.also)
        yield Voted(card=card, member=member, times=tuple(sorted(set(times))))
