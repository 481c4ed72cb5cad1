"""Records on the intranet, and who may read one. Each is known by its number, so no card gives away a title."""

from collections.abc import Callable, Sequence

from domain.core.cast import persona, plays
from domain.core.engine import Collection, Context, Frozen, Named
from domain.core.fields import Options
from domain.core.wording import Option
from domain.games.chrysalis.characters import ROLE_OF


class Restriction(Frozen):
    difficulty: int
    by: Named | None
    """Whoever restricted it hears of failed attempts. None is the GM."""
    readers: tuple[Named, ...] = ()
    roles: tuple[str, ...] = ()


class Record(Frozen):
    id: int
    number: int
    title: str
    text: str
    author: Named | None
    restriction: Restriction | None = None

    @property
    def named(self) -> Named:
        return Named(self.id, f"record {self.number}")


RECORDS = Collection("chrysalis-records", int, Record)
NUMBERS = Collection("chrysalis-record-numbers", int, bool)
"""Every record number in use or used before, so that none is given twice."""

Among = Callable[[Context, Record], bool]


def may_read(context: Context, record: Record, reader: Named | None) -> bool:
    """Whether the reader is allowed to read it. A hacked copy does not count."""
    if (restriction := record.restriction) is None:
        return True
    if reader is None:
        return context.actor.storyteller
    named = (who.id for who in (record.author, *restriction.readers) if who)
    return reader.id in named or context.game[ROLE_OF][reader.id] in restriction.roles


def may_change(context: Context, record: Record) -> bool:
    return context.actor.storyteller or bool(record.author and plays(context.game, context.actor, record.author))


def any_record(context: Context, record: Record) -> bool:
    return True


def records(among: Among = any_record, *, offered: Among = any_record) -> Options:
    """Newest first, with a title only where the actor may read it."""

    def option(context: Context, record: Record) -> Option[Named]:
        number, reader = record.number, context.given.get("character") or persona(context)
        is_known = may_read(context, record, reader) or may_change(context, record)
        label, note = (record.title, f"Record {number}") if is_known else (f"Secure Record {number}", "")
        aliases = (str(number), f"#{number}", f"record {number}")
        return Option(record.named, label, note, aliases, offered=offered(context, record))

    def options(context: Context) -> Sequence[Option[Named]]:
        return [
            option(context, each) for each in reversed(list(context.game[RECORDS].values())) if among(context, each)
        ]

    return options
