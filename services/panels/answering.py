"""Takes a tap or a command from the event loop: within the rate limit, one at a time, and always with an answer."""

from collections.abc import Callable
from dataclasses import replace

import structlog

from domain.core.engine import numbered
from services.commands.intents import Answer
from services.panels.dispatch import refused
from services.runtime import metrics
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.rate_limit import TooFast

log = structlog.get_logger()


async def answer_to(campaigns: OpenCampaigns, slug: str, who: str, work: Callable[[Campaign], Answer]) -> Answer:
    try:
        campaigns.rate_limit.admit(who)
        await campaigns.check_ready(slug)
        with metrics.TURN_SECONDS.time():
            answer = await campaigns.in_turn(slug, work)
    except TooFast as flood:
        metrics.TURNS.labels("too fast").inc()
        return replace(refused(flood), is_said_already=flood.is_repeated)
    except Exception as error:
        metrics.TURNS.labels("failed").inc()
        return refused(explain(error, slug))
    metrics.TURNS.labels("stored" if answer.action else "refused" if answer.is_refusal else "shown").inc()
    if action := answer.action:
        log.info("action", campaign=slug, action=numbered(action.number), topic=action.lead.topic)
    return answer
