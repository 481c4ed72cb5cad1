"""Records on the intranet, and who may read one. Each is known by its number, so no card gives away a title."""

from collections.abc import Callable, Sequence

from domain.chrysalis.characters import ROLE_OF
from domain.table.cast import persona, plays
from domain.table.context import Turn
from domain.table.fields import Options
from domain.table.names import Option
from domain.table.state import Shelf
from domain.table.values import Frozen, Named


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


RECORDS = Shelf("chrysalis-records", int, Record)
NUMBERS = Shelf("chrysalis-record-numbers", int, bool)
"""Those of removed records too, so that none is given twice."""

Among = Callable[[Turn, Record], bool]


def may_read(turn: Turn, record: Record, reader: Named | None) -> bool:
    """By right, as against by a hacked copy."""
    if (restriction := record.restriction) is None:
        return True
    if reader is None:
        return turn.actor.storyteller
    named = (who.id for who in (record.author, *restriction.readers) if who)
    return reader.id in named or turn.game[ROLE_OF][reader.id] in restriction.roles


def may_change(turn: Turn, record: Record) -> bool:
    return turn.actor.storyteller or bool(record.author and plays(turn.game, turn.actor, record.author))


def any_record(turn: Turn, record: Record) -> bool:
    return True


def records(among: Among = any_record, *, offered: Among = any_record) -> Options:
    """Newest first, with a title only where the actor may read it."""

    def option(turn: Turn, record: Record) -> Option[Named]:
        number, reader = record.number, turn.given.get("character") or persona(turn)
        is_known = may_read(turn, record, reader) or may_change(turn, record)
        label, note = (record.title, f"Record {number}") if is_known else (f"Secure Record {number}", "")
        aliases = (str(number), f"#{number}", f"record {number}")
        return Option(record.named, label, note, aliases, offered=offered(turn, record))

    def options(turn: Turn) -> Sequence[Option[Named]]:
        return [option(turn, each) for each in reversed(list(turn.game[RECORDS].values())) if among(turn, each)]

    return options
