"""A program that repeats a request under the same key gets the first answer, whatever has happened since."""

from collections.abc import Callable
from datetime import timedelta

from domain.core.engine import Code, Frozen
from domain.core.engine.words import words_in
from services.api.reports import Report
from services.commands.gateway import idempotency_key_for
from services.commands.intents import Caller
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket


class FirstAnswer(Frozen):
    member: str
    """Whose answer it is, so that it is erased with that member."""
    report: str


_FIRST_ANSWERS = Bucket("api-answer", FirstAnswer, timedelta(days=1))


def once(campaign: Campaign, caller: Caller, report: Callable[[], Report]) -> Report:
    """After a day, or a crash, the record's own idempotency key still keeps an action from being stored twice."""
    key = idempotency_key_for(caller.actor, caller.delivery)
    if first := campaign.store.get(_FIRST_ANSWERS, key):
        return Report.model_validate_json(first.report)
    answer = report()
    # What a query shows is not kept, as it may be a sign-in link.
    # Nor are words that can be taken back. The record's own key answers a repeat of those.
    if any(words_in(campaign.ledger.stored_under(key))):
        return answer
    if answer.id or answer.code not in (None, Code.UNAVAILABLE):
        kept = FirstAnswer(member=caller.actor.member, report=answer.model_dump_json(exclude_unset=True))
        campaign.store.put(_FIRST_ANSWERS, key, kept)
    return answer
