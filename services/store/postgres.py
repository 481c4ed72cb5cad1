"""PostgreSQL, for many tables and several processes.

It uses the aggregate recorder, which takes no table lock. Every cursor follows one campaign's own positions,
so nothing depends on an order across campaigns.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import psycopg
from eventsourcing.persistence import OperationalError
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import DictRow, dict_row

from domain.core.engine import Refusal
from services.store.database import INDEXES, LEDGER_TABLE, TABLES, Database, Statements, check_format
from services.store.locks import Locks
from services.store.migrations import upgrade
from services.store.rows import ACTION
from services.store.search import TsvectorTable

_SETTING_UP = 0x6B6F6472
# A server that vanishes without closing its connections would otherwise be waited for, for up to two hours.
_TIME_LIMITS = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 5,
    "tcp_user_timeout": 15_000,
}
_TRIGGERS = (
    "CREATE OR REPLACE FUNCTION kodranni_refuse() RETURNS trigger LANGUAGE plpgsql AS "
    "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only'; END $$",
    f"CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {LEDGER_TABLE} "
    "FOR EACH STATEMENT EXECUTE FUNCTION kodranni_refuse()",
    "CREATE OR REPLACE FUNCTION kodranni_announce() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
    "PERFORM pg_notify('kodranni', NEW.originator_id || ' ' || NEW.originator_version); RETURN NULL; END $$",
    f"CREATE OR REPLACE TRIGGER announce AFTER INSERT ON {LEDGER_TABLE} "
    f"FOR EACH ROW WHEN (NEW.topic = '{ACTION}') EXECUTE FUNCTION kodranni_announce()",
)


Connect = Callable[[], psycopg.Connection[DictRow]]


class AdvisoryLocks(Locks):
    """They last as long as the one connection that takes them, which is kept out of the pool."""

    def __init__(self, connect: Connect) -> None:
        super().__init__()
        self._connect = connect
        self._connection: psycopg.Connection[DictRow] | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _are_kept(self) -> bool:
        with suppress(psycopg.OperationalError):
            return bool(self._connection and self._connection.execute("SELECT 1"))
        return False

    def _take(self, key: int) -> bool:
        try:
            if self._connection is None or self._connection.closed:
                self._connection = self._connect()
            return bool(
                self._connection.execute("SELECT pg_try_advisory_lock(%s) AS ours", (key,)).fetchall()[0]["ours"]
            )
        except psycopg.OperationalError as error:
            raise OperationalError(str(error)) from error

    def _release(self, key: int) -> None:
        # A connection that was lost took its locks with it.
        with suppress(psycopg.OperationalError):
            if self._connection:
                self._connection.execute("SELECT pg_advisory_unlock(%s)", (key,))


def open_postgres(url: str) -> Database:
    try:
        parameters: dict[str, Any] = _TIME_LIMITS | conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # The library's message would quote the URL, password and all.
        raise Refusal("KODRANNI_DATABASE_URL is not a valid PostgreSQL URL.") from None
    connect = partial(psycopg.connect, make_conninfo(**parameters), row_factory=dict_row, autocommit=True)
    try:
        first = connect()
    except psycopg.OperationalError as error:
        raise Refusal(f"PostgreSQL could not be reached: {str(error).splitlines()[0]}") from None
    with first:
        # Simultaneous CREATE statements collide, even when the tables exist. The lock ends with this connection.
        first.execute("SELECT pg_advisory_lock(%s)", (_SETTING_UP,))
        statements = Statements(first.cursor(), "%s")
        check_format(statements)
        schema = statements.rows("SELECT current_schema() AS name")[0]["name"]
        datastore = PostgresDatastore("", "", "", "", "", max_overflow=9, schema=schema, originator_id_type="text")
        # The datastore takes no URL and no TLS parameters, but its pool does.
        datastore.pool.kwargs = parameters | {"row_factory": dict_row}
        # Its pause between tries doubles for five minutes, and play would wait out the last. So it gives up after
        # a second, and starts afresh.
        datastore.pool.reconnect_timeout = 1
        datastore.pool.reconnect_failed = datastore.pool.check  # type: ignore[method-assign]
        recorder = PostgresAggregateRecorder(datastore, events_table_name=LEDGER_TABLE)
        recorder.create_table()
        for statement in (*TABLES[1:], *TsvectorTable.CREATE, *INDEXES, *_TRIGGERS):
            statements.run(statement)
        with first.transaction():
            upgrade(statements)

    @contextmanager
    def reading() -> Iterator[psycopg.Cursor[DictRow]]:
        # A transaction would make three round trips of one.
        with datastore.get_connection() as connection:
            yield connection.cursor()

    locks, listen = AdvisoryLocks(connect), partial(_listen, connect)
    return Database(datastore, recorder, "%s", locks, reading, TsvectorTable(), datastore.pool.check, listen)


def _listen(connect: Connect, stop: threading.Event) -> Iterator[tuple[str, int]]:
    while not stop.is_set():
        with suppress(psycopg.OperationalError), connect() as connection:
            connection.execute("LISTEN kodranni")
            while not stop.is_set():
                for news in connection.notifies(timeout=1):
                    slug, _, position = news.payload.partition(" ")
                    yield slug, int(position)
        stop.wait(1)
