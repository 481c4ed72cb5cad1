"""Lists, counts and quotations, worded for cards and refusals."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Self


def listed(things: Iterable[object], joint: str = "and", most: int = 12) -> str:
    words = [str(thing) for thing in things]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def quoted(text: object) -> str:
    return f"“{clipped(str(text), 120)}”"


def the(name: str) -> str:
    """A creature or a place, in the middle of a sentence."""
    return f"the {re.sub(r'(?i)^(the|an?) ', '', name)}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


class Narration(str):
    """Words of the story, among the engine's sentences. A page sets them apart."""


class Markdown(str):
    """Someone's own words, with the bold, italics, quotations, lists and ||spoilers|| that chat allows."""


def without_spoilers(text: str) -> str:
    """For an extract or a summary, where nothing can be folded."""
    return re.sub(r"(?s)\|\|.+?\|\|", "(spoiler)", text)


class SmallPrint(str):
    """What stands beside the main thing, such as the line before a search's hit."""


class Lesson(str):
    """A rule, explained in passing."""


class Fanfare(str):
    """Something earned, which nobody should miss."""


class Worded(StrEnum):
    """Each member has the value that is stored, and then the words in which it is told."""

    wording: str

    def __new__(cls, value: str, wording: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.wording = value, wording
        return member
