"""The cards that a member may see: the latest on the Play page, and all the rest on a page of their own."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Game, Principal
from domain.core.fields import NOTE_LENGTH
from domain.core.letters import readers_for
from domain.tools.scenes import SCENES, scene_attended, scenes_of
from domain.tools.splitting import scene_of
from projections.site import Page
from services.cards.action_cards import is_shown
from services.cards.model import Card
from services.commands.intents import DISCORD_APP
from services.features.tools.talk_cards import own_buttons
from services.features.world.passages import day_in_words
from services.features.world.recall import hits_for
from services.runtime.campaign import Campaign
from services.site.own_cards import exchange, is_an_exchange, undo_for

CARDS_AT_A_TIME = 30
MOST_HITS = 20
MOST_CARDS = 180
"""On the Play page, which is drawn again at every action."""
MOST_READ_FOR_PLAY = 1000
SHOWN_AFTER = 5
"""Cards that follow the one which a link leads to."""


class Feed(NamedTuple):
    cards: list[Card]
    """Newest first."""
    older: str
    """The address of more, if there are any."""
    for_you: Container[int | None] = ()
    """The numbers of the cards in which something is done to the reader."""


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
    shown = list(islice((each for each in actions if is_shown(each, actor)), wanted))
    numbers = {action.number for action in shown}
    repeated = {number for action in shown for number in action.lead.sums_up()}
    own = (action for action in shown if action.folds_into not in numbers and action.number not in repeated)
    cards = _as_exchanges([_card_for(action, actor, campaign, game) for action in own], campaign, game)
    if cards and shown[0].actor == actor.member and shown[0].number == cards[0].number:
        cards[0] = _with_undo(cards[0], shown[0], actor)
    readers = set(readers_for(game, actor))
    others = (each for each in shown if each.actor != actor.member)
    for_you = {each.number for each in others if any(readers.intersection(e.concerns(game)) for e in each.events)}
    oldest = min((number for number in numbers if number > 0), default=game.public_actions + 1)
    if oldest <= 1 and len(shown) < wanted:
        return Feed(cards, "", for_you)
    has_room = len(shown) == wanted < MOST_CARDS
    return Feed(cards, f"play?cards={wanted + CARDS_AT_A_TIME}" if has_room else f"earlier?before={oldest}", for_you)


def _as_exchanges(cards: list[Card], campaign: Campaign, game: Game) -> list[Card]:
    known = {card.number: card for card in cards}

    def whole(reply: Card) -> Card:
        opening = known.get(reply.reply_to) or (
            (action := campaign.ledger.numbered(reply.reply_to or 0)) and campaign.card_for(action, game)
        )
        return exchange(opening, reply) if opening else reply

    opposed = {card.reply_to for card in cards if is_an_exchange(card)}
    return [
        whole(card) if is_an_exchange(card) else card
        for card in cards
        if is_an_exchange(card) or card.number not in opposed
    ]


def _with_undo(card: Card, action: Action, actor: Principal) -> Card:
    undo = [] if card.reverted or card.is_speech else undo_for(action, actor)
    others = (each for each in card.all_buttons if not (undo and each.label == "Revert"))
    return replace(card, buttons=(*others, *undo), more=())


def earlier(campaign: Campaign, actor: Principal, query: Mapping[str, str]) -> Page:
    """A page ends on a public card, and the next is named by its number. A position would count the secret ones."""
    words, ledger = query.get("words", "").strip()[:NOTE_LENGTH], campaign.ledger
    if words:
        hits = [
            (hit, hit.at and day_in_words(hit.at, campaign.game))
            for hit in hits_for(words, campaign, actor, {"discord": DISCORD_APP}, MOST_HITS)
        ]
        return Page("Search", "earlier.html", {"hits": hits, "feed": None, "words": words, "actor": actor})
    through = (
        _past(campaign, actor, query["at"])
        if "at" in query
        else (ledger.position_of(_number(query, "before")) or 0) - 1
    )
    cards, older = list[Card](), ""
    for _, action in ledger.backwards(0, through if through > 0 else ledger.view.position):
        if is_shown(action, actor):
            cards.append(_card_for(action, actor, campaign, campaign.game))
            if action.number > 1 and len(cards) >= CARDS_AT_A_TIME:
                older = f"earlier?before={action.number}"
                break
    return Page("Earlier cards", "earlier.html", {"hits": (), "feed": Feed(cards, older), "words": "", "actor": actor})


def _past(campaign: Campaign, actor: Principal, name: str) -> int:
    """The position a few cards after an action, or 0 if this reader has no such action."""
    ledger, found = campaign.ledger, re.fullmatch(r"(s?)([0-9]{1,9})", name)
    position = found and (ledger.position_of_secret(-int(found[2])) if found[1] else ledger.position_of(int(found[2])))
    if not (position and actor.sees(ledger.at(position).audience)):
        return 0
    later = (at for at, action in ledger.read(position) if is_shown(action, actor))
    return max(islice(later, SHOWN_AFTER), default=position)


def _number(query: Mapping[str, str], key: str) -> int:
    return int(text[:9]) if (text := query.get(key, "")).isdecimal() else 0
