"""Finding the thing that a person meant by a name."""

import difflib
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Generic, Self, TypeVar

from anyascii import anyascii

from domain.core.engine import Code, Refusal
from domain.core.engine.values import token
from domain.core.wording.prose import listed, quoted

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
V = TypeVar("V")

_APOSTROPHES = re.compile("['‘’ʼ`´]")
_TOO_COMMON_FOR_A_NAME = {"", "the", "a", "an", "of", "and", "old", "young"}
_SEPARATORS = re.compile(r"[\s_\-‐‑–—.,/“”\"]+")


@dataclass(frozen=True, slots=True)
class Option(Generic[T_co]):
    value: T_co
    label: str
    note: str = ""
    aliases: tuple[str, ...] = ()
    group: str = ""
    offered: bool = True
    """Menus leave out what is not offered. It can still be typed, so that a refusal can say why it will not do."""

    def offered_if(self, condition: bool) -> Self:
        return replace(self, offered=self.offered and condition)


class Fit(IntEnum):
    NONE = 0
    INNER = 1
    """The start of a later word: "masonry" for Carpentry & Masonry."""
    PREFIX = 2
    ALIAS = 3
    NAME = 4
    VERBATIM = 5


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """A name without what typists vary: case, accents, punctuation, and "&" for "and"."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    plain = _APOSTROPHES.sub("", letters.casefold()).replace("&", " and ")
    return _SEPARATORS.sub(" ", plain).strip()


@lru_cache(maxsize=4096)
def in_latin(text: str) -> str:
    """Folded, and as someone with an English keyboard would spell it: "soren" for Søren."""
    return fold(text if text.isascii() else anyascii(text))


def fit(text: str, option: Option[object]) -> Fit:
    if text == option.label or text == token(option.value):
        return Fit.VERBATIM
    wanted, name = fold(text), fold(option.label)
    if not wanted:
        return Fit.NONE
    if wanted.replace(" ", "") == name.replace(" ", ""):
        return Fit.NAME
    if any(wanted == fold(alias) for alias in option.aliases):
        return Fit.ALIAS
    if wanted.isascii() and not name.isascii():
        name = in_latin(option.label)
    if wanted == name:
        return Fit.ALIAS
    if name.startswith(wanted):
        return Fit.PREFIX
    return Fit.INNER if f" {wanted}" in name else Fit.NONE


def best(text: str, options: Sequence[Option[T]]) -> tuple[Fit, list[Option[T]]]:
    """How well the best options fit, and which they are."""
    # A button's value must not be mistaken for a name that someone has given to something else.
    by_value = [option for option in options if text == token(option.value)] if re.fullmatch(r"~?\d+", text) else []
    top, found = Fit.VERBATIM, by_value or [option for option in options if text == option.label]
    if not found:
        fits = [fit(text, option) for option in options]
        top = max(fits, default=Fit.NONE)
        found = [option for option, each in zip(options, fits, strict=True) if top and each is top]
    return top, [option for option in found if option.offered] or found


def find(text: str, options: Sequence[Option[T]], what: str) -> T:
    _, found = best(text, options)
    if len(found) > 1:
        raise ambiguous(text, found)
    if not found:
        raise unknown(text, options, what)
    return found[0].value


def called(text: str, options: Sequence[Option[T]]) -> T | None:
    """The one option that has this for its name, or for whole words of it. No abbreviation counts."""
    fit, found = best(text, options)
    if fit < Fit.ALIAS:
        is_telling = fold(text) not in _TOO_COMMON_FOR_A_NAME
        found = [each for each in options if is_telling and f" {fold(text)} " in f" {fold(each.label)} "]
    return found[0].value if len(found) == 1 else None


def by_name(given: Mapping[str, V], options: Sequence[Option[T]], what: str) -> Iterator[tuple[T, V]]:
    """A mapping from a file, with each key found among the options."""
    seen = set()
    for name, value in given.items():
        if (key := find(name, options, what)) in seen:
            raise Refusal(f"The {what} {key} is given twice.")
        seen.add(key)
        yield key, value


def near(text: str, options: Sequence[Option[object]], likeness: float = 0.6) -> list[str]:
    labels = {fold(option.label): option.label for option in options if option.offered}
    return [labels[name] for name in difflib.get_close_matches(fold(text), labels, n=4, cutoff=likeness)]


def ambiguous(text: str, candidates: Sequence[Option[object]]) -> Refusal:
    return Refusal(
        f"{quoted(text)} could mean {listed((c.label for c in candidates), 'or')}. Which one?", code=Code.AMBIGUOUS
    )


def unknown(text: str, options: Sequence[Option[object]], what: str) -> Refusal:
    if re.fullmatch(r"~\d+", text):
        return Refusal(f"That {what} is gone, or is not yours to choose.", code=Code.UNKNOWN)
    if guesses := near(text, options):
        advice = f"Did you mean {listed(guesses, 'or')}?"
    elif labels := [option.label for option in options if option.offered]:
        advice = f"Choose from {listed(labels, 'or')}."
    else:
        advice = "There is none to choose from."
    return Refusal(f"No {what} answers to {quoted(text)}. {advice}", code=Code.UNKNOWN)
