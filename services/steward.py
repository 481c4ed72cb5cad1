"""The steward does a game session's closing chores in a thread of its own, so that play never waits for them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from domain.table.publication import occasion
from services.failures import explain, log
from services.hall import Hall
from services.settings import Settings
from services.site import publishing
from services.store.backup import back_up
from services.store.ledger import head


class Steward:
    """What is due follows from the game and the vault, so a chore cut short is done when the campaign next opens."""

    def __init__(self, hall: Hall, settings: Settings) -> None:
        self._hall, self._settings = hall, settings
        self._thread = ThreadPoolExecutor(1, "steward")
        self._seen: dict[str, str] = {}
        self._put_off: set[str] = set()

    def wake(self, slug: str) -> None:
        if campaign := self._hall.if_open(slug):
            last, self._seen[slug] = self._seen.get(slug, ""), occasion(campaign.game)
            if last != self._seen[slug]:
                self._thread.submit(self._attend, slug, self._close_the_session)

    def retry(self) -> None:
        while self._put_off:
            self._thread.submit(self._attend, self._put_off.pop(), self._close_the_session)

    def back_up_all(self) -> None:
        """Every campaign that this process has had open."""
        for slug in self._seen:
            self._thread.submit(self._attend, slug, self._back_up)

    def close(self) -> None:
        """Waits for the chores in hand."""
        self._thread.shutdown()

    def _attend(self, slug: str, chore: Callable[[str], None]) -> None:
        try:
            with self._hall.database.locks.holding(f"steward {slug}") as is_ours:
                if is_ours:
                    chore(slug)
                else:
                    self._put_off.add(slug)
        except Exception as error:
            log.error("a chore failed", campaign=slug, cause=explain(error, slug).text)

    def _close_the_session(self, slug: str) -> None:
        campaign = self._hall.open(slug)
        campaign.ledger.catch_up()
        if publishing.is_due(campaign):
            try:
                self._back_up(slug)
            finally:
                publishing.publish(campaign, self._settings.home)

    def _back_up(self, slug: str) -> None:
        folder, kept = self._settings.home / "backups" / slug, self._settings.backups_kept
        ending = f"-at-{head(self._hall.database, slug)}.kodranni"
        if kept and not any(folder.glob(f"*{ending}")):
            back_up(self._hall.database, slug, folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}{ending}")
            for old in sorted(folder.glob("*-at-*.kodranni"))[:-kept]:
                old.unlink()
