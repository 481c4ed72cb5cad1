"""What each format's reader gives back, and the checks that every table must pass."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.core.engine import Code, MissingField, Refusal
from domain.core.fields import clean
from domain.core.wording import fold, quoted
from domain.dice.grammar import is_an_expression
from domain.dice.tree import MOST_SIDES
from domain.tools.random_tables.listings import (
    LONGEST_ENTRY,
    MOST_ENTRIES,
    Entry,
    Listing,
    expression_for,
    is_read_by_digits,
    totals_of,
)
from domain.tools.random_tables.table_files.ranges import Row, Span, die_named_in, without_its_die

COLUMN_WORDS = {"result", "results", "entry", "entries", "outcome", "description", "text", "name"}

_COMMON_SIDES = (6, 4, 8, 10, 12, 20)


class Reading(NamedTuple):
    listing: Listing
    headings: tuple[str, ...] = ()
    """The lines that are not entries."""
    is_die_assumed: bool = False
    """The file names no die, and its ranges fit one that is not a single ordinary die."""


class Found(NamedTuple):
    """A table in a file. It is read only when it is wanted, so that a fault in one does not hide the others."""

    title: str
    read: Callable[[], Reading]


class Answers(NamedTuple):
    """What the person has said of a file that could be read two ways."""

    numbered: bool | None = None
    header: bool | None = None


class Doubt(MissingField):
    """The one way to be unsure. Its key is one of the Answers, and the person is shown the reading for each."""


def title_among(headings: Sequence[str]) -> str:
    titles = map(without_its_die, headings)
    return next((title for title in titles if title and fold(title) not in COLUMN_WORDS), "")


def die_among(headings: Sequence[str]) -> str:
    """The nearest to the entries."""
    return next(filter(None, map(die_named_in, reversed(headings))), "")


def die_for(count: int, named: str) -> str:
    """The named die, if it has a total for each of so many entries."""
    return next((die for die in _meanings(named) if len(totals_of(die)) == count), "")


def equally_likely(texts: Sequence[str], headings: Sequence[str] = ()) -> Reading:
    """Unless a heading names dice such as 2d6, with a total for each entry."""
    die = die_for(len(texts), die_among(headings)) or f"1d{len(texts)}"
    entries = [Entry(total, total, text) for total, text in zip(totals_of(die), texts, strict=True)]
    return Reading(_checked(die, entries), tuple(headings))


def weighted(texts: Sequence[str], weights: Sequence[int], headings: Sequence[str]) -> Reading:
    entries: list[Entry] = []
    for text, weight in zip(texts, weights, strict=True):
        if weight < 1:
            raise Refusal(f"{quoted(text)} has a weight of {weight}, so it could never be rolled.")
        last = entries[-1].high if entries else 0
        entries.append(Entry(last + 1, last + weight, text))
    return Reading(_checked(f"1d{sum(weights)}", entries), tuple(headings))


def by_ranges(rows: Sequence[Row], headings: Sequence[str], named: str) -> Reading:
    """`named` is the die that the file names, if it names one."""
    entries = _entries(rows, named)
    low, high = entries[0].low, max(entry.high for entry in entries)
    from_zero = [f"1d{high + 1}-1"] if named in ("", f"1d{high + 1}") else []
    dice = (*(_meanings(named) or _guesses(low, high)), *from_zero)
    if not (die := next((each for each in dice if _ends_of(each) == (low, high)), "")):
        gives = "{} gives {} to {}".format(named, *_ends_of(named)) if named else "one die starts at 1"
        raise Refusal(f"The lines cover {low} to {high}, and {gives}. Name the dice in a heading, such as “2d6”.")
    _check_cover(entries, totals_of(die))
    return Reading(_checked(die, entries), tuple(headings), is_die_assumed=not named and low != 1)


def _meanings(named: str) -> list[str]:
    """A heading's d66 may have 66 faces, or be read by digits."""
    return [die for die in (named, named[1:]) if die and (die == named or is_read_by_digits(die))]


def _guesses(low: int, high: int) -> list[str]:
    several = [f"{low}d{sides}" for sides in _COMMON_SIDES if 1 < low <= 4]
    return [f"1d{max(high, 1)}", *several, *filter(is_read_by_digits, [f"d{high}"])]


def _ends_of(die: str) -> tuple[int, int]:
    return totals_of(die)[0], totals_of(die)[-1]


def _entries(rows: Sequence[Row], named: str) -> list[Entry]:
    entries: list[Entry] = []
    for row in rows:
        if row.span is None:
            raise Refusal(f"The line {quoted(row.source)} has no number, though other lines have.")
        if not row.text:
            raise Refusal(f"The line {quoted(row.source)} has no entry after its number.")
        low, high = _closed(row.span, named, row.source)
        # A ten-sided die shows 10 as 0.
        if high == 0 and entries and entries[0].low == 1 and entries[-1].high in (9, low - 1):
            low, high = low or 10, 10
        low = 0 if low == 100 > high and not entries else low
        if low > high:
            raise Refusal(f"The range in {quoted(row.source)} runs backwards.")
        entries.append(Entry(low, high, row.text))
    _check_count(len(entries))
    return sorted(entries)


def _closed(span: Span, named: str, source: str) -> tuple[int, int]:
    if span.low is not None and span.high is not None:
        return span.low, span.high
    if not named:
        raise Refusal(f"The range in {quoted(source)} has an open end. Name the dice in a heading, such as “2d6”.")
    least, most = _ends_of(named)
    if not least <= span.start <= most:
        raise Refusal(f"{named} gives {least} to {most}, so {quoted(source)} could never be rolled.")
    return least if span.low is None else span.low, most if span.high is None else span.high


def _check_cover(entries: Sequence[Entry], totals: Sequence[int]) -> None:
    following = dict(pairwise(totals))
    for before, after in pairwise(entries):
        if after.low <= before.high:
            raise Refusal(f"{quoted(before.text)} and {quoted(after.text)} both cover {after.low}.")
        if before.high not in following or after.low < following[before.high]:
            raise Refusal(f"The dice cannot give the numbers between {quoted(before.text)} and {quoted(after.text)}.")
        if after.low != following[before.high]:
            raise Refusal(f"{quoted(before.text)} and {quoted(after.text)} leave out {following[before.high]}.")


def _check_count(count: int) -> None:
    if not 2 <= count <= MOST_ENTRIES:
        raise Refusal(
            f"Give from 2 to {MOST_ENTRIES:,} entries, one to a line. On a single line, put | between them.",
            code=Code.LIMIT if count > MOST_ENTRIES else Code.RULE,
        )


def _checked(die: str, entries: Sequence[Entry]) -> Listing:
    _check_count(len(entries))
    if not is_an_expression(expression_for(die)):
        raise Refusal(f"A table’s die has at most {MOST_SIDES:,} faces, and this needs {die}.", code=Code.LIMIT)
    tidy = tuple(each._replace(text="\n".join(filter(None, map(clean, each.text.splitlines())))) for each in entries)
    for low, _, text in tidy:
        if not text:
            raise Refusal(f"The entry for {low} is empty.")
        if len(text) > LONGEST_ENTRY:
            cause = f"An entry takes at most {LONGEST_ENTRY:,} characters, and {quoted(text)} has {len(text):,}."
            raise Refusal(cause, code=Code.LIMIT)
    return Listing.on(die, tidy)
