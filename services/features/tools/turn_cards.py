"""The turn order is one card, which is edited. Whoever is next gets a short one, which goes when their turn does."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap

from domain.core.cast import players_of, plays
from domain.core.engine import Context, Frozen, Game
from domain.core.wording import listed
from domain.tools.story.talk import Say
from domain.tools.turns.changes import AddLasting, JoinTurns, MoveInTurns
from domain.tools.turns.initiative import EndTurns, Initiative, NextTurn
from domain.tools.turns.open_round import OPEN_ROUND, CloseRound, PassTheRound, RoundOpened, still_to_post
from domain.tools.turns.order import (
    LURKERS,
    MOST_PLACES,
    ORDER_CARD,
    TURN_CARD,
    TURN_ORDER,
    Change,
    Place,
    TurnOrder,
    TurnOrderSet,
    as_now_named,
    is_gone,
    whose_turn,
)
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Style, Tone, facts, opens, runs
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
    effects: dict[str, int]
    """Each with the round in which it ends."""


def _buttons(number: int) -> tuple[Button, ...]:
    return (
        runs("Next", NextTurn, Style.PRIMARY, after=number),
        opens("End it", EndTurns)._replace(storyteller_only=True),
    )


def _as_turns(order: TurnOrder, game: Game) -> Turns:
    places = tuple(TurnPlace(name=each.name, score=each.score, is_out=is_gone(game, each)) for each in order.places)
    effects = {each.name: each.last_round for each in order.effects}
    return Turns(places=places, at=order.at, round=order.round, number=game[TURN_CARD], effects=effects)


def _lines(turns: Turns) -> tuple[str, ...]:
    def line(index: int, place: TurnPlace) -> str:
        score = place.score and f" ({place.score})"
        return f"{'▶' if index == turns.at else f'{index + 1}.'} {place.name}{score}{' (out)' * place.is_out}"

    effects = (f"{name}, until round {last}" for name, last in turns.effects.items())
    return (*starmap(line, enumerate(turns.places)), *effects)


def _running_card(turns: Turns) -> Card:
    order = TurnOrder(places=tuple(Place(each.name) for each in turns.places), at=turns.at, round=turns.round)
    return Card(str(order), _lines(turns), buttons=_buttons(turns.number))


def turn_cards(game: Game) -> list[Card]:
    """The running turn order, if there is one."""
    turns = _as_turns(as_now_named(game), game)
    return [_running_card(turns)] if turns.places else []


def own_turn(context: Context) -> list[Card]:
    who = whose_turn(context.game)
    if who is None or not plays(context.game, context.actor, who):
        return []
    done = runs("Done", NextTurn, Style.PRIMARY, after=context.game[TURN_CARD])
    return [Card(f"It is your turn, {who}.", buttons=(done,), tone=Tone.WAITING)]


@CARDS.decorate_card.register
def _turn(event: TurnOrderSet, card: Card, game: Game) -> Card:
    is_scored = any(each.score for each in event.order.places)
    said = {
        Change.BEGUN: f"Rolled on {event.detail}." if event.detail else "As given." if is_scored else "Shuffled.",
        Change.JOINED: f"{event.detail} joins.",
        Change.LEFT: f"{event.detail} is out.",
        Change.MOVED: f"{event.detail} moves.",
        Change.EFFECT: f"{event.detail} begins.",
    }
    change = (said[event.change],) if event.change in said else ()
    is_running, is_latest = bool(game[TURN_ORDER].places), card.number == game[TURN_CARD]
    calls_on = players_of(game, filter(None, [whose_turn(game)])) if is_latest else ()
    if is_running and card.number == game[ORDER_CARD]:
        (now,) = turn_cards(game)
        body = (*(change if is_latest else ()), *now.body)
        return replace(card, title=now.title, body=body, buttons=now.buttons, tone=Tone.WAITING, calls_on=calls_on)
    if is_running and is_latest:
        return replace(card, body=change, buttons=_buttons(game[TURN_CARD])[:1], tone=Tone.WAITING, calls_on=calls_on)
    if event.change is Change.BEGUN and card.number == game[ORDER_CARD]:
        card = replace(card, title=f"The turn order has ended, in round {game[TURN_ORDER].round}.")
    return replace(card, body=(*change, *(_lines(_as_turns(event.order, game)) if change else ())))


@CARDS.leads_to.register
def _forfeited(event: TurnOrderSet, game: Game) -> Sequence[Button]:
    return _buttons(game[TURN_CARD]) if event.change is Change.FORFEITED and event.order == game[TURN_ORDER] else ()


class ShowTurns(Query[Turns], command="turn show", aliases=("turns",)):
    """See the turn order."""

    is_live = True
    button = "Turn order"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Turns:
        return _as_turns(as_now_named(context.game), context.game)

    def card(self, result: Turns, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if not result.places:
            return Card("There is no turn order.", buttons=(opens("Start one", Initiative),))
        card, lurkers = _running_card(result), context.game[LURKERS] if context.actor.storyteller else {}
        context.confide(bool(lurkers))
        hidden = facts({"Hidden": listed(f"{name} ({score})" for name, score in lurkers.items())})
        changes = (opens("Add", JoinTurns), opens("Move", MoveInTurns), opens("Effect", AddLasting))
        return replace(card, body=(*card.body, *hidden), buttons=(*card.buttons, *changes))


@CARDS.foresee.register
def _foresee_start(command: Initiative, context: Context) -> Sequence[Block]:
    command.rehearse(context)
    return [Fact("It replaces", card.title) for card in turn_cards(context.game)]


def _round_buttons() -> tuple[Button, ...]:
    return opens("Post", Say, Style.PRIMARY), runs("Pass", PassTheRound), runs("Close it", CloseRound)


@CARDS.decorate_card.register
def _round(event: RoundOpened, card: Card, game: Game) -> Card:
    if game[OPEN_ROUND].number != card.number:
        return replace(card, body=("It is over.",))
    who = still_to_post(game)
    body = facts({"Waiting for": listed(who, most=MOST_PLACES)})
    return replace(card, body=tuple(body), buttons=_round_buttons(), tone=Tone.WAITING, calls_on=players_of(game, who))


def own_round(context: Context) -> list[Card]:
    if not any(plays(context.game, context.actor, who) for who in still_to_post(context.game)):
        return []
    return [Card("The round waits for your post.", buttons=_round_buttons(), tone=Tone.WAITING)]
