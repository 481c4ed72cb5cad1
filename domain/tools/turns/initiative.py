"""Starting a turn order, passing the turn, and ending it."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated

from domain.core.asides import Aside
from domain.core.cast import Presence, cast, party, party_first, require
from domain.core.commands import Command, Who
from domain.core.engine import (
    Code,
    Context,
    Events,
    Game,
    MissingField,
    Named,
    Refusal,
)
from domain.core.engine.context import LooseEnd, Wait
from domain.core.fields import NAME_LENGTH, ActionNumber, Pick, Several, Text, never, on_or_off
from domain.core.letters import ANY_STORYTELLER
from domain.core.wording import fold, quoted
from domain.dice.source import draw
from domain.tools.free_dice.expressions import Expression, outcome_of, worded
from domain.tools.turns.order import (
    LURKERS,
    TURN_CARD,
    TURN_DICE,
    TURN_ORDER,
    TURNS_BEGUN_BY,
    Change,
    LurkerActs,
    Place,
    TurnOrder,
    as_now_named,
    changed,
    onward,
    running,
    to_the_first_able,
    whose_turn,
)

_SCORE = re.compile(r"(.*[^\s:=])[\s:=]+([0-9]{1,3})")
_BONUS = re.compile(r"(.*[^\s:(\[])(?:[\s:]*[(\[]|:? +|(?=\+)) ?([-+−–]) ?([0-9]{1,3}) ?[)\]]?")


def _waits(game: Game) -> Iterable[Wait]:
    return [Wait(game[TURN_CARD], "turn", (who,))] if (who := whose_turn(game)) else []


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
