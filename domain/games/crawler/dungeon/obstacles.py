"""An obstacle is the dungeon's own requested roll. Any result gets the party past, and only a success is free."""

from typing import Annotated

from domain.core.asks import ASKED, ask_answered, respond
from domain.core.engine import Code, Events, Refusal
from domain.core.fields import Text
from domain.games.crawler.character.checks import INSPIRE, InspirationSet, Outcome, roll_check
from domain.games.crawler.combat.encounters import described
from domain.games.crawler.core.bands import Band, Obstacle
from domain.games.crawler.core.combat_stats import best_skill
from domain.games.crawler.core.dice import DiceTossed, toss
from domain.games.crawler.core.levels import award_xp
from domain.games.crawler.core.sheets import HB, require_standing
from domain.games.crawler.core.spots import spot_changed
from domain.games.crawler.core.stats import STAT, Stat
from domain.games.crawler.core.turns import Roll
from domain.games.crawler.core.wounds import hurt
from domain.tools.free_dice.own_dice import OwnDice
from domain.tools.free_dice.plain_dice import plain_dice

THE_HARD_WAY = 4
XP_FOR_AN_OBSTACLE = 10
"""Times the floor."""


def obstacle_before(band: Band) -> Obstacle:
    band.require_peace()
    if not band.spot.obstacle:
        raise Refusal("Nothing is in the way. For any other roll, use “check”.", code=Code.STALE)
    return band.spot.obstacle


def dc_for(obstacle: Obstacle, stat: Stat) -> int:
    return obstacle.dc if stat in obstacle.stats else obstacle.dc + THE_HARD_WAY


class Try(Roll, command="try", example="try DEX"):
    """Get past an obstacle, with your best skill of a stat. A stat that it does not suggest is harder."""

    asked: Annotated[int | None, ASKED] = None
    stat: Annotated[Stat, STAT]
    is_inspired: Annotated[bool, INSPIRE] = False
    note: Annotated[str, Text("Note", seldom=True)] = ""

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, who, obstacle = band.game, self.character, obstacle_before(band)
        answered = ask_answered(game, self.asked, self.order(), who)
        require_standing(game, who)
        skill, dc = best_skill(game, who, self.stat), dc_for(obstacle, self.stat)
        yield (check := roll_check(dice, who, skill, dc, is_inspired=self.is_inspired, note=self.note or obstacle.name))
        yield from respond(game, answered)
        if self.is_inspired:
            yield InspirationSet(character=who, is_held=False)
        aftermath = obstacle.if_failed if check.outcome is Outcome.FAILURE else obstacle.if_passed
        yield spot_changed(band, obstacle=None, text=aftermath)
        yield from described(aftermath)
        if check.outcome is not Outcome.SUCCESS:
            yield from self._pay(band, dice, obstacle, check.outcome)
        if check.outcome is not Outcome.FAILURE:
            yield from award_xp(game, band.crawlers, XP_FOR_AN_OBSTACLE * band.spot.floor)

    def _pay(self, band: Band, dice: OwnDice, obstacle: Obstacle, outcome: Outcome) -> Events:
        """DR is no help, and it never takes the last HB."""
        points = 1
        if outcome is Outcome.FAILURE:
            yield (rolled := DiceTossed(toss=toss(dice, plain_dice(obstacle.damage))))
            points = rolled.toss.total
        if points := min(points, band.game[HB][self.character.id].current - 1):
            yield hurt(band.game, self.character, points)
