"""The built-in assistant, for the commands that run it or check it."""

import asyncio
import time

from adapters.model.addresses import language_model_in
from adapters.model.hosted import HostedModel
from domain.core.engine import Code, Refusal
from domain.tools.ai.commands import AskTheAi
from domain.tools.ai.turns import Failure, Prompted, Replied
from services.assistant.job import AssistantJob
from services.assistant.model import Completion, ModelFailed, Prompt
from services.assistant.turn import Limits
from services.cards.model import Card
from services.chat import console
from services.commands.founding import found
from services.commands.gateway import Gateway
from services.commands.intents import Answer
from services.registry import SYSTEMS
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import Settings
from services.store.opening import scratch_database

_TRIAL_SETTING = ("character add Mara", "settings ai:copilot")
_TRIAL_TURNS = ("Mara loots a boar spear", "how does armour work?")
"""A ruling and some prose, which are the two ways in which a model is asked."""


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


class _Watched(HostedModel):
    """A turn tells the table only that the model failed, and the host needs to know why."""

    failed: ModelFailed | None = None

    async def complete(self, prompt: Prompt) -> Completion:
        try:
            return await super().complete(prompt)
        except ModelFailed as failed:
            self.failed = failed
            raise


async def _failure_of_real_turns(model: HostedModel, settings: Settings) -> Failure | None:
    with scratch_database() as database:
        found(database, "trial", "A trial", SYSTEMS.default)
        campaigns = OpenCampaigns(database, SYSTEMS)
        campaigns.has_model = True
        campaign, job = campaigns.open("trial"), AssistantJob(campaigns, model, Limits(settings.ai_seconds))
        for line in _TRIAL_SETTING:
            console.speak(campaign, f"st: {line}")
        for words in _TRIAL_TURNS:
            prompted = Gateway(campaign).require(campaign.storyteller, AskTheAi(words=words))
            action = await job.reply_to("trial", prompted.number)
            assert action
            assert isinstance(action.lead, Replied)
            if failure := action.lead.reply.failure:
                return failure
    return None


def check_model(settings: Settings) -> str:
    """Takes real turns, in a scratch campaign."""
    address, started = language_model_in(settings), time.monotonic()
    if address.lacking:
        raise Refusal(address.lacking)
    failure = asyncio.run(_failure_of_real_turns(model := _Watched(address), settings))
    if failure is Failure.SLOW:
        raise Refusal(f"“{address.name}” gave no answer in {settings.ai_seconds:g} seconds.")
    if failure:
        what = "Its provider refused." if failure is Failure.REJECTED else failure.wording
        advice = "Check KODRANNI_AI_MODEL, KODRANNI_AI_KEY and KODRANNI_AI_URL, which ends in /v1."
        raise Refusal(
            f"“{address.name}” did not answer. {what} {advice} It said: {str(model.failed or 'nothing')[:300]}"
        )
    seconds = (time.monotonic() - started) / len(_TRIAL_TURNS)
    return f"“{address.name}” answers, in {seconds:.0f} s a turn. A table turns it on with “settings ai:copilot”."
