"""Keeps each open campaign's saved history near the end of its record, so that no reader has far to fold."""

import asyncio

from services.runtime.campaign import READ_IN_A_MOMENT, Campaign
from services.runtime.failures import explain
from services.runtime.open_campaigns import Listener, OpenCampaigns
from services.store import saved_history

FURTHEST_BEHIND = READ_IN_A_MOMENT // 2
_LOOK_EVERY = FURTHEST_BEHIND // 4


class HistoryJob(Listener):
    def __init__(self, campaigns: OpenCampaigns) -> None:
        self._campaigns = campaigns
        self._looked_at: dict[str, int] = {}

    def wake(self, slug: str) -> None:
        campaign = self._campaigns.if_open(slug)
        if campaign and campaign.ledger.view.position - self._looked_at.get(slug, 0) >= _LOOK_EVERY:
            self._looked_at[slug] = campaign.ledger.view.position
            asyncio.get_running_loop().run_in_executor(None, _save_if_far_behind, campaign)


def _save_if_far_behind(campaign: Campaign) -> None:
    try:
        if campaign.ledger.view.position - saved_history.position_saved(campaign.store) > FURTHEST_BEHIND - _LOOK_EVERY:
            campaign.save_history_apart()
    except Exception as error:
        explain(error, campaign.slug)
