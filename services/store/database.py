"""One database, SQLite or PostgreSQL, holding the ledger, the erasable words and the private store."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Protocol

from eventsourcing.persistence import AggregateRecorder, OperationalError

from domain.core.engine import Refusal
from services.store.locks import Locks
from services.store.rows import ACTION

FORMAT = 2

TABLES = (
    "CREATE TABLE IF NOT EXISTS kodranni_format (version INTEGER PRIMARY KEY)",
    "CREATE TABLE IF NOT EXISTS kodranni_vault ("
    "scope TEXT, drawer TEXT, key TEXT, value TEXT NOT NULL, expires BIGINT, PRIMARY KEY (scope, drawer, key))",
    "CREATE TABLE IF NOT EXISTS kodranni_words (campaign TEXT NOT NULL, id TEXT NOT NULL, position BIGINT NOT NULL, "
    "author TEXT NOT NULL, body BYTEA NOT NULL, PRIMARY KEY (campaign, id, position))",
    f"INSERT INTO kodranni_format SELECT {FORMAT} WHERE NOT EXISTS (SELECT 1 FROM kodranni_format)",
)
LEDGER_TABLE = "kodranni_ledger"
FOUNDINGS = f"{LEDGER_TABLE} WHERE originator_version = 1 AND topic = '{ACTION}'"
INDEXES = (
    f"CREATE INDEX IF NOT EXISTS kodranni_campaigns ON {FOUNDINGS.replace(' WHERE', ' (originator_id) WHERE')}",
    "CREATE INDEX IF NOT EXISTS kodranni_drawers ON kodranni_vault (drawer, key)",
)


def system_clock() -> datetime:
    return datetime.now(UTC)  # noqa: TID251


class Datastore(Protocol):
    def transaction(self, *, commit: bool) -> AbstractContextManager[Any]: ...
    def close(self) -> None: ...


class SearchTable(Protocol):
    """The database's own full-text search."""

    def put(self, statements: "Statements", campaign: int, position: int, tokens: Sequence[str]) -> None: ...
    def drop(self, statements: "Statements", campaign: int, position: int) -> None: ...
    def query(self, campaign: int, groups: Sequence[Sequence[str]], most: int) -> tuple[str, Sequence[object]]: ...
    def compact(self, statements: "Statements") -> bool:
        """Does a little toward forgetting dropped rows, and returns whether there is more to do."""


@dataclass(frozen=True)
class Database:
    datastore: Datastore
    recorder: AggregateRecorder
    placeholder: str
    locks: Locks
    reading: Callable[[], AbstractContextManager[Any]]
    """A cursor for one query."""
    search: SearchTable
    recover: Callable[[], object] = lambda: None
    """Drops the connections that a server's restart has broken."""
    listen: Callable[[threading.Event], Iterator[tuple[str, int]]] | None = None
    """Where the database can tell of it, each new action's slug and position, until the event is set."""
    has_one_writer: bool = False
    before_writing: Sequence[str] = ()
    """Statements with which a transaction that writes starts."""
    blanked: str = "''"
    """The SQL for what an erased row of words holds instead of its body."""
    scrub: Callable[[], object] = lambda: None
    """Empties the write-ahead log, which would otherwise keep what has been erased."""
    folder: Path | None = None
    """Where its files are, if they are on this machine."""
    clock: Callable[[], datetime] = system_clock
    """The one source of the date and time, for the record, the private store and the rules."""

    @contextmanager
    def writing(self) -> Iterator["Statements"]:
        with ExitStack() as stack:
            try:
                cursor = stack.enter_context(self.datastore.transaction(commit=True))
            except OperationalError:
                self.recover()
                cursor = stack.enter_context(self.datastore.transaction(commit=True))
            for statement in self.before_writing:
                cursor.execute(statement)
            yield Statements(cursor, self.placeholder)

    def read(self, query: str, *parameters: object) -> Sequence[Any]:
        try:
            return self._read(query, parameters)
        except OperationalError:
            self.recover()
            return self._read(query, parameters)

    def _read(self, query: str, parameters: Sequence[object]) -> Sequence[Any]:
        with self.reading() as cursor:
            return Statements(cursor, self.placeholder).rows(query, *parameters)

    def close(self) -> None:
        self.locks.close()
        self.datastore.close()


@dataclass(frozen=True)
class Statements:
    """SQL that both databases understand, with ? for each parameter."""

    cursor: Any
    placeholder: str

    def run(self, statement: str, *parameters: object) -> None:
        self.cursor.execute(statement.replace("?", self.placeholder), parameters)

    def rows(self, query: str, *parameters: object) -> Sequence[Any]:
        self.run(query, *parameters)
        rows: Sequence[Any] = self.cursor.fetchall()
        return rows


def check_format(statements: Statements) -> None:
    """Called before anything else is created, so that a newer release's database is left untouched."""
    statements.run(TABLES[0])
    for row in statements.rows("SELECT version FROM kodranni_format WHERE version > ?", FORMAT):
        raise Refusal(
            f"This database has format {row['version']}, and this release reads up to {FORMAT}. Upgrade Kodranni."
        )
