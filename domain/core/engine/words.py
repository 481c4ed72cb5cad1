"""What people write. A roll is a fact, but a paragraph belongs to its author, who can take it back.

An event holds only a handle. The text lies beside the record, where it can be replaced or erased, and no `evolve`
reads it. Earlier releases sealed the text into the record itself. That is read through the same handle, which can
hide it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self, TypeVar
from zlib import crc32

from pydantic import BaseModel, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import core_schema
from pydantic_core.core_schema import CoreSchema

ReadWords = Callable[[str], str | None]
"""Gives the text under an id: empty if it was erased, and None if nothing was ever stored there."""


def nothing_stored(key: str) -> None:
    return None


@dataclass(unsafe_hash=True, slots=True)
class Words:
    """`str` gives the text as it now reads. Until its action is stored, the handle carries the text itself."""

    id: str = ""
    sealed: str = ""
    unsaved: str | None = field(default=None, compare=False, repr=False)
    read: ReadWords = field(default=nothing_stored, compare=False, repr=False)

    def __str__(self) -> str:
        if self.unsaved is not None:
            return self.unsaved
        stored = self.read(self.id) if self.id else None
        return self.sealed if stored is None else stored

    def __bool__(self) -> bool:
        return bool(str(self))

    def reworded(self, text: str) -> Self:
        """A handle whose text replaces this one's, once an event that holds it is stored."""
        return type(self)(self.id, unsaved=text)

    def note_saved(self, read: ReadWords) -> None:
        self.read, self.unsaved = read, None

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        as_stored = core_schema.plain_serializer_function_ser_schema(cls._as_stored, info_arg=True)
        return core_schema.with_info_plain_validator_function(cls._revived, serialization=as_stored)

    def _as_stored(self, info: core_schema.SerializationInfo) -> dict[str, str]:
        """Whoever stores an action passes a list as the context, and so learns which texts to store with it."""
        if isinstance(info.context, list) and self.unsaved is not None:
            info.context.append(self)
        return {"id": self.id, "sealed": self.sealed} if self.sealed else {"id": self.id}

    @classmethod
    def _revived(cls, stored: Any, info: ValidationInfo) -> "Words":
        """The context is the rulebook with which a campaign's record is being read."""
        if isinstance(stored, Words):
            return stored
        read, position = (info.context.read_words, info.context.position) if info.context else (nothing_stored, 0)
        if isinstance(stored, str):
            return cls(f"{position}.s{crc32(stored.encode()):x}", stored, read=read) if stored else cls()
        return cls(stored["id"], stored.get("sealed", ""), read=read)


class Attachment(Words):
    """A picture that came with someone's words, and goes with them. Its text is a JPEG in base 64."""


W = TypeVar("W", bound=Words)


class Pen:
    """Gives the handles for one action. The same text gets the same handle, so a request and its approval share one."""

    def __init__(self, position: int = 0) -> None:
        self._position, self._serials = position, count()
        self.written: dict[str, Words] = {}

    def write(self, text: str) -> Words:
        if text and text not in self.written:
            self.written[text] = self.new(Words, text)
        return self.written[text] if text else Words()

    def new(self, kind: type[W], text: str) -> W:
        """A handle that nothing else shares, even for no text."""
        return kind(f"{self._position}.{next(self._serials)}", unsaved=text)

    def resume(self, earlier: Iterable[Words]) -> None:
        self.written.update((str(each), each) for each in earlier if each)


def words_in(value: object) -> Iterator[Words]:
    """Every handle in an event, an action or a tuple of them."""
    if isinstance(value, Words):
        yield from [value] if value.id else []
    elif isinstance(value, BaseModel | tuple):
        for part in value if isinstance(value, tuple) else vars(value).values():
            yield from words_in(part)
