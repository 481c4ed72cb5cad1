"""The erasable table: the text behind each of a campaign's `Words`, written in its action's own transaction.

Rows are only ever added, or blanked in place. When SQLite deletes or resizes a row it shuffles its neighbours between
pages, which can leave stray copies of their text in the file.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from domain.core.actions import Action
from domain.core.engine import Words
from domain.core.engine.events import Erasure
from services.store.database import Database, Statements
from services.store.search_index import SearchIndex

WORDS_TABLE = "kodranni_words"
INSERT_WORDS = f"INSERT INTO {WORDS_TABLE} VALUES (?, ?, ?, ?, ?)"

_CACHED = 4096
_LONGEST_CACHED = 8000
_PAGE = 200
_QUOTED, _SHORTEST_QUOTATION = 24, 6
_UNQUOTE = "DELETE FROM kodranni_vault WHERE scope = ? AND drawer IN ('panel', 'notice')"


class WordsRow(NamedTuple):
    id: str
    position: int
    """Of the action that wrote it. Of the rows with one id, the latest counts."""
    author: str
    text: str


def _text_in(body: bytes | memoryview) -> str:
    return bytes(body).rstrip(b"\0").decode()


class WordStore:
    def __init__(self, database: Database, slug: str) -> None:
        self._database, self._slug = database, slug
        self.index = SearchIndex(database, slug)
        self._cache: dict[str, str | None] = {}

    def read(self, key: str) -> str | None:
        # An erasure replaces the cache, so what is being read meanwhile goes into one that nobody uses.
        cache = self._cache
        with suppress(KeyError):
            return cache[key]
        query = f"SELECT body FROM {WORDS_TABLE} WHERE campaign = ? AND id = ? ORDER BY position DESC LIMIT 1"
        text = next((_text_in(row["body"]) for row in self._database.read(query, self._slug, key)), None)
        if len(cache) >= _CACHED:
            cache.clear()
        if len(text or "") <= _LONGEST_CACHED:
            cache[key] = text
        return text

    def forget(self) -> None:
        self._cache = {}

    def write(self, statements: Statements, position: int, action: Action, unsaved: Iterable[Words]) -> None:
        texts = {each.id: str(each) for each in unsaved}
        for erasure in erasures_in(action):
            self._erase(statements, erasure)
            # Sealed words have no row to blank, so an empty one hides them.
            texts = {key: "" for key in erasure.ids if ".s" in key} | texts
        for key, text in texts.items():
            statements.run(INSERT_WORDS, self._slug, key, position, action.actor, text.encode())

    def _erase(self, statements: Statements, erasure: Erasure) -> None:
        blank = f"UPDATE {WORDS_TABLE} SET body = {self._database.blanked} WHERE campaign = ? AND "
        for key in erasure.ids:
            query = f"SELECT body FROM {WORDS_TABLE} WHERE campaign = ? AND id = ?"
            for row in statements.rows(query, self._slug, key):
                self._unquote(statements, _text_in(row["body"]))
            statements.run(blank + "id = ?", self._slug, key)
        for position in self.positions_of(erasure, statements.rows):
            self.index.drop(statements, position)
        if erasure.author:
            statements.run(blank + "author = ?", self._slug, erasure.author)
            statements.run(_UNQUOTE, self._slug)

    def _unquote(self, statements: Statements, text: str) -> None:
        """Drops any open menu or undelivered answer that repeats the text. Each can be asked for again."""
        if len(text) >= _SHORTEST_QUOTATION:
            start = json.dumps(text[:_QUOTED], ensure_ascii=False)[1:-1]
            statements.run(f"{_UNQUOTE} AND replace(value, ?, '') <> value", self._slug, start)

    def positions_of(self, erasure: Erasure, read: Callable[..., Sequence[Any]] | None = None) -> set[int]:
        """Of the actions that first held the words that it erases."""
        query = f"SELECT id FROM {WORDS_TABLE} WHERE campaign = ? AND author = ?"
        authors = (read or self._database.read)(query, self._slug, erasure.author) if erasure.author else ()
        return {int(each.partition(".")[0]) for each in (*erasure.ids, *(row["id"] for row in authors))}

    def written_by(self, author: str) -> set[str]:
        query = f"SELECT id FROM {WORDS_TABLE} WHERE campaign = ? AND author = ?"
        return {row["id"] for row in self._database.read(query, self._slug, author)}

    def rows(self, through: int) -> Iterator[WordsRow]:
        """For a backup that ends at this position. Words that were edited after it are given as they now read."""
        query = f"SELECT DISTINCT id FROM {WORDS_TABLE} WHERE campaign = ? AND id > ? ORDER BY id LIMIT {_PAGE}"
        versions = f"SELECT * FROM {WORDS_TABLE} WHERE campaign = ? AND id > ? AND id <= ? ORDER BY id, position"
        after = ""
        while page := self._database.read(query, self._slug, after):
            for key, rows in groupby(
                self._database.read(versions, self._slug, after, page[-1]["id"]), itemgetter("id")
            ):
                first, *later = rows
                if first["position"] <= through:
                    yield WordsRow(key, first["position"], first["author"], _text_in((first, *later)[-1]["body"]))
            after = page[-1]["id"]


def erasures_in(action: Action) -> list[Erasure]:
    erasures = (event.erases() for event in action.events)
    return [each for each in erasures if each and any(each)]
