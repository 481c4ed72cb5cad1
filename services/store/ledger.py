"""A campaign's append-only record, a row to an action, and the game that it adds up to."""

import re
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
from services.store import checkpoints, rows
from services.store.database import FOUNDINGS, LEDGER_TABLE, Database
from services.store.vault import Vault

log = structlog.get_logger()

SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
CHECKPOINT_EVERY = 500
RECENT = 200
_PAGE = 1000
_ATTEMPTS = 50
_HEAD = f"SELECT max(originator_version) AS head FROM {LEDGER_TABLE} WHERE originator_id = {{}}"
_ROW = f"SELECT 1 FROM {LEDGER_TABLE} WHERE originator_id = ? AND originator_version = ?"


class View(NamedTuple):
    """The campaign at one position in its record. It never changes, so any thread may read it."""

    position: int
    game: Game
    recent: tuple[Action, ...]


class Ledger:
    """Its methods block on the database, so the event loop calls them through the Hall."""

    def __init__(self, database: Database, slug: str) -> None:
        self.slug = slug
        self._database, self._recorder = database, database.recorder
        self._vault = Vault(database, slug)
        self._lock = threading.RLock()
        self._checkpoint, game = checkpoints.load(self._vault)
        recent = list(stored_rows(database, slug, max(0, self._checkpoint - RECENT), self._checkpoint))
        self._seal = rows.seal_of(recent[-1][1]) if recent else b""
        self.view = View(self._checkpoint, game, tuple(rows.action_in(row, slug, at) for at, row in recent))
        self.catch_up()

    def read(self, after: int = 0, through: int | None = None) -> Iterator[tuple[int, Action]]:
        """Actions with their positions. The latest come from memory."""
        position, _, recent = self.view
        first = position - len(recent)
        if through is not None and first <= after and through <= position:
            return enumerate(recent[after - first : max(0, through - first)], after + 1)
        stored = stored_rows(self._database, self.slug, after, through)
        return ((at, rows.action_in(row, self.slug, at)) for at, row in stored)

    def at(self, position: int) -> Action:
        return next(self.read(after=position - 1, through=position))[1]

    def catch_up(self) -> View:
        """Takes in whatever other processes have appended."""
        with self._lock:
            position, game, recent = self.view
            for later, row in stored_rows(self._database, self.slug, after=position):
                action = rows.action_in(row, self.slug, later)
                if game is self.view.game:
                    game = game.fork()
                replay(game, action)
                position, recent = later, (*recent[1 - RECENT :], action)
            if position > self.view.position:
                self._advance(View(position, game, recent), row)
            return self.view

    def claimed(self, claim: str) -> Action | None:
        """The action that an earlier delivery of the same interaction made."""
        found = self._recorder.select_events(rows.claim_stream(self.slug, claim))
        return self.at(int(found[0].state)) if found else None

    def prepare(self, claim: str) -> Action | None:
        """Catches up, and looks for the claim. When there is nothing of either, as is usual, that takes one query."""
        wanted = (self.slug, self.view.position + 1, rows.claim_stream(self.slug, claim), 1)
        if not self._database.read(f"{_ROW} UNION ALL {_ROW}", *wanted):
            return None
        earlier = self.claimed(claim)
        self.catch_up()
        return earlier

    def append(self, claim: str, actor: MemberId, decide: Callable[[Game], Iterable[Event]]) -> Action:
        """Decides, evolves, then stores the action and its claim in one transaction. Only then is it visible."""
        with self._lock:
            for _ in range(_ATTEMPTS):
                position, game = self.view.position + 1, self.view.game.fork()
                action = record(game, decide(game), actor, datetime.now(UTC), claim)
                row = rows.sealed(action.model_dump_json().encode(), self._seal)
                try:
                    self._recorder.insert_events(
                        [
                            StoredEvent(self.slug, position, rows.ACTION, row),
                            StoredEvent(rows.claim_stream(self.slug, claim), 1, rows.CLAIM, b"%d" % position),
                        ]
                    )
                except IntegrityError:
                    # Another process got there first, or the driver repeated an insert that had succeeded.
                    earlier = self.claimed(claim)
                    self.catch_up()
                    if earlier:
                        return earlier
                else:
                    self._advance(View(position, game, (*self.view.recent[1 - RECENT :], action)), row)
                    return action
        raise Refusal("The table is too busy just now, and nothing was stored. Try again.")

    def _advance(self, view: View, last_row: bytes) -> None:
        self.view, self._seal = view, rows.seal_of(last_row)
        if view.position - self._checkpoint >= CHECKPOINT_EVERY:
            self._checkpoint = view.position
            try:
                checkpoints.save(self._vault, view.position, view.game)
            except PersistenceError as error:
                log.warning("checkpoint not saved", campaign=self.slug, cause=str(error))


def stored_rows(
    database: Database, slug: str, after: int = 0, through: int | None = None
) -> Iterator[tuple[int, bytes]]:
    """A page at a time."""
    while True:
        page = database.recorder.select_events(slug, gt=after, lte=through, limit=_PAGE)
        for row in page:
            if row.topic != rows.ACTION:
                raise Refusal(f"“{slug}” was written by a newer release. Upgrade Kodranni to open it.")
            after = row.originator_version
            yield after, row.state
        if len(page) < _PAGE:
            return


def head(database: Database, slug: str) -> int:
    """The position of a campaign's last action, or 0 if there is no such campaign."""
    return int(database.read(_HEAD.format("?"), slug)[0]["head"] or 0)


def heads(database: Database) -> dict[str, int]:
    query = (
        f"SELECT slug, ({_HEAD.format('slug')}) AS head FROM (SELECT originator_id AS slug FROM {FOUNDINGS}) AS founded"
    )
    return dict(sorted((row["slug"], row["head"]) for row in database.read(query)))


def slugs(database: Database) -> list[str]:
    return list(heads(database))
