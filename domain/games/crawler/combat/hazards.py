"""A hazard works at each clean-up, on both sides. Whoever fails its check takes damage, which ignores DR."""

from domain.core.engine import Collection, Context, Event, Events, Frozen, Game
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.combat_stats import best_skill, check_bonus
from domain.games.crawler.core.decks import Table, any_of, cards_of, stats_on
from domain.games.crawler.core.dice import DiceTossed, toss
from domain.games.crawler.core.stats import Stat
from domain.games.crawler.core.worlds import HAZARDS
from domain.games.crawler.core.wounds import hurt, hurt_mob
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.free_dice.plain_dice import plain_dice

ONE_FIGHT_IN = 2


class Hazard(Frozen):
    name: str
    text: str
    stat: Stat
    dc: int
    points: int

    def __str__(self) -> str:
        return f"{self.name}: each round, {self.stat} at DC {self.dc} or take {self.points}"


HAZARD = Collection("crawler-hazard", int, Hazard)


class HazardMet(Event, topic="crawler.hazard-met.1"):
    scene: int
    hazard: Hazard

    def evolve(self, game: Game) -> None:
        game[HAZARD][self.scene] = self.hazard

    def told(self) -> str:
        return f"{self.hazard.text} {self.hazard}.".strip()


def perhaps_a_hazard(context: Context, band: Band) -> Events:
    if band.has(HAZARDS) and context.dice(ONE_FIGHT_IN) == 1:
        card, floor = any_of(context, cards_of(band.game, Table.HAZARDS)), band.spot.floor
        stat = next(iter(stats_on(card)), Stat.CON)
        hazard = Hazard(name=card.name, text=card.text, stat=stat, dc=10 + floor // 2, points=1 + floor // 4)
        yield HazardMet(scene=band.scene, hazard=hazard)


def endure_the_room(band: Band, dice: OwnDice) -> Events:
    """A mob rolls a bare d20."""
    game = band.game
    if not (hazard := game[HAZARD].get(band.scene)):
        return
    for each in (*band.living, *band.standing):
        bonus = 0 if each in band.mobs else check_bonus(game, each, best_skill(game, each, hazard.stat))
        yield (rolled := DiceTossed(toss=toss(dice, plain_dice("1d20").plus(bonus))))
        if rolled.toss.total < hazard.dc and each in band.living:
            yield from hurt_mob(band, each, hazard.points, cause=hazard.name.lower())
        elif rolled.toss.total < hazard.dc:
            yield hurt(game, each, hazard.points, cause=hazard.name.lower())
