"""The cards that a member may see: the latest on the Play page, and all the rest on a page of their own."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from domain.core.actions import Action
from domain.core.cast import CharacterEvent
from domain.core.engine import Game, Principal
from domain.core.wording import fold
from domain.tools.scenes import SCENES, scene_attended, scenes_of
from domain.tools.splitting import scene_of
from domain.tools.story.taking_back import LineDeleted, LineEdited
from domain.tools.story.talk import Said
from projections.site import Page
from services.cards.model import Card
from services.features.tools.talk_cards import own_buttons
from services.runtime.campaign import Campaign

CARDS_AT_A_TIME = 30
MOST_CARDS = 180
"""On the Play page, which is drawn again at every action."""
MOST_READ_FOR_PLAY = 1000
MOST_SEARCHED = 5000
"""In one request. The page then offers to search further back."""


class Feed(NamedTuple):
    cards: list[Card]
    """Newest first."""
    older: str
    """The address of more, if there are any."""


def _is_shown(action: Action, actor: Principal) -> bool:
    """A draft's steps show on the draft itself."""
    is_a_draft_step = action.audience is not None and isinstance(action.lead, CharacterEvent)
    if isinstance(action.lead, LineEdited | LineDeleted) or (isinstance(action.lead, Said) and action.lead.is_deleted):
        return False
    return actor.sees(action.audience) and not is_a_draft_step


def _card_for(action: Action, reader: Principal, campaign: Campaign, game: Game) -> Card:
    card = campaign.card_for(action, game)
    return replace(card, buttons=(*card.buttons, *own_buttons(action, reader)))


def latest(campaign: Campaign, actor: Principal, query: Mapping[str, str], *, of_every_scene: bool = False) -> Feed:
    position, game, _ = campaign.ledger.view
    wanted = min(_number(query, "cards") or CARDS_AT_A_TIME, MOST_CARDS)
    actions = (action for _, action in campaign.ledger.backwards(max(0, position - MOST_READ_FOR_PLAY), position))
    if game[SCENES] and not of_every_scene:
        here = (None, scene_attended(campaign.context(actor, game)))
        actions = (
            each for each in actions if scene_of(each.events) in here or scene_of(each.events) not in scenes_of(game)
        )
    shown = list(islice((each for each in actions if _is_shown(each, actor)), wanted))
    numbers = {action.number for action in shown}
    repeated = {number for action in shown for number in action.lead.sums_up()}
    own = (action for action in shown if action.folds_into not in numbers and action.number not in repeated)
    cards = [_card_for(action, actor, campaign, game) for action in own]
    oldest = min((number for number in numbers if number > 0), default=game.public_actions + 1)
    if oldest <= 1 and len(shown) < wanted:
        return Feed(cards, "")
    has_room = len(shown) == wanted < MOST_CARDS
    return Feed(cards, f"play?cards={wanted + CARDS_AT_A_TIME}" if has_room else f"earlier?before={oldest}")


def earlier(campaign: Campaign, actor: Principal, query: Mapping[str, str]) -> Page:
    """A page ends on a public card, and the next is named by its number. A position would count the secret ones."""
    words, before = query.get("words", "").strip()[:200], _number(query, "before")
    through = (campaign.ledger.position_of(before) or campaign.ledger.view.position + 1) - 1
    cards, older = list[Card](), ""
    for searched, action in enumerate(_shown_up_to(campaign, actor, through)):
        if _matches(card := _card_for(action, actor, campaign, campaign.game), words):
            cards.append(card)
        if action.number > 1 and (len(cards) >= CARDS_AT_A_TIME or searched >= MOST_SEARCHED):
            older = f"earlier?{urlencode({'words': words, 'before': action.number})}"
            break
    return Page("Earlier cards", "earlier.html", {"feed": Feed(cards, older), "words": words, "actor": actor})


def _shown_up_to(campaign: Campaign, actor: Principal, through: int) -> Iterator[Action]:
    return (action for _, action in campaign.ledger.backwards(0, through) if _is_shown(action, actor))


def _matches(card: Card, words: str) -> bool:
    text = fold(str(card))
    return all(word in text for word in fold(words).split())


def _number(query: Mapping[str, str], key: str) -> int:
    return int(text[:9]) if (text := query.get(key, "")).isdecimal() else 0
