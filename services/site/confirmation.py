"""What a page says when an action has been stored: what it did, and the way to undo it."""

from dataclasses import replace
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Principal, RevertPolicy
from domain.core.revert import Revert
from services.cards.model import Button, Card, opens, runs
from services.commands.intents import Answer
from services.runtime.campaign import Campaign


class Confirmed(NamedTuple):
    answer: Answer
    """Less whatever the confirmation shows."""
    confirmation: Card | None = None
    is_a_roll: bool = False


def confirmed(campaign: Campaign, actor: Principal, answer: Answer) -> Confirmed:
    if (action := answer.action) is None:
        return Confirmed(answer)
    if not actor.sees(action.audience):
        return Confirmed(replace(answer, card=None), answer.card)
    card = answer.posted or campaign.card_for(action)
    is_the_answer = answer.card is not None and answer.card.number == action.number
    # The feed shows a public card's buttons, and the Storyteller's Undo stands in for Revert.
    leads = [each for each in card.all_buttons if not each.is_seldom] if is_the_answer else []
    confirmation = replace(card, buttons=(*leads, *_undo(action, actor)), more=())
    is_a_roll = action.revert_policy is RevertPolicy.ROLL
    return Confirmed(replace(answer, card=None) if is_the_answer else answer, confirmation, is_a_roll)


def _undo(action: Action, actor: Principal) -> list[Button]:
    if action.revert_policy >= RevertPolicy.PERMANENT:
        return []
    if actor.storyteller:
        return [runs("Undo", Revert, id=action.number)]
    return [] if action.revert_policy is RevertPolicy.PAPERWORK else [opens("Ask to undo", Revert, id=action.number)]
