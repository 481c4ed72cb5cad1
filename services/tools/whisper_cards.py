"""The card of a whisper."""

from dataclasses import replace

from domain.table.state import Game
from domain.tools.whispers import Whispered
from services.cards.action_cards import dress
from services.cards.model import Card


@dress.register
def _whisper(event: Whispered, card: Card, game: Game) -> Card:
    return replace(card, body=(event.text,))
