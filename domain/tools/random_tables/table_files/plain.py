"""Plain text: an entry to a line, each with or without its range. Nothing marks a heading, so doubts are asked."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from domain.core.engine import Code, Refusal
from domain.core.wording import counted, fold, quoted
from domain.tools.random_tables.listings import totals_of
from domain.tools.random_tables.table_files import found
from domain.tools.random_tables.table_files.found import (
    COLUMN_WORDS,
    Doubt,
    Found,
    Reading,
    die_among,
    die_for,
    title_among,
)
from domain.tools.random_tables.table_files.ranges import Row, die_named_in, row_from, without_its_die

MOST_HEADINGS = 3
WRAPS_PAST = 50
"""A line this long that stops short of a full stop was probably broken by the edge of a page."""

_BULLET = re.compile(r"(?:[-*+•◦▪‣·–—]\s+(?:\[[ xX]\]\s+)?|•|[|,;]\s?)+")
_RULING = re.compile(r'[\s,;|:="*_~–—-]*|```\w*')
_RANGE_LAST = re.compile(r"[,;|] ?[0-9]+ ?[-–] ?[0-9]+$")
_PLURAL = re.compile(r"(?:\S+ ){0,2}[\w-]+(?:[^s\W]s|men|mice|geese|children|people)\b")


def tables_in(lines: Sequence[str], numbered: bool | None, above: Sequence[str] = ()) -> list[Found]:
    """`above` holds any headings that another format's reader has already found."""
    tables = []
    for block in _titled_blocks(lines):
        for rows in sections(_rows(block, above)):
            own = [row.source for row in rows[: _headings_in(rows, numbered)]]
            tables.append(Found(title_among([*reversed(above), *own]), partial(_read, rows, above, numbered)))
            above = ()
    return tables


def _titled_blocks(lines: Sequence[str]) -> Sequence[Sequence[str]]:
    """Empty lines part tables only if a title starts every part."""
    blocks = [list(block) for is_empty, block in groupby(lines, lambda line: not line.strip()) if not is_empty]
    are_titled = all(len(block) > 2 and _is_a_title(block[0].strip(), len(block) - 1) for block in blocks)
    return blocks if are_titled else [lines]


