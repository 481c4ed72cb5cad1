"""Backs up each campaign once a day, if anything in it has changed, without opening it."""

import threading
from collections.abc import Callable, Container
from datetime import date, datetime, timedelta
from functools import partial

from services.jobs.backup_folder import back_up_and_rotate, backups_in, copy_and_rotate, folder_of
from services.jobs.lanes import Lanes
from services.log import log
from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import Settings
from services.store.ledger import head
from services.store.private_store import PrivateStore

LOOK_EVERY = timedelta(hours=1)
"""For the changes that come with no action, and for the day's end."""
COPY_AGAIN_AFTER = timedelta(minutes=1)
_AT_ONCE = 2
_LANE_OF_THE_IDLE = "idle backups"


def lock_name(slug: str) -> str:
    return f"backups {slug}"


class BackupJobs:
    def __init__(self, campaigns: OpenCampaigns, settings: Settings, lanes: Lanes) -> None:
        self._campaigns, self._database, self._settings, self._lanes = campaigns, campaigns.database, settings, lanes
        self._places = threading.Semaphore(_AT_ONCE)
        self._done_on: dict[str, date | None] = {}
        self._queued: set[str] = set()
        self._failed: set[str] = set()
        self._looked_at = self._database.clock()
        self._uncopied_since: dict[str, datetime] = {}

    def wake(self, slug: str) -> None:
        is_due = self._done_on.setdefault(slug, None) != self._database.clock().date()
        if is_due and slug not in self._queued and slug not in self._failed:
            self._queued.add(slug)
            # An open campaign's backups take turns in its own lane. The others may be thousands, so they share one.
            lane = lock_name(slug) if self._campaigns.if_open(slug) else _LANE_OF_THE_IDLE
            self._lanes.submit(lane, partial(self._back_up_unless, self._has_todays, slug))

    def retry(self) -> None:
        if abs((now := self._database.clock()) - self._looked_at) >= LOOK_EVERY:
            self._looked_at = now
            self._failed.clear()
            for slug in list(self._done_on):
                self.wake(slug)
        for slug, since in self._uncopied_since.copy().items():
            if abs(now - since) >= COPY_AGAIN_AFTER:
                del self._uncopied_since[slug]
                self._lanes.submit(_LANE_OF_THE_IDLE, partial(self._back_up_unless, self._has_todays, slug))

    def back_up(self, slug: str) -> None:
        """The caller holds the campaign's lock for backups."""
        with self._places:
            back_up_and_rotate(self._database, slug, folder_of(self._settings.home, slug), self._settings.backups_kept)
        self._copy(slug)

    def back_up_those_that_moved(self, except_for: Container[str]) -> None:
        """Even if they have today's backup already."""
        for slug in [each for each in self._done_on if each not in except_for]:
            self._lanes.submit(_LANE_OF_THE_IDLE, partial(self._back_up_unless, self._has_its_last_action, slug))

    def _copy(self, slug: str) -> None:
        settings, store = self._settings, PrivateStore(self._database, slug)
        if not (settings.backup_copy and settings.backups_kept):
            return
        if not copy_and_rotate(store, folder_of(settings.home, slug), settings.backup_copy, settings.backups_kept):
            self._uncopied_since[slug] = store.now

    def _back_up_unless(self, is_safe: Callable[[str], bool], slug: str) -> None:
        self._queued.discard(slug)
        try:
            with self._database.locks.holding(lock_name(slug)) as is_ours:
                if is_ours and not is_safe(slug):
                    self.back_up(slug)
                elif is_ours:
                    self._copy(slug)
            if self._has_todays(slug) or not self._settings.backups_kept:
                self._done_on[slug] = self._database.clock().date()
        except Exception as error:
            self._failed.add(slug)
            log.error("the daily backup failed", campaign=slug, cause=explain(error, slug).text)

    def _has_todays(self, slug: str) -> bool:
        backups = backups_in(folder_of(self._settings.home, slug), head(self._database, slug))
        return any(each.day == self._database.clock().date() for each in backups)

    def _has_its_last_action(self, slug: str) -> bool:
        position = head(self._database, slug)
        return any(each.position == position for each in backups_in(folder_of(self._settings.home, slug), position))
