"""Whose turn it is: a shuffled or rolled list, and a count of rounds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple

from domain.core.absence import is_played_by_an_absentee
from domain.core.asides import Aside
from domain.core.cast import CHARACTERS, NPCS, PRESENCE, Presence, cast, party, party_first, players_of, require
from domain.core.commands import Command, Who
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
    MissingField,
    Named,
    RawCommand,
    Refusal,
    RevertPolicy,
    Slot,
    order,
)
from domain.core.engine.context import LooseEnd, Wait
from domain.core.engine.values import stored_by_name
from domain.core.fields import NAME_LENGTH, ActionNumber, Pick, Several, Text, never, on_or_off
from domain.core.letters import ANY_STORYTELLER
from domain.core.timers import MOST_TIMERS, REMIND, REMIND_AFTER, TIMERS, set_timer
from domain.core.wording import fold, listed, quoted
from domain.dice.source import draw
from domain.tools.free_dice.expressions import Expression, outcome_of, worded

MOST_PLACES = 40

_SCORE = re.compile(r"(.*[^\s:=])[\s:=]+([0-9]{1,3})")
_BONUS = re.compile(r"(.*[^\s:(\[])(?:[\s:]*[(\[]|:? +|(?=\+)) ?([-+−–]) ?([0-9]{1,3}) ?[)\]]?")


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


def _waits(game: Game) -> Iterable[Wait]:
    return [Wait(game[TURN_CARD], "turn", (who,))] if (who := whose_turn(game)) else []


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


def place_of(game: Game, name: str) -> Place:
    if len(name) > NAME_LENGTH:
        raise Refusal(
            f"{quoted(name)} is over {NAME_LENGTH} characters, too long for a name. Put commas between names."
        )
    playing = cast(game, Presence.PLAYING)
    namesakes = [who for who in playing if fold(who.name) == fold(name)]
    found = namesakes or [who for who in party(game) if fold(who.name).split()[:1] == [fold(name)]]
    return Place(found[0].name, found[0]) if len(found) == 1 else Place(name)


def entrant(game: Game, entry: str) -> tuple[Place, int | None]:
    """A name, and the bonus that follows it if one does."""
    if found := _BONUS.fullmatch(entry):
        return place_of(game, found[1]), int(found[3]) * (1 if found[2] == "+" else -1)
    return place_of(game, entry), None


def scored(game: Game, entry: str) -> Place | None:
    """A name and the number that follows it, if one does."""
    found = None if _BONUS.fullmatch(entry) else _SCORE.fullmatch(entry)
    return place_of(game, found[1])._replace(score=str(int(found[2]))) if found else None


def running(game: Game) -> TurnOrder:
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
    """Start a turn order: shuffled, rolled, or by the numbers that you give, as in “Mara 18, Wolf 15”."""

    verb = "Start"
    characters: Annotated[tuple[Named, ...], Several("character taking part", party_first, bare=True, key="who")] = ()
    others: Annotated[str, Text("Others, and numbers", 1000, bare=True, example="Wolf +2, Raider")] = ""
    dice: Annotated[str, Expression("Dice for each", 40, example="1d20")] = ""
    is_afresh: Annotated[bool, Pick("Afresh each round", on_or_off, key="afresh", seldom=True)] = False

    @classmethod
    def reread(cls, values: dict[str, str], context: Context) -> dict[str, str]:
        """In “Mara 18, Wolf 15”, Mara was taken for the list of characters."""
        if "who" in values and re.match(r"[-+−–]? ?\d", values.get("others", "")):
            values["others"] = f"{values.pop('who')} {values['others']}"
        return values

    def decide(self, context: Context) -> Events:
        places = self._by_their_numbers(context.game) or self._by_chance(context)
        turns = TurnOrder(places=tuple(places), is_rolled_each_round=self.is_afresh)
        begun = changed(context.game, to_the_first_able(context, turns), Change.BEGUN, self.dice)
        yield begun.model_copy(update={"begun_by": context.actor.member})

    @property
    def _entries(self) -> list[str]:
        return list(filter(None, map(str.strip, re.split("[,;]", self.others))))

    def _by_their_numbers(self, game: Game) -> list[Place]:
        """Only if everyone has one, and they do not merely tell two of a kind apart, as in “Wolf 1, Wolf 2”."""
        places = [place for entry in self._entries if (place := scored(game, entry))]
        if self.dice or self.characters or len({fold(each.name) for each in places}) < max(2, len(self._entries)):
            if given := next((each for each in places if each.character), None):
                raise Refusal(
                    f"{given.name} has a number, so everyone needs one, and no dice. For a bonus, write +{given.score}."
                )
            return []
        if self.is_afresh:
            raise Refusal("Numbers that you give cannot be rolled afresh. Give dice and bonuses instead.")
        return sorted(places, key=lambda each: -int(each.score))

    def _by_chance(self, context: Context) -> list[Place]:
        bonuses = self._bonuses(context.game)
        if len(bonuses) < 2:
            raise MissingField("who", "A turn order takes two or more. Choose characters, or name others.")
        if any(bonuses.values()) and not self.dice:
            raise MissingField("dice", "A bonus is added to a roll. Give the dice, such as dice:1d20.")
        changed(context.game, TurnOrder(places=tuple(bonuses)), Change.BEGUN)
        return _thrown([each._replace(bonus=bonus) for each, bonus in bonuses.items()], self.dice, context)

    def _bonuses(self, game: Game) -> dict[Place, int]:
        for who in self.characters:
            require(game, who, Presence.PLAYING)
        bonuses = {Place(who.name, who): 0 for who in self.characters}
        for entry in self._entries:
            place, bonus = entrant(game, entry)
            if place in bonuses and not place.character:
                raise Refusal(f"{place.name} is named twice. Number them to tell them apart.")
            bonuses[place] = bonus or 0
        return bonuses


def _thrown(places: Sequence[Place], dice: str, context: Context) -> list[Place]:
    """Shuffled first, so that chance breaks ties."""
    places = draw(context.dice, list(places), len(places))
    scores = {each: Fraction(outcome_of(dice, context.dice).total) + each.bonus for each in places if dice}
    return (
        [each._replace(score=worded(scores[each])) for each in sorted(places, key=lambda p: -scores[p])]
        if dice
        else list(places)
    )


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


class NextTurn(Command, command="turn next", aliases=("next",)):
    """Pass the turn to whoever is next."""

    button = "Next turn"
    verb = "Next"
    sign = "⏭️"
    after: Annotated[
        int | None, ActionNumber("The card of the turn that ends", reply=False, when=never, is_a_guard=True)
    ] = None

    def decide(self, context: Context) -> Events:
        order = running(context.game)
        # Two people who press Next on one card mean one turn.
        if self.after not in (None, context.game[TURN_CARD]):
            raise Refusal(f"That turn has already passed. It is {order.whose.name}’s turn.", code=Code.STALE)
        game, passed = context.game, to_the_first_able(context, onward(order, order.at + 1))
        if passed.round > order.round and order.is_rolled_each_round:
            passed = to_the_first_able(
                context, onward(passed, 0, tuple(_thrown(order.places, game[TURN_DICE], context)))
            )
        yield changed(game, passed, Change.PASSED)
        if lurkers := tuple(name for name, score in game[LURKERS].items() if _acts_between(score, order, passed)):
            yield Aside(events=(LurkerActs(names=lurkers),), to=(ANY_STORYTELLER,))


def _acts_between(score: int, before: TurnOrder, after: TurnOrder) -> bool:
    """Where the order has no numbers, a hidden combatant acts at the turn of the round."""
    ended, begun = before.whose.value, after.whose.value
    if ended is None or begun is None:
        return after.round > before.round
    return (score <= ended or score > begun) if after.round > before.round else begun < score <= ended


class EndTurns(_Ending, command="turn end", who=Who.BY_REQUEST):
    """End the turn order."""

    button = "End the turn order"
    verb = "End it"
    sign = "⏹️"

    def decide(self, context: Context) -> Events:
        yield changed(context.game, TurnOrder(round=running(context.game).round), Change.ENDED)


def _describe(game: Game) -> str:
    return str(as_now_named(game)) if game[TURN_ORDER].places else ""


RUNNING_TURNS = LooseEnd("Turn order", _describe, EndTurns().decide, _waits)
