"""The steward backs up and builds archives in a thread of its own, so that play never waits for them."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from domain.table.campaign import SESSION
from domain.table.publication import occasion
from services.jobs.backup_folder import back_up_and_rotate
from services.runtime.campaign import Campaign
from services.runtime.failures import explain, log
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import Settings
from services.site import publishing

GATHER_SECONDS = 10
"""How long a change between game sessions waits for others to join it."""
REST_SECONDS = 60
"""The least time from one rebuild for such changes to the next."""
RETRY_SECONDS = 600


class _Job(NamedTuple):
    slug: str
    work: Callable[[Campaign], None]


class _Seen(NamedTuple):
    occasion: str = ""
    position: int = 0


class ArchiveJobs:
    """What is due follows from the game and the vault, so a job cut short is done when the campaign next opens."""

    def __init__(
        self, campaigns: OpenCampaigns, settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._campaigns, self._settings, self._clock = campaigns, settings, clock
        self._thread = ThreadPoolExecutor(1, "steward")
        self._seen: dict[str, _Seen] = {}
        self._due_at: dict[_Job, float] = {}
        self._rested_at: dict[str, float] = {}

    def wake(self, slug: str) -> None:
        if (campaign := self._campaigns.if_open(slug)) is None:
            return
        position, game, _ = campaign.ledger.view
        before, now = self._seen.get(slug, _Seen()), _Seen(occasion(game), position)
        self._seen[slug] = now
        if now.occasion != before.occasion:
            self._thread.submit(self._run, _Job(slug, self._publish_if_due))
        if now != before and not game[SESSION].open:
            due_at = max(self._clock() + GATHER_SECONDS, self._rested_at.get(slug, 0))
            self._due_at.setdefault(_Job(slug, self._follow_changes), due_at)

    def retry(self) -> None:
        for job, due_at in self._due_at.copy().items():
            if due_at <= self._clock():
                del self._due_at[job]
                self._thread.submit(self._run, job)

    def back_up_all(self) -> None:
        """Every campaign that this process has had open."""
        for slug in self._seen:
            self._thread.submit(self._run, _Job(slug, self._back_up))

    def close(self) -> None:
        """Builds whatever changes were still gathering, and waits for the jobs in hand."""
        for job in self._due_at.copy():
            if job.work == self._follow_changes:
                del self._due_at[job]
                self._thread.submit(self._run, job)
        self._thread.shutdown()

    def _run(self, job: _Job) -> None:
        try:
            with self._campaigns.database.locks.holding(f"steward {job.slug}") as is_ours:
                if not is_ours:
                    self._due_at[job] = self._clock()
                    return
                campaign = self._campaigns.open(job.slug)
                campaign.ledger.catch_up()
                job.work(campaign)
                if publishing.has_failed(campaign):
                    self._retry_later(_Job(job.slug, self._publish_again))
        except Exception as error:
            self._note_failure(job, error)

    def _note_failure(self, job: _Job, error: Exception) -> None:
        log.error("a job failed", campaign=job.slug, cause=explain(error, job.slug).text)
        self._retry_later(job)

    def _retry_later(self, job: _Job) -> None:
        self._due_at.setdefault(job, self._clock() + RETRY_SECONDS)

    def _publish_if_due(self, campaign: Campaign) -> None:
        if publishing.is_announcement_due(campaign):
            try:
                self._back_up(campaign)
            except Exception as error:
                self._note_failure(_Job(campaign.slug, self._back_up), error)
            publishing.publish(campaign, self._settings.home)
        elif publishing.is_due(campaign):
            publishing.refresh(campaign, self._settings.home)

    def _follow_changes(self, campaign: Campaign) -> None:
        self._publish_if_due(campaign)
        if publishing.is_behind(campaign):
            publishing.refresh(campaign, self._settings.home)
            self._rested_at[campaign.slug] = self._clock() + REST_SECONDS

    def _publish_again(self, campaign: Campaign) -> None:
        self._publish_if_due(campaign)
        if publishing.has_failed(campaign):
            publishing.refresh(campaign, self._settings.home)

    def _back_up(self, campaign: Campaign) -> None:
        folder, kept = self._settings.home / "backups" / campaign.slug, self._settings.backups_kept
        back_up_and_rotate(self._campaigns.database, campaign.slug, folder, kept, campaign.clock())
