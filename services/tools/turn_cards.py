"""The turn order's card. Each turn gets a new one, so that it is never far up the channel."""

from dataclasses import replace

from domain.table.cast import players_of
from domain.table.context import Context
from domain.table.state import Game
from domain.tools.turn_order import (
    TURN_CARD,
    Change,
    EndTurns,
    Initiative,
    NextTurn,
    TurnOrder,
    TurnOrderSet,
    as_now_named,
)
from services.cards.card_set import CardSet
from services.cards.model import Button, Card, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign

CARDS = CardSet()


def _listed(order: TurnOrder) -> tuple[str, ...]:
    return tuple(
        f"{'▶' if n == order.at else f'{n + 1}.'} {place.name}{place.score and f' ({place.score})'}"
        for n, place in enumerate(order.places)
    )


def _buttons(game: Game) -> tuple[Button, ...]:
    return (runs("Next", NextTurn, Style.PRIMARY, after=game[TURN_CARD]), runs("End it", EndTurns))


def turn_cards(game: Game) -> list[Card]:
    """The standing turn order, if there is one."""
    order = as_now_named(game)
    return [Card(str(order), _listed(order), buttons=_buttons(game))] if order.places else []


@CARDS.decorate_card.register
def _turn(event: TurnOrderSet, card: Card, game: Game) -> Card:
    said = {
        Change.BEGUN: f"Rolled on {event.detail}." if event.detail else "Shuffled.",
        Change.JOINED: f"{event.detail} joins.",
        Change.LEFT: f"{event.detail} is out.",
    }
    change = (said[event.change],) if event.change in said else ()
    if not event.order.places or card.number != game[TURN_CARD]:
        return replace(card, body=(*change, *(_listed(event.order) if change else ())))
    whose = event.order.whose.character
    calls_on = players_of(game, [whose] if whose else [])
    body = (*change, *_listed(event.order))
    return replace(card, body=body, buttons=_buttons(game), tone=Tone.WAITING, calls_on=calls_on)


class ShowTurns(Query, command="turn show", aliases=("turns",)):
    """See the turn order."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        none = Card("There is no turn order.", buttons=(opens("Start one", Initiative),))
        return next(iter(turn_cards(context.game)), none)
