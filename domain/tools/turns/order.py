"""The turn order: its places, its count of rounds, and how the turn moves on by itself."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from domain.core.absence import is_played_by_an_absentee
from domain.core.cast import CHARACTERS, NPCS, PRESENCE, Presence, players_of
from domain.core.engine import (
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    Inert,
    MemberId,
    Named,
    RawCommand,
    Refusal,
    RevertPolicy,
    Slot,
    order,
)
from domain.core.engine.values import stored_by_name
from domain.core.timers import MOST_TIMERS, REMIND, REMIND_AFTER, TIMERS, set_timer
from domain.core.wording import fold, listed

MOST_PLACES = 40


@stored_by_name
class Place(NamedTuple):
    name: str
    character: Named | None = None
    score: str = ""
    bonus: int = 0

    @property
    def value(self) -> Fraction | None:
        return Fraction(self.score.removeprefix("about ").replace("−", "-")) if self.score else None


@stored_by_name
class Lasting(NamedTuple):
    """An effect. It ends as the turn in which it began comes round again, in its last round."""

    name: str
    last_round: int
    turn_of: str


class TurnOrder(Frozen):
    places: tuple[Place, ...] = ()
    at: int = 0
    round: int = 1
    effects: tuple[Lasting, ...] = ()
    is_rolled_each_round: bool = False

    @property
    def whose(self) -> Place:
        return self.places[self.at]

    def __str__(self) -> str:
        return f"Round {self.round}: {self.whose.name}’s turn."


TURN_ORDER = Slot("turn-order", TurnOrder, TurnOrder())
TURN_CARD = Slot("turn-card", int, 0)
"""The action whose card has the Next button."""
ORDER_CARD = Slot("turn-order-card", int, 0)
"""The action that began the order. Its card is edited as the turns go by."""
LURKERS = Collection("turn-lurkers", str, int)
"""Combatants whom only the Storyteller knows of, with the number on which each acts."""
TURN_LIMIT = Slot("turn-limit", int, 0)
"""Hours after which a player's turn passes by itself, or 0."""
TURN_DICE = Slot("turn-dice", str, "", is_prose=False)
TURNS_BEGUN_BY = Slot("turns-begun-by", MemberId, MemberId(""), is_prose=False)


def as_now_named(game: Game) -> TurnOrder:
    def renamed(place: Place) -> Place:
        who = game[CHARACTERS].get(place.character.id) if place.character else None
        return place._replace(name=who.name, character=who) if who else place

    order = game[TURN_ORDER]
    return order.model_copy(update={"places": tuple(map(renamed, order.places))})


def is_gone(game: Game, place: Place) -> bool:
    """The dead and the retired keep their place, in case that is reverted, but get no turn."""
    return place.character is not None and game[PRESENCE].get(place.character.id) is not Presence.PLAYING


class Change(StrEnum):
    BEGUN = "begun"
    PASSED = "passed"
    JOINED = "joined"
    LEFT = "left"
    MOVED = "moved"
    EFFECT = "effect"
    ENDED = "ended"
    FORFEITED = "forfeited"
    """Whoever had the turn fell, as part of another action."""


class TurnOrderSet(Event, topic="tools.turn-order-set.1"):
    revert_policy = RevertPolicy.PAPERWORK
    leads_on = False
    order: TurnOrder
    replaces: int
    change: Change
    detail: str = ""
    """The dice that it was rolled on, or the name of whoever joined or left."""
    begun_by: MemberId | None = None
    shown_on: int = 0
    """The order's own card."""
    lapsed: tuple[str, ...] = ()
    """The effects that end."""

    def evolve(self, game: Game) -> None:
        game[TURN_ORDER], game[TURN_CARD] = self.order, game.number
        game[TIMERS].remove_where(lambda timer: timer.order in _timed_orders(self.replaces))
        if self.change is Change.BEGUN:
            game[TURN_DICE], game[ORDER_CARD] = self.detail, game.number
        if self.change is Change.ENDED:
            game[LURKERS].remove_where(lambda score: True)
        if self.begun_by:
            game[TURNS_BEGUN_BY] = self.begun_by

    def told(self) -> str:
        now = str(self.order) if self.order.places else f"The turn order ends, in round {self.order.round}."
        return " ".join([*(f"{each} ends." for each in self.lapsed), now])

    def follows(self) -> Iterable[int]:
        return filter(None, [self.replaces, self.shown_on])

    def folds_into(self) -> int | None:
        return None if self.change is Change.BEGUN or self.lapsed else self.shown_on or None

    def overtakes(self) -> int | None:
        return self.replaces if self.shown_on and self.replaces != self.shown_on else None

    def concerns(self, game: Game) -> Iterable[MemberId]:
        whose = self.order.whose.character if self.change is Change.FORFEITED else None
        return players_of(game, [whose] if whose else [])

    def mentions(self) -> Iterator[int]:
        return (place.character.id for place in self.order.places if place.character)


