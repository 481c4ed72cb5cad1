"""Time in the story. It divides the book into days."""

from domain.core.engine import Collection, Event, Game, Slot

HOUR = 60
DAY = 24 * HOUR
MORNING = 7 * HOUR

_TIMES_OF_DAY = {5: "night", 8: "dawn", 12: "morning", 14: "midday", 18: "afternoon", 21: "evening", 24: "night"}
"""By the hour at which each ends."""

CLOCK = Slot("chaos-clock", int, MORNING)
"""In minutes from the first midnight."""
DAYS = Collection("chaos-days", int, int)
"""For each day after the first, the action in which it began."""


def day_of(minute: int) -> int:
    return minute // DAY + 1


def time_of_day(minute: int) -> str:
    return next(name for end, name in _TIMES_OF_DAY.items() if minute % DAY < end * HOUR)


def when(minute: int) -> str:
    return f"Day {day_of(minute)}, {time_of_day(minute)}"


class TimePassed(Event, topic="chaos.time-passed.1"):
    until: int

    def evolve(self, game: Game) -> None:
        if day_of(self.until) > day_of(game[CLOCK]):
            game[DAYS][day_of(self.until)] = game.number
        game[CLOCK] = self.until


def after(game: Game, minutes: int) -> TimePassed:
    return TimePassed(until=game[CLOCK] + minutes)


def next_morning(game: Game) -> TimePassed:
    return after(game, (MORNING - game[CLOCK]) % DAY or DAY)
