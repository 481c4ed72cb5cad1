"""An action's card: its events' sentences, plus whatever the rule system adds for its first event."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from domain.table.actions import Action
from domain.table.asides import Aside, in_the_open
from domain.table.cast import CHARACTERS, players_of
from domain.table.commands import Form
from domain.table.context import Context
from domain.table.events import tell
from domain.table.letters import Letter
from domain.table.requests import Requested
from domain.table.revert import REVERTED, Revert
from domain.table.roll_secrecy import HIDDEN, Reveal, Throw
from domain.table.state import Game, RevertPolicy
from domain.table.values import numbered
from services.cards.card_set import CardSet
from services.cards.model import Card, Tone, runs
from services.cards.request_cards import request_card

MOST_LINES = 24
MOST_LEADS = 4


@dataclass(frozen=True)
class ActionCards:
    cards: CardSet
    forms: Mapping[str, type[Form]]

    def card_for(self, action: Action, context: Context) -> Card:
        """As it reads now: a request shows its decision, a Tide its marker, and a reverted action is struck through."""
        game, lead = context.game, action.lead
        title, *lines = tell(action.events) or [""]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [f"And {len(lines) - MOST_LINES + 1} more changes, which the sheets show."]
        leads = dict.fromkeys(each for event in action.events for each in self.cards.leads_to(event, game))
        card = Card(title, tuple(lines), buttons=tuple(leads)[:MOST_LEADS], number=action.number, at=action.at)
        if isinstance(lead, Requested):
            card = request_card(lead, card, context, self.forms)
        else:
            card = self.cards.decorate_card(lead, card, game)
        if action.number in game[REVERTED]:
            return replace(card, reverted=True, buttons=(), tone=Tone.PLAIN, calls_on=())
        if isinstance(lead, Throw) and lead.veil:
            card = _hidden(card, action.number, game)
        return _with_revert(card, action, game)

    def letter_card(self, letter: Letter, game: Game) -> Card:
        """It shows the letter's own event, and nothing else that its action did."""
        events = letter.event.events if isinstance(letter.event, Aside) else (letter.event,)
        title, *lines = tell(events) or [""]
        card = self.cards.decorate_card(events[0], Card(title, tuple(lines), number=letter.number), game)
        return _hidden(card, letter.number, game) if isinstance(letter.event, Throw) else card


def _with_revert(card: Card, action: Action, game: Game) -> Card:
    is_out_of_reach = action.number < 0 and action.number not in (entry.number for entry in game.undo_log)
    if is_out_of_reach or action.revert_policy not in (RevertPolicy.CHANGE, RevertPolicy.ROLL):
        return card
    cast, mentioned = game[CHARACTERS], {each for event in in_the_open(action.events) for each in event.mentions()}
    concerned = players_of(game, (cast[each] for each in sorted(mentioned) if each in cast))
    revert = runs("Revert", Revert, id=action.number)._replace(meant_for=(action.actor, *concerned))
    return replace(card, buttons=(*card.buttons, revert))


def _hidden(card: Card, number: int, game: Game) -> Card:
    if number not in game[HIDDEN]:
        return replace(card, buttons=())
    hint = f"Hidden. “reveal {numbered(number)[1:]}” shows it to the table."
    return replace(card, body=(*card.body, hint), buttons=(runs("Reveal", Reveal, id=number),))
