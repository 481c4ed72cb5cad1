"""The table in a terminal: lines of `WHO: command`. It is the host's own console, so nobody signs in."""

import secrets
from dataclasses import replace

from domain.core.cast import STORYTELLER_NAMES, Presence, characters, reader_for
from domain.core.engine import Code, Principal, Refusal
from domain.core.fields import clean
from domain.core.wording import Fit, Option, fold
from domain.core.wording.names import ambiguous, best, unknown
from services.commands.intents import TEXT_ONLY, Answer, Caller, Typed
from services.members.people import new_member_id
from services.panels import dispatch
from services.runtime.campaign import Campaign
from services.runtime.failures import explain


def speak(campaign: Campaign, line: str, site: str | None = None) -> Answer:
    who, colon, command = line.partition(":")
    try:
        if not (colon and (who := clean(who).strip('"“”'))):
            raise Refusal("Start the line with who speaks, such as “st: help” or “Mara: roll str”.", code=Code.INVALID)
        campaign.ledger.catch_up()
        actor = _known(campaign, who, may_abbreviate=not _creates(command))
        if actor is None and not _creates(command):
            raise _nobody(campaign, who, "The Storyteller is “st”, and a newcomer starts with “create”.")
        caller = Caller(actor or Principal(new_member_id()), secrets.token_hex(16), TEXT_ONLY, site)
        answer = dispatch.take(campaign, caller, Typed(command))
        if answer.action and actor is None:
            campaign.people.add(who, caller.actor.member)
    except Exception as error:
        return dispatch.refused(explain(error, campaign.slug))
    return without_menus(answer)


def without_menus(answer: Answer) -> Answer:
    if answer.panel:
        return replace(
            answer,
            objection=answer.objection or "That opens a menu. Here, type the command in full.",
            code=answer.code or Code.MISSING,
        )
    return answer


def principal_called(campaign: Campaign, who: str) -> Principal:
    """The Storyteller, a member, or a character's player."""
    if actor := _known(campaign, clean(who).strip('"“”'), may_abbreviate=True):
        return actor
    raise _nobody(campaign, who, "The Storyteller is “st”.")


def _nobody(campaign: Campaign, who: str, advice: str) -> Refusal:
    refusal = unknown(who, characters(*Presence)(campaign.context(campaign.storyteller)), "character")
    return Refusal(f"{refusal.text} {advice}", code=refusal.code)


def _creates(command: str) -> bool:
    return fold(command).lstrip("!").split()[:1] == ["create"]


def _known(campaign: Campaign, who: str, *, may_abbreviate: bool) -> Principal | None:
    if fold(who) in STORYTELLER_NAMES:
        return campaign.storyteller
    context = campaign.context(campaign.storyteller)
    fit, found = best(who, characters(*Presence)(context))
    namesakes = best(who, [Option(member, name) for member, name in context.people.items()])
    if fit < Fit.NAME <= namesakes[0]:
        return Principal(namesakes[1][0].value)
    if not found or (fit < Fit.ALIAS and not may_abbreviate):
        return None
    if len(found) > 1:
        raise ambiguous(who, found)
    character = found[0].value
    # An unclaimed character is spoken for without being claimed, so a real player can still take them.
    return Principal(reader_for(context.game, character), seat=character.id)
