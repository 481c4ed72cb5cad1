"""CSV and TSV, with whichever separator the spreadsheet chose."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from domain.core.wording import quoted
from domain.tools.random_tables.table_files import grid
from domain.tools.random_tables.table_files.found import Answers, Doubt, Found
from domain.tools.random_tables.table_files.grid import Cells, Grid, is_a_date, is_a_header
from domain.tools.random_tables.table_files.plain import sections
from domain.tools.random_tables.table_files.ranges import Row, heads_the_rolls, span_in

MOST_ROWS_ABOVE = 12

_SEPARATORS = "\t;,|"
_EXCELS_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_THOUSANDS = re.compile(r"[0-9]{1,3},[0-9]{3}\b")


def tables_in(text: str, answers: Answers) -> list[Found] | None:
    """None if it is not a spreadsheet, as a line of prose may hold commas too."""
    hint, numbered = _EXCELS_HINT.match(text), answers.numbered
    text = text[hint.end() :] if hint else text
    parsed = ((each, _rows(text, each)) for each in _SEPARATORS if each in text)
    separator, rows = next((each for each in parsed if _has_columns(*each)), ("", []))
    if not rows:
        return None
    if separator == "," and not numbered and all(_THOUSANDS.match(",".join(cells)) for cells in rows):
        if numbered is None and [cells[0] for cells in rows] == [str(n + 1) for n in range(len(rows))]:
            raise Doubt("numbered", f"The numbers in {quoted(','.join(rows[0]))} could be rolls or thousands.")
        return None
    grids = (_grid(part, separator, answers.header) for part in _parts(rows))
    return [found for each in grids for found in grid.tables_in(each, numbered)]


def _rows(text: str, separator: str) -> list[Cells]:
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:
        # Its quotation marks are someone's own, as in: 1,"Halt!" cries a guard.
        rows = [line.split(separator) for line in text.split("\n")]
    return [cells for cells in rows if re.search(r"[^\s:=-]", "".join(cells))]


def _filled(cells: Cells) -> list[str]:
    return list(filter(None, map(str.strip, cells)))


def _is_ranged(cells: Cells) -> bool:
    filled = _filled(cells)
    return len(filled) > 1 and bool(span_in(filled[0]) or is_a_date(filled[0]))


def _heads_columns(cells: Cells) -> bool:
    return len(_filled(cells)) > 1 and not _is_ranged(cells) and is_a_header(_filled(cells))


def _are_mostly_wide(rows: Sequence[Cells]) -> bool:
    return 2 * sum(len(_filled(cells)) > 1 for cells in rows) > len(rows)


def _has_columns(separator: str, rows: Sequence[Cells]) -> bool:
    wide = [cells for cells in rows if len(_filled(cells)) > 1]
    if len(wide) < 2:
        return False
    headed = next((n for n, cells in enumerate(rows[:MOST_ROWS_ABOVE]) if _heads_columns(cells)), None)
    if 2 * sum(map(_is_ranged, rows)) >= len(rows) or (headed is not None and _are_mostly_wide(rows[headed + 1 :])):
        return True
    is_prose = separator != "\t" and any(cells[1].startswith(" ") or cells[0].startswith("- ") for cells in wide)
    return not is_prose and _are_mostly_wide(rows[rows.index(wide[0]) :]) and rows.index(wide[0]) <= 2


def _parts(rows: Sequence[Cells]) -> list[Sequence[Cells]]:
    """Tables that stand one below another."""
    titles = [n for n, cells in enumerate(rows[:-1]) if len(_filled(cells)) == 1 < len(_filled(rows[n + 1]))]
    if titles[:1] == [0] and not any(map(_is_ranged, rows)):
        return [rows[start:end] for start, end in pairwise([*titles, len(rows)])]
    starts = (Row(" ".join(_filled(cells)), "", span_in(_filled(cells)[0]), is_marked=True) for cells in rows)
    parts, at = [], 0
    for section in sections(list(starts)):
        parts.append(rows[at : at + len(section)])
        at += len(section)
    return parts


def _header_row(rows: Sequence[Cells], has_header: bool | None) -> int | None:
    """It is the last row above the numbers that names a column as headers do, or else the last that has several."""
    above = list(takewhile(lambda cells: not any(map(span_in, _filled(cells)[:1])), rows[:MOST_ROWS_ABOVE]))
    wide = [n for n, cells in enumerate(above) if len(_filled(cells)) > 1 and not _is_ranged(cells)]
    is_above_numbers = len(above) < len(rows[:MOST_ROWS_ABOVE])
    if named := [n for n in wide if _heads_columns(rows[n])]:
        rolled = [n for n in named if any(map(heads_the_rolls, _filled(rows[n])))]
        return (rolled or named)[-1 if is_above_numbers else 0]
    if is_above_numbers or not wide:
        return next(reversed(wide), None)
    first, *others = (any(map(span_in, _filled(cells))) for cells in rows[wide[0] : wide[0] + 3])
    if has_header is None and not (first or all(others)):
        raise Doubt("header", f"The row {quoted(', '.join(_filled(rows[wide[0]])))} could name the columns.")
    return wide[0] if (not first if has_header is None else has_header) else None


def _grid(rows: Sequence[Cells], separator: str, has_header: bool | None) -> Grid:
    at = _header_row(rows, has_header)
    top = next((n for n, cells in enumerate(rows) if len(_filled(cells)) > 1), 0) if at is None else at
    header = () if at is None else rows[at]
    # A long sheet repeats its header on each page.
    body = [cells for cells in rows[top:] if cells != header]
    titles = [" ".join(_filled(cells)).lstrip("# ") for cells in rows[:top]]
    return Grid(header, body, titles, "" if separator == "\t" else separator)
