"""What the buttons on a roll's card run."""

from dataclasses import replace
from typing import Annotated

from domain.core.cast import plays
from domain.core.engine import Context, Frozen, Refusal, numbered, order
from domain.core.fields import ActionNumber
from domain.core.roll_secrecy import Sight
from domain.games.kodranni.conflict.foe_rolls import FoeRoll
from domain.games.kodranni.conflict.foes import foes
from domain.games.kodranni.rolls.character_rolls import Roll
from domain.games.kodranni.rolls.npcs import NpcRoll
from domain.games.kodranni.rolls.pool import LEAST_MARK, Pool, Reason, Remark, Source, Tier
from domain.games.kodranni.rolls.replies import Reply, ReplyNumber, answerable
from domain.games.kodranni.rolls.roll_record import ROLLS, recent_rolls, standing_roll
from domain.games.kodranni.rolls.tide import OPEN_TIDE
from services.cards.model import Card
from services.commands.intents import Caller, Ordered
from services.commands.queries import Query, Shortcut
from services.features.tools.again import free_roll_again
from services.games.kodranni.foe_cards import ListFoes, is_a_foes
from services.games.kodranni.odds import pool_blocks
from services.runtime.campaign import Campaign


def _last_roll(context: Context) -> int | None:
    return next((option.value for option in recent_rolls(context)), None)


_ROLL = ActionNumber("roll", recent_rolls, bare=True, key="id", suggest=_last_roll)


class Oppose(Shortcut, command="oppose", example="oppose 7"):
    """Reply to a roll, or to the Tide. The Storyteller is offered the foes who still stand."""

    verb = message_menu = "Oppose"
    sign = "⚔️"
    to: Annotated[int, ReplyNumber("roll to oppose", answerable, bare=True, key="id")]

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        who = None if context.actor.storyteller else Roll.glance({}, context).given.get("character")
        Reply(self.to, sight=Sight.PUBLIC if self.to > 0 else Sight.STORYTELLER).link(context.game, who, is_npc=not who)
        if any(each.offered for each in foes(context)) or (
            context.actor.storyteller and is_a_foes(context.game, self.to)
        ):
            return Ordered(order(ListFoes.name, to=self.to))
        return Ordered(order((NpcRoll if context.actor.storyteller else Roll).name, to=self.to), opens=True)


class PoolPart(Frozen):
    source: Source
    name: str
    dice: int


class RolledPool(Frozen):
    number: int
    roller: str
    dice: int
    parts: tuple[PoolPart, ...]
    declared: Tier
    tier: Tier
    remarks: tuple[Remark, ...]


class Why(Query[RolledPool], command="why", example="why 7"):
    """See how a roll's pool was made up."""

    sign = "❓"
    number: Annotated[int, _ROLL]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> RolledPool:
        roll = standing_roll(context.game, self.number)
        return RolledPool(
            number=self.number,
            roller=roll.name,
            dice=roll.pool.size,
            parts=tuple(PoolPart(source=each.source, name=each.name, dice=each.dice) for each in roll.pool.reasons),
            declared=roll.pool.declared,
            tier=roll.pool.tier,
            remarks=roll.pool.remarks,
        )

    def card(self, result: RolledPool, context: Context, campaign: Campaign, caller: Caller) -> Card:
        reasons = tuple(Reason(each.source, each.dice, each.name) for each in result.parts)
        pool = Pool(reasons=reasons, declared=result.declared, tier=result.tier, remarks=result.remarks)
        title = f"Why {result.roller} rolled {pool} in {numbered(result.number)}"
        return Card(title, (*pool_blocks(pool), f"A face of {LEAST_MARK} or more is a Mark."))


class Again(Shortcut, command="again", example="again 7"):
    """Open the roll panel as it was for an earlier roll, still on the Tide if it was, with its spends cleared.

    A free-form roll is made again at once.
    """

    verb = "Open the panel"
    sign = "🔁"
    number: Annotated[int | None, replace(_ROLL, suggest=None)] = None

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        game, actor = context.game, context.actor
        if self.number not in game[ROLLS] and (again := free_roll_again(self.number, context, campaign)):
            return again
        if (number := self.number or _last_roll(context)) is None:
            raise Refusal("There is no roll to make again yet.")
        roll = standing_roll(game, number)
        attempt: dict[str, object] = {"foundation": roll.foundation, "skill": roll.skill, "tier": roll.pool.declared}
        is_theirs = actor.storyteller or bool(roll.character and plays(game, actor, roll.character))
        tide = (
            {"tide": True, "side": roll.link.side if is_theirs else None} if roll.link.tide == game[OPEN_TIDE] else {}
        )
        if roll.npc:
            attempt |= {"foundation": roll.npc.foundation, "skill": roll.npc.skill}
            return Ordered(order(NpcRoll.name, name=roll.name, **attempt, **tide), opens=True)
        if roll.foe and actor.storyteller:
            return Ordered(order(FoeRoll.name, foe=roll.foe, **attempt, **tide), opens=True)
        # Another player gets the same roll for a character of their own.
        return Ordered(order(Roll.name, as_=roll.character if is_theirs else None, **attempt, **tide), opens=True)
