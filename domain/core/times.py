"""A moment to come, as people write one: “friday 19:30”, “28 March 7pm” or “2031-03-28 19:30”."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any

from domain.core.campaign import PREFERENCES
from domain.core.engine import Code, Context, Refusal
from domain.core.fields import Text
from domain.core.time_zones import zone_called
from domain.core.wording import Option, listed, quoted

FURTHEST = timedelta(days=3660)

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_CLOCK = re.compile(r"(?<![\d./-])(\d{1,2})(?:(?:[:.h](\d\d)(?::00)?) ?([ap]\.?m\.?)?| ?([ap]\.?m\.?)|h)(?![\w./-])")
_FILLERS = re.compile(r"\b(?:at|on|the|of|this|evening)\b|(?<=\d)(?:st|nd|rd|th)\b|,")
_OFFSET = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d)?(?:z|[+-]\d\d:\d\d)")


class Unclear(Exception):
    """The words could mean any of these moments."""

    def __init__(self, question: str, *readings: datetime) -> None:
        self.question, self.readings = question, readings


def in_words(at: datetime, zone: tzinfo) -> str:
    local = at.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B %Y at %H:%M %Z}"


def moment_from(text: str, now: datetime, zone: tzinfo, usual_hour: int | None = None) -> datetime:
    words = " ".join(text.lower().split())
    if _OFFSET.fullmatch(words):
        return datetime.fromisoformat(words.upper()).astimezone(zone)
    words = re.sub(r"(?<=\d)t(?=\d\d:)", " ", words)
    # Of “28.03 19.30”, the time is the last.
    *_, clock = [None, *_CLOCK.finditer(words)]
    if clock is None and usual_hour is None:
        raise Refusal(f"{quoted(text)} has no time of day. Write it as in “friday 19:30”.")
    hours = _times_from(clock) if clock else [time(usual_hour or 0)]
    rest = words[: clock.start()] + words[clock.end() :] if clock else words
    local = now.astimezone(zone)
    days = _days_from(_FILLERS.sub(" ", rest).split(), local.date(), is_today_over=hours[-1] <= local.time())
    readings = [datetime.combine(day, hour, zone) for day in days for hour in hours]
    if len(readings) > 1:
        raise Unclear(f"{quoted(text)} could be read in more than one way. Which do you mean?", *readings)
    return _on_the_clock(readings[0])


def _on_the_clock(at: datetime) -> datetime:
    first, second = (at.replace(fold=fold).astimezone(UTC).astimezone(at.tzinfo) for fold in (0, 1))
    if first.utcoffset() == second.utcoffset():
        return at
    fate = "comes twice" if first.hour == at.hour else "does not exist"
    raise Unclear(f"The clocks change that night, and {at:%H:%M} {fate}. Which do you mean?", first, second)


def _times_from(clock: re.Match[str]) -> list[time]:
    hour, minute, half = int(clock[1]), int(clock[2] or 0), clock[3] or clock[4]
    if half and 1 <= hour <= 12:
        return [time(hour % 12 + 12 * half.startswith("p"), minute)]
    # Few tables meet at 7:30 in the morning, and those that do can write 07:30.
    return [time(hour, minute), *([time(hour + 12, minute)] if len(clock[1]) == 1 and hour else [])]


def _starting(word: str, names: Sequence[str]) -> int | None:
    return next(
        (n for n, name in enumerate(names) if len(word := word.rstrip(".")) > 2 and name.startswith(word)), None
    )


def _days_from(words: list[str], today: date, *, is_today_over: bool) -> list[date]:
    weekday = next((n for word in words if (n := _starting(word, _WEEKDAYS)) is not None), None)
    words = [word for word in words if _starting(word, _WEEKDAYS) is None]
    if weekday is not None and words in ([], ["next"]):
        ahead = (weekday - today.weekday()) % 7 or 7 * (is_today_over or bool(words))
        is_this_week = bool(words) and weekday > today.weekday()
        return [today + timedelta(days) for days in (ahead, *([ahead + 7] if is_this_week else []))]
    if words in ([], ["today"], ["tonight"], ["tomorrow"]):
        return [today + timedelta(words == ["tomorrow"] or (not words and is_today_over))]
    days = _dates_from(words, today)
    if fitting := [each for each in days if weekday in (None, each.weekday())]:
        return [each for each in fitting if each >= today] or fitting[:1]
    raise Refusal(f"{days[0].day} {days[0]:%B %Y} is a {days[0]:%A}. Check the day, or the date.")


def _dates_from(words: list[str], today: date) -> list[date]:
    month = next((n + 1 for word in words if (n := _starting(word, _MONTHS)) is not None), None)
    numbers = [
        int(each) for word in words if _starting(word, _MONTHS) is None for each in re.split("[./-]", word) if each
    ]
    match numbers:
        case [year, first, second] if year > 31 and not month:
            return [date(year, first, second)]
        case [day, *years] if month and len(years) < 2:
            pairs = {(month, day)}
        case [first, second, *years] if not month and len(years) < 2:
            pairs = {(m, d) for m, d in ((first, second), (second, first)) if 1 <= m <= 12}
        case _:
            raise ValueError(words)
    if not pairs:
        raise ValueError(words)
    return sorted(
        date(years[0] % 100 + 2000 if years else today.year + (pair < (today.month, today.day)), *pair)
        for pair in pairs
    )


@dataclass(frozen=True)
class When(Text):
    """A moment to come, in the campaign's time zone."""

    _: KW_ONLY
    usual_hour: int | None = None
    """For a day that is given without its time. With None, the time is asked for."""

    def read(self, text: str, context: Context) -> Any:
        zone = zone_called(context.game[PREFERENCES].time_zone)
        try:
            at = moment_from(super().read(text, context), context.now, zone, self.usual_hour)
        except (ValueError, OverflowError):
            raise Refusal(f"{quoted(text)} is no date. Write it as “friday 19:30” or “2031-03-28 19:30”.") from None
        except Unclear as unclear:
            raise self._asked_about(unclear, zone, context) from None
        if not context.now < at < context.now + FURTHEST:
            raise Refusal(f"{in_words(at, zone)} is {'past' if at <= context.now else 'over ten years off'}.")
        return at

    def _asked_about(self, unclear: Unclear, zone: tzinfo, context: Context) -> Refusal:
        ways = listed((f"{in_words(each, zone)} ({each.isoformat(' ', 'minutes')})" for each in unclear.readings), "or")
        return Refusal(f"{unclear.question} {ways}.", code=Code.AMBIGUOUS)

    def offers(self, context: Context) -> Sequence[Option[Any]]:
        """The readings of what was typed, where it has several."""
        zone = zone_called(context.game[PREFERENCES].time_zone)
        try:
            moment_from(context.stated.get(self.key, ""), context.now, zone, self.usual_hour)
        except Unclear as unclear:
            return [Option(each.isoformat(" ", "minutes"), in_words(each, zone)) for each in unclear.readings]
        except (Refusal, ValueError, OverflowError):
            pass
        return ()
