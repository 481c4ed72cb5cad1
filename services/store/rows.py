"""An action as the ledger stores it: readable JSON, led by a seal that covers every action before it."""

import hashlib
import json
from collections.abc import Iterable
from datetime import datetime

from domain.core.actions import Action
from domain.core.engine import Code, Refusal
from domain.core.engine.rulebook import Rulebook
from domain.core.revert import reverts_in

ACTION = "action.1"
IDEMPOTENCY_KEY = "claim.1"

_A_REVERT = b'"table.reverted.'
_OPENING = b'{"seal":"'
_SEAL = slice(len(_OPENING), len(_OPENING) + 64)


def sealed(body: bytes, previous: bytes) -> bytes:
    """`previous` is the seal of the row before, or empty for the first."""
    return b'%s%s",%s' % (_OPENING, hashlib.sha256(previous + body).hexdigest().encode(), body[1:])


def seal_of(row: bytes) -> bytes:
    return row[_SEAL]


def is_numbered(row: bytes, number: int) -> bool:
    return row.startswith(b'"number":%d,' % number, _SEAL.stop + 2)


def time_of(row: bytes) -> datetime:
    return datetime.fromisoformat(json.loads(row)["at"])


def follows(row: bytes, previous: bytes) -> bool:
    return row == sealed(b"{" + row[_SEAL.stop + 2 :], previous)


def action_in(row: bytes, slug: str, position: int, rulebook: Rulebook) -> Action:
    try:
        return Action.model_validate_json(row, context=rulebook.at(position))
    except (ValueError, KeyError, TypeError):
        raise _damaged(slug, position) from None


def system_in(founding: bytes, slug: str) -> str:
    """The name of the rule system, without which no row can be read in full."""
    try:
        return str(json.loads(founding)["events"][0]["system"])
    except (ValueError, LookupError, TypeError):
        raise _damaged(slug, 1) from None


def reverted_in(stored: Iterable[tuple[int, bytes]], slug: str, rulebook: Rulebook) -> set[int]:
    """The actions that these rows revert. Only a row that names such an event is read."""
    actions = (action_in(row, slug, position, rulebook) for position, row in stored if _A_REVERT in row)
    return {number for action in actions for revert in reverts_in(action) for number in revert.targets}


def _damaged(slug: str, position: int) -> Refusal:
    advice = f"Run “kodranni verify {slug}”, and restore the latest backup into a new data folder."
    return Refusal(f"The record of “{slug}” is damaged at position {position}. {advice}", code=Code.UNAVAILABLE)


def key_stream(slug: str, idempotency_key: str) -> str:
    return f"{slug}/{idempotency_key}"
