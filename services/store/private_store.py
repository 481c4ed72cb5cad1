"""Private storage beside the ledger: platform ids, sign-ins, cursors. No projection can reach it."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from services.store.database import Database

T = TypeVar("T", bound=BaseModel)

EVERY_CAMPAIGN = ""
COLUMNS = ("drawer", "key", "value", "expires")
"""What an entry's fields are called in the database and in backups."""
_PAGE = 20
_ONE = "scope = ? AND drawer = ? AND key = ?"
_FRESH = "(expires IS NULL OR expires > ?)"
_EMPTY = "DELETE FROM kodranni_vault WHERE scope = ? AND drawer = ?"
_INSERT = "INSERT INTO kodranni_vault VALUES (?, ?, ?, ?, ?) ON CONFLICT (scope, drawer, key) DO "


def digest(secret: str) -> str:
    """What is kept in place of a secret or a platform's id, where it need only be recognised."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


class Entry(NamedTuple):
    bucket: str
    key: str
    value: str
    expires: int | None


@dataclass(frozen=True)
class Bucket(Generic[T]):
    name: str
    model: type[T]
    lifetime: timedelta | None = None

    def item(self, key: str, value: T) -> "Item":
        return Item(self.name, key, value.model_dump_json(), self.lifetime)


class Item(NamedTuple):
    """An entry that is yet to be stored."""

    bucket: str
    key: str
    value: str
    lifetime: timedelta | None

    def entry(self, now: datetime) -> Entry:
        return Entry(
            self.bucket, self.key, self.value, int((now + self.lifetime).timestamp()) if self.lifetime else None
        )


@dataclass(frozen=True)
class PrivateStore:
    """One campaign's buckets, or those of EVERY_CAMPAIGN."""

    database: Database
    scope: str

    @property
    def now(self) -> datetime:
        return self.database.clock()

    @property
    def _seconds(self) -> int:
        return int(self.now.timestamp())

    def get(self, bucket: Bucket[T], key: str) -> T | None:
        query = f"SELECT value FROM kodranni_vault WHERE {_ONE} AND {_FRESH}"
        rows = self.database.read(query, self.scope, bucket.name, key, self._seconds)
        return bucket.model.model_validate_json(rows[0]["value"]) if rows else None

    def all(self, bucket: Bucket[T]) -> dict[str, T]:
        return {key: bucket.model.model_validate_json(text) for key, text in self.texts(bucket).items()}

    def texts(self, bucket: Bucket[Any]) -> dict[str, str]:
        """A bucket's values as they are stored."""
        query = f"SELECT key, value FROM kodranni_vault WHERE scope = ? AND drawer = ? AND {_FRESH} ORDER BY key"
        rows = self.database.read(query, self.scope, bucket.name, self._seconds)
        return {row["key"]: row["value"] for row in rows}

    def keys(self, bucket: Bucket[Any], starting: str) -> list[str]:
        query = "SELECT key FROM kodranni_vault WHERE scope = ? AND drawer = ? AND substr(key, 1, ?) = ?"
        return [row["key"] for row in self.database.read(query, self.scope, bucket.name, len(starting), starting)]

    def between(self, bucket: Bucket[T], first: str, last: str) -> dict[str, T]:
        query = "SELECT key, value FROM kodranni_vault WHERE scope = ? AND drawer = ? AND key BETWEEN ? AND ?"
        rows = self.database.read(query, self.scope, bucket.name, first, last)
        return {row["key"]: bucket.model.model_validate_json(row["value"]) for row in rows}

    def holding(self, buckets: Sequence[Bucket[Any]], keys: Sequence[str]) -> set[str]:
        """Those of `keys` under which something is kept, in any of these buckets."""
        if not keys:
            return set()
        drawers, slots = (", ".join("?" * len(each)) for each in (buckets, keys))
        query = f"SELECT key FROM kodranni_vault WHERE scope = ? AND drawer IN ({drawers}) AND key IN ({slots})"
        return {row["key"] for row in self.database.read(query, self.scope, *(each.name for each in buckets), *keys)}

    def entries(self, sparing: Sequence[Bucket[Any]] = ()) -> Iterator[Entry]:
        """A few at a time, since each may be a picture, and there are some for every line of the story."""
        wanted = f"scope = ? AND (drawer, key) > (?, ?) AND {'drawer <> ? AND ' * len(sparing)}{_FRESH}"
        query = f"SELECT * FROM kodranni_vault WHERE {wanted} ORDER BY drawer, key LIMIT {_PAGE}"
        after, spared = ("", ""), [each.name for each in sparing]
        while page := self.database.read(query, self.scope, *after, *spared, self._seconds):
            yield from (Entry(*(row[column] for column in COLUMNS)) for row in page)
            after = page[-1]["drawer"], page[-1]["key"]

    def entries_in(self, bucket: str) -> list[Entry]:
        query = f"SELECT * FROM kodranni_vault WHERE scope = ? AND drawer = ? AND {_FRESH}"
        rows = self.database.read(query, self.scope, bucket, self._seconds)
        return [Entry(*(row[column] for column in COLUMNS)) for row in rows]

    def empty(self, bucket: str) -> None:
        with self.database.writing() as statements:
            statements.run(_EMPTY, self.scope, bucket)

    def move(self, bucket: str, into: str) -> None:
        """Empties one bucket into another, in which whatever is there already stays."""
        entries = self.entries_in(bucket)
        with self.database.writing() as statements:
            for entry in entries:
                statements.run(_INSERT + "NOTHING", self.scope, *entry._replace(bucket=into))
            statements.run(_EMPTY, self.scope, bucket)

    def erase(self, identity: str, sparing: Sequence[Bucket[Any]]) -> None:
        """Removes whatever is kept under an id, or holds it as a value."""
        spared = "drawer <> ? AND " * len(sparing)
        with self.database.writing() as statements:
            statements.run(
                f"DELETE FROM kodranni_vault WHERE scope = ? AND {spared}(key = ? OR value LIKE ?)",
                *(self.scope, *(each.name for each in sparing), identity, f'%"{identity}"%'),
            )

    def put(self, bucket: Bucket[T], key: str, value: T) -> None:
        self.put_together([bucket.item(key, value)])

    def put_together(self, items: Iterable[Item]) -> None:
        with self.database.writing() as statements:
            for item in items:
                statements.run(
                    _INSERT + "UPDATE SET value = excluded.value, expires = excluded.expires",
                    self.scope,
                    *item.entry(self.now),
                )

    def put_if_absent(self, bucket: Bucket[T], key: str, value: T) -> T:
        """Returns whichever value got there first, in any process."""
        with self.database.writing() as statements:
            statements.run(_INSERT + "NOTHING", self.scope, *bucket.item(key, value).entry(self.now))
        return self.get(bucket, key) or value

    def revise(self, bucket: Bucket[T], key: str, value: T) -> None:
        """Changes a value if it is still there, and leaves its expiry alone."""
        with self.database.writing() as statements:
            statement = f"UPDATE kodranni_vault SET value = ? WHERE {_ONE}"
            statements.run(statement, value.model_dump_json(), self.scope, bucket.name, key)

    def discard(self, bucket: Bucket[Any], key: str) -> None:
        """Unlike `take`, it does not read the value, which may be damaged."""
        with self.database.writing() as statements:
            statements.run(f"DELETE FROM kodranni_vault WHERE {_ONE}", self.scope, bucket.name, key)

    def take(self, bucket: Bucket[T], key: str, *, in_exchange: Item | None = None) -> T | None:
        """Removes a value and returns it, to one caller only. Only that caller's `in_exchange` is kept."""
        statement = f"DELETE FROM kodranni_vault WHERE {_ONE} AND {_FRESH} RETURNING value"
        with self.database.writing() as statements:
            rows = statements.rows(statement, self.scope, bucket.name, key, self._seconds)
            if rows and in_exchange:
                statements.run(_INSERT + "NOTHING", self.scope, *in_exchange.entry(self.now))
        return bucket.model.model_validate_json(rows[0]["value"]) if rows else None


def in_any_campaign(database: Database, bucket: Bucket[T], *, key: str = "", holding: str = "") -> list[tuple[str, T]]:
    """What is kept under a key, or else holds an id as a value, each with its campaign's slug."""
    condition, wanted = ("key = ?", key) if key else ("value LIKE ?", f'%"{holding}"%')
    rows = database.read(
        f"SELECT scope, value FROM kodranni_vault WHERE drawer = ? AND {condition}", bucket.name, wanted
    )
    return [(row["scope"], bucket.model.model_validate_json(row["value"])) for row in rows]


def sweep(database: Database) -> None:
    with database.writing() as statements:
        statements.run("DELETE FROM kodranni_vault WHERE expires <= ?", int(database.clock().timestamp()))
    has_more = True
    while has_more:
        with database.writing() as statements:
            has_more = database.search.compact(statements)
    database.scrub()
