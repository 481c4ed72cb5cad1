"""A card with more buttons than a surface can list is shown a page at a time. Turning the page asks its query again."""

from dataclasses import replace

from domain.core.engine import RawCommand
from services.cards.controls import CommandControl
from services.cards.model import Button, Card
from services.commands.intents import Surface

PAGE = "-page"
"""A key in a button's order. No field has it, and nobody can type it."""


def page_of(card: Card, query: RawCommand, page: str, surface: Surface) -> Card:
    if not surface.stepwise or len(card.buttons) <= surface.menu_size:
        return card
    size = surface.menu_size - 1
    pages = -(-len(card.buttons) // size)
    number = int(page[:3]) % pages if page.isdecimal() else 0
    onward = CommandControl(RawCommand(query.command, {**query.values, PAGE: str(number + 1)}))
    turn = Button(f"More ({number + 1} of {pages})", str(onward))
    return replace(card, buttons=(*card.buttons[number * size : (number + 1) * size], turn))
