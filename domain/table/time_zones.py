"""A field for the name of a time zone, and the day that a moment falls on there."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from domain.table.context import Context
from domain.table.fields import Text
from domain.table.names import Option, find


@cache
def _zones() -> list[Option[str]]:
    return [Option(zone, zone) for zone in sorted(available_timezones())]


@dataclass(frozen=True)
class TimeZone(Text):
    """It is typed, since no menu holds six hundred time zones. The name of the city is enough."""

    def read(self, text: str, context: Context) -> str:
        return find(super().read(text, context), _zones(), "time zone")


def day_of(moment: datetime, zone: str) -> date:
    return moment.astimezone(ZoneInfo(zone)).date()


def next_midnight(moment: datetime, zone: str) -> datetime:
    """By the calendar, since a day on which the clocks change is not 24 hours long."""
    return datetime.combine(day_of(moment, zone) + timedelta(days=1), time(), ZoneInfo(zone)).astimezone(UTC)
