"""Keeps a campaign's history abreast of its ledger, and saves it, so that the record is folded only once."""

import threading
from collections.abc import Iterator
from itertools import takewhile

from eventsourcing.persistence import PersistenceError

from domain.core.actions import Action, OutOfReach
from domain.core.engine.rulebook import Rulebook
from domain.core.revert import REVERTED
from projections.story.history import History
from projections.story.tales import Telling
from services.log import log
from services.store import saved_history
from services.store.ledger import CHECKPOINT_EVERY, Ledger, View
from services.store.private_store import PrivateStore

_LONGEST_TAIL = 500
_PATIENCE = 0.5


class Historian:
    """The settled history stops short of the actions that may yet be reverted. Those are folded anew each time."""

    def __init__(self, ledger: Ledger, store: PrivateStore, rulebook: Rulebook, telling: Telling) -> None:
        self._ledger, self._store = ledger, store
        self._lock = threading.Lock()
        self._unwritten = self._settled = self._present = History(rulebook, telling, rulebook.new_game())
        self._saved_at = 0

    def lag(self) -> int:
        """How many actions a reading would have to fold. It does not wait for a long one that is under way."""
        if self._lock.acquire(timeout=_PATIENCE):
            try:
                self._load()
            finally:
                self._lock.release()
        return self._ledger.view.position - self._settled.position

    def read(self) -> History:
        with self._lock:
            self._load()
            if self._settled.position > self._ledger.view.position:
                self._ledger.catch_up()
            view = self._ledger.view
            if self._present.position != view.position:
                try:
                    self._fold(view)
                except OutOfReach:
                    self._settled, self._saved_at = self._unwritten, 0
                    self._fold(view)
                self._save()
            return self._present

    def _fold(self, view: View) -> None:
        reverted, revertible = view.game[REVERTED], {each.number for each in view.game.revertible}
        firm = takewhile(
            lambda each: each[1].number not in revertible or view.position - each[0] > _LONGEST_TAIL,
            self._ledger.read(self._settled.position, view.position),
        )
        self._settled = self._settled.continued(_actions(firm), reverted)
        tail = self._ledger.read(self._settled.position, view.position)
        self._present = self._settled.continued(_actions(tail), reverted)

    def _load(self) -> None:
        """Another process may have come further."""
        settled = self._settled
        if self._ledger.view.position - settled.position < CHECKPOINT_EVERY + _LONGEST_TAIL:
            return
        if saved := saved_history.load(self._store, settled.rulebook, settled.telling, beyond=settled.position):
            self._settled, self._saved_at = saved, saved.position

    def _save(self) -> None:
        if self._settled.position - self._saved_at < CHECKPOINT_EVERY:
            return
        self._saved_at = self._settled.position
        try:
            with self._store.database.locks.holding(f"history {self._ledger.slug}") as is_ours:
                if is_ours:
                    saved_history.save(self._store, self._settled)
        except PersistenceError as error:
            log.warning("the history could not be saved", campaign=self._ledger.slug, cause=str(error))


def _actions(positioned: Iterator[tuple[int, Action]]) -> Iterator[Action]:
    return (action for _, action in positioned)
