"""The steward does a game session's closing chores in a thread of its own, so that play never waits for them."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from domain.table.publication import occasion
from services.failures import explain
from services.hall import Hall
from services.site import publishing


class Steward:
    """What is due follows from the game and the vault, so a chore cut short by a crash is done at the next start."""

    def __init__(self, hall: Hall, home: Path) -> None:
        self._hall, self._home = hall, home
        self._thread = ThreadPoolExecutor(1, "steward")
        self._seen: dict[str, str] = {}
        self._put_off: set[str] = set()

    def wake(self, slug: str) -> None:
        campaign = self._hall.open(slug)
        if self._seen.get(slug, "") != (due := occasion(campaign.game)):
            self._seen[slug] = due
            self._thread.submit(self._attend, slug)

    def retry(self) -> None:
        while self._put_off:
            self._thread.submit(self._attend, self._put_off.pop())

    def close(self) -> None:
        """Waits for the chores in hand."""
        self._thread.shutdown()

    def _attend(self, slug: str) -> None:
        try:
            campaign = self._hall.open(slug)
            with self._hall.database.locks.holding(f"steward {slug}") as is_ours:
                if not is_ours:
                    self._put_off.add(slug)
                    return
                campaign.ledger.catch_up()
                if publishing.is_due(campaign):
                    publishing.publish(campaign, self._home)
        except Exception as error:
            explain(error, slug)
