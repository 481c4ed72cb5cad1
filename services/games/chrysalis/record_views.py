"""A record as one reader may see it. Whatever is withheld from them is left out here, so no card can show it."""

from enum import StrEnum

from domain.core.cast import persona
from domain.core.engine import Context, Frozen, Game, Named
from domain.games.chrysalis.hacking import todays_attempt
from domain.games.chrysalis.records import Record, Restriction, may_change, may_read
from projections.games.chrysalis.pages import filed


class Access(StrEnum):
    ALLOWED = "allowed"
    HACKED = "hacked"
    """The reader has a copy until midnight."""
    HACK_FAILED = "hack-failed"
    """The reader cannot try again until midnight."""
    LOCKED = "locked"


class Contents(Frozen):
    title: str
    text: str
    author: str


class Clearance(Frozen):
    """Who besides its author may read a restricted record, and how hard it is to hack."""

    readers: tuple[str, ...]
    roles: tuple[str, ...]
    difficulty: int


class RecordView(Frozen):
    record: Named
    number: int
    access: Access
    is_restricted: bool
    may_change: bool
    contents: Contents | None
    clearance: Clearance | None
    """It is given only to a reader who may change the record."""


def may_open(context: Context, record: Record) -> bool:
    return may_read(context, record, persona(context)) or may_change(context, record)


def contents_of(game: Game, record: Record) -> Contents:
    _, title, text, author = filed(game, record)
    return Contents(title=title, text=text, author=author)


def view_of(context: Context, record: Record) -> RecordView:
    access, readable = _access(context, record)
    is_theirs = may_change(context, record)
    return RecordView(
        record=record.named,
        number=record.number,
        access=access,
        is_restricted=record.restriction is not None,
        may_change=is_theirs,
        contents=contents_of(context.game, readable) if readable else None,
        clearance=_clearance(record.restriction) if record.restriction and is_theirs else None,
    )


def _access(context: Context, record: Record) -> tuple[Access, Record | None]:
    """With the version that the reader may read: a hacked copy does not show later edits."""
    if may_open(context, record):
        return Access.ALLOWED, record
    reader = persona(context)
    attempt = todays_attempt(context, reader, record.named) if reader else None
    if attempt is None:
        return Access.LOCKED, None
    return (Access.HACKED if attempt.taken else Access.HACK_FAILED), attempt.taken


def _clearance(restriction: Restriction) -> Clearance:
    readers = tuple(who.name for who in restriction.readers)
    return Clearance(readers=readers, roles=restriction.roles, difficulty=restriction.difficulty)
