"""Cards for what any game has: requests, reverts and newcomers."""

from collections.abc import Sequence
from dataclasses import replace

from domain.table.actions import tell
from domain.table.campaign import Founded, Imported
from domain.table.cast import CHARACTERS, Entered, unclaimed
from domain.table.casting import PlayCharacter
from domain.table.publication import Publish, Published, PublishingFailed
from domain.table.requests import REQUESTS, Approve, Deny, Outcome, Requested, Withdraw
from domain.table.revert import Reverted
from domain.table.state import Game
from services.action_cards import dress, leads_to
from services.cards import Button, Card, Fact, Link, Style, Tone, runs


def decision_buttons(number: int, suffix: str = "") -> tuple[Button, ...]:
    return (
        runs(f"Approve{suffix}", Approve, Style.PRIMARY, id=number),
        runs(f"Deny{suffix}", Deny, Style.DANGER, id=number),
    )


@dress.register
def _request(event: Requested, card: Card, game: Game) -> Card:
    card = replace(card, title=f"{event.asker or 'A player'} asks the Storyteller", body=tuple(tell(event.proposed)))
    if card.number is None or (request := game[REQUESTS].get(card.number)) is None:
        return card
    if request.outcome is Outcome.WAITING:
        buttons = (
            *decision_buttons(card.number),
            runs("Withdraw", Withdraw, id=card.number)._replace(meant_for=(event.member,)),
        )
        return replace(
            card, body=("Waiting for a decision. If it is approved:", *card.body), buttons=buttons, tone=Tone.WAITING
        )
    outcome = request.outcome.capitalize()
    decision = Fact(outcome, request.note) if request.note else f"{outcome}."
    return replace(
        card,
        body=(*card.body, decision),
        tone=Tone.GOOD if request.outcome is Outcome.APPROVED else Tone.PLAIN,
    )


@dress.register
def _revert(event: Reverted, card: Card, game: Game) -> Card:
    return replace(card, title=f"Reverted {event.names}", body=(event.summary, *card.body), reply_to=event.targets[0])


@dress.register
def _wholesale(event: Founded | Imported, card: Card, game: Game) -> Card:
    """Its many events are for the sheets to show."""
    return replace(card, body=(), buttons=())


@leads_to.register
def _claimable(event: Entered, game: Game) -> Sequence[Button]:
    character = game[CHARACTERS].get(event.character.id)
    return [runs(f"Play {character}", PlayCharacter, character=character)] if character in unclaimed(game) else []


@dress.register
def _published(event: Published, card: Card, game: Game) -> Card:
    return replace(card, body=(Link("Read it", event.address),) if event.address else (), tone=Tone.GOOD)


@dress.register
def _not_published(event: PublishingFailed, card: Card, game: Game) -> Card:
    return replace(card, buttons=(runs("Try again", Publish),), tone=Tone.GRAVE)
