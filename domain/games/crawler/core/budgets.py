"""What a spell, a class or an ancestry costs, against the best that the standard ones offer at a level."""

from math import ceil

from domain.games.crawler.core.stats import Attack, Boons
from domain.tools.free_dice.plain_dice import plain_dice

CLASS_LEVELS = (3, 6, 9)
"""A class gives something at each."""
FOR_A_CLASS_LEVEL = 2
FOR_AN_ANCESTRY = 0
"""What it gains in one figure, it gives up in another."""
MOST_TRADED = 4
MOST_MANA = 3
_FOR_AN_EFFECT = 3
_OFF_FOR_A_MANA = 3
_PRICES = {"dr": 2, "evade": 2, "hit": 1, "damage": 2}


def price_of_boons(boons: Boons) -> int:
    return sum(_PRICES[name] * amount for name, amount in boons)


def traded_in(boons: Boons) -> int:
    return sum(_PRICES[name] * amount for name, amount in boons if amount > 0)


def price_of_a_spell(spell: Attack) -> int:
    """One that reaches every mob costs double."""
    harm = ceil(plain_dice(spell.damage).average) + (_FOR_AN_EFFECT if spell.leaves else 0)
    return (2 * harm if spell.is_area else harm) - _OFF_FOR_A_MANA * spell.mana


def budget_for_a_spell(level: int) -> int:
    return max(7, 4 + min(level, 10))


def ranks_of_a_spell(level: int) -> int:
    return 3 + min(level, 10) // 4


def spells_allowed(level: int) -> int:
    return 1 + level // 3
