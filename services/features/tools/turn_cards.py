"""The turn order's card. Each turn gets a new one, so that it is never far up the channel."""

from collections.abc import Sequence
from dataclasses import replace

from domain.core.cast import players_of
from domain.core.engine import Context, Frozen, Game
from domain.tools.turn_order import (
    TURN_CARD,
    TURN_ORDER,
    Change,
    EndTurns,
    Initiative,
    NextTurn,
    Place,
    TurnOrder,
    TurnOrderSet,
    as_now_named,
    is_gone,
)
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign

CARDS = CardSet()


class TurnPlace(Frozen):
    name: str
    score: str
    is_out: bool = False


class Turns(Frozen):
    places: tuple[TurnPlace, ...]
    """Empty while no turn order is running."""
    at: int
    """The index of the place whose turn it is."""
    round: int
    number: int
    """The action that last changed it, which `turn next` takes as `after`."""


def _line(number: int, place: Place | TurnPlace, *, has_the_turn: bool, is_out: bool) -> str:
    score = place.score and f" ({place.score})"
    return f"{'▶' if has_the_turn else f'{number}.'} {place.name}{score}{' (out)' if is_out else ''}"


def _listed(order: TurnOrder, game: Game) -> tuple[str, ...]:
    places = enumerate(order.places)
    return tuple(_line(n + 1, each, has_the_turn=n == order.at, is_out=is_gone(game, each)) for n, each in places)


def _buttons(number: int) -> tuple[Button, ...]:
    return (
        runs("Next", NextTurn, Style.PRIMARY, after=number),
        opens("End it", EndTurns)._replace(storyteller_only=True),
    )


def _turns(game: Game) -> Turns:
    order = as_now_named(game)
    places = tuple(TurnPlace(name=each.name, score=each.score, is_out=is_gone(game, each)) for each in order.places)
    return Turns(places=places, at=order.at, round=order.round, number=game[TURN_CARD])


def _running_card(turns: Turns) -> Card:
    order = TurnOrder(places=tuple(Place(each.name) for each in turns.places), at=turns.at, round=turns.round)
    lines = (_line(n + 1, each, has_the_turn=n == turns.at, is_out=each.is_out) for n, each in enumerate(turns.places))
    return Card(str(order), tuple(lines), buttons=_buttons(turns.number))


def turn_cards(game: Game) -> list[Card]:
    """The running turn order, if there is one."""
    turns = _turns(game)
    return [_running_card(turns)] if turns.places else []


@CARDS.decorate_card.register
def _turn(event: TurnOrderSet, card: Card, game: Game) -> Card:
    said = {
        Change.BEGUN: f"Rolled on {event.detail}." if event.detail else "Shuffled.",
        Change.JOINED: f"{event.detail} joins.",
        Change.LEFT: f"{event.detail} is out.",
    }
    change = (said[event.change],) if event.change in said else ()
    if not event.order.places or card.number != game[TURN_CARD]:
        return replace(card, body=(*change, *(_listed(event.order, game) if change else ())))
    whose = event.order.whose.character
    calls_on = players_of(game, [whose] if whose and not is_gone(game, event.order.whose) else [])
    body = (*change, *_listed(event.order, game))
    return replace(card, body=body, buttons=_buttons(game[TURN_CARD]), tone=Tone.WAITING, calls_on=calls_on)


@CARDS.leads_to.register
def _forfeited(event: TurnOrderSet, game: Game) -> Sequence[Button]:
    return _buttons(game[TURN_CARD]) if event.change is Change.FORFEITED and event.order == game[TURN_ORDER] else ()


class ShowTurns(Query[Turns], command="turn show", aliases=("turns",)):
    """See the turn order."""

    is_live = True
    button = "Turn order"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Turns:
        return _turns(context.game)

    def card(self, result: Turns, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if result.places:
            return _running_card(result)
        return Card("There is no turn order.", buttons=(opens("Start one", Initiative),))


@CARDS.foresee.register
def _foresee_start(command: Initiative, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    return [Fact("It replaces", card.title) for card in turn_cards(context.game)]
