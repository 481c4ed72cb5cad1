"""The roll panel, the result card, and what its buttons run."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from domain.dice.odds import at_least
from domain.kodranni.calls import waiting_call
from domain.kodranni.character_rolls import Roll
from domain.kodranni.dice_and_omen import check_hand_rolled
from domain.kodranni.dying import DYING
from domain.kodranni.echoes import carried
from domain.kodranni.exertion import exertion_left
from domain.kodranni.foundations import Foundation, effective, most_exertion
from domain.kodranni.harm import Harm
from domain.kodranni.npcs import NpcRoll
from domain.kodranni.pool import LEAST_MARK, Attempt, Pool, Reason, Remark, Source, Tier, pool_for
from domain.kodranni.roll_record import Link, Rolled, answerable, link, recent_rolls, standing_roll
from domain.kodranni.skills import RULING, Skill, ranked
from domain.table.cast import Presence, cast, plays
from domain.table.context import Context
from domain.table.fields import ActionNumber
from domain.table.portraits import PORTRAIT
from domain.table.prose import counted, listed, signed
from domain.table.state import Game
from domain.table.values import Frozen, Named, numbered, order
from services.cards.card_set import CardSet
from services.cards.model import Block, Card, DicePicture, Die, Fact, Picture, Style, Thrown, opens, runs
from services.commands.intents import Caller, Ordered
from services.commands.queries import Query, Shortcut
from services.runtime.campaign import Campaign

ODDS_SHOWN = 5

CARDS = CardSet()


def percent(chance: Fraction) -> str:
    """To a tenth of a percent, but never rounded to 0% or 100%."""
    if not Fraction(1, 1000) <= chance <= Fraction(999, 1000):
        return "over 99.9%" if chance > Fraction(1, 2) else "under 0.1%"
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


def chance_of(marks: int, pool: Pool) -> str:
    return percent(at_least(marks, pool=pool.size, chance=pool.tier.chance_of_a_mark))


def sums(pool: Pool) -> str:
    total = sum(reason.dice for reason in pool.reasons)
    floor = ", and never fewer than 1 die" if total < 1 else ""
    return ", ".join(f"{reason.why} {signed(reason.dice)}" for reason in pool.reasons) + floor


def pool_blocks(pool: Pool) -> list[Block]:
    odds = " · ".join(f"{n}+:\u00a0{chance_of(n, pool)}" for n in range(1, min(pool.size, ODDS_SHOWN) + 1))
    stepped = [f"Declared as {pool.declared}, and moved to {pool.tier}."] if pool.declared is not pool.tier else []
    return [Fact(f"Pool {pool}", sums(pool)), *map(str, pool.remarks), *stepped, Fact("Odds of Marks", odds)]


def _link_blocks(reply: Link, pool: Pool) -> list[Block]:
    blocks: list[Block] = []
    if other := reply.opposed:
        hope = f"{chance_of(other.marks + 1, pool)} to beat it" if other.marks < pool.size else "too many to beat"
        blocks.append(
            Fact(f"Opposing {numbered(other.number)}", f"{other.name}, {counted(other.marks, 'Mark')}; {hope}")
        )
    return [*blocks, *([Fact("Tide", f"on side {reply.side}")] if reply.side else [])]


def _best_pools(game: Game, who: Named) -> str:
    strongest = max(Foundation, key=lambda each: effective(game, who, each))
    tries: list[tuple[Foundation, Skill | None]] = [(RULING[skill], skill) for skill in list(ranked(game, who))[:3]]
    tries = tries or [(strongest, None)]
    pools = {s or f: pool_for(game, Attempt(who, f, s, Tier.D8, int(game[DYING][who.id]), None, ())) for f, s in tries}
    return " · ".join(f"{name} {pool}, {chance_of(1, pool)} for a Mark" for name, pool in pools.items())


@CARDS.heads(Roll)
def _roll_heading(context: Context) -> Card:
    game, given = context.game, context.given
    if (who := given.get("character")) is None:
        return Card("Roll from a sheet")
    skill, foundation = given.get("skill"), given.get("foundation")
    attempt = f"{foundation or RULING[skill]} + {skill}" if skill else foundation and f"{foundation} alone"
    dying = ", and Dying: every roll must spend" if game[DYING][who.id] else ""
    body: list[Block] = [
        Fact("Exertion", f"{exertion_left(game, who)} of {most_exertion(game, who)} left{dying}"),
        Fact(
            "Echoes",
            listed((f"“{echo.named}”" for echo in carried(game, who)), most=4) or "none, so Decadence",
        ),
    ]
    if not attempt:
        body.append(Fact("Pools", _best_pools(game, who)))
    if "note" in given:
        body.append(Fact("Note", given["note"]))
    call = None if "to" in given else waiting_call(game, who)
    buttons = (opens(f"Answer call {numbered(call)}", Roll, to=call),) if call else ()
    return Card(f"{who} rolls {attempt or '…'}", tuple(body), buttons=buttons)


@CARDS.foresee.register
def _foresee_roll(command: Roll, context: Context) -> Sequence[Block]:
    plan = command.plan(context)
    warning = [f"This spends the last Exertion. {command.character} will die once it is rolled."] if plan.fatal else []
    return [*pool_blocks(plan.pool), *_link_blocks(plan.link, plan.pool), *warning]


@CARDS.heads(NpcRoll)
def _npc_heading(context: Context) -> Card:
    has_sheets = bool(cast(context.game, Presence.PLAYING))
    buttons = (opens("Use a sheet", Roll, to=context.given.get("to")),) if has_sheets else ()
    return Card(f"{context.given.get('npc', 'An NPC')} rolls", buttons=buttons)


@CARDS.foresee.register
def _foresee_npc(command: NpcRoll, context: Context) -> Sequence[Block]:
    check_hand_rolled(context, command.pool, command.faces, command.omen)
    return [*pool_blocks(command.pool), *_link_blocks(command.link(context.game), command.pool)]


@CARDS.decorate_card.register
def _result(roll: Rolled, card: Card, game: Game) -> Card:
    hand = " (entered by hand)"
    body: list[Block] = [
        Thrown(
            f"{roll.pool}{hand * roll.faces_by_hand}",
            tuple(Die(face, face >= LEAST_MARK) for face in roll.faces),
        ),
        Fact(f"Omen{hand * roll.omen_by_hand}", " · ".join([str(roll.omen), *roll.flags])),
    ]
    if (other := roll.link.opposed) and roll.margin is not None:
        against = f"against {other.name}’s {counted(other.marks, 'Mark')} in {numbered(other.number)}"
        body.append(Fact("Margin", f"{signed(roll.margin) if roll.margin else '0, a tie,'} {against}"))
    tags = [f"“{tag}”" for tag in (roll.echo, *roll.myths) if tag]
    facts = {"Tagged": listed(tags), "Tide": roll.link.side and f"side {roll.link.side}", "Note": roll.note}
    body += [Fact(label, text) for label, text in facts.items() if text]
    if roll.veil:
        body.append(Fact("Pool", sums(roll.pool)))
    number = card.number
    shown = {
        "pool": roll.pool.size,
        "tier": roll.pool.tier.sides,
        "faces": list(roll.faces),
        "marks": roll.marks,
    }
    return replace(
        card,
        title=f"{counted(roll.marks, 'Mark')} · {roll.name}{roll.attempt and ', ' + roll.attempt}",
        body=(*body, *card.body),
        buttons=(
            runs("Oppose", Oppose, Style.PRIMARY, id=number),
            runs("Why this pool?", Why, id=number),
            runs("Again", Again, id=number),
            opens("Harm", Harm, from_=number),
            *card.buttons,
        ),
        reply_to=roll.link.to,
        picture=Picture(
            f"{roll.name} rolls {roll.pool}: {', '.join(map(str, roll.faces))}, with Omen {roll.omen}.",
            DicePicture(
                roll.pool.tier.sides,
                body[0].dice,
                roll.omen,
                bool(roll.flags),
                game[PORTRAIT][roll.character.id] if roll.character else "",
            ),  # type: ignore[union-attr]
        ),
        data={"roll": shown | {"omen": roll.omen, "margin": roll.margin}},
    )


def _last_roll(context: Context) -> int | None:
    return next((option.value for option in recent_rolls(context)), None)


_ROLL = ActionNumber("roll", recent_rolls, bare=True, key="id", suggest=_last_roll)


class Oppose(Shortcut, command="oppose", example="oppose 7"):
    """Open the roll panel in reply to a roll, or to the Tide."""

    verb = message_menu = "Oppose"
    to: Annotated[int, ActionNumber("roll to oppose", answerable, bare=True, key="id")]

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        form = NpcRoll if context.actor.storyteller else Roll
        who = None if context.actor.storyteller else Roll.glance({}, context).given.get("character")
        link(context.game, self.to, None, who, npc=who is None)
        return Ordered(order(form.name, to=self.to), opens=True)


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
    """Open the roll panel as it was for an earlier roll, with its spends cleared."""

    verb = "Open the panel"
    number: Annotated[int, _ROLL]

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        roll = standing_roll(context.game, self.number)
        tier = roll.pool.declared
        if roll.npc:
            return Ordered(
                order(NpcRoll.name, name=roll.name, foundation=roll.npc.foundation, skill=roll.npc.skill, tier=tier),
                opens=True,
            )
        # Another player gets the same roll for a character of their own.
        theirs = roll.character and (context.actor.storyteller or plays(context.game, context.actor, roll.character))
        who = roll.character if theirs else None
        return Ordered(order(Roll.name, as_=who, foundation=roll.foundation, skill=roll.skill, tier=tier), opens=True)
