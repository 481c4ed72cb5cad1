"""The small types that every rule speaks in."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NewType, TypeVar, cast

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core.core_schema import CoreSchema, plain_serializer_function_ser_schema

T = TypeVar("T")

MemberId = NewType("MemberId", str)

Audience = tuple[MemberId, ...] | None
"""Who sees an action besides the Storyteller. `None` is the whole table."""


def stored_by_name(kind: type[T]) -> type[T]:
    """Has a NamedTuple stored as an object and not an array, so that the record reads without the code."""

    def schema(cls: type[T], source: type[T], handler: GetCoreSchemaHandler) -> CoreSchema:
        as_object = plain_serializer_function_ser_schema(getattr(cls, "_asdict"))  # noqa: B009
        return cast(CoreSchema, {**handler(source), "serialization": as_object})

    setattr(kind, "__get_pydantic_core_schema__", classmethod(schema))  # noqa: B010
    return kind


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


@dataclass(frozen=True, slots=True, order=True)
class Named:
    """A character, Echo or other thing, under the name it bore at the time.

    Events carry these rather than bare ids, so the record reads without look-ups, and revert can tell
    which actions used what another created.
    """

    id: int
    name: str

    def __str__(self) -> str:
        return self.name


class Agency(StrEnum):
    PERSON = "person"
    ASSISTANT = "assistant"
    """A program that acts for a member, such as an AI."""
    SYSTEM = "system"
    """Kodranni itself, as when it publishes the archive or fires a timer."""


class Venue(StrEnum):
    """Where an order is given. What is done in a private place reaches the table only by the person's choice."""

    OPEN = "open"
    PRIVATE_THREAD = "private thread"
    DIRECT_MESSAGE = "direct message"


@dataclass(frozen=True, slots=True)
class Principal:
    """Whoever gives an order."""

    member: MemberId
    storyteller: bool = False
    seat: int | None = None
    """A character whom the host's console speaks for, whether or not anyone has claimed them."""
    agency: Agency = Agency.PERSON
    may_apply: bool = False
    """The host trusts this assistant to make changes without asking."""
    scene: int | None = None
    """The scene whose thread they write in, while the party is split."""
    venue: Venue = Venue.OPEN

    def sees(self, audience: Audience) -> bool:
        return audience is None or self.storyteller or self.member in audience


@dataclass(frozen=True, slots=True)
class RawCommand:
    """A command as text, not yet checked: what a typed line, a slash command and a button all become."""

    command: str
    values: Mapping[str, str]


def token(value: object) -> str:
    """A value as text that its field reads back exactly, even after a rename."""
    match value:
        case Named():
            return f"~{value.id}"
        case bool():
            return "on" if value else "off"
        case tuple():
            return ",".join(map(token, value))
        case _:
            return str(value)


def order(command: str, /, **values: object) -> RawCommand:
    """An order from Python values. Write `as_` and `from_` for the keys that are Python's keywords."""
    return RawCommand(command, {key.rstrip("_"): token(v) for key, v in values.items() if v not in (None, ())})


def numbered(number: int) -> str:
    """Public actions count up from #1. A secret one has an id below zero, which shows as #s48211."""
    return f"#{number}" if number > 0 else f"#s{-number}"
