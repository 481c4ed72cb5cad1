"""Chooses the reader for a text. Pasted text has no file name, so the format is told from the text itself."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from typing import TypeVar

from domain.core.engine import Code, Refusal
from domain.core.fields import NAME_LENGTH, clean
from domain.core.wording import clipped, fold, listed, quoted
from domain.tools.random_tables.table_files import foundry, markdown, plain, spreadsheet
from domain.tools.random_tables.table_files.found import Answers, Doubt, Found, equally_likely

T = TypeVar("T")

LARGEST_FILE = 200_000
MOST_IN_A_FILE = 100
MOST_LINES = 5000
LONGEST_LINE = 10_000

_FENCED = re.compile(r"```\w*\n((?:(?!```).)*?)\n?```", re.DOTALL)
_OBSIDIANS_BLOCK_ID = re.compile(r"(?m)(?:^[> ]*| )\^(?=[0-9-]*[a-zA-Z]|[0-9]{6})[a-zA-Z0-9-]+$")


# A panel reads its file several times for each tap.
@lru_cache(maxsize=2)
def tables_in(text: str, answers: Answers) -> Sequence[Found]:
    """One table or more. If there are several, each has a title of its own."""
    found = _asking(partial(_by_format, text, answers), text, answers, slice(None))
    if not found:
        raise Refusal("There is no table in that. Give at least 2 entries, one to a line.")
    if len(found) > MOST_IN_A_FILE:
        raise Refusal(f"A file holds at most {MOST_IN_A_FILE} tables, and this has {len(found):,}.", code=Code.LIMIT)
    titled: dict[str, Found] = {}
    for at, table in enumerate(found):
        title = clipped(clean(table.title), NAME_LENGTH - 5)
        while len(found) > 1 and (not fold(title) or fold(title) in titled):
            title = f"{title or 'Table'} {at + 1}"
        titled[fold(title)] = Found(title, cache(partial(_asking, table.read, text, answers, slice(at, at + 1))))
    return tuple(titled.values())


def _asking(read: Callable[[], T], text: str, answers: Answers, which: slice) -> T:
    try:
        return read()
    except Doubt as doubt:
        yes, no = (_in_brief(text, Answers(**answers._asdict() | {doubt.key: each}), which) for each in (True, False))
        raise Doubt(doubt.key, f"{doubt.text}\nSay {doubt.key}:yes for {yes}\nSay {doubt.key}:no for {no}") from None


def _in_brief(text: str, answers: Answers, which: slice) -> str:
    try:
        listing = next(iter(_by_format(text, answers)[which]), Found("", lambda: equally_likely([]))).read().listing
    except Refusal as fault:
        return f"a reading with a question of its own. {fault.text}" if isinstance(fault, Doubt) else "no table at all."
    entries = (f"{low}{f'–{high}' * (high > low)} {quoted(clipped(entry, 50))}" for low, high, entry in listing.entries)
    return f"{listing.die}: {listed(entries, most=4)}."


def _by_format(text: str, answers: Answers) -> Sequence[Found]:
    text, numbered = _OBSIDIANS_BLOCK_ID.sub("", text), answers.numbered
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
    if not is_markdown and (sheets := spreadsheet.tables_in(text, answers)):
        return sheets
    return markdown.tables_in(text, numbered) if markdown.is_markdown(text) else plain.tables_in(lines, numbered)
