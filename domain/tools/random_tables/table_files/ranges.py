"""Die ranges, and the names of dice, as people write them in a table."""

import re
from typing import NamedTuple

from domain.core.wording import fold
from domain.dice.spellings import DICE, with_our_dice

_NUMBER = r"[+\-−–]?[0-9]{1,4}"
_RANGE = rf"""
    (?: (?:≤|<=|up\ to)\ ?(?P<up_to>{_NUMBER})
      | (?:≥|>=)\ ?(?P<upward>{_NUMBER})
      | (?P<low>{_NUMBER})
        (?: \ ?(?:[-‐‑–—−]{{1,2}}|\.\.\.?|…|to)\ ?(?P<high>{_NUMBER})
          | (?P<or_more>\+|\ or\ (?:more|higher|above|over))
          | (?P<or_less>\ or\ (?:less|lower|below|under))
        )?
    )"""
# A spreadsheet is kept from making a date of 1-2 by ="1-2" or '1-2.
_CELL = re.compile(rf"""(?:=?"|')?{_RANGE}(?:[.,]0+|[.:)])?"?""", re.VERBOSE | re.IGNORECASE)
_LINE = re.compile(
    rf"""
    (?P<bracket>[(\[])?(?P<quote>"?){_RANGE}(?P=quote)(?(bracket)(?=[)\]]))
    (?: \ ?(?P<mark>[;|)\]=\t]|[.:](?![0-9])|,(?![0-9]{{3}})|[-–—](?=\ ))\s* | \ + | $ )
    (?P<text>.*)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SEVERAL = re.compile(r"[0-9]{1,4}(?:(?:, ?| or | & )[0-9]{1,4}){1,9}")
_DIE = r"[1-9]?d(?:[1-9][0-9]{0,3}|%|f)"
_DICE = re.compile(rf"(?<![\w\[]){_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,3}})){{0,3}}(?!\w)", re.IGNORECASE)
_ROLL_WORDS = {"roll", "rolls", "rolled", "die", "dice", "range", "die roll", "dice roll", "#", "no", "nr", "number"}


class Span(NamedTuple):
    """An end that is None is open, as in 8+."""

    low: int | None
    high: int | None

    @property
    def start(self) -> int:
        return self.low if self.low is not None else self.high or 0


class Row(NamedTuple):
    source: str
    text: str
    span: Span | None = None
    is_marked: bool = False
    """Its number is a range or is set off by a sign, so it is unlikely to be a count such as "2 wolves"."""
    runs_on: bool = False
    """Its layout says that it continues the row above."""


def span_in(cell: str) -> Span | None:
    """The range that is all of a cell."""
    if found := _CELL.fullmatch(cell):
        return _span(found)
    numbers = list(map(int, re.findall("[0-9]+", cell))) if _SEVERAL.fullmatch(cell) else []
    is_a_run = numbers and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return Span(numbers[0], numbers[-1]) if is_a_run else None


def row_from(line: str, *, signed: bool = False) -> Row:
    """A line that may start with its range. Unless ranges are `signed`, "+1 sword" has none."""
    found = _LINE.fullmatch(line)
    if not found or not (found["text"] or found["mark"]) or (line[0] in "+-−–" and not signed):
        return Row(line, line)
    span = _span(found)
    return Row(line, found["text"], span, is_marked=bool(found["mark"]) or span.low != span.high)


def _span(found: re.Match[str]) -> Span:
    if found["up_to"] or found["or_less"]:
        return Span(None, _number(found["up_to"] or found["low"]))
    if found["upward"] or found["or_more"]:
        return Span(_number(found["upward"] or found["low"]), None)
    return Span(_number(found["low"]), _number(found["high"] or found["low"]))


def _number(text: str) -> int:
    """Percentile dice show 100 as 00."""
    return 10 ** len(text) if text in ("00", "000") else int(re.sub("[−–]", "-", text))


def die_named_in(heading: str) -> str:
    """In our notation, with every count written out. Empty if it names none."""
    found = _DICE.search(with_our_dice(heading))
    written = found[0].lower().replace(" ", "").replace("%", "100").replace("f", "F") if found else ""
    return re.sub(r"(?<![0-9])d", "1d", written)


def without_its_die(heading: str) -> str:
    heading = with_our_dice(heading) if DICE.search(heading) or len(heading) < 5 else heading
    rest = re.sub(r"[(\[]\s*(?:roll)?\s*[)\]]|^dice:", "", _DICE.sub("", heading), flags=re.IGNORECASE)
    return "" if fold(rest) in _ROLL_WORDS else " ".join(rest.split()).strip(" :,;-–—|")


def heads_the_rolls(heading: str) -> bool:
    """Whether it is what people write above a column of ranges."""
    words = without_its_die(heading)
    return bool(heading.strip(" -–—")) and (
        not words or (bool(die_named_in(heading)) and fold(words) in ("result", "total"))
    )
