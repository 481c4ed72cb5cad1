"""A timer keeps an order until it is due. Kodranni then runs the order once, with the Storyteller's authority."""

from datetime import datetime, timedelta

from domain.core.commands import Command, Who
from domain.core.engine import (
    Backstage,
    Code,
    Collection,
    Context,
    Events,
    Game,
    Named,
    RawCommand,
    Refusal,
    RevertPolicy,
    order,
)

MOST_TIMERS = 1000
REMIND_AFTER = timedelta(days=1)
REMIND = "remind"


class TimerSet(Backstage, topic="table.timer-set.1"):
    revert_policy = RevertPolicy.PAPERWORK

    timer: Named
    due: datetime
    order: RawCommand

    def evolve(self, game: Game) -> None:
        game[TIMERS][self.timer.id] = self


TIMERS = Collection("timers", int, TimerSet, is_prose=False)


class TimerEnded(Backstage, topic="table.timer-ended.1"):
    """It has fired, or a rule has stopped it."""

    revert_policy = RevertPolicy.PAPERWORK

    timer: Named

    def evolve(self, game: Game) -> None:
        del game[TIMERS][self.timer.id]


class TimerDropped(TimerEnded, topic="table.timer-dropped.1"):
    """Its order was refused when it came due, or what it did has been reverted."""

    revert_policy = RevertPolicy.PERMANENT

    def told(self) -> str:
        return f"The timer “{self.timer}” is dropped."


def set_timer(game: Game, name: str, due: datetime, wanted: RawCommand) -> TimerSet:
    if len(game[TIMERS]) >= MOST_TIMERS:
        raise Refusal(f"A campaign runs at most {MOST_TIMERS:,} timers at once.", code=Code.LIMIT)
    return TimerSet(timer=game.new(name), due=due, order=wanted)


def start_reminder(context: Context) -> Events:
    """For the call or request being made. It is a courtesy, so a campaign with no timer to spare goes without."""
    if len(context.game[TIMERS]) < MOST_TIMERS:
        yield set_timer(context.game, "reminder", context.now + REMIND_AFTER, order(REMIND, id=context.game.number))


def stop_reminder(game: Game, number: int) -> None:
    wanted = order(REMIND, id=number)
    game[TIMERS].remove_where(lambda timer: timer.order == wanted)


class FireTimer(Command, command="fire timer", who=Who.STORYTELLER):
    timer: Named

    def decide(self, context: Context) -> Events:
        if (timer := context.game[TIMERS].get(self.timer.id)) is None or context.now < timer.due:
            raise Refusal(f"The timer “{self.timer}” is not due.", code=Code.STALE)
        yield from context.commands.command_for(timer.order, context).decide_if_allowed(context)
        yield TimerEnded(timer=self.timer)


class DropTimer(Command, command="drop timer", who=Who.STORYTELLER):
    timer: Named

    def decide(self, context: Context) -> Events:
        if self.timer.id in context.game[TIMERS]:
            yield TimerDropped(timer=self.timer)
