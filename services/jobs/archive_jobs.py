"""Backs up and publishes in the background. Each campaign has a lane for each, so a hung remote holds only one.

Relays run here too, since a strike in one campaign may leave another's archive to be published before the process ends.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from domain.core.campaign import SESSION
from domain.core.publicity.publication import occasion
from services.jobs.backup_jobs import BackupJobs, lock_name
from services.jobs.lanes import Lanes
from services.jobs.relay_jobs import RelayJobs
from services.log import log
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.open_campaigns import Listener, OpenCampaigns
from services.runtime.settings import Settings
from services.site import publishing

GATHER_SECONDS = 10
"""How long a change between game sessions waits for others to join it."""
REST_SECONDS = 60
"""The least time from one rebuild for such changes to the next."""
RETRY_SECONDS = 600
_LANE_OF_THE_IDLE = "idle archives"


class _Job(NamedTuple):
    slug: str
    work: Callable[[Campaign], None]


class _Seen(NamedTuple):
    occasion: str = ""
    position: int = 0


class ArchiveJobs(Listener):
    """What is due follows from what is stored, so a job cut short is done at the next start."""

    def __init__(
        self, campaigns: OpenCampaigns, settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._campaigns, self._settings, self._clock = campaigns, settings, clock
        self._lanes = Lanes()
        self._backups = BackupJobs(campaigns, settings, self._lanes)
        self._relays = RelayJobs(campaigns, self._lanes, clock, self._see_to_publishing)
        self._seen: dict[str, _Seen] = {}
        self._looked_at_idle: set[str] = set()
        self._due_at: dict[_Job, float] = {}
        self._rested_at: dict[str, float] = {}

    def wake(self, slug: str) -> None:
        self._backups.wake(slug)
        if (campaign := self._campaigns.if_open(slug)) is None:
            if slug not in self._looked_at_idle:
                self._looked_at_idle.add(slug)
                self._lanes.submit(_LANE_OF_THE_IDLE, partial(self._take_up_if_unfinished, slug))
            return
        self._relays.wake(campaign)
        position, game, _ = campaign.ledger.view
        before, now = self._seen.get(slug, _Seen()), _Seen(occasion(game), position)
        self._seen[slug] = now
        if now.occasion != before.occasion:
            self._see_to_publishing(slug)
        if now != before and not game[SESSION].open:
            due_at = max(self._clock() + GATHER_SECONDS, self._rested_at.get(slug, 0))
            self._due_at.setdefault(_Job(slug, self._follow_changes), due_at)

    def retry(self) -> None:
        self._backups.retry()
        self._relays.retry()
        for job, due_at in self._due_at.copy().items():
            if due_at <= self._clock():
                del self._due_at[job]
                self._submit(job)

    def back_up_all(self) -> None:
        """Every campaign that this process has had open, or has seen change in another."""
        self._backups.back_up_those_that_moved(except_for=self._seen)
        for slug in self._seen:
            self._submit(_Job(slug, self._back_up))

    def bring_up_to_date(self) -> None:
        """While the host is off the archive is all that players have, so a stop publishes an open game session too."""
        for slug in self._seen:
            self._submit(_Job(slug, self._follow_changes))

    def close(self) -> None:
        """Builds whatever changes were still gathering, and waits for the jobs in hand."""
        for job in self._due_at.copy():
            if job.work == self._follow_changes:
                del self._due_at[job]
                self._submit(job)
        self._lanes.finish()

    def _take_up_if_unfinished(self, slug: str) -> None:
        """Nobody may ever open the campaign again, and its archive may still show what has been struck."""
        try:
            if publishing.was_left_unfinished(self._campaigns.store_of(slug)):
                self._campaigns.open_in_due_course(slug)
                self._submit(_Job(slug, self._publish_again))
        except Exception as error:
            log.error("a job failed", campaign=slug, cause=explain(error, slug).text)
            self._retry_later(_Job(slug, self._publish_again))

    def _see_to_publishing(self, slug: str) -> None:
        self._submit(_Job(slug, self._publish_if_due))

    def _submit(self, job: _Job) -> None:
        """Publishing follows any backup that is due, but no backup waits for publishing."""
        backups, sending = lock_name(job.slug), publishing.lock_name(job.slug)
        if job.work in (self._back_up, self._back_up_if_due):
            self._lanes.submit(backups, partial(self._run, job, backups))
        else:
            self._lanes.submit(backups, partial(self._run, _Job(job.slug, self._back_up_if_due), backups))
            self._lanes.submit(backups, partial(self._lanes.submit, sending, partial(self._run, job, sending)))

    def _run(self, job: _Job, lock: str) -> None:
        try:
            with self._campaigns.database.locks.holding(lock) as is_ours:
                if not is_ours:
                    self._due_at[job] = self._clock()
                    return
                campaign = self._campaigns.open(job.slug)
                campaign.ledger.catch_up()
                job.work(campaign)
                if publishing.has_failed(campaign.store):
                    self._retry_later(_Job(job.slug, self._publish_again))
        except Exception as error:
            log.error("a job failed", campaign=job.slug, cause=explain(error, job.slug).text)
            self._retry_later(_Job(job.slug, self._back_up) if job.work == self._back_up_if_due else job)

    def _retry_later(self, job: _Job) -> None:
        self._due_at.setdefault(job, self._clock() + RETRY_SECONDS)

    def _publish_if_due(self, campaign: Campaign) -> None:
        if publishing.is_announcement_due(campaign):
            publishing.publish(campaign, self._settings.home)
        elif publishing.is_due(campaign):
            publishing.refresh(campaign, self._settings.home)

    def _follow_changes(self, campaign: Campaign) -> None:
        self._publish_if_due(campaign)
        if publishing.is_behind(campaign.store):
            publishing.refresh(campaign, self._settings.home)
            self._rested_at[campaign.slug] = self._clock() + REST_SECONDS

    def _publish_again(self, campaign: Campaign) -> None:
        self._publish_if_due(campaign)
        if publishing.has_failed(campaign.store):
            publishing.refresh(campaign, self._settings.home)

    def _back_up_if_due(self, campaign: Campaign) -> None:
        if publishing.is_announcement_due(campaign):
            self._back_up(campaign)

    def _back_up(self, campaign: Campaign) -> None:
        self._backups.back_up(campaign.slug)
