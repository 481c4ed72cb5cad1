"""Initiative is d20 + the DEX modifier + the level bonus, and sets the table's turn order."""

from collections.abc import Iterable
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Named, Refusal
from domain.core.roll_secrecy import Throw
from domain.games.crawler.core.bands import band_attended
from domain.games.crawler.core.combat_stats import bare, check_bonus
from domain.games.crawler.core.dice import FACES, D20Roll, d20
from domain.games.crawler.core.stats import Stat
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.turns.order import MOST_PLACES, TURN_CARD, TURN_ORDER, Change, Place, TurnOrder, TurnOrderSet


class InitiativeRolled(Throw, topic="crawler.initiative-rolled.1"):
    crawlers: tuple[Named, ...]
    rolls: tuple[D20Roll, ...]

    def thrown(self) -> Iterable[tuple[int, int]]:
        return (die for roll in self.rolls for die in roll.by_chance())


class RollInitiative(Command, command="initiative", who=Who.BY_REQUEST):
    """Roll initiative for each crawler, which says who acts first in phase 5."""

    button = "Roll initiative"
    verb = "Roll"
    faces: Annotated[tuple[int, ...], FACES] = ()

    def needs_no_approval(self, context: Context) -> bool:
        return not context.game[TURN_ORDER].places

    def decide(self, context: Context) -> Events:
        game, dice = context.game, OwnDice(context, self.faces)
        if not (crawlers := band_attended(context).crawlers[:MOST_PLACES]):
            raise Refusal("There is no crawler to roll for.")
        rolls = {who: d20(dice, check_bonus(game, who, bare(Stat.DEX))) for who in crawlers}
        dice.check_all_used()
        ranked = sorted(crawlers, key=lambda who: (-rolls[who].total, -rolls[who].modifier))
        order = TurnOrder(places=tuple(Place(who.name, who, str(rolls[who].total)) for who in ranked))
        rolled_on, member = "d20 + DEX + level bonus", context.actor.member
        yield TurnOrderSet(
            order=order, replaces=game[TURN_CARD], change=Change.BEGUN, detail=rolled_on, begun_by=member
        )
        yield InitiativeRolled(crawlers=tuple(rolls), rolls=tuple(rolls.values()))
