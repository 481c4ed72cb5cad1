"""Records in each campaign, open or not, what the bulletins of others call for."""

from collections.abc import Callable
from functools import partial

from services.commands.gateway import Gateway
from services.jobs.lanes import Lanes
from services.log import log
from services.runtime.campaign import Campaign, has_bulletins
from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns
from services.store import bulletins
from services.systems.system import Relay

RETRY_SECONDS = 60
_LANE = "relays"


class RelayJobs:
    """What is due follows from the bulletins, so a job cut short is done when any campaign of its game next opens."""

    def __init__(
        self, campaigns: OpenCampaigns, lanes: Lanes, clock: Callable[[], float], on_recording: Callable[[str], None]
    ) -> None:
        self._campaigns, self._lanes, self._clock, self._on_recording = campaigns, lanes, clock, on_recording
        self._seen: dict[str, list[object]] = {}
        self._failed_at: dict[str, float] = {}

    def wake(self, campaign: Campaign) -> None:
        if (relay := campaign.system.relay) and has_bulletins(campaign.game):
            watched: list[object] = [campaign.game[each].snapshot() for each in relay.collections]
            if watched != self._seen.get(campaign.slug):
                self._seen[campaign.slug] = watched
                self._submit(campaign.slug)

    def retry(self) -> None:
        for slug, failed_at in self._failed_at.copy().items():
            if self._clock() - failed_at >= RETRY_SECONDS:
                del self._failed_at[slug]
                self._submit(slug)

    def _submit(self, slug: str) -> None:
        self._lanes.submit(_LANE, partial(self._attempt, self._relay_from, slug))

    def _attempt(self, work: Callable[[Campaign, Relay], None], slug: str) -> None:
        try:
            campaign = self._campaigns.open_in_due_course(slug)
            campaign.ledger.catch_up()
            assert campaign.system.relay
            work(campaign, campaign.system.relay)
        except Exception as error:
            self._failed_at[slug] = self._clock()
            log.error("news from another campaign is recorded later", campaign=slug, cause=explain(error, slug).text)

    def _relay_from(self, campaign: Campaign, relay: Relay) -> None:
        # Whoever stored its last action may not have posted them yet.
        campaign.post_bulletins()
        for slug in relay.campaigns_behind(partial(bulletins.read, self._campaigns.database)):
            self._attempt(self._record_in, slug)

    def _record_in(self, campaign: Campaign, relay: Relay) -> None:
        position, game, _ = campaign.ledger.view
        if command := relay.command_due(campaign.context(campaign.system_principal, game)):
            # Every process may try, and with one key only the first stores anything.
            Gateway(campaign).require(campaign.system_principal, command, f"relay {position} {command!r}")
            self._on_recording(campaign.slug)
