"""A campaign's append-only record, a row to an action, and the game that it adds up to."""

import threading
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

import structlog
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent

from domain.table.actions import Action, record, replay
from domain.table.events import Event
from domain.table.refusal import Refusal
from domain.table.state import Game
from domain.table.values import MemberId
from services.store import checkpoints
from services.store.database import LEDGER_TABLE, Database
from services.store.vault import Vault

log = structlog.get_logger()

ACTION = "action.1"
CLAIM = "claim.1"
CHECKPOINT_EVERY = 500
RECENT = 200
_PAGE = 1000
_ATTEMPTS = 50


class View(NamedTuple):
    """The campaign at one position in its record. It never changes, so any thread may read it."""

    position: int
    game: Game
    recent: tuple[Action, ...]


class Ledger:
    """Its methods block on the database, so the event loop calls them through the Hall."""

    def __init__(self, database: Database, slug: str) -> None:
        self.slug = slug
        self._recorder = database.recorder
        self._vault = Vault(database, slug)
        self._lock = threading.RLock()
        self._checkpoint, game = checkpoints.load(self._vault)
        recent = self.read(after=max(0, self._checkpoint - RECENT), through=self._checkpoint)
        self.view = View(self._checkpoint, game, tuple(action for _, action in recent))
        self.catch_up()

    def read(self, after: int = 0, through: int | None = None) -> Iterator[tuple[int, Action]]:
        """Actions with their positions, a page at a time."""
        while True:
            rows = self._recorder.select_events(self.slug, gt=after, lte=through, limit=_PAGE)
            for row in rows:
                if row.topic != ACTION:
                    raise Refusal(f"“{self.slug}” was written by a newer release. Upgrade Kodranni to open it.")
                after = row.originator_version
                yield after, Action.model_validate_json(row.state)
            if len(rows) < _PAGE:
                return

    def at(self, position: int) -> Action:
        return next(self.read(after=position - 1, through=position))[1]

    def catch_up(self) -> View:
        """Takes in whatever other processes have appended."""
        with self._lock:
            position, game, recent = self.view
            for later, action in self.read(after=position):
                if game is self.view.game:
                    game = game.fork()
                replay(game, action)
                position, recent = later, (*recent[1 - RECENT :], action)
            if position > self.view.position:
                self._advance(View(position, game, recent))
            return self.view

    def claimed(self, claim: str) -> Action | None:
        """The action that an earlier delivery of the same interaction made."""
        rows = self._recorder.select_events(self._claim_stream(claim))
        return self.at(int(rows[0].state)) if rows else None

    def append(self, claim: str, actor: MemberId, decide: Callable[[Game], Iterable[Event]]) -> Action:
        """Decides, evolves, then stores the action and its claim in one transaction. Only then is it visible."""
        with self._lock:
            for _ in range(_ATTEMPTS):
                position, game = self.view.position + 1, self.view.game.fork()
                action = record(game, decide(game), actor, datetime.now(UTC), claim)
                try:
                    self._recorder.insert_events(
                        [
                            StoredEvent(self.slug, position, ACTION, action.model_dump_json().encode()),
                            StoredEvent(self._claim_stream(claim), 1, CLAIM, b"%d" % position),
                        ]
                    )
                except IntegrityError:
                    # Another process got there first, or the driver repeated an insert that had succeeded.
                    earlier = self.claimed(claim)
                    self.catch_up()
                    if earlier:
                        return earlier
                else:
                    self._advance(View(position, game, (*self.view.recent[1 - RECENT :], action)))
                    return action
        raise Refusal("The table is too busy just now, and nothing was stored. Try again.")

    def _advance(self, view: View) -> None:
        self.view = view
        if view.position - self._checkpoint >= CHECKPOINT_EVERY:
            self._checkpoint = view.position
            try:
                checkpoints.save(self._vault, view.position, view.game)
            except PersistenceError as error:
                log.warning("checkpoint not saved", campaign=self.slug, cause=str(error))

    def _claim_stream(self, claim: str) -> str:
        return f"{self.slug}/{claim}"


def slugs(database: Database) -> list[str]:
    query = f"SELECT originator_id FROM {LEDGER_TABLE} WHERE originator_version = 1 AND topic = ? ORDER BY 1"
    return [row["originator_id"] for row in database.read(query, ACTION)]
