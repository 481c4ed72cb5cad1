"""Cards for what any game has: reverts, newcomers, decisions, the end of a game session and the archive."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.campaign import Founded, Imported, PreferencesSet
from domain.core.cast import CHARACTERS, Entered, unclaimed
from domain.core.casting import PlayCharacter
from domain.core.engine import Game, numbered
from domain.core.publicity.publication import Publish, Published, PublishingFailed
from domain.core.requests import REQUESTS, Decided, Outcome, Requested, waiting
from domain.core.revert import Reverted
from domain.tools.world.events import NotesImported
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Fact, Link, Tone, runs
from services.cards.request_cards import decision_buttons

CARDS = CardSet()


@CARDS.decorate_card.register
def _revert(event: Reverted, card: Card, game: Game) -> Card:
    others = zip(event.public_targets[1:], event.went_with, strict=False)
    body = (event.summary, *(Fact(f"With it, {numbered(n)}", each.told()) for n, each in others), *card.body)
    return replace(card, title=f"Reverted {event.names}", body=body, reply_to=event.targets[0], calls_on=event.rollers)


@CARDS.decorate_card.register
def _wholesale(event: Founded | Imported | NotesImported, card: Card, game: Game) -> Card:
    """Founding or importing makes too many events to list on a card. The sheets show the outcome."""
    return replace(card, body=(), buttons=())


@CARDS.decorate_card.register
def _settings(event: PreferencesSet, card: Card, game: Game) -> Card:
    news, _, rest = card.title.partition(". ")
    return replace(card, title=f"{news}.", body=(rest, *card.body)) if event.changes_ai else card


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


@CARDS.decorate_letter.register
def _decision(event: Decided, card: Card, game: Game) -> Card:
    request = game[REQUESTS].get(event.request)
    asked = [Fact("You asked", " ".join(request.asked.as_it_reads(game).sentences))] if request else []
    return replace(card, body=(*card.body, *asked), tone=Tone.GOOD if event.outcome is Outcome.APPROVED else Tone.PLAIN)


@CARDS.decorate_letter.register
def _secret_request(event: Requested, card: Card, game: Game) -> Card:
    return (
        replace(card, buttons=decision_buttons(card.number)) if card.number and card.number in waiting(game) else card
    )
