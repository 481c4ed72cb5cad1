"""The card of a whisper."""

from dataclasses import replace

from domain.table.state import Game
from domain.tools.whispers import Whispered
from services.cards.action_cards import decorate_card
from services.cards.model import Card


@decorate_card.register
def _whisper(event: Whispered, card: Card, game: Game) -> Card:
    return replace(card, body=(event.text,))
