"""Checks a record from its first row: the chain of seals, the numbering, and that replay agrees with the checkpoint."""

from collections.abc import Iterable, Iterator

from domain.table.actions import Action, replay
from domain.table.refusal import Refusal
from domain.table.state import Game
from domain.table.values import numbered
from services.store import checkpoints, rows
from services.store.database import Database
from services.store.ledger import stored_rows
from services.store.vault import Vault


def checked(slug: str, stored: Iterable[tuple[int, bytes]], game: Game) -> Iterator[tuple[int, Action]]:
    """Replays rows on `game`, and raises at the first that is not as it was written."""
    seal, last = b"", "the start"
    for expected, (position, row) in enumerate(stored, 1):
        if position != expected:
            raise Refusal(f"“{slug}” lacks the action at position {expected}, after {last}.")
        if not rows.follows(row, seal):
            raise Refusal(f"“{slug}” is altered at position {position}, after {last}: {_described(row)}.")
        action = rows.action_in(row, slug, position)
        try:
            replay(game, action)
        except (LookupError, StopIteration):
            raise Refusal(f"“{slug}” cannot be replayed at position {position}: {_described(row)}.") from None
        seal, last = rows.seal_of(row), numbered(action.number)
        yield position, action


def verify(database: Database, slug: str) -> str:
    """Says what was checked. A checkpoint that disagrees is dropped, so that the next opening replays the record."""
    vault, game, position, events = Vault(database, slug), Game(), 0, 0
    at, kept = checkpoints.load(vault)
    for position, action in checked(slug, stored_rows(database, slug), game):
        events += len(action.events)
        if position == at and game != kept:
            vault.take(checkpoints.CHECKPOINTS, "")
            raise Refusal(
                f"The checkpoint of “{slug}” at position {at} ({numbered(action.number)}) disagreed with the record, "
                "and is dropped. Restart Kodranni if it is serving, then verify again."
            )
    if position < at:
        raise Refusal(f"“{slug}” ends at position {position}, and once reached at least {at}.")
    return f"“{slug}” is sound: {position:,} actions, {events:,} events."


def _described(row: bytes) -> str:
    try:
        action = Action.model_validate_json(row)
    except (ValueError, KeyError, Refusal):
        return "the row cannot be read"
    return f"{numbered(action.number)}, {action.events[0].topic}"
