"""A field for the name of a time zone, and the day that a moment falls on there."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from domain.core.engine import Context
from domain.core.fields import Text
from domain.core.wording import Option, find

_OFFSET = re.compile(r"(?:UTC|GMT)? ?([-+−–]) ?(0?[0-9]|1[0-4])(?:[:.]?([0-5][0-9]))?", re.IGNORECASE)


@cache
def _zones() -> list[Option[str]]:
    return [Option(zone, zone) for zone in sorted(available_timezones())]


@dataclass(frozen=True)
class TimeZone(Text):
    """It is typed, since no menu holds six hundred time zones. A city is enough, or an offset such as UTC+2."""

    def read(self, text: str, context: Context) -> str:
        # The database's own names of this shape, such as Etc/GMT-5, have the opposite sign.
        if offset := _offset_in(text):
            return str(offset)
        return find(super().read(text, context), _zones(), "time zone")


def zone_called(name: str) -> tzinfo:
    return _offset_in(name) or ZoneInfo(name)


def _offset_in(text: str) -> timezone | None:
    if not (found := _OFFSET.fullmatch(text)):
        return None
    size = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
    return timezone(size if found[1] == "+" else -size)


def day_of(moment: datetime, zone: str) -> date:
    return moment.astimezone(zone_called(zone)).date()


def next_midnight(moment: datetime, zone: str) -> datetime:
    """By the calendar, since a day on which the clocks change is not 24 hours long."""
    return datetime.combine(day_of(moment, zone) + timedelta(days=1), time(), zone_called(zone)).astimezone(UTC)
