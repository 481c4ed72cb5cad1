"""Whose accounts a public card pings."""

from domain.table.actions import Action
from domain.table.asides import in_the_open
from domain.table.campaign import STORYTELLER
from domain.table.cast import REMOVED
from domain.table.letters import ANY_STORYTELLER
from domain.table.pings import wants_calls, wants_news
from domain.table.reminders import Reminded
from domain.table.values import Agency, MemberId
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
        if game[REMOVED][member] or (member == action.actor and action.agency is not Agency.SYSTEM):
            return False
        names = {member, ANY_STORYTELLER} if person.had_role or member == game[STORYTELLER] else {member}
        return bool((names & called and wants_calls(game, member)) or (names & told and wants_news(game, member)))

    return tuple(each.account.id for each in campaign.people.on(platform) if is_pinged(each))[:MOST_PINGS]
