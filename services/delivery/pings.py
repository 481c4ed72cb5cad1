"""Whose accounts a public card pings."""

from domain.core.absence import AWAY
from domain.core.actions import Action
from domain.core.asides import in_the_open
from domain.core.campaign import STORYTELLER
from domain.core.cast import REMOVED
from domain.core.engine import MemberId
from domain.core.engine.values import Agency
from domain.core.letters import ANY_STORYTELLER
from domain.core.pings import wants_calls, wants_news
from domain.core.reminders import Reminded
from services.cards.model import Card
from services.members.people import Mapped
from services.runtime.campaign import Campaign

MOST_PINGS = 50
"""Each takes room from the card's text."""


def pings_for(campaign: Campaign, platform: str, action: Action, card: Card) -> tuple[str, ...]:
    game, called, told = campaign.game, set(card.calls_on), set[MemberId]()
    for event in in_the_open(action.events):
        (called if isinstance(event, Reminded) and event.rollers else told).update(event.concerns(game))
    if card.reverted or not (called or told):
        return ()

    def is_pinged(person: Mapped) -> bool:
        member = person.member
        # Kodranni acts in the host's name, and the host has not seen what it did.
        if (
            game[REMOVED][member]
            or game[AWAY][member]
            or (member == action.actor and action.agency is not Agency.SYSTEM)
        ):
            return False
        names = {member, ANY_STORYTELLER} if person.had_role or member == game[STORYTELLER] else {member}
        return bool((names & called and wants_calls(game, member)) or (names & told and wants_news(game, member)))

    return tuple(each.account.id for each in campaign.people.on(platform) if is_pinged(each))[:MOST_PINGS]
