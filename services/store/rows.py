"""An action as the ledger stores it: readable JSON, led by a seal that covers every action before it."""

import hashlib

from pydantic import ValidationError

from domain.table.actions import Action
from domain.table.refusal import Refusal

ACTION = "action.1"
CLAIM = "claim.1"

_OPENING = b'{"seal":"'
_SEAL = slice(len(_OPENING), len(_OPENING) + 64)


def sealed(body: bytes, previous: bytes) -> bytes:
    """`previous` is the seal of the row before, or empty for the first."""
    return b'%s%s",%s' % (_OPENING, hashlib.sha256(previous + body).hexdigest().encode(), body[1:])


def seal_of(row: bytes) -> bytes:
    return row[_SEAL]


def follows(row: bytes, previous: bytes) -> bool:
    return row == sealed(b"{" + row[_SEAL.stop + 2 :], previous)


def action_in(row: bytes, slug: str, position: int) -> Action:
    try:
        return Action.model_validate_json(row)
    except (ValidationError, KeyError):
        advice = f"Run “kodranni verify {slug}”, and restore the latest backup into a new data folder."
        raise Refusal(f"The record of “{slug}” is damaged at position {position}. {advice}") from None


def claim_stream(slug: str, claim: str) -> str:
    return f"{slug}/{claim}"
