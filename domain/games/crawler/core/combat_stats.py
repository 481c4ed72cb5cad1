"""The figures that a fight uses, with gear and gifts counted in."""

from domain.core.engine import Game, Named
from domain.core.wording import fold
from domain.games.crawler.core.bands import band_of
from domain.games.crawler.core.items import Berth, Item, held_in, worn
from domain.games.crawler.core.sheets import ATTACKS, FIGURES, HB, LEVEL, MANA, SKILLS, Figure, gifts_of, modifier_of
from domain.games.crawler.core.stats import Attack, Boons, Skill, Stat, level_bonus
from domain.games.crawler.core.worlds import Tweak
from domain.tools.free_dice.plain_dice import PlainDice, plain_dice

D20 = 20


def boons_of(game: Game, who: Named) -> Boons:
    givers = (*(item.boons for item in worn(game, who)), *(gift.boons for gift in gifts_of(game, who)))
    return sum(givers, Boons())


def evade_of(game: Game, who: Named) -> int:
    return game[FIGURES.of(who)][Figure.EVADE] + boons_of(game, who).evade


def dr_of(game: Game, who: Named) -> int:
    return max(0, game[FIGURES.of(who)][Figure.DR] + boons_of(game, who).dr)


def attacks_of(game: Game, who: Named) -> list[Attack]:
    """The sheet's own, and those of the weapons on the Hotlist."""
    weapons = (item.attack for _, item in held_in(game, who, Berth.HOTLIST) if item.attack)
    named: dict[str, Attack] = {}
    for attack in (*game[ATTACKS.of(who)].values(), *weapons):
        named.setdefault(fold(attack.name), attack)
    return list(named.values())


def can_afford(game: Game, who: Named, attack: Attack) -> bool:
    """One who overchannels can pay with all but their last HB."""
    spare = game[HB][who.id].current - 1 if band_of(game, who).tweak(Tweak.OVERCHANNEL) else 0
    return attack.mana <= game[MANA][who.id].current + max(0, spare)


def to_hit(game: Game, who: Named, attack: Attack) -> int:
    """An attack has no level bonus."""
    return attack.ranks + modifier_of(game, who, attack.stat) + boons_of(game, who).hit


def damage_of(game: Game, who: Named, attack: Attack) -> PlainDice:
    return plain_dice(attack.damage).plus(boons_of(game, who).damage)


def chance_to_hit(bonus: int, evade: int) -> float:
    """A natural 20 always hits, and a natural 1 never does."""
    return max(1, min(D20 - 1, D20 + 1 + bonus - evade)) / D20


def likely_damage(game: Game, who: Named, attack: Attack, evade: int, dr: int = 0) -> float:
    """Rough, and only for suggesting an attack."""
    return chance_to_hit(to_hit(game, who, attack), evade) * max(0.1, damage_of(game, who, attack).average - dr)


def check_bonus(game: Game, who: Named, skill: Skill) -> int:
    return skill.ranks + modifier_of(game, who, skill.stat) + level_bonus(game[LEVEL][who.id])


def bare(stat: Stat) -> Skill:
    return Skill(name=stat, ranks=0, stat=stat)


def best_skill(game: Game, who: Named, stat: Stat) -> Skill:
    skills = (each for each in game[SKILLS.of(who)].values() if each.stat is stat)
    return max([bare(stat), *skills], key=lambda each: each.ranks)


def weight_of(game: Game, who: Named, item: Item) -> float:
    """How much it would help, against others of its kind."""
    if item.attack:
        return likely_damage(game, who, item.attack, 11 + game[LEVEL][who.id] // 2)
    return 2 * item.boons.dr + item.boons.evade + item.boons.hit + 1.5 * item.boons.damage
