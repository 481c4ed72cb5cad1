"""Reads a random table or a deck from text: an entry to a line, each with or without its range on a die."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.dice.tree import MOST_SIDES
from domain.table.fields import NOTE_LENGTH
from domain.table.prose import quoted
from domain.table.refusal import Code, Refusal
from domain.table.values import stored_by_name

MOST_ENTRIES = 1000
LONGEST_LISTING = 40_000
LARGEST_FILE = 200_000

_DECORATION = re.compile(r"^(?:[-*•–] |[|,;] ?)+")
_RULING = re.compile(r'[\s,;|:="-]*|```\w*')
_RANGE_LAST = re.compile(r"(?:^|[,;|] ?)[0-9]+ ?[-–] ?[0-9]+$")
_NUMBERED = re.compile(
    r"""
    (?P<quote>"?)(?P<low>[0-9]{1,4})(?:\ ?(?:[-‐‑–—−]|\.\.|to)\ ?(?P<high>[0-9]{1,4}))?(?P=quote)
    (?: \ ?(?P<mark>[:;|)=]|\.(?![0-9])|,(?![0-9]{3})|[-–—](?=\ ))\ ? | \ | $ )
    (?P<text>.*)
    """,
    re.VERBOSE,
)
_DICE = re.compile(r'"?([1-9]?)d([1-9][0-9]{0,3})\b', re.IGNORECASE)
_ADVICE = "If the numbers are part of the entries, number every line, as “1: 3 wolves”."


class Entry(NamedTuple):
    low: int
    high: int
    text: str


@stored_by_name
class Listing(NamedTuple):
    dice: int
    sides: int
    entries: tuple[Entry, ...]

    @property
    def die(self) -> str:
        return f"{self.dice}d{self.sides}"

    def at(self, total: int) -> str:
        return next(entry.text for entry in self.entries if entry.low <= total <= entry.high)


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"A file of entries takes at most {LARGEST_FILE // 1000} kB.", code=Code.LIMIT)


def read_listing(text: str) -> Listing:
    # A command given on one line has no line breaks to offer.
    rows = text.splitlines() if "\n" in text else text.split("|" if "|" in text else ";")
    lines = [line for row in rows if not _RULING.fullmatch(line := _DECORATION.sub("", row.strip().rstrip(" |,;")))]
    if not 2 <= len(lines) <= MOST_ENTRIES + 1:
        raise Refusal(f"Give from 2 to {MOST_ENTRIES:,} entries, one to a line. On a single line, put | between them.")
    numbered = [found if found and (found["text"] or found["mark"]) else None for found in map(_NUMBERED.match, lines)]
    marked = [found for found in numbered if found and (found["high"] or found["mark"])]
    is_ranged = marked or 2 * sum(map(bool, numbered)) > len(lines)
    listing = _ranged(lines, numbered) if is_ranged else _plain(lines)
    if len(listing.entries) > MOST_ENTRIES or listing.sides > MOST_SIDES:
        raise Refusal(
            f"A table holds at most {MOST_ENTRIES:,} entries, on a die of at most {MOST_SIDES:,} faces.",
            code=Code.LIMIT,
        )
    if long := next((entry.text for entry in listing.entries if len(entry.text) > NOTE_LENGTH), None):
        raise Refusal(
            f"An entry takes at most {NOTE_LENGTH} characters, and {quoted(long)} has {len(long):,}.", code=Code.LIMIT
        )
    return listing


def _plain(lines: Sequence[str]) -> Listing:
    if stray := next(filter(_RANGE_LAST.search, lines), None):
        raise Refusal(f"The line {quoted(stray)} ends in a range. A range comes first, and its entry after it.")
    return Listing(1, len(lines), tuple(Entry(n, n, _unquoted(line)) for n, line in enumerate(lines, 1)))


def _ranged(lines: Sequence[str], numbered: Sequence[re.Match[str] | None]) -> Listing:
    """Up to three lines above the first range are its heading, which may name the dice."""
    start = min(3, next(n for n, found in enumerate(numbered) if found))
    for line, found in zip(lines[start:], numbered[start:], strict=True):
        if not (found and found["text"]):
            lack = "no entry after its number" if found else "no number, though other lines have"
            raise Refusal(f"The line {quoted(line)} has {lack}. {_ADVICE}")
    mark = next(found["mark"] for found in numbered if found)
    if start and mark in (",", ";", "|") and lines[start - 1].count(mark) > 1:
        raise Refusal(f"The heading {quoted(lines[start - 1])} has too many columns. Keep the range and the entry.")
    entries = sorted(_entry(found) for found in numbered[start:] if found)
    for before, after in pairwise(entries):
        if after.low != before.high + 1:
            fault = f"both cover {after.low}" if after.low <= before.high else f"leave out {before.high + 1}"
            raise Refusal(f"{quoted(before.text)} and {quoted(after.text)} {fault}. {_ADVICE}")
    low, high = entries[0].low, entries[-1].high
    named = next(filter(None, map(_DICE.match, lines[:start])), None)
    dice, sides = (int(named[1] or 1), int(named[2])) if named else (1, high)
    if (low, high) != (dice, dice * sides):
        die = f"{dice}d{sides} gives {dice} to {dice * sides}" if named else "one die starts at 1"
        raise Refusal(f"The lines cover {low} to {high}, and {die}. Other dice go on a first line, as “2d6”. {_ADVICE}")
    return Listing(dice, sides, tuple(entries))


def _entry(found: re.Match[str]) -> Entry:
    low, high = (10 ** len(n) if n in ("00", "000") else int(n) for n in (found["low"], found["high"] or found["low"]))
    if low > high:
        raise Refusal(f"The range in {quoted(found[0])} runs backwards.")
    return Entry(low, high, _unquoted(found["text"]))


def _unquoted(text: str) -> str:
    """As a spreadsheet quotes a cell."""
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")+"', text) else text
