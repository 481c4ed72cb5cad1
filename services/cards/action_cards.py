"""An action's card: its events' sentences, dressed by whatever its first event's rule system registers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch

from domain.table.actions import Action, tell
from domain.table.cast import CHARACTERS, players_of
from domain.table.context import Context
from domain.table.events import Event
from domain.table.letters import Letter
from domain.table.requests import Requested
from domain.table.revert import REVERTED, Revert
from domain.table.roll_secrecy import HIDDEN, Reveal, Throw
from domain.table.state import Game, RevertPolicy
from domain.table.values import numbered
from services.cards.model import Button, Card, Tone, runs
from services.cards.request_cards import request_card

MOST_LINES = 24
MOST_LEADS = 4


def card_for(action: Action, context: Context) -> Card:
    """As it reads now: a request shows its decision, a Tide its marker, and a reverted action is struck through."""
    game, first = context.game, action.events[0]
    title, *lines = tell(action.events) or [""]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"And {len(lines) - MOST_LINES + 1} more changes, which the sheets show."]
    buttons = tuple(dict.fromkeys(each for event in action.events for each in leads_to(event, game)))[:MOST_LEADS]
    card = Card(title, tuple(lines), buttons=buttons, number=action.number, at=action.at)
    card = request_card(first, card, context) if isinstance(first, Requested) else decorate_card(first, card, game)
    if action.number in game[REVERTED]:
        return replace(card, reverted=True, buttons=(), tone=Tone.PLAIN, calls_on=())
    if isinstance(first, Throw) and first.veil:
        card = _hidden(card, action.number, game)
    if action.number < 0 and action.number not in (entry.number for entry in game.undo_log):
        return card
    if action.revert_policy in (RevertPolicy.CHANGE, RevertPolicy.ROLL):
        cast = game[CHARACTERS]
        concerned = players_of(game, (cast[each] for e in action.events for each in e.mentions() if each in cast))
        revert = runs("Revert", Revert, id=action.number)._replace(meant_for=(action.actor, *concerned))
        return replace(card, buttons=(*card.buttons, revert))
    return card


def letter_card(letter: Letter, game: Game) -> Card:
    """It shows the letter's own event, and nothing else that its action did."""
    card = decorate_card(letter.event, Card(letter.event.told(), number=letter.number), game)
    return _hidden(card, letter.number, game) if isinstance(letter.event, Throw) else card


def _hidden(card: Card, number: int, game: Game) -> Card:
    if number not in game[HIDDEN]:
        return replace(card, buttons=())
    hint = f"Hidden. “reveal {numbered(number)[1:]}” shows it to the table."
    return replace(card, body=(*card.body, hint), buttons=(runs("Reveal", Reveal, id=number),))


@singledispatch
def decorate_card(event: Event, card: Card, game: Game) -> Card:
    """The card of an action that opened with this event."""
    return card


@singledispatch
def leads_to(event: Event, game: Game) -> Sequence[Button]:
    """What the table may want to do next, wherever in an action this event fell."""
    return ()


@singledispatch
def next_step(event: Event, context: Context) -> Card | None:
    """A private card that shows the actor what to do after an action that opened with this event."""
    return None
