"""One campaign's rows of the search index."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from domain.core.engine import Frozen
from services.store.database import Database, Statements
from services.store.private_store import Bucket, PrivateStore


class Document(NamedTuple):
    position: int
    terms: Iterable[str]
    readers: Sequence[str]
    """With none, the action is dropped from the index."""


class Indexed(Frozen):
    position: int


INDEXED = Bucket("search-cursor", Indexed)


class SearchIndex:
    def __init__(self, database: Database, slug: str) -> None:
        self._database, self._table, self._store = database, database.search, PrivateStore(database, slug)
        self._salt = hashlib.sha256(slug.encode()).digest()[:16]
        self._campaign = int.from_bytes(self._salt[:4]) >> 1

    def _token(self, term: str) -> str:
        """Letters and digits alone, so that any text is a safe query."""
        return "t" + hashlib.blake2s(term.encode(errors="replace"), digest_size=5, key=self._salt).hexdigest()

    @property
    def position(self) -> int:
        """How far into the record it has come."""
        indexed = self._store.get(INDEXED, "")
        return indexed.position if indexed else 0

    def advance(self, documents: Iterable[Document], position: int) -> None:
        rows = [(each.position, each.readers and self._tokens(each.terms, each.readers)) for each in documents]
        with self._database.writing() as statements:
            for at, tokens in rows:
                if tokens:
                    self._table.put(statements, self._campaign, at, tokens)
                else:
                    self.drop(statements, at)
        self._store.put(INDEXED, "", Indexed(position=position))

    def _tokens(self, terms: Iterable[str], readers: Iterable[str]) -> list[str]:
        return sorted({*map(self._token, terms), *(self._token(f"read by {each}") for each in readers)})

    def drop(self, statements: Statements, position: int) -> None:
        self._table.drop(statements, self._campaign, position)

    def find(self, groups: Sequence[Iterable[str]], readers: Iterable[str], most: int) -> list[int]:
        """The latest positions that have a term of every group, and one of these readers."""
        tokens = [*(self._tokens(each, ()) for each in groups), self._tokens((), readers)]
        query, parameters = self._table.query(self._campaign, tokens, most)
        return [row["position"] for row in self._database.read(query, *parameters)]
