"""A pool in words: how it is made up, and its odds."""

from fractions import Fraction

from domain.core.wording import signed
from domain.dice.odds import at_least
from domain.games.kodranni.rolls.pool import Pool
from services.cards.model import Block, Fact

ODDS_SHOWN = 5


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
