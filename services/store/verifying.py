"""Checks a record from its first row: the chain of seals, the numbering, and that replay agrees with the checkpoint."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from domain.core.actions import Action, replay_toward
from domain.core.engine import Game, Refusal, numbered
from domain.core.engine.rulebook import Rulebook
from domain.core.engine.words import words_in
from services.store import checkpoints, rows
from services.store.database import Database
from services.store.ledger import Ledger, head, stored_rows
from services.store.private_store import PrivateStore

Rows = Iterable[tuple[int, bytes]]


def checked(slug: str, stored: Callable[[], Rows], game: Game, rulebook: Rulebook) -> Iterator[tuple[int, Action]]:
    """Replays rows on `game`, and raises at the first that is not as it was written."""
    reverted = rows.reverted_in(_sealed(slug, stored(), rulebook), slug, rulebook)
    end = max((position for position, _ in stored()), default=0)
    for position, row in stored():
        action = rows.action_in(row, slug, position, rulebook)
        try:
            replay_toward(end, game, action, reverted)
        except (LookupError, StopIteration):
            described = _described(row, rulebook)
            raise Refusal(f"“{slug}” cannot be replayed at position {position}: {described}.") from None
        yield position, action


def _sealed(slug: str, stored: Rows, rulebook: Rulebook) -> Rows:
    previous = b""
    for expected, (position, row) in enumerate(stored, 1):
        if position != expected or not rows.follows(row, rows.seal_of(previous)):
            last = numbered(json.loads(previous)["number"]) if previous else "the start"
            if position != expected:
                raise Refusal(f"“{slug}” lacks the action at position {expected}, after {last}.")
            raise Refusal(f"“{slug}” is altered at position {position}, after {last}: {_described(row, rulebook)}.")
        previous = row
        yield position, row


def verify(database: Database, slug: str, rulebook: Rulebook) -> str:
    """Says what was checked. A checkpoint that disagrees is dropped, so that the next opening replays the record."""
    store = PrivateStore(database, slug)
    at = checkpoints.position_saved(store)
    end = head(database, slug)
    if end < at:
        raise Refusal(f"“{slug}” ends at position {end}, and once reached at least {at}.")
    # The chain is checked first, so that damage is named where it is, and not where opening trips on it.
    for _ in _sealed(slug, stored_rows(database, slug, through=end), rulebook):
        pass
    ledger = Ledger(database, slug, rulebook)
    end, opened, _ = ledger.view
    game = rulebook.new_game()
    played = checked(slug, partial(stored_rows, database, slug, 0, end), game, rulebook)
    events, stored = 0, {each.id for each in ledger.words.rows(through=end)}
    for position, action in played:
        events += len(action.events)
        if not stored.issuperset(stored_words_in(action)):
            raise Refusal(f"“{slug}” lacks the words of {numbered(action.number)}, at position {position}.")
    # Compared at the end, since a revert after the checkpoint changes what had happened by then.
    if game != opened:
        store.take(checkpoints.CHECKPOINTS, "")
        raise Refusal(
            f"The checkpoint of “{slug}” at position {at} disagreed with the record, and is dropped. "
            "Restart Kodranni if it is serving, then verify again."
        )
    return f"“{slug}” is sound: {end:,} actions, {events:,} events."


def stored_words_in(action: Action) -> Iterator[str]:
    """The ids for which there must be a row, even if an empty one."""
    return (each.id for each in words_in(action) if not each.sealed)


def _described(row: bytes, rulebook: Rulebook) -> str:
    try:
        action = Action.model_validate_json(row, context=rulebook)
    except (ValueError, KeyError, TypeError, Refusal):
        return "the row cannot be read"
    return f"{numbered(action.number)}, {action.lead.topic}"
