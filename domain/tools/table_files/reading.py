"""Chooses the reader for a text. Pasted text has no file name, so the format is told from the text itself."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from domain.table.fields import NAME_LENGTH, clean
from domain.table.names import fold
from domain.table.prose import clipped
from domain.table.refusal import Code, Refusal
from domain.tools.table_files import foundry, markdown, plain, spreadsheet
from domain.tools.table_files.found import Found

LARGEST_FILE = 200_000
MOST_IN_A_FILE = 100
MOST_LINES = 5000
LONGEST_LINE = 10_000

_FENCED = re.compile(r"```\w*\n((?:(?!```).)*?)\n?```", re.DOTALL)


# A panel reads its file several times for each tap.
@lru_cache(maxsize=2)
def tables_in(text: str, numbered: bool | None = None) -> Sequence[Found]:
    """One table or more. If there are several, each has a title of its own."""
    found = _by_format(text, numbered)
    if not found:
        raise Refusal("There is no table in that. Give at least 2 entries, one to a line.")
    if len(found) > MOST_IN_A_FILE:
        raise Refusal(f"A file holds at most {MOST_IN_A_FILE} tables, and this has {len(found):,}.", code=Code.LIMIT)
    titled: dict[str, Found] = {}
    for number, table in enumerate(found, 1):
        title = clipped(clean(table.title), NAME_LENGTH - 5)
        while len(found) > 1 and (not fold(title) or fold(title) in titled):
            title = f"{title or 'Table'} {number}"
        titled[fold(title)] = Found(title, cache(table.read))
    return tuple(titled.values())


def _by_format(text: str, numbered: bool | None) -> Sequence[Found]:
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if foundry.is_json(text):
        return foundry.tables_in(text)
    # A command given on one line has no line breaks to offer.
    lines = text.split("\n") if "\n" in text else [each.strip() for each in text.split("|" if "|" in text else ";")]
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise Refusal(f"A file has at most {MOST_LINES:,} lines, of {LONGEST_LINE:,} characters each.", code=Code.LIMIT)
    if "\n" not in text:
        return plain.tables_in(lines, numbered)
    # Lines that start with # may be a Markdown title, or the comments above a spreadsheet.
    is_markdown = markdown.is_markdown(re.sub(r"\A(?:#.*\n+)+", "", text))
    if not is_markdown and (sheets := spreadsheet.tables_in(text, numbered)):
        return sheets
    return markdown.tables_in(text, numbered) if markdown.is_markdown(text) else plain.tables_in(lines, numbered)
