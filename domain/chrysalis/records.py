"""Records on the intranet. Events tell of one by its number alone, so no card can give away its title or text."""

from collections.abc import Callable, Iterator, Sequence

from domain.chrysalis.characters import ROLE_OF
from domain.table.cast import plays
from domain.table.events import Event
from domain.table.fields import Options
from domain.table.names import Option
from domain.table.publication import WITHDRAWALS
from domain.table.state import Game, Shelf, Slot
from domain.table.turn import Turn
from domain.table.values import Audience, Frozen, MemberId, Named
from domain.tools.free_rolls import speaker


class Restriction(Frozen):
    difficulty: int
    by: Named | None
    """Whoever restricted it hears of failed attempts. None is the GM."""
    readers: tuple[Named, ...] = ()
    roles: tuple[str, ...] = ()


class Record(Frozen):
    number: int
    title: str
    text: str
    author: Named | None
    restriction: Restriction | None = None


RECORDS = Shelf("chrysalis-records", int, Record)
LAST_NUMBER = Slot("chrysalis-last-record", int, 0)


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


class RecordSet(Event, topic="chrysalis.record-set.1"):
    record: Record
    change: str
    by: MemberId

    def evolve(self, game: Game) -> None:
        number = self.record.number
        if number > game[LAST_NUMBER]:
            game[LAST_NUMBER] = number
        else:
            game[WITHDRAWALS][number] += 1
        game[RECORDS][number] = self.record

    def told(self) -> str:
        return f"Record {self.record.number} is {self.change}."

    def audience(self, game: Game) -> Audience:
        return (self.by,)

    def mentions(self) -> Iterator[int]:
        restriction = self.record.restriction
        return (who.id for who in (self.record.author, *(restriction.readers if restriction else ())) if who)


class RecordRemoved(Event, topic="chrysalis.record-removed.1"):
    record: int
    by: MemberId

    def evolve(self, game: Game) -> None:
        game[WITHDRAWALS][self.record] += 1
        del game[RECORDS][self.record]

    def told(self) -> str:
        return f"Record {self.record} is removed."

    def audience(self, game: Game) -> Audience:
        return (self.by,)


def any_record(turn: Turn, record: Record) -> bool:
    return True


def records(
    among: Callable[[Turn, Record], bool] = any_record, *, offered: Callable[[Turn, Record], bool] = any_record
) -> Options:
    """Newest first, with a title only where the actor may read it."""

    def options(turn: Turn) -> Sequence[Option[int]]:
        reader = turn.given.get("character") or speaker(turn)
        return [
            Option(
                n,
                record.title if is_known else f"Secure Record {n}",
                f"Record {n}" * is_known,
                (f"record {n}", f"#{n}"),
                offered=offered(turn, record),
            )
            for n, record in reversed(list(turn.game[RECORDS].items()))
            if among(turn, record)
            for is_known in [may_read(turn, record, reader) or may_change(turn, record)]
        ]

    return options
