"""How a fight ends: the last mob falls, the Storyteller says so, or the crawlers flee or fall."""

from collections.abc import Iterable

from domain.core.commands import Who
from domain.core.engine import Context, Event, Events, Game, Named
from domain.core.wording import Worded, counted, listed
from domain.games.crawler.character.checks import Outcome, roll_check
from domain.games.crawler.character.dying import DEATH_SAVES_MADE
from domain.games.crawler.combat.hazards import HAZARD
from domain.games.crawler.combat.loot import leave_loot
from domain.games.crawler.core.bands import FIGHT_LENGTHS, FIGHTS, MOB_HB, Band, band_attended, mobs_in
from domain.games.crawler.core.bestiary import pay_for
from domain.games.crawler.core.combat_stats import best_skill
from domain.games.crawler.core.effects import EFFECTS
from domain.games.crawler.core.purses import Source, share_gold
from domain.games.crawler.core.rounds import an_action, forget_the_round
from domain.games.crawler.core.spots import spot_changed
from domain.games.crawler.core.stats import Stat
from domain.games.crawler.core.turns import BandMove, Roll
from domain.games.crawler.core.worlds import LOOT_DROPS
from domain.games.crawler.core.wounds import heal
from domain.tools.free_dice.own_dice import OwnDice


class Ending(Worded):
    WON = "won", "The fight is won, in {}."
    CALLED = "called", "The fight is over."
    FLED = "fled", "The party gets away."
    LOST = "lost", "Nobody is left standing."


class FightEnded(Event, topic="crawler.fight-ended.1"):
    scene: int
    card: int
    ending: Ending
    rounds: int
    crawlers: tuple[Named, ...]
    slain: tuple[Named, ...]
    loot: tuple[Named, ...] = ()
    felled_a_boss: bool = False

    def evolve(self, game: Game) -> None:
        forget_the_round(band := Band(game, self.scene))
        for each in (*band.mobs, *band.crawlers):
            game[EFFECTS.of(each)].clear()
            del game[DEATH_SAVES_MADE][each.id]
        for mob in band.mobs:
            del game[mobs_in(self.scene)][mob.id], game[MOB_HB][mob.id]
        for collection in (FIGHTS, FIGHT_LENGTHS, HAZARD):
            del game[collection][self.scene]

    def told(self) -> str:
        loot = f" The loot unlocks: {listed(self.loot)}." if self.loot else ""
        return self.ending.wording.format(counted(self.rounds, "round")) + loot

    def follows(self) -> Iterable[int]:
        return (self.card,)


def end_fight(band: Band, ending: Ending) -> Events:
    """The kills pay, unless the party has not stayed to collect."""
    game, fight, holds_the_field = band.game, band.the_fight(), ending in (Ending.WON, Ending.CALLED)
    slain = {named: mob for named, mob in band.mobs.items() if named not in band.living}
    ended = FightEnded(
        scene=band.scene,
        card=fight.card,
        ending=ending,
        rounds=fight.round,
        crawlers=tuple(band.crawlers),
        slain=tuple(slain),
        loot=tuple(thing for thing, _ in band.loot if holds_the_field),
        felled_a_boss=holds_the_field and any(mob.is_boss for mob in slain.values()),
    )
    yield ended
    if holds_the_field and band.has(LOOT_DROPS):
        yield from share_gold(game, band.crawlers, sum(map(pay_for, slain.values())), Source.KILLS)
    if not holds_the_field:
        yield from leave_loot(band)
    if ended.felled_a_boss:
        yield spot_changed(band, is_cleared=True)
    if band.is_solo and band.standing:
        for who in [each for each in band.crawlers if each not in band.standing]:
            yield from heal(game, who, 1)


class EndCombat(BandMove, command="endcombat", who=Who.BY_REQUEST, aliases=("encounter end",)):
    """End the fight as it stands. Its kills pay and the loot unlocks, unless the whole party is down."""

    button = "End the fight"

    def needs_no_approval(self, context: Context) -> bool:
        return False

    def play(self, band: Band, dice: OwnDice) -> Events:
        is_a_defeat = band.crawlers and band.living and not band.standing
        return end_fight(band, Ending.LOST if is_a_defeat else Ending.CALLED)


def dc_to_flee(band: Band) -> int:
    return max((mob.evade for mob in band.living.values()), default=1)


class Flee(Roll, command="flee", who=Who.BY_REQUEST, aliases=("run",)):
    """Spend an action to lead the party out: a check of DEX against the mobs' best Evade. It forfeits gold and loot."""

    def needs_no_approval(self, context: Context) -> bool:
        return band_attended(context).is_solo

    def play(self, band: Band, dice: OwnDice) -> Events:
        action, skill = an_action(band.game, self.character), best_skill(band.game, self.character, Stat.DEX)
        yield (check := roll_check(dice, self.character, skill, dc_to_flee(band), note="To flee"))
        yield action
        if check.outcome is not Outcome.FAILURE:
            yield from end_fight(band, Ending.FLED)
            yield spot_changed(band, room=max(0, band.spot.room - 1), text="")
