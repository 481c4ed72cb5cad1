"""Stores a whole campaign beside others that are being played.

SQLite has one writer at a time, so there it is written a little at a time. A campaign exists once its first row
does, and that row goes last. So the campaign still appears whole or not at all.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import NamedTuple

from domain.core.engine import Refusal
from services.store import rows
from services.store.database import LEDGER_TABLE, Database
from services.store.ledger import ACTION_AND_KEY, head, system_of
from services.store.private_store import Entry
from services.store.sqlite import NO_DELETE
from services.store.words import INSERT_WORDS, WORDS_TABLE, WordsRow

_AT_ONCE = 50
_REST = 3
"""How many times as long as it held SQLite's write lock it then leaves it to others."""
_ENTRY = "INSERT INTO kodranni_vault VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"

_Statement = tuple[str, tuple[object, ...]]


class Row(NamedTuple):
    position: int
    state: bytes
    idempotency_key: str


class Taken(Refusal):
    def __init__(self, slug: str) -> None:
        super().__init__(f"There is already a campaign “{slug}”.")


@contextmanager
def reserving(database: Database, slug: str) -> Iterator[None]:
    """Holds a free slug for whoever is to found or install it, clear of what an interrupted restore left there."""
    with database.locks.holding(f"founding {slug}") as is_ours:
        if not is_ours or system_of(database, slug):
            raise Taken(slug)
        _clear(database, slug)
        yield


def install(
    database: Database, slug: str, actions: Iterable[Row], words: Iterable[WordsRow], entries: list[Entry]
) -> None:
    def inserted(row: Row) -> _Statement:
        idempotency_key = (rows.key_stream(slug, row.idempotency_key), 1, rows.IDEMPOTENCY_KEY, b"%d" % row.position)
        return ACTION_AND_KEY, (slug, row.position, rows.ACTION, row.state, *idempotency_key)

    with reserving(database, slug):
        inserts = map(inserted, actions)
        founding, private = next(inserts), ((_ENTRY, (slug, *entry)) for entry in entries)
        texts = ((INSERT_WORDS, (slug, *each[:-1], each.text.encode())) for each in words)
        rest = chain([("DELETE FROM kodranni_vault WHERE scope = ?", (slug,))], inserts, texts, private)
        while database.has_one_writer and (some := list(islice(rest, _AT_ONCE))):
            _run_and_rest(database, some)
        _run(database, chain(rest, [founding]))


def _clear(database: Database, slug: str) -> None:
    if database.has_one_writer and head(database, slug):
        # An idempotency key's stream is the slug, a slash and a digest, and "0" sorts next after the slash.
        streams = ("originator_id > ? AND originator_id < ?", (f"{slug}/", f"{slug}0"))
        for table, (condition, values) in (
            ("kodranni_vault", ("scope = ?", (slug,))),
            (WORDS_TABLE, ("campaign = ?", (slug,))),
            (LEDGER_TABLE, streams),
            (LEDGER_TABLE, ("originator_id = ?", (slug,))),
        ):
            some = f"SELECT rowid FROM {table} WHERE {condition} LIMIT {_AT_ONCE}"
            while database.read(some, *values):
                # No other connection ever sees the ledger without its guard, as this is one transaction.
                delete = (f"DELETE FROM {table} WHERE rowid IN ({some})", values)
                _run_and_rest(database, [("DROP TRIGGER no_delete", ()), delete, (NO_DELETE, ())])


def _run_and_rest(database: Database, statements: Iterable[_Statement]) -> None:
    start = time.monotonic()
    _run(database, statements)
    time.sleep(_REST * (time.monotonic() - start))


def _run(database: Database, statements: Iterable[_Statement]) -> None:
    with database.writing() as transaction:
        for statement, values in statements:
            transaction.run(statement, *values)
