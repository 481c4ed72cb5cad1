"""The card of something said."""

from dataclasses import replace

from domain.core.engine import Game
from domain.tools.story.talk import Said, Voice
from services.cards.card_set import CardSet
from services.cards.model import Card

CARDS = CardSet()


@CARDS.decorate_card.register
def _said(event: Said, card: Card, game: Game) -> Card:
    title = "" if event.voice is Voice.NARRATION else event.speaker
    body = (event.text, "(An AI wrote this.)") if event.by_assistant else (event.text,)
    return replace(card, title=title, body=body, is_speech=True)
