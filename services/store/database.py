"""One database, SQLite or PostgreSQL, holding the ledger's recorder and the vault's table."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from eventsourcing.persistence import AggregateRecorder

from domain.table.refusal import Refusal
from services.store.locks import Locks

FORMAT = 1

TABLES = (
    "CREATE TABLE IF NOT EXISTS kodranni_format (version INTEGER PRIMARY KEY)",
    "CREATE TABLE IF NOT EXISTS kodranni_vault ("
    "scope TEXT, drawer TEXT, key TEXT, value TEXT NOT NULL, expires BIGINT, PRIMARY KEY (scope, drawer, key))",
    f"INSERT INTO kodranni_format SELECT {FORMAT} WHERE NOT EXISTS (SELECT 1 FROM kodranni_format)",
)
LEDGER_TABLE = "kodranni_ledger"


class Datastore(Protocol):
    def transaction(self, *, commit: bool) -> AbstractContextManager[Any]: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class Database:
    datastore: Datastore
    recorder: AggregateRecorder
    placeholder: str
    locks: Locks

    @contextmanager
    def writing(self) -> Iterator["Statements"]:
        with self.datastore.transaction(commit=True) as cursor:
            yield Statements(cursor, self.placeholder)

    def read(self, query: str, *parameters: object) -> Sequence[Any]:
        with self.datastore.transaction(commit=False) as cursor:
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
