"""An exchange is a roll and a reply to it. Its loser's shortfall is what Harm is worked out from."""

from collections.abc import ValuesView

from domain.core.engine import Game, Named, Refusal, numbered
from domain.core.wording import listed
from domain.games.kodranni.rolls.roll_record import ROLLS, Rolled, replies_to, standing_roll


def exchange(game: Game, number: int) -> dict[int, Rolled]:
    """The two rolls of the exchange that `number` is part of, or that roll alone if the other is none or hidden."""
    roll = standing_roll(game, number)
    if opposed := roll.link.opposed:
        return ({opposed.number: standing_roll(game, opposed.number)} if opposed.number > 0 else {}) | {number: roll}
    replies = replies_to(game, number)
    if len(replies) > 1:
        raise Refusal(f"{numbered(number)} has several replies. Choose one: {listed(map(numbered, replies), 'or')}.")
    return {number: roll} | {reply: game[ROLLS][reply] for reply in replies}


def shortfall(rolls: ValuesView[Rolled], who: Named) -> int:
    own = next((roll for roll in rolls if roll.who and roll.who.id == who.id), None)
    if own is None:
        raise Refusal(f"{who} had no part in that roll. Give the points of Harm yourself instead.")
    alone = own.link.opposed.marks if own.link.opposed else own.failures
    return next((roll.marks for roll in rolls if roll is not own), alone) - own.marks


def loser_of(rolls: ValuesView[Rolled]) -> Named | None:
    """None after a tie between two who could both be harmed, or if the loser has no sheet."""
    fewest = min(roll.marks for roll in rolls)
    losers = [roll.who for roll in rolls if roll.who and roll.marks == fewest]
    return losers[0] if len(losers) == 1 else None
