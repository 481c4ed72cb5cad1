"""Whose turn it is: a shuffled or rolled list, and a count of rounds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple

from domain.core.cast import CHARACTERS, PRESENCE, Presence, cast, party_first, players_of, require
from domain.core.commands import Command, Who
from domain.core.engine import (
    Code,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    MissingField,
    Named,
    Refusal,
    RevertPolicy,
    Slot,
)
from domain.core.engine.context import LooseEnd
from domain.core.engine.values import stored_by_name
from domain.core.fields import NAME_LENGTH, ActionNumber, Pick, Several, Text, never
from domain.core.wording import Option, fold, quoted
from domain.dice.source import draw
from domain.tools.free_dice.expressions import Expression, outcome_of, worded

MOST_PLACES = 40

_BONUS = re.compile(r"(.*[^\s:(\[])(?:[\s:]*[(\[]|:? +|(?=\+)) ?([-+−–]) ?([0-9]{1,3}) ?[)\]]?")


@stored_by_name
class Place(NamedTuple):
    name: str
    character: Named | None = None
    score: str = ""


class TurnOrder(Frozen):
    places: tuple[Place, ...] = ()
    at: int = 0
    round: int = 1

    @property
    def whose(self) -> Place:
        return self.places[self.at]

    def __str__(self) -> str:
        return f"Round {self.round}: {self.whose.name}’s turn."


TURN_ORDER = Slot("turn-order", TurnOrder, TurnOrder())
TURN_CARD = Slot("turn-card", int, 0)
"""The action whose card has the Next button."""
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
    ENDED = "ended"
    FORFEITED = "forfeited"
    """Whoever had the turn fell, as part of another action."""


class TurnOrderSet(Event, topic="tools.turn-order-set.1"):
    revert_policy = RevertPolicy.PAPERWORK
    order: TurnOrder
    replaces: int
    change: Change
    detail: str = ""
    """The dice that it was rolled on, or the name of whoever joined or left."""
    begun_by: MemberId | None = None

    def evolve(self, game: Game) -> None:
        game[TURN_ORDER], game[TURN_CARD] = self.order, game.number
        if self.change is Change.BEGUN:
            game[TURN_DICE] = self.detail
        if self.begun_by:
            game[TURNS_BEGUN_BY] = self.begun_by

    def told(self) -> str:
        return str(self.order) if self.order.places else f"The turn order ends, in round {self.order.round}."

    def follows(self) -> Iterable[int]:
        return filter(None, [self.replaces])

    def concerns(self, game: Game) -> Iterable[MemberId]:
        whose = self.order.whose.character if self.change is Change.FORFEITED else None
        return players_of(game, [whose] if whose else [])

    def mentions(self) -> Iterator[int]:
        return (place.character.id for place in self.order.places if place.character)


def _set(game: Game, order: TurnOrder, change: Change, detail: str = "") -> TurnOrderSet:
    names = [place.character.id if place.character else fold(place.name) for place in order.places]
    if len(names) > MOST_PLACES:
        raise Refusal(f"A turn order holds at most {MOST_PLACES} names.", code=Code.LIMIT)
    if twice := next((place for place, name in zip(order.places, names, strict=True) if names.count(name) > 1), None):
        raise Refusal(f"{twice.name} is in the turn order twice. Number them to tell them apart.")
    return TurnOrderSet(order=order, replaces=game[TURN_CARD], change=change, detail=detail)


def _place(game: Game, name: str) -> Place:
    if len(name) > NAME_LENGTH:
        raise Refusal(
            f"{quoted(name)} is over {NAME_LENGTH} characters, too long for a name. Put commas between names."
        )
    who = next((who for who in cast(game, Presence.PLAYING) if fold(who.name) == fold(name)), None)
    return Place(who.name, who) if who else Place(name)


def _entrant(game: Game, entry: str) -> tuple[Place, int | None]:
    """A name, and the bonus that follows it if one does."""
    if found := _BONUS.fullmatch(entry):
        return _place(game, found[1]), int(found[3]) * (1 if found[2] == "+" else -1)
    return _place(game, entry), None


def _running(game: Game) -> TurnOrder:
    if not game[TURN_ORDER].places:
        raise Refusal("There is no turn order. Start one with “initiative”.")
    return as_now_named(game)


class _Ending(Command):
    """It ends the running turn order, which a player must ask to do unless they began it."""

    def needs_no_approval(self, context: Context) -> bool:
        return not context.game[TURN_ORDER].places or context.game[TURNS_BEGUN_BY] == context.actor.member


class Initiative(
    _Ending,
    command="initiative",
    who=Who.BY_REQUEST,
    example="initiative all others:“Wolf +2, Raider” dice:1d20",
    aliases=("turn start",),
):
    """Start a turn order: shuffled, or rolled with the highest first."""

    verb = "Start"
    characters: Annotated[tuple[Named, ...], Several("character taking part", party_first, bare=True, key="who")] = ()
    others: Annotated[str, Text("Others, and bonuses", 1000, example="Wolf +2, Raider")] = ""
    dice: Annotated[str, Expression("Dice for each", 40, example="1d20")] = ""

    def decide(self, context: Context) -> Events:
        bonuses = self._bonuses(context.game)
        if len(bonuses) < 2:
            raise MissingField("who", "A turn order takes two or more. Choose characters, or name others.")
        if any(bonuses.values()) and not self.dice:
            raise MissingField("dice", "A bonus is added to a roll. Give the dice, such as dice:1d20.")
        _set(context.game, TurnOrder(places=tuple(bonuses)), Change.BEGUN)
        # Shuffled first, so that chance breaks ties.
        places = draw(context.dice, list(bonuses), len(bonuses))
        if self.dice:
            scores = {each: Fraction(outcome_of(self.dice, context.dice).total) + bonuses[each] for each in bonuses}
            places = [each._replace(score=worded(scores[each])) for each in sorted(places, key=lambda p: -scores[p])]
        begun = _set(
            context.game, _to_the_first_able(context, TurnOrder(places=tuple(places))), Change.BEGUN, self.dice
        )
        yield begun.model_copy(update={"begun_by": context.actor.member})

    def _bonuses(self, game: Game) -> dict[Place, int]:
        for who in self.characters:
            require(game, who, Presence.PLAYING)
        bonuses = {Place(who.name, who): 0 for who in self.characters}
        for entry in filter(None, map(str.strip, re.split("[,;]", self.others))):
            place, bonus = _entrant(game, entry)
            if place in bonuses and not place.character:
                raise Refusal(f"{place.name} is named twice. Number them to tell them apart.")
            bonuses[place] = bonus or 0
        return bonuses


def _onward(places: tuple[Place, ...], at: int, round_: int) -> TurnOrder:
    return (
        TurnOrder(places=places, at=at % len(places), round=round_ + at // len(places))
        if places
        else TurnOrder(round=round_)
    )


def _sits_out(context: Context, place: Place) -> bool:
    return is_gone(context.game, place) or any(each(context.game, place.name) for each in context.hooks.sidelines)


def _to_the_first_able(context: Context, order: TurnOrder) -> TurnOrder:
    later = (_onward(order.places, order.at + n, order.round) for n in range(len(order.places)))
    return next((each for each in later if not _sits_out(context, each.whose)), order)


def forfeit_the_turn(event: Event, context: Context) -> Events:
    """Whoever falls on their own turn passes it on. After a secret action it waits for Next, so as to tell nothing."""
    if context.game[TURN_ORDER].places and context.game.number > 0 and event.revert_policy is RevertPolicy.CHANGE:
        order = as_now_named(context.game)
        if (onward := _to_the_first_able(context, order)) != order:
            yield _set(context.game, onward, Change.FORFEITED)


class NextTurn(Command, command="turn next", aliases=("next",)):
    """Pass the turn to whoever is next."""

    button = "Next turn"
    verb = "Next"
    sign = "⏭️"
    after: Annotated[int | None, ActionNumber("The card of the turn that ends", when=never, is_a_guard=True)] = None

    def decide(self, context: Context) -> Events:
        order = _running(context.game)
        # Two people who press Next on one card mean one turn.
        if self.after not in (None, context.game[TURN_CARD]):
            raise Refusal(f"That turn has already passed. It is {order.whose.name}’s turn.", code=Code.STALE)
        onward = _onward(order.places, order.at + 1, order.round)
        yield _set(context.game, _to_the_first_able(context, onward), Change.PASSED)


def _places(context: Context) -> Sequence[Option[str]]:
    return [Option(place.name, place.name) for place in as_now_named(context.game).places]


class JoinTurns(Command, command="turn add", example="turn add Second wolf"):
    """Add someone to the end of the turn order, or with a bonus such as +3, roll them into their place."""

    button = "Join the turn order"
    verb = "Add"
    newcomer: Annotated[str, Text("Name", NAME_LENGTH, bare=True, key="name", example="Ogre +3")]

    def decide(self, context: Context) -> Events:
        order, (place, bonus) = _running(context.game), _entrant(context.game, self.newcomer)
        index = len(order.places)
        if bonus is not None:
            if not (dice := context.game[TURN_DICE]):
                raise Refusal(
                    f"This order was shuffled, so a bonus has no roll to add to. Add {place.name} without one."
                )
            score = Fraction(outcome_of(dice, context.dice).total) + bonus
            place = place._replace(score=worded(score))
            index = next((n for n, each in enumerate(order.places) if _is_below(each, score)), index)
        places = (*order.places[:index], place, *order.places[index:])
        yield _set(
            context.game, _onward(places, order.at + (index <= order.at), order.round), Change.JOINED, place.name
        )


def _is_below(place: Place, score: Fraction) -> bool:
    """Someone who joined without a roll has no score, and stays at the end."""
    return not place.score or Fraction(place.score.removeprefix("about ").replace("−", "-")) < score


class LeaveTurns(Command, command="turn remove", example="turn remove Wolf"):
    """Take someone out of the turn order."""

    button = "Leave the turn order"
    verb = "Remove"
    gone: Annotated[
        str, Pick("name in the turn order", _places, bare=True, key="name", if_no_options="There is no turn order.")
    ]

    def decide(self, context: Context) -> Events:
        order = _running(context.game)
        index = [place.name for place in order.places].index(self.gone)
        rest = _onward(order.places[:index] + order.places[index + 1 :], order.at - (index < order.at), order.round)
        yield _set(context.game, _to_the_first_able(context, rest), Change.LEFT, self.gone)


class EndTurns(_Ending, command="turn end", who=Who.BY_REQUEST):
    """End the turn order."""

    button = "End the turn order"
    verb = "End it"
    sign = "⏹️"

    def decide(self, context: Context) -> Events:
        yield _set(context.game, TurnOrder(round=_running(context.game).round), Change.ENDED)


def _describe(game: Game) -> str:
    return str(as_now_named(game)) if game[TURN_ORDER].places else ""


RUNNING_TURNS = LooseEnd("Turn order", _describe, EndTurns().decide)
