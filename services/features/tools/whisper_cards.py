"""The card of a whisper."""

from dataclasses import replace

from domain.core.engine import Game
from domain.core.wording.prose import Markdown
from domain.tools.story.talk import DELETED
from domain.tools.story.whispers import Whispered
from services.cards.card_set import CardSet
from services.cards.model import Card

CARDS = CardSet()


@CARDS.decorate_card.register
def _whisper(event: Whispered, card: Card, game: Game) -> Card:
    return replace(card, body=(Markdown(event.text or DELETED),))