def _rows(lines: Sequence[str], above: Sequence[str]) -> list[Row]:
    filled = [line.expandtabs(4) if line[:1] == "\t" else line for line in lines if not _RULING.fullmatch(line)]
    margin = min(map(_indent, filled), default=0)
    die = die_among([*above, *filled[:1]]) or die_among(filled[:MOST_HEADINGS])
    signed = bool(die) and totals_of(die)[0] < 0
    bulleted = [_indent(line) for line in filled if _BULLET.match(line.strip())]
    rows, is_under_a_number = [], False
    for line in filled:
        bullet = _BULLET.match(text := line.strip().rstrip(" \t|;"))
        row = row_from(text[bullet.end() if bullet else 0 :] or text, signed=signed)
        is_nested = bool(bulleted) and _indent(line) > bulleted[0] + 1
        is_nested |= is_under_a_number and bool(bullet) and not row.is_marked
        is_under_a_number |= row.is_marked and not bullet
        rows.append(row._replace(runs_on=is_nested or (_indent(line) > margin and not row.span and not bulleted)))
    return rows


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def sections(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """A further table starts where, under a heading, the numbers start again."""
    start, first, last = 0, None, 0
    for at, row in enumerate(rows):
        if row.span is None:
            continue
        between = [n for n in range(last + 1, at) if not _continues(rows[n], rows[n - 1])]
        is_headed = bool(between) and at - between[0] <= MOST_HEADINGS
        if first is not None and last > first and is_headed and _starts_again(row, rows[last], rows[between[0] : at]):
            yield rows[start : between[0]]
            start, first = between[0], None
        first, last = at if first is None else first, at
    yield rows[start:]


def _starts_again(row: Row, last: Row, headings: Sequence[Row]) -> bool:
    if not (row.span and last.span) or row.span.start == (last.span.high or 0) + 1:
        return False
    is_sure = row.is_marked or not row.text[:1].islower()
    return bool(die_among([each.source for each in headings])) or (row.span.start == 1 < last.span.start and is_sure)


def _continues(row: Row, before: Row) -> bool:
    is_cut_off = before.source.endswith((",", "-")) or (len(before.source) > WRAPS_PAST and before.source[-1].isalnum())
    starts_small = row.source[:1].islower() and not re.match("d[0-9%]", row.source)
    return row.span is None and (row.runs_on or starts_small or is_cut_off)


def unwrapped(rows: Sequence[Row]) -> list[Row]:
    """Numbered rows, each with the lines that continue it."""
    joined: list[list[Row]] = []
    for row in rows:
        if joined and (row.runs_on or _continues(row, joined[-1][-1])):
            joined[-1].append(row)
        else:
            joined.append([row])
    return [
        first._replace(text=" ".join([first.text, *(each.source for each in rest)]).strip()) for first, *rest in joined
    ]


def _is_a_title(line: str, followers: int) -> bool:
    """Of lines with no numbers. "1d4 wolves" is an entry, even if four follow it."""
    die, words = die_named_in(line), without_its_die(line)
    if line.endswith(":") or fold(line) in COLUMN_WORDS or (die and not words):
        return True
    is_a_count = re.match(r"[1-9]\S* [a-z]", line) or not re.search(r"^\d?d\d|[(\[]\d?d\d+[)\]]$|\bd\d+$", line, re.I)
    return bool(die_for(followers, die)) and not is_a_count


def _headings_in(rows: Sequence[Row], numbered: bool | None) -> int:
    """How many rows at the top are headings."""
    first = next((n for n, row in enumerate(rows[: MOST_HEADINGS + 1]) if row.span), None)
    if first is not None and numbered is not False and (numbered or _seems_numbered(rows[first:])):
        return first
    candidates = range(min(2, len(rows)), 0, -1)
    return next((n for n in candidates if _heads_a_list(rows, n)), 0)


def _heads_a_list(rows: Sequence[Row], count: int) -> bool:
    """A title, or a title and then a line that names the die."""
    last = rows[count - 1].source
    return _is_a_title(last, len(rows) - count) and (count == 1 or bool(die_for(len(rows) - count, die_named_in(last))))


def _seems_numbered(rows: Sequence[Row]) -> bool:
    whole = unwrapped(rows)
    numbered = sum(bool(row.span) for row in whole)
    return numbered > 1 and (any(row.is_marked for row in whole) or 2 * numbered > len(whole))


def _read(rows: Sequence[Row], above: Sequence[str], numbered: bool | None) -> Reading:
    count = _headings_in(rows, numbered)
    own, body = [row.source for row in rows[:count]], rows[count:]
    if numbered is False or not (numbered or _seems_numbered(body)):
        return _as_written(body, [*above, *own])
    whole = [row._replace(text=_unquoted(row.text)) for row in unwrapped(body)]
    marked = sum(row.is_marked for row in whole)
    die = die_among([*above, *(line for line in own if not re.match(r"[1-9]\S* [a-z]", line))])
    is_sure = numbered or 2 * marked > len(whole) or bool(die)
    try:
        reading = found.by_ranges(whole, [*above, *own], die)
    except Refusal as fault:
        if numbered or fault.code is Code.LIMIT:
            raise
        if not (is_sure or marked) and _are_counts(whole):
            return _read(rows, above, numbered=False)
        raise Doubt("numbered", f"{fault.text} Mend that, unless the numbers are part of the entries.") from None
    if not (is_sure or marked) and _may_be_counts(whole, own):
        sample = next((row.source for row in whole if row.span and row.span.start > 1), whole[0].source)
        raise Doubt("numbered", f"The numbers in lines such as {quoted(sample)} could be die rolls or counts.")
    return reading


def _are_counts(rows: Sequence[Row]) -> bool:
    return all(_PLURAL.match(row.text) for row in rows if row.span and row.span.start > 1)


def _may_be_counts(rows: Sequence[Row], headings: Sequence[str]) -> bool:
    """Where lines would be left out as headings, it takes less to raise a doubt."""
    is_small = all(row.text[:1].islower() for row in rows)
    return (is_small or _are_counts(rows)) if headings else (is_small and _are_counts(rows))


def _as_written(rows: Sequence[Row], headings: Sequence[str]) -> Reading:
    if stray := next((row.source for row in rows if _RANGE_LAST.search(row.source)), None):
        raise Refusal(f"The line {quoted(stray)} ends in a range. A range comes first, and its entry after it.")
    texts: list[str] = []
    for row in rows:
        if row.runs_on and texts:
            texts[-1] += f"\n{row.source}"
        else:
            texts.append(_unquoted(row.source.rstrip(", ")))
    last = headings[-1] if headings else ""
    if (die := die_named_in(last)) and not without_its_die(last) and not die_for(len(texts), die):
        raise Refusal(
            f"The heading names {die}, which has {len(totals_of(die))} totals, "
            f"and {counted(len(texts), 'line')} follow it. Give each line its range, or take the heading out."
        )
    return found.equally_likely(texts, headings)


def _unquoted(text: str) -> str:
    """As a spreadsheet quotes a cell."""
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")+"', text) else text
