"""Cards for what any game has: reverts, newcomers and the archive."""

from collections.abc import Sequence
from dataclasses import replace

from domain.table.campaign import Founded, Imported
from domain.table.cast import CHARACTERS, Entered, unclaimed
from domain.table.casting import PlayCharacter
from domain.table.publication import Publish, Published, PublishingFailed
from domain.table.revert import Reverted
from domain.table.state import Game
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Link, Tone, runs

CARDS = CardSet()


@CARDS.decorate_card.register
def _revert(event: Reverted, card: Card, game: Game) -> Card:
    return replace(card, title=f"Reverted {event.names}", body=(event.summary, *card.body), reply_to=event.targets[0])


@CARDS.decorate_card.register
def _wholesale(event: Founded | Imported, card: Card, game: Game) -> Card:
    """Founding or importing makes too many events to list on a card. The sheets show the outcome."""
    return replace(card, body=(), buttons=())


@CARDS.leads_to.register
def _claimable(event: Entered, game: Game) -> Sequence[Button]:
    character = game[CHARACTERS].get(event.character.id)
    return [runs(f"Play {character}", PlayCharacter, character=character)] if character in unclaimed(game) else []


@CARDS.decorate_card.register
def _published(event: Published, card: Card, game: Game) -> Card:
    return replace(card, body=(Link("Read it", event.address),) if event.address else (), tone=Tone.GOOD)


@CARDS.decorate_card.register
def _not_published(event: PublishingFailed, card: Card, game: Game) -> Card:
    return replace(card, buttons=(runs("Try again", Publish),), tone=Tone.GRAVE)
