"""Takes a tap or a command from the event loop: within the rate limit, one at a time, and always with an answer."""

from collections.abc import Callable
from dataclasses import replace

from domain.core.engine import RawCommand, numbered
from domain.tools.story.talk import Say
from services.commands.intents import Answer, Intent, Ordered, Typed
from services.log import log
from services.panels.dispatch import refused
from services.runtime import metrics
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.rate_limit import TooFast


def pace_of_lines(who: str) -> str:
    """Lines have a rate limit of their own, so that chatter never costs anyone a roll."""
    return f"{who} lines"


def pace_of(who: str, intent: Intent) -> str:
    match intent:
        case Typed(line, is_to_be_said=is_said) if is_said or line.lower().lstrip(" !/").split()[:1] == [Say.name]:
            return pace_of_lines(who)
        case Ordered(RawCommand(Say.name)):
            return pace_of_lines(who)
    return who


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
