"""The difficulty director weighs what the party can do, where a plain encounter only counts heads."""

from statistics import fmean

from domain.core.engine import Game, Named
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.combat_stats import attacks_of, can_afford, dr_of, evade_of, likely_damage
from domain.games.crawler.core.sheets import HB

WEAKEST, STRONGEST = -40, 80
"""The most that it takes off a mob's HB, and adds to it, in percent."""


def _power(game: Game, who: Named, floor: int) -> float:
    """1 is a crawler who has kept up with the floor."""
    attacks = (each for each in attacks_of(game, who) if can_afford(game, who, each))
    blow = max((likely_damage(game, who, each, 10 + floor // 2) for each in attacks), default=0.1)
    hardiness = game[HB][who.id].current + 3 * dr_of(game, who) + max(0, evade_of(game, who) - 8)
    return float((blow / (3.5 + 0.8 * floor) * hardiness / (16 + 2.5 * floor)) ** 0.5)


def direction(band: Band) -> int:
    """In percent, to the nearest ten."""
    power = fmean([_power(band.game, who, band.spot.floor) for who in band.crawlers] or [1])
    return max(WEAKEST, min(STRONGEST, 10 * round(10 * (power - 1))))
