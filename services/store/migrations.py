"""Brings a database of an older format up to today's. Each step knows its own format, and none of today's code."""

import hashlib
import json
import re
from collections.abc import Callable
from typing import Any

from services.store.database import FORMAT, Statements


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _move_legends_to_their_campaigns(statements: Statements) -> None:
    """Format 1 kept saved crawlers for the whole host, where no backup or erasure reached them."""

    def bucket(scope: str, name: str) -> dict[str, Any]:
        rows = statements.rows("SELECT key, value FROM kodranni_vault WHERE scope = ? AND drawer = ?", scope, name)
        return {row["key"]: json.loads(row["value"]) for row in rows}

    def savers_in(slug: str) -> dict[str, dict[str, str]]:
        by_browser = {_digest(f"{slug} {member}"): {"member": member} for member in bucket(slug, "profile")}
        accounts = bucket(slug, "account").items()
        return by_browser | {
            _digest(key): {"member": e["member"], "account": e["account"]["id"]} for key, e in accounts
        }

    sheets = bucket("", "saved-crawler")
    for owner, collection in bucket("", "saved-crawlers").items():
        for crawler, code in collection["codes"].items():
            (slug, character), key = crawler.split(), _digest(re.sub(r"[\W_]", "", code))
            saver = savers_in(slug).get(owner, {"member": ""})
            kept = json.dumps({**sheets[key], "character": int(character), "owner": owner, **saver})
            statements.run("INSERT INTO kodranni_vault VALUES (?, 'saved-legend', ?, ?, NULL)", slug, key, kept)
    statements.run("DELETE FROM kodranni_vault WHERE scope = '' AND drawer IN ('saved-crawler', 'saved-crawlers')")


_STEPS: dict[int, Callable[[Statements], None]] = {1: _move_legends_to_their_campaigns}
"""By the format that each starts from."""


def upgrade(statements: Statements) -> None:
    """The caller makes it one transaction, so an upgrade that is killed leaves the older format whole."""
    # Writing first takes the lock, so that of two processes only one finds anything to do.
    for row in statements.rows("DELETE FROM kodranni_format WHERE version < ? RETURNING version", FORMAT):
        for version in range(row["version"], FORMAT):
            _STEPS[version](statements)
        statements.run("INSERT INTO kodranni_format VALUES (?)", FORMAT)
