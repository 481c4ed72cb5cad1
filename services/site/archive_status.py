"""What the Storyteller is told of the archive. It names the host's paths, so nobody else may see it."""

from domain.core.campaign import PREFERENCES, SESSION
from domain.core.time_zones import zone_called
from services.cards.model import Block, Fact
from services.runtime.campaign import Campaign
from services.site.publishing import LAST_ATTEMPT, TARGET, Attempt, Copy, is_behind


def archive_status(campaign: Campaign) -> list[Block]:
    last = campaign.store.get(LAST_ATTEMPT, "") or Attempt(occasion="")
    blocks: list[Block] = [_freshness(campaign, last)]
    if last.built:
        blocks.append(Fact("Built", f"{_when(last.built, campaign)}, in {last.built.place}"))
    if last.published:
        blocks.append(Fact("Published", f"{_when(last.published, campaign)}, to {last.published.place}"))
    if campaign.store.get(TARGET, "") is None:
        blocks.append(f"To have it published, the host says where it goes: kodranni publish {campaign.slug}")
    if last.failure:
        blocks.append(Fact("The last try failed", last.failure))
    return blocks


def _freshness(campaign: Campaign, last: Attempt) -> str:
    if not last.occasion:
        return "Not built yet. It is built when a game session ends, and follows changes between game sessions."
    if last.failure:
        return "It is out of date. Kodranni keeps trying."
    if not is_behind(campaign.store):
        return "It is up to date."
    if campaign.game[SESSION].open:
        return "It is built again when this game session ends."
    return "The latest changes reach it in a minute or so."


def _when(copy: Copy, campaign: Campaign) -> str:
    moment = copy.at.astimezone(zone_called(campaign.game[PREFERENCES].time_zone))
    return f"{moment.day} {moment:%B %Y at %H:%M %Z}"
