"""Rows and columns, whether a spreadsheet's or a Markdown table's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from domain.core.engine import Code, Refusal
from domain.core.wording import fold, quoted
from domain.tools.random_tables.table_files import found
from domain.tools.random_tables.table_files.found import COLUMN_WORDS, Doubt, Found, Reading, die_among, title_among
from domain.tools.random_tables.table_files.plain import unwrapped
from domain.tools.random_tables.table_files.ranges import Row, heads_the_rolls, span_in

MOST_COLUMNS = 50

Cells = Sequence[str]

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-. /]+{_MONTH}(?:[-. /]+[0-9]{{2,4}})?|{_MONTH}[-. /]+[0-9]{{1,2}}"
    r"|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}(?:[ T][0-9:]+)?|4[0-9]{4}",
    re.IGNORECASE,
)
_ODDS_WORDS = {"weight", "chance", "odds", "probability", "frequency", "copies"}
_BOUNDS = {("min", "max"), ("from", "to"), ("low", "high"), ("start", "end")}


def is_a_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def is_a_header(cells: Cells) -> bool:
    """Whether its words alone show that it names the columns."""
    words = list(map(fold, cells))
    return any(map(heads_the_rolls, cells)) or bool({*words, *pairwise(words)} & (COLUMN_WORDS | _ODDS_WORDS | _BOUNDS))


def _cell(cells: Cells, at: int) -> str:
    """People write a dash where a cell has nothing."""
    return cells[at] if at < len(cells) and cells[at].strip() not in ("-", "–", "—") else ""


@dataclass(frozen=True)
class Grid:
    header: Cells
    """Empty if it has none."""
    rows: Sequence[Cells]
    above: Sequence[str] = ()
    """Its titles, from the farthest."""
    delimiter: str = ""
    """Where cells were typed by hand, one that holds this may have come apart."""

    def column(self, at: int) -> list[str]:
        return [_cell(cells, at).strip() for cells in self.rows]

    def name_of(self, at: int) -> str:
        return self.header[at].strip() if at < len(self.header) else ""

    @property
    def width(self) -> int:
        return max(map(len, [self.header, *self.rows]))

    def only(self, columns: Sequence[int]) -> "Grid":
        rows = ([_cell(cells, at) for at in columns] for cells in self.rows)
        header = [self.name_of(at) for at in columns] if self.header else []
        return replace(self, header=header, rows=[cells for cells in rows if "".join(cells).strip()])

    @property
    def headings(self) -> tuple[str, ...]:
        return (*self.above, *filter(None, [" | ".join(filter(None, map(str.strip, self.header)))]))


def tables_in(grid: Grid, numbered: bool | None) -> list[Found]:
    if grid.width > MOST_COLUMNS:
        raise Refusal(f"A table has at most {MOST_COLUMNS} columns, and this has {grid.width:,}.", code=Code.LIMIT)
    grid = _with_bounds_joined(grid.only([at for at in range(grid.width) if any(grid.column(at))]))
    if numbered is False or not (ranges := _range_columns(grid)):
        return [Found(_title(grid), partial(_read_unranged, grid, numbered))]
    if len(ranges) > 1 and ranges[0] == 0 and all(b - a > 1 for a, b in pairwise([*ranges, grid.width])):
        parts = list(_side_by_side(grid, ranges))
    else:
        parts = [grid.only([at, *(other for other in range(grid.width) if other not in ranges)]) for at in ranges]
        if len(parts) > 1:
            # Each column of rolls, as for a terrain, makes a table of the rows that it gives a range.
            parts = [replace(part, rows=[cells for cells in part.rows if cells[0].strip()]) for part in parts]
            return [Found(part.name_of(0), partial(_read, part)) for part in parts]
    return [Found(_title(part if len(parts) == 1 else replace(part, above=())), partial(_read, part)) for part in parts]


def _title(grid: Grid) -> str:
    names = [name for name in map(str.strip, grid.header) if not heads_the_rolls(name)]
    return title_among([*reversed(grid.above), *names[:1]])


def _with_bounds_joined(grid: Grid) -> Grid:
    """Columns such as Min and Max become one of ranges."""
    at = next((at for at, pair in enumerate(pairwise(map(fold, grid.header))) if pair in _BOUNDS), None)
    if at is None or not all(map(str.isdecimal, grid.column(at))):
        return grid
    rows = [
        [*row[:at], f"{row[at].strip()}-{row[at + 1].strip() or row[at].strip()}", *row[at + 2 :]] for row in grid.rows
    ]
    return replace(grid, header=[*grid.header[:at], "Roll", *grid.header[at + 2 :]], rows=rows)


def _holds_ranges(cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    return 2 * sum(bool(span_in(cell) or is_a_date(cell)) for cell in filled) > len(filled)


def _range_columns(grid: Grid) -> list[int]:
    """A column of numbers further right may be a price or a page, so it takes a heading or true ranges to count."""
    columns = [at for at in range(grid.width) if _holds_ranges(grid.column(at)) and grid.width > 1]
    columns = [at for at in columns if fold(grid.name_of(at)) not in _ODDS_WORDS]
    named = [at for at in columns if heads_the_rolls(grid.name_of(at))]
    of_ranges = [at for at in columns if _counts_up(grid.column(at))]
    if named or (of_ranges and grid.header):
        return sorted({*([at for at in named if die_among([grid.name_of(at)])] or named), *of_ranges})
    if columns[:1] == [0] or (grid.width > 1 and heads_the_rolls(grid.name_of(0))):
        return [0]
    return of_ranges


def _counts_up(cells: Sequence[str]) -> bool:
    spans = sorted(filter(None, map(span_in, cells)), key=lambda span: span.start)
    follow_on = all(before.high is not None and after.low == before.high + 1 for before, after in pairwise(spans))
    return follow_on and any(span.low != span.high for span in spans)


def _side_by_side(grid: Grid, ranges: Sequence[int]) -> Iterator[Grid]:
    """Books set a long table in several columns, and short ones beside each other."""
    parts = [grid.only(range(start, end)) for start, end in pairwise([*ranges, grid.width])]
    whole = parts[0]
    for part in parts[1:]:
        first, onward = span_in(whole.column(0)[0]), span_in(part.column(0)[0])
        if part.name_of(0) == whole.name_of(0) and first and onward and onward.start > first.start:
            whole = replace(whole, rows=[*whole.rows, *part.rows])
        else:
            yield whole
            whole = part
    yield whole


def _text(cells: Cells, names: Cells, delimiter: str) -> str:
    """Several columns make one entry, in which each has its name."""
    if len(list(filter(None, names))) < 2:
        joined = delimiter.join(cells) if delimiter else " · ".join(filter(None, map(str.strip, cells)))
        return joined.strip(f" {delimiter}")
    named = zip(names, map(str.strip, cells), strict=True)
    return " · ".join(f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in named if cell)


def _read(grid: Grid) -> Reading:
    """Its first column holds the ranges."""
    if date := next(filter(is_a_date, grid.column(0)), None):
        raise Refusal(
            f"{quoted(date)} is a date, where a range belongs. Spreadsheets turn ranges such as 1-2 into dates. "
            "Format that column as text and type the ranges again, or write them as “1 to 2”."
        )
    rows = []
    for cells in grid.rows:
        roll, text = cells[0].strip(), _text(cells[1:], grid.header[1:], grid.delimiter)
        # Only a lone cell can be the rest of the entry above.
        if roll and text and not span_in(roll):
            raise Refusal(f"{quoted(roll)} stands among the rolls, and is not a number or a range such as 1-4.")
        rows.append(Row(_text(cells, (), grid.delimiter), text, span_in(roll)))
    return found.by_ranges(unwrapped(rows), grid.headings, die_among([*grid.above, grid.name_of(0)]))


def _read_unranged(grid: Grid, numbered: bool | None) -> Reading:
    odds = next((at for at in range(grid.width) if fold(grid.name_of(at)) in _ODDS_WORDS), None)
    if not grid.header and grid.width == 2 and all(map(str.isdecimal, grid.column(1))):
        odds = 1
    weights = [] if odds is None else [re.fullmatch(r"([0-9]{1,4}) ?%?", cell) for cell in grid.column(odds)]
    if odds is None or numbered is False or grid.width == 1 or not any(weights):
        return found.equally_likely([_text(cells, grid.header, grid.delimiter) for cells in grid.rows], grid.headings)
    if numbered is None and fold(grid.name_of(odds)) in ("weight", ""):
        raise Doubt("numbered", "The numbers beside the entries could say how likely each one is.")
    rest = grid.only([at for at in range(grid.width) if at != odds])
    if not all(weights) or len(rest.rows) != len(weights):
        raise Refusal(f"Every row needs an entry, and a whole number under {quoted(grid.name_of(odds))}.")
    texts = [_text(cells, rest.header, grid.delimiter) for cells in rest.rows]
    return found.weighted(texts, [int(weight[1]) for weight in weights if weight], grid.headings)
