"""What a roll replies to: another roll, which makes an exchange, or the open Tide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from domain.core.engine import Code, Context, Game, Named, Refusal, numbered
from domain.core.fields import ActionNumber, Pick, never
from domain.core.roll_secrecy import AUDIENCE, HIDDEN, Sight, as_private_as_its_place
from domain.core.wording import Option
from domain.games.kodranni.rolls.roll_record import ROLLS, Link, Opposed, Rolled, recent_rolls, standing_roll
from domain.games.kodranni.rolls.tide import OPEN_TIDE, TIDES, Side, sides_called

NO_TIDE = "No Tide is open, so this can only be personal."


@dataclass(frozen=True)
class Reply:
    to: int | None = None
    on_tide: bool | None = None
    """None follows what it replies to."""
    side: Side | None = None
    sight: Sight = Sight.PUBLIC

    def link(self, game: Game, roller: Named | None, *, is_npc: bool) -> Link:
        tide, is_to_a_tide = game[OPEN_TIDE], self.to in game[TIDES]
        if self.to and is_to_a_tide and self.to != tide:
            raise Refusal(f"The Tide of {game[TIDES][self.to].name} is over. Roll without replying to it.")
        exchange = Link() if self.to is None or is_to_a_tide else self._exchange(game, self.to, roller)
        if not self.is_on_the_tide(game):
            if self.side:
                raise Refusal("A side is for rolls on the Tide. Choose “On the Tide”, or reply to its card.")
            return exchange
        if not tide:
            raise Refusal(NO_TIDE)
        if self.sight is not Sight.PUBLIC:
            raise Refusal("A hidden roll cannot be on the Tide. Roll it in the open, or make it personal.")
        opposed = side_on_the_tide(game, self.to)
        if self.side and self.side is opposed:
            names = [game[TIDES][tide].name_of(side) for side in (opposed, opposed.other)]
            raise Refusal(f"That opposes a roll for {names[0]}, so it is for {names[1]}.")
        side = opposed.other if opposed else self.side or usual_side(is_npc=is_npc)
        return Link(to=exchange.to or tide, opposed=exchange.opposed, tide=tide, side=side)

    def is_on_the_tide(self, game: Game) -> bool:
        if self.on_tide is not None:
            return self.on_tide
        return self.to in game[TIDES] or (self.sight is Sight.PUBLIC and side_on_the_tide(game, self.to) is not None)

    def _exchange(self, game: Game, to: int, roller: Named | None) -> Link:
        other = standing_roll(game, to) if to > 0 else hidden_roll(game, to)
        if to < 0 and self.sight is not Sight.STORYTELLER:
            raise Refusal(f"{numbered(to)} is hidden, so a reply to it is for the Storyteller only.")
        if roller and other.who and other.who.id == roller.id:
            raise Refusal(f"{numbered(to)} is {roller}’s own roll, so someone else must oppose it.")
        return Link(to=to, opposed=Opposed(to, other.name, other.marks))


def usual_side(*, is_npc: bool) -> Side:
    return Side.B if is_npc else Side.A


def side_on_the_tide(game: Game, number: int | None) -> Side | None:
    """The side of a roll that is linked to the open Tide."""
    roll = game[ROLLS].get(number or 0)
    return roll.link.side if roll and roll.link.tide == game[OPEN_TIDE] else None


def hidden_roll(game: Game, number: int) -> Rolled:
    if (hidden := game[HIDDEN].get(number)) and isinstance(hidden.throw, Rolled):
        return hidden.throw
    raise Refusal(f"{numbered(number)} is not a hidden roll that can be opposed.")


def answerable(context: Context) -> Sequence[Option[int]]:
    tide = context.game[OPEN_TIDE]
    tides = [Option(tide, f"{numbered(tide)} The Tide of {context.game[TIDES][tide].name}")] if tide else []
    return [*tides, *recent_rolls(context)]


@dataclass(frozen=True)
class ReplyNumber(ActionNumber):
    """A player is refused any secret number in the same words, so that none can be probed."""

    def read(self, text: str, context: Context) -> int:
        if (number := super().read(text, context)) < 0 and not context.actor.storyteller:
            raise Refusal("Only the Storyteller can oppose a hidden roll.", code=Code.FORBIDDEN)
        return number


def _is_a_tide_open(context: Context) -> bool:
    # Once it is chosen it stays in view, so that it can be unchosen if the Tide ends meanwhile.
    return bool(context.game[OPEN_TIDE]) or "tide" in context.stated


def _as_its_reply(context: Context) -> bool | None:
    if not context.game[OPEN_TIDE]:
        return None
    reply = Reply(context.given.get("to"), sight=context.given.get("sight", Sight.PUBLIC))
    return reply.is_on_the_tide(context.game)


def _sides(context: Context) -> Sequence[Option[Side]]:
    tide = context.game[TIDES].get(context.game[OPEN_TIDE])
    return sides_called(tide.us, tide.them) if tide else sides_called("", "")


def _may_choose_a_side(context: Context) -> bool:
    return bool(context.given.get("on_tide")) and not side_on_the_tide(context.game, context.given.get("to"))


def _as_hidden_as_its_reply(context: Context) -> Sight | None:
    return Sight.STORYTELLER if context.given.get("to", 0) < 0 else as_private_as_its_place(context)


_TIDE_OR_NOT = (
    Option(True, "On the Tide", aliases=("yes", "on", "true", "tide", "linked")),
    Option(False, "Personal", aliases=("no", "off", "false")),
)

IN_REPLY_TO = ReplyNumber("In reply to", answerable, when=never)
SIGHT = replace(AUDIENCE, suggest=_as_hidden_as_its_reply)
ON_TIDE = Pick("Tide", lambda context: _TIDE_OR_NOT, key="tide", suggest=_as_its_reply, when=_is_a_tide_open)
SIDE = Pick("side", _sides, when=_may_choose_a_side, seldom=True)
