"""Opens the database that the settings name."""

import sqlite3
from pathlib import Path

from eventsourcing.persistence import PersistenceError

from domain.table.refusal import Refusal
from services.runtime.settings import Settings
from services.store.database import Database
from services.store.sqlite import open_sqlite

FILE_NAME = "kodranni.sqlite3"


def open_database(settings: Settings) -> Database:
    url = settings.database_url.get_secret_value() if settings.database_url else ""
    if url.startswith(("postgresql://", "postgres://")):
        # Imported late, so that a laptop on SQLite never loads the PostgreSQL driver.
        from services.store.postgres import open_postgres

        return open_postgres(url)
    if url and not url.startswith("sqlite:///"):
        raise Refusal("KODRANNI_DATABASE_URL must start with postgresql:// or sqlite:///.")
    path = Path(url.removeprefix("sqlite:///") or settings.home / FILE_NAME).expanduser()
    try:
        database: Database = open_sqlite(path)
    except (OSError, sqlite3.Error, PersistenceError) as error:
        raise Refusal(f"The database {path} could not be opened: {error}.") from None
    return database
