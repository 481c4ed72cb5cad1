"""Changing a turn order that is running: who is in it and where, effects that last, and how long a turn may take."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from domain.core.asides import Aside
from domain.core.cast import is_storyteller
from domain.core.commands import Command, Who
from domain.core.engine import Backstage, Code, Context, Event, Events, Game, Refusal, RevertPolicy
from domain.core.fields import NAME_LENGTH, Number, Pick, Text, on_or_off
from domain.core.wording import Option, counted, fold
from domain.tools.free_dice.expressions import outcome_of, worded
from domain.tools.turns.initiative import entrant, scored
from domain.tools.turns.order import (
    LURKERS,
    MOST_PLACES,
    TURN_DICE,
    TURN_LIMIT,
    Change,
    Lasting,
    Place,
    TurnOrder,
    as_now_named,
    changed,
    onward,
    running,
    to_the_first_able,
)

MOST_EFFECTS = 20
LONGEST_LIMIT = 24 * 14


class LurkerSet(Backstage, topic="tools.lurker-set.1"):
    revert_policy = RevertPolicy.PAPERWORK
    name: str
    score: int | None
    """None takes them out."""

    def evolve(self, game: Game) -> None:
        if self.score is None:
            del game[LURKERS][self.name]
        else:
            game[LURKERS][self.name] = self.score

    def told(self) -> str:
        if self.score is None:
            return f"{self.name} lurks no longer."
        return f"{self.name} is hidden in the turn order. You are told when they act, and “turn add” shows them."


class TurnLimitSet(Event, topic="tools.turn-limit-set.1"):
    revert_policy = RevertPolicy.PAPERWORK
    hours: int

    def evolve(self, game: Game) -> None:
        game[TURN_LIMIT] = self.hours

    def told(self) -> str:
        if not self.hours:
            return "A turn now waits for as long as it takes."
        return f"From the next turn on, a player’s turn passes after {counted(self.hours, 'hour')}."


def _places(context: Context) -> Sequence[Option[str]]:
    return [Option(place.name, place.name) for place in as_now_named(context.game).places]


def _places_and_lurkers(context: Context) -> Sequence[Option[str]]:
    lurkers = [Option(name, name, "Hidden") for name in context.game[LURKERS] if context.actor.storyteller]
    context.confide(bool(lurkers))
    return [*_places(context), *lurkers]


_IN_THE_ORDER = Pick("name in the turn order", _places, bare=True, key="name", if_no_options="There is no turn order.")


class JoinTurns(Command, command="turn add", example="turn add Second wolf"):
    """Add someone to the turn order: at the end, at a number as in “Lair 20”, or rolled in with a bonus such as +3."""

    button = "Join the turn order"
    verb = "Add"
    newcomer: Annotated[str, Text("Name", NAME_LENGTH, bare=True, key="name", example="Ogre +3")]
    is_hidden: Annotated[bool, Pick("Hidden", on_or_off, key="hidden", when=is_storyteller, seldom=True)] = False

    def decide(self, context: Context) -> Events:
        game, turns = context.game, running(context.game)
        context.confide(self.is_hidden)
        if self.is_hidden and not context.actor.storyteller:
            raise Refusal("Only the Storyteller hides a combatant.", code=Code.FORBIDDEN)
        place = self._place(turns, context)
        if self.is_hidden:
            if len(game[LURKERS]) >= MOST_PLACES:
                raise Refusal(f"A turn order hides at most {MOST_PLACES} names.", code=Code.LIMIT)
            yield LurkerSet(name=place.name, score=int(place.value or 0))
            return
        lurker = next(
            (each for each in game[LURKERS] if context.actor.storyteller and fold(each) == fold(place.name)), None
        )
        if lurker and not place.score and turns.whose.score:
            place = place._replace(score=str(game[LURKERS][lurker]))
        # Someone who joined without a number stays at the end.
        below = (
            n
            for n, each in enumerate(turns.places)
            if place.value is not None and (each.value is None or each.value < place.value)
        )
        index = next(below, len(turns.places))
        places = (*turns.places[:index], place, *turns.places[index:])
        yield changed(game, onward(turns, turns.at + (index <= turns.at), places), Change.JOINED, place.name)
        yield from [Aside(events=(LurkerSet(name=lurker, score=None),))] if lurker else []

    def _place(self, turns: TurnOrder, context: Context) -> Place:
        game, (place, bonus) = context.game, entrant(context.game, self.newcomer)
        if bonus is not None:
            if not (dice := game[TURN_DICE]):
                raise Refusal(
                    f"This order was not rolled, so a bonus has no roll to add to. Add {place.name} without one."
                )
            return place._replace(score=worded(Fraction(outcome_of(dice, context.dice).total) + bonus), bonus=bonus)
        numbered_place = scored(game, self.newcomer) if any(each.score for each in turns.places) else None
        kinds = {fold(each.name.rstrip("0123456789 ")) for each in turns.places}
        # Beside Wolf 1 and Wolf 2, “Wolf 3” is a name.
        return numbered_place if numbered_place and fold(numbered_place.name) not in kinds else place


class LeaveTurns(Command, command="turn remove", example="turn remove Wolf"):
    """Take someone out of the turn order."""

    button = "Leave the turn order"
    verb = "Remove"
    gone: Annotated[str, replace(_IN_THE_ORDER, options=_places_and_lurkers)]

    def decide(self, context: Context) -> Events:
        turns = running(context.game)
        if self.gone not in (names := [place.name for place in turns.places]):
            yield LurkerSet(name=self.gone, score=None)
            return
        index = names.index(self.gone)
        rest = onward(turns, turns.at - (index < turns.at), turns.places[:index] + turns.places[index + 1 :])
        yield changed(context.game, to_the_first_able(context, rest), Change.LEFT, self.gone)


class MoveInTurns(Command, command="turn move", who=Who.BY_REQUEST, example="turn move Wolf 1"):
    """Move someone to another place in the turn order. If it was their turn, it passes to whoever stood next."""

    button = "Move in the turn order"
    verb = "Move"
    mover: Annotated[str, _IN_THE_ORDER]
    place: Annotated[int, Number("Place", 1, MOST_PLACES, bare=True, usual=lambda t: range(1, len(_places(t)) + 1))]

    def decide(self, context: Context) -> Events:
        turns = running(context.game)
        places, start = list(turns.places), [each.name for each in turns.places].index(self.mover)
        end = min(self.place, len(places)) - 1
        if start == end:
            raise Refusal(f"{self.mover} is in that place already.")
        # Its number would no longer explain its place.
        places.insert(end, places.pop(start)._replace(score=""))
        at = places.index(turns.whose) if start != turns.at else min(start, end)
        yield changed(
            context.game, to_the_first_able(context, onward(turns, at, tuple(places))), Change.MOVED, self.mover
        )


class AddLasting(Command, command="turn effect", example="turn effect Blinded wolf rounds:2"):
    """Note an effect that ends after some rounds, as this turn comes round again."""

    button = "An effect that lasts"
    verb = "Note it"
    effect: Annotated[str, Text("Effect", NAME_LENGTH, bare=True, key="name")]
    rounds: Annotated[int, Number("Rounds", 1, 100, usual=lambda context: (1, 2, 3, 5, 10))] = 1

    def decide(self, context: Context) -> Events:
        turns = running(context.game)
        others = [each for each in turns.effects if fold(each.name) != fold(self.effect)]
        if len(others) >= MOST_EFFECTS:
            raise Refusal(f"A turn order keeps at most {MOST_EFFECTS} effects.", code=Code.LIMIT)
        effects = (*others, Lasting(self.effect, turns.round + self.rounds, turns.whose.name))
        yield changed(context.game, turns.model_copy(update={"effects": effects}), Change.EFFECT, self.effect)


class LimitTurns(Command, command="turn limit", who=Who.STORYTELLER, example="turn limit 24"):
    """Set the hours after which a player's turn passes by itself, in play by post. 0 lets it wait."""

    button = "A limit for turns"
    verb = "Set"
    hours: Annotated[int, Number("Hours", 0, LONGEST_LIMIT, bare=True, usual=lambda context: (0, 6, 12, 24, 48))]

    def decide(self, context: Context) -> Events:
        yield TurnLimitSet(hours=self.hours)
