"""A card is one line: `Name (tag, tag +1): text // more // more`. Every part of it but the first is optional.

A game keeps its creatures and items as cards, so that a table can write its own.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from domain.core.engine import Code, Refusal
from domain.core.fields import NAME_LENGTH, clean
from domain.core.wording import clipped, listed, quoted
from domain.tools.free_dice.plain_dice import plain_dice

TagT = TypeVar("TagT", bound=StrEnum)

_BRACKETS = re.compile(r"\s*\(([^()]*)\)")
_NAMED = re.compile(rf"([^:.]{{1,{NAME_LENGTH}}}?)(?::| [-–—] )\s*(.*)")
_FIGURE = re.compile(r"\d*d\d+|[-+\d\s:=%]")


class TaggedCard(NamedTuple, Generic[TagT]):
    name: str
    text: str
    whole: str
    """Its first part without its tags, for a table whose cards have no names."""
    tags: Mapping[TagT, int]
    """A tag that takes no number has 1."""
    dice: Mapping[TagT, str]
    more: tuple[str, ...]


@dataclass(frozen=True)
class Vocabulary(Generic[TagT]):
    """The tags of one game."""

    tags: type[TagT]
    numbers: Mapping[TagT, range]
    """The tags that take a number."""
    spellings: Mapping[str, TagT] = field(default_factory=dict)
    take_dice: tuple[TagT, ...] = ()

    def read(self, line: str) -> TaggedCard[TagT]:
        first, *more = map(clean, line.split(" // "))
        written: dict[TagT, str] = {}
        for brackets in _BRACKETS.finditer(first):
            if written := self._tags_in(brackets[1]):
                first = first.replace(brackets[0], "", 1).strip()
                break
        if not first:
            raise Refusal(f"The card {quoted(line)} has only tags. Give it a name before them.", code=Code.INVALID)
        tags = {tag: self._number_of(tag, part) for tag, part in written.items() if tag not in self.take_dice}
        dice = {tag: _dice_of(part) for tag, part in written.items() if tag in self.take_dice}
        if named := _NAMED.fullmatch(first):
            return TaggedCard(named[1].strip(), named[2], first, tags, dice, tuple(more))
        name = clipped(first, NAME_LENGTH)
        return TaggedCard(name, first if name != first else "", first, tags, dice, tuple(more))

    def _tags_in(self, text: str) -> dict[TagT, str]:
        """Each as it was written. Brackets that hold no tag at all are part of the card's words."""
        spellings = {tag.lower().replace(" ", ""): tag for tag in self.tags} | dict(self.spellings)
        parts = [part.strip() for part in re.split("[,;]", re.sub("[−–]", "-", text.lower())) if part.strip()]
        tags = [spellings.get(_FIGURE.sub("", part)) for part in parts]
        if any(tags) and None in tags:
            stray = quoted(parts[tags.index(None)])
            raise Refusal(f"{stray} is no tag. They are {listed(self.tags, most=40)}.", code=Code.INVALID)
        return {tag: part for tag, part in zip(tags, parts, strict=True) if tag}

    def _number_of(self, tag: TagT, part: str) -> int:
        numbers, allowed = re.findall(r"[-+]?\d{1,6}", part.replace(" ", "")), self.numbers.get(tag)
        if allowed is None and not numbers:
            return 1
        if allowed is None or len(numbers) != 1 or int(numbers[0]) not in allowed or re.search(r"d\d", part):
            takes = f"one number, from {allowed[0]} to {allowed[-1]}" if allowed else "no number"
            raise Refusal(f"In {quoted(part)}, the tag “{tag}” takes {takes}.", code=Code.INVALID)
        return int(numbers[0])


def _dice_of(part: str) -> str:
    return str(plain_dice(re.sub(r"^[a-z]+[\s:=]*?(?=\d*d\d)|^[a-z]+[\s:=]*", "", part)))