class LurkerActs(Inert, topic="tools.lurker-acts.1"):
    names: tuple[str, ...]

    def told(self) -> str:
        return f"Unseen, before this turn: {listed(self.names)}."


def _timed_orders(turn: int) -> tuple[RawCommand, RawCommand]:
    return order(REMIND, id=turn), order("turn next", after=turn)


def whose_turn(game: Game) -> Named | None:
    """The character for whose player the table waits."""
    turns = as_now_named(game)
    who = turns.whose.character if turns.places and not is_gone(game, turns.whose) else None
    return who if who and not game[NPCS][who.id] else None


def keep_time(event: Event, context: Context) -> Events:
    """A player's turn gets a reminder as a call does, and passes by itself if the Storyteller has set a limit."""
    game = context.game
    if isinstance(event, TurnOrderSet) and event.order == game[TURN_ORDER] and whose_turn(game):
        yield from reminder_and_limit(context, *_timed_orders(game.number))


def reminder_and_limit(context: Context, reminder: RawCommand, passing: RawCommand) -> Events:
    game, limit = context.game, timedelta(hours=context.game[TURN_LIMIT])
    if len(game[TIMERS]) + 2 <= MOST_TIMERS:
        yield set_timer(game, "reminder", context.now + min(REMIND_AFTER, limit / 2 or REMIND_AFTER), reminder)
        yield from [set_timer(game, "turn", context.now + limit, passing)] if limit else []


def changed(game: Game, order: TurnOrder, change: Change, detail: str = "") -> TurnOrderSet:
    names = [place.character.id if place.character else fold(place.name) for place in order.places]
    if len(names) > MOST_PLACES:
        raise Refusal(f"A turn order holds at most {MOST_PLACES} names.", code=Code.LIMIT)
    if twice := next((place for place, name in zip(order.places, names, strict=True) if names.count(name) > 1), None):
        raise Refusal(f"{twice.name} is in the turn order twice. Number them to tell them apart.")
    lapsed = [each for each in order.effects if _has_lapsed(each, order)]
    return TurnOrderSet(
        order=order.model_copy(update={"effects": tuple(each for each in order.effects if each not in lapsed)}),
        replaces=game[TURN_CARD],
        change=change,
        detail=detail,
        shown_on=game[ORDER_CARD] if game[TURN_ORDER].places else 0,
        lapsed=tuple(each.name for each in lapsed),
    )


def _has_lapsed(effect: Lasting, turns: TurnOrder) -> bool:
    is_still_to_come = effect.turn_of in (place.name for place in turns.places[turns.at + 1 :])
    return turns.round > effect.last_round or (turns.round == effect.last_round and not is_still_to_come)


def running(game: Game) -> TurnOrder:
    if not game[TURN_ORDER].places:
        raise Refusal("There is no turn order. Start one with “initiative”.")
    return as_now_named(game)


def onward(turns: TurnOrder, at: int, places: tuple[Place, ...] | None = None) -> TurnOrder:
    """With the turn at that index, which may lie in the next round."""
    if not (places := turns.places if places is None else places):
        return TurnOrder(round=turns.round)
    return turns.model_copy(update={"places": places, "at": at % len(places), "round": turns.round + at // len(places)})


def _sits_out(context: Context, place: Place) -> bool:
    is_away = place.character is not None and is_played_by_an_absentee(context.game, place.character)
    return (
        is_away
        or is_gone(context.game, place)
        or any(each(context.game, place.name) for each in context.hooks.sidelines)
    )


def to_the_first_able(context: Context, order: TurnOrder) -> TurnOrder:
    later = (onward(order, order.at + n) for n in range(len(order.places)))
    return next((each for each in later if not _sits_out(context, each.whose)), order)


def forfeit_the_turn(event: Event, context: Context) -> Events:
    """Whoever falls on their own turn passes it on. After a secret action it waits for Next, so as to tell nothing."""
    if context.game[TURN_ORDER].places and context.game.number > 0 and event.revert_policy is RevertPolicy.CHANGE:
        order = as_now_named(context.game)
        if (passed := to_the_first_able(context, order)) != order:
            yield changed(context.game, passed, Change.FORFEITED)
