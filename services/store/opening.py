"""Opens the database that a URL names, or else the data folder's own."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from eventsourcing.persistence import PersistenceError

from domain.core.engine import Refusal
from services.store.database import Database
from services.store.sqlite import open_sqlite

FILE_NAME = "kodranni.sqlite3"


def open_database(url: str, home: Path) -> Database:
    if url.startswith(("postgresql://", "postgres://")):
        # Imported late, so that a laptop on SQLite never loads the PostgreSQL driver.
        from services.store.postgres import open_postgres

        return open_postgres(url)
    if url and not url.startswith("sqlite:///"):
        raise Refusal("KODRANNI_DATABASE_URL must start with postgresql:// or sqlite:///.")
    path = Path(url.removeprefix("sqlite:///") or home / FILE_NAME).expanduser()
    try:
        database: Database = open_sqlite(path)
    except (OSError, sqlite3.Error, PersistenceError) as error:
        raise Refusal(f"The database {path} could not be opened: {error}.") from None
    return database


@contextmanager
def scratch_database() -> Iterator[Database]:
    with (
        tempfile.TemporaryDirectory(prefix="kodranni-") as folder,
        closing(open_database("", Path(folder))) as database,
    ):
        yield database
