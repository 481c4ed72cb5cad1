"""How rolls move the Tide, as they are made or when an exchange is linked afterwards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import NPCS
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Event, Events, Game, Refusal, numbered
from domain.core.fields import ActionNumber
from domain.core.wording import Option
from domain.games.kodranni.rolls.exchanges import exchange
from domain.games.kodranni.rolls.replies import NO_TIDE, SIDE, side_on_the_tide, usual_side
from domain.games.kodranni.rolls.roll_record import ROLLS, Rolled, recent_rolls
from domain.games.kodranni.rolls.tide import OPEN_TIDE, TIDES, Side, push


class RollLinked(Event, topic="kodranni.roll-linked.1"):
    roll: int
    name: str
    tide: int
    side: Side
    side_name: str

    def evolve(self, game: Game) -> None:
        roll = game[ROLLS][self.roll]
        link = roll.link.model_copy(update={"tide": self.tide, "side": self.side})
        game[ROLLS][self.roll] = roll.model_copy(update={"link": link})

    def told(self) -> str:
        return f"{self.name}’s roll {numbered(self.roll)} counts on the Tide, for {self.side_name}."

    def follows(self) -> Iterable[int]:
        return (self.roll, self.tide)


def move_the_tide(game: Game, roll: Rolled) -> Events:
    """A personal roll that this one opposes joins the Tide first. Then the margin goes before the Omen."""
    if not (roll.link.tide and roll.link.side):
        return
    if (opposed := roll.link.opposed) and opposed.number in game[ROLLS] and not game[ROLLS][opposed.number].link.tide:
        yield _linked(game, opposed.number, roll.link.tide, roll.link.side.other)
        yield from _push_by_omen(game, game[ROLLS][opposed.number])
    if roll.margin:
        loser = roll.link.side if roll.margin < 0 else roll.link.side.other
        yield from push(game, loser, abs(roll.margin) // game[TIDES][roll.link.tide].per_step, by_omen=False)
    yield from _push_by_omen(game, roll)


def _linked(game: Game, number: int, tide: int, side: Side) -> RollLinked:
    name, side_name = game[ROLLS][number].name, game[TIDES][tide].name_of(side)
    return RollLinked(roll=number, name=name, tide=tide, side=side, side_name=side_name)


def _push_by_omen(game: Game, roll: Rolled) -> Events:
    if roll.link.tide and (side := game[TIDES][roll.link.tide].omen_against(roll.omen)):
        yield from push(game, side, 1, by_omen=True)


def _personal_rolls(context: Context) -> Sequence[Option[int]]:
    return [each for each in recent_rolls(context) if not context.game[ROLLS][each.value].link.tide]


class LinkExchange(Command, command="tide link", who=Who.BY_REQUEST, example="tide link 7"):
    """Count an exchange that was rolled as personal toward the open Tide, once."""

    button = "Link to the Tide"
    verb = "Link it"
    sign = "🔗"
    number: Annotated[int, ActionNumber("personal roll", _personal_rolls, bare=True, key="id")]
    side: Annotated[Side | None, replace(SIDE, label="side of that roll", when=None)] = None

    def decide(self, context: Context) -> Events:
        game, tide = context.game, context.game[OPEN_TIDE]
        if not tide:
            raise Refusal(NO_TIDE)
        *_, (last, roll) = exchange(game, self.number).items()
        if roll.link.tide:
            counted = f"{numbered(last)} has already counted toward the Tide of {game[TIDES][roll.link.tide].name}."
            raise Refusal(counted, code=Code.STALE)
        yield _linked(game, last, tide, self._side_of(game, last, roll))
        yield from move_the_tide(game, game[ROLLS][last])

    def _side_of(self, game: Game, number: int, roll: Rolled) -> Side:
        if opposed := side_on_the_tide(game, roll.link.to):
            return opposed.other
        if self.side:
            return self.side if number == self.number else self.side.other
        return usual_side(is_npc=not roll.character or game[NPCS][roll.character.id])
