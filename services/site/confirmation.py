"""What a page says when an action has been stored: what it did, and the way to undo it."""

from dataclasses import replace
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Principal
from services.cards.action_cards import is_shown
from services.cards.model import Card
from services.commands.intents import Answer
from services.runtime.campaign import Campaign
from services.site.own_cards import undo_for


class Confirmed(NamedTuple):
    answer: Answer
    """Less whatever the confirmation shows."""
    confirmation: Card | None = None
    is_in_the_feed: bool = False
    """The game screen shows it there, so only a screen reader is told of it again."""


def confirmed(campaign: Campaign, actor: Principal, answer: Answer) -> Confirmed:
    if (action := answer.action) is None:
        return Confirmed(answer)
    if not actor.sees(action.audience):
        return Confirmed(replace(answer, card=None), answer.card)
    is_the_answer = answer.card is not None and answer.card.number == action.number
    is_in_the_feed = is_shown(action, actor) and not action.folds_into
    answer = replace(answer, card=None) if is_the_answer else answer
    return Confirmed(answer, confirmation_of(action, campaign, actor), is_in_the_feed)


def confirmation_of(action: Action, campaign: Campaign, actor: Principal) -> Card:
    """As things now stand, so that a page can ask again."""
    card = campaign.card_for(action)
    # The feed shows a public card's buttons, and Undo stands in for Revert.
    leads = [each for each in card.all_buttons if not each.is_seldom] if action.audience is not None else []
    return replace(card, buttons=(*leads, *(() if card.reverted else undo_for(action, actor))), more=())
