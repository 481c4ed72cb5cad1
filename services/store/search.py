"""The search index, in the database's own full-text search. It is disposable, and is left out of backups.

It has a row for each action that can be found. A row holds digests of the action's terms and of who may read it, so the
audience is part of every query. Nothing is ranked here: the databases' own ranks count secret rows too.
"""

from collections.abc import Sequence

from services.store.database import Statements

_MERGED_AT_A_TIME = 200


class Fts5Table:
    CREATE = "CREATE VIRTUAL TABLE IF NOT EXISTS kodranni_search USING fts5(tokens, detail=none, columnsize=0)"

    def put(self, statements: Statements, campaign: int, position: int, tokens: Sequence[str]) -> None:
        statement = "INSERT OR REPLACE INTO kodranni_search (rowid, tokens) VALUES (?, ?)"
        statements.run(statement, campaign << 32 | position, " ".join(tokens))

    def drop(self, statements: Statements, campaign: int, position: int) -> None:
        statements.run("DELETE FROM kodranni_search WHERE rowid = ?", campaign << 32 | position)

    def query(self, campaign: int, groups: Sequence[Sequence[str]], most: int) -> tuple[str, Sequence[object]]:
        return (
            "SELECT rowid & 0xFFFFFFFF AS position FROM kodranni_search WHERE kodranni_search MATCH ? "
            "AND rowid BETWEEN ? AND ? ORDER BY rowid DESC LIMIT ?",
            (
                " AND ".join(f"({' OR '.join(each)})" for each in groups),
                campaign << 32,
                campaign << 32 | 0xFFFFFFFF,
                most,
            ),
        )

    def compact(self, statements: Statements) -> bool:
        before = statements.rows("SELECT total_changes() AS changes")[0]["changes"]
        statements.run("INSERT INTO kodranni_search (kodranni_search, rank) VALUES ('merge', ?)", -_MERGED_AT_A_TIME)
        return bool(statements.rows("SELECT total_changes() AS changes")[0]["changes"] - before > 1)


class TsvectorTable:
    CREATE = (
        "CREATE TABLE IF NOT EXISTS kodranni_search "
        "(campaign INTEGER, position BIGINT, tokens TSVECTOR NOT NULL, PRIMARY KEY (campaign, position))",
        "CREATE INDEX IF NOT EXISTS kodranni_tokens ON kodranni_search USING gin (tokens)",
    )

    def put(self, statements: Statements, campaign: int, position: int, tokens: Sequence[str]) -> None:
        statements.run(
            "INSERT INTO kodranni_search VALUES (?, ?, ?::tsvector) "
            "ON CONFLICT (campaign, position) DO UPDATE SET tokens = excluded.tokens",
            *(campaign, position, " ".join(tokens)),
        )

    def drop(self, statements: Statements, campaign: int, position: int) -> None:
        statements.run("DELETE FROM kodranni_search WHERE campaign = ? AND position = ?", campaign, position)

    def query(self, campaign: int, groups: Sequence[Sequence[str]], most: int) -> tuple[str, Sequence[object]]:
        return (
            "SELECT position FROM kodranni_search WHERE campaign = ? AND tokens @@ ?::tsquery "
            "ORDER BY position DESC LIMIT ?",
            (campaign, " & ".join(f"({' | '.join(each)})" for each in groups), most),
        )

    def compact(self, statements: Statements) -> bool:
        """Vacuuming does that."""
        return False
