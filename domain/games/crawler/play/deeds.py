"""The game notices how each crawler plays. That earns achievements, and at level 3 reveals a class."""

from collections.abc import Iterator

from domain.core.engine import Context, Event, Events, Game, Named
from domain.games.crawler.character.checks import Checked, InspirationSet, Outcome
from domain.games.crawler.combat.attacking import Attacked
from domain.games.crawler.combat.endings import Ending, FightEnded
from domain.games.crawler.combat.loot import LootTaken
from domain.games.crawler.combat.mob_turns import PARRY
from domain.games.crawler.combat.reacting import Reacted
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.effects import EffectSet
from domain.games.crawler.core.feats import Feat, Tallied
from domain.games.crawler.core.items import ItemLost, Parting
from domain.games.crawler.core.levels import LevelGained
from domain.games.crawler.core.purses import GoldGained, GoldSpent, Source
from domain.games.crawler.core.sheets import HB
from domain.games.crawler.core.stats import Ailment, Stat
from domain.games.crawler.core.wounds import Healed, Hurt, MobHurt
from domain.games.crawler.dungeon.floors import Arrival, FloorReached, RoomEntered
from domain.tools.conversation import MEMORIES, Remembered

TALKS_TO_A_FRIEND = 3
CLOSE_CALL = 2
"""HB left, at most."""

_BY_STAT = {
    Stat.STR: Feat.SMASHES,
    Stat.INT: Feat.INSIGHTS,
    Stat.CON: Feat.ORDEALS,
    Stat.DEX: Feat.SNEAKS,
    Stat.CHA: Feat.CHARMS,
}
_BY_ENDING = {Ending.WON: Feat.VICTORIES, Ending.FLED: Feat.ESCAPES, Ending.LOST: Feat.DEFEATS}

_Feats = Iterator[tuple[Named, Feat, int]]


def tally(event: Event, context: Context) -> Events:
    """A hidden roll counts for nothing, as the sheet would give it away."""
    if context.game.number > 0:
        feats = (*_in_a_fight(event, context.game), *_elsewhere(event, context.game))
        yield from (Tallied(character=who, feat=feat, count=count) for who, feat, count in feats if count)


def _in_a_fight(event: Event, game: Game) -> _Feats:
    match event:
        case Attacked(character=who, blow=blow):
            yield who, Feat.CRITICALS, int(blow.is_critical)
            yield who, Feat.FUMBLES, int(blow.is_fumble)
            yield who, Feat.SPELLS, min(1, event.attack.mana)
        case MobHurt(by=Named() as who):
            yield who, Feat.KILLS, int(not event.hb.current)
            yield who, Feat.OVERKILLS, int(event.points >= 2 * event.hb.most)
            yield who, Feat.RIPOSTES, int(event.cause == PARRY)
        case EffectSet(is_new=True, effect=effect) if effect.by and effect.ailment is Ailment.POISONED:
            yield effect.by, Feat.POISONINGS, 1
        case Reacted(character=who) if event.reaction.ward:
            yield who, Feat.GUARDS, 1
        case Hurt(character=who):
            yield who, Feat.HITS_TAKEN, 1
            yield who, Feat.FALLS, int(event.fells)
        case FightEnded():
            for who in event.crawlers:
                yield from [(who, _BY_ENDING[event.ending], 1)] if event.ending in _BY_ENDING else ()
                yield who, Feat.BOSSES, int(event.felled_a_boss)
                yield who, Feat.CLOSE_CALLS, int(event.ending is Ending.WON and game[HB][who.id].current <= CLOSE_CALL)


def _elsewhere(event: Event, game: Game) -> _Feats:
    match event:
        case Checked(character=who) if event.outcome is not Outcome.FAILURE:
            yield who, _BY_STAT[event.skill.stat], 1
            yield who, Feat.SCRAPES, int(event.outcome is Outcome.PARTIAL)
        case Healed(by=Named() as who) if who.id != event.character.id:
            yield who, Feat.HEALINGS, 1
        case InspirationSet(character=who, is_held=True):
            yield who, Feat.INSPIRATIONS, 1
        case LootTaken(character=who):
            yield who, Feat.LOOTINGS, 1
        case ItemLost(character=who, how=Parting.USED):
            yield who, Feat.ITEMS_USED, 1
        case GoldGained() if event.source not in (Source.PURSE, Source.GIFT):
            yield from ((who, Feat.GOLD_EARNED, amount) for who, amount in event.shares)
        case GoldSpent(character=who, is_willing=True):
            yield who, Feat.GOLD_SPENT, event.amount
        case FloorReached(arrival=Arrival.DESCENDED):
            yield from ((who, Feat.FLOORS, 1) for who in event.crawlers)
        case RoomEntered():
            yield from ((who, Feat.ROOMS, 1) for who in Band(game, event.scene).crawlers)
        case Remembered(by=Named() as who):
            told = sum(each.speaker == who.name for each in game[MEMORIES][event.contact.id])
            yield who, Feat.FRIENDS, int(told == TALKS_TO_A_FRIEND)
        case LevelGained(character=who):
            yield who, Feat.LEVELS, event.gained
