"""The built-in assistant, for the commands that run it or check it."""

import asyncio
import time

from adapters.model.addresses import language_model_in
from adapters.model.hosted import HostedModel
from domain.core.engine import Code, Refusal
from domain.tools.ai.turns import Failure, Prompted, Replied
from services.assistant.cards import FAILURES
from services.assistant.job import AssistantJob
from services.assistant.model import ModelFailed, Prompt
from services.assistant.turn import Limits
from services.cards.model import Card
from services.commands.intents import Answer
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import Settings
from services.systems.moves import one_of, record

_TRIAL = Prompt("Answer in JSON.", (), "Are you ready?", record({"ready": one_of(["yes", "no"])}))


def assistant_job(campaigns: OpenCampaigns, settings: Settings) -> AssistantJob | None:
    if not settings.ai_model:
        return None
    return AssistantJob(
        campaigns, HostedModel(language_model_in(settings)), Limits(settings.ai_seconds, settings.ai_tokens_a_day)
    )


async def once_it_has_answered(answer: Answer, job: AssistantJob, campaigns: OpenCampaigns, slug: str) -> Answer:
    """For `play`, which answers a line when the turn that it prompted has ended."""
    if not (answer.action and any(isinstance(event, Prompted) for event in answer.action.events)):
        return answer
    action = await job.reply_to(slug, answer.action.number)
    if not (action and isinstance(replied := action.lead, Replied)):
        return answer
    campaign, reply = campaigns.open(slug), replied.reply
    stored = filter(None, (campaign.ledger.numbered(number) for number in reply.stored if number > 0))
    # A roll that ends a turn keeps its own card and number.
    before = [] if isinstance(answer.action.lead, Prompted) else [answer.action]
    cards = [campaign.card_for(each) for each in (*before, *stored, action)]
    data = {key: value for card in cards for key, value in card.data.items()}
    whole = Card("", ("\n\n".join(map(str, cards)),), data=data)
    if not before and (reply.failure or reply.refusal):
        return Answer(whole, action, objection=str(whole), code=Code.UNAVAILABLE if reply.failure else Code.RULE)
    return Answer(whole, next(iter(before), action))


def check_model(settings: Settings) -> str:
    """Asks it one small question, held to a schema as a ruling is."""
    address, started = language_model_in(settings), time.monotonic()
    if address.lacking:
        raise Refusal(address.lacking)
    try:
        asyncio.run(asyncio.wait_for(HostedModel(address).complete(_TRIAL), settings.ai_seconds))
    except TimeoutError:
        raise Refusal(f"“{address.name}” gave no answer in {settings.ai_seconds:g} seconds.") from None
    except ModelFailed as failed:
        what = "Its provider refused." if failed.failure is Failure.REJECTED else FAILURES[failed.failure]
        advice = "Check KODRANNI_AI_MODEL, KODRANNI_AI_KEY and KODRANNI_AI_URL, which ends in /v1."
        raise Refusal(f"“{address.name}” did not answer. {what} {advice} It said: {str(failed)[:300]}") from None
    seconds = time.monotonic() - started
    return f"“{address.name}” answers, in {seconds:.0f} s. A table turns it on with “settings ai:copilot”."
