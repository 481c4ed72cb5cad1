"""The default store: one SQLite file, with nothing to set up."""

import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path

from eventsourcing.persistence import OperationalError
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)
from eventsourcing.utils import retry
from filelock import FileLock, Timeout

from services.store.database import INDEXES, LEDGER_TABLE, TABLES, Database, check_format
from services.store.locks import Locks
from services.store.migrations import upgrade
from services.store.search import Fts5Table

BUSY_SECONDS = 5
# Without fullfsync, macOS leaves a commit in the drive's cache.
DURABILITY = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"

# The recorder's own table is WITHOUT ROWID, which suits small rows. Ours would each spill onto a page of their own.
_LEDGER = (
    f"CREATE TABLE IF NOT EXISTS {LEDGER_TABLE} (originator_id TEXT NOT NULL, originator_version INTEGER NOT NULL, "
    "topic TEXT, state BLOB, PRIMARY KEY (originator_id, originator_version))"
)
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
NO_DELETE = f"CREATE TRIGGER IF NOT EXISTS no_delete BEFORE DELETE ON {LEDGER_TABLE} {_REFUSE}"
_TRIGGERS = (
    f"CREATE TRIGGER IF NOT EXISTS no_update BEFORE UPDATE ON {LEDGER_TABLE} {_REFUSE}",
    NO_DELETE,
    # INSERT OR REPLACE fires neither of those.
    f"CREATE TRIGGER IF NOT EXISTS no_replace BEFORE INSERT ON {LEDGER_TABLE} WHEN EXISTS (SELECT 1 FROM "
    f"{LEDGER_TABLE} WHERE originator_id = NEW.originator_id AND originator_version = NEW.originator_version) "
    + _REFUSE,
)


class DurablePool(SQLiteConnectionPool):
    """The library leaves durability to SQLite's build, and caches only one prepared statement."""

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(self.db_name, timeout=BUSY_SECONDS, check_same_thread=False, isolation_level=None)
        connection.row_factory = sqlite3.Row
        connection.executescript(f"{DURABILITY}; PRAGMA journal_mode=WAL")
        # What is erased from the private store must not linger in the file's free pages.
        connection.execute("PRAGMA secure_delete=ON")
        return SQLiteConnection(connection, max_age=None)

    def close(self) -> None:
        """The library would also close those in use, and closing one in the middle of a query crashes the process."""
        with self._put_condition:
            self._in_use.clear()
            super().close()


class FileLocks(Locks):
    can_be_lost = False

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._files: dict[int, FileLock] = {}

    def _take(self, key: int) -> bool:
        file = FileLock(self._folder / f"{key:x}", thread_local=False)
        try:
            file.acquire(blocking=False)
        except Timeout:
            return False
        self._files[key] = file
        return True

    def _release(self, key: int) -> None:
        self._files.pop(key).release()


def _make_private(path: Path) -> None:
    """SQLite gives the files that it makes beside the database the database's own permissions."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    for suffix in ("", "-wal", "-shm"):
        # It may not be there, or may be on a drive that keeps no permissions.
        with suppress(OSError):
            file = path.with_name(path.name + suffix)
            file.chmod(file.stat().st_mode & 0o700)


def _empty_the_log(datastore: SQLiteDatastore) -> None:
    """It waits for readers, and gives up if one takes long. The hourly sweep then tries again."""
    with datastore.get_connection(commit=True) as connection:
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


# Two processes that create the tables at once can find each other's lock.
@retry((OperationalError, sqlite3.OperationalError), max_attempts=3, wait=0.1)
def open_sqlite(path: Path) -> Database:
    _make_private(path)
    datastore = SQLiteDatastore(str(path), originator_id_type="text")
    datastore.pool = DurablePool(db_name=str(path), max_overflow=64)
    recorder = SQLiteAggregateRecorder(datastore, LEDGER_TABLE)
    locks = FileLocks(path.with_name(f"{path.name}-locks"))
    database = Database(
        datastore,
        recorder,
        "?",
        locks,
        partial(datastore.transaction, commit=False),
        Fts5Table(),
        has_one_writer=True,
        # The library's transactions are deferred. One that reads first fails at once if another process then writes.
        before_writing=("ROLLBACK", "BEGIN IMMEDIATE"),
        blanked="zeroblob(length(body))",
        scrub=partial(_empty_the_log, datastore),
        folder=path.parent,
    )
    with database.writing() as statements:
        check_format(statements)
    with database.writing() as statements:
        for statement in (*TABLES[1:], _LEDGER, Fts5Table.CREATE, *INDEXES, *_TRIGGERS):
            statements.run(statement)
        upgrade(statements)
    return database
