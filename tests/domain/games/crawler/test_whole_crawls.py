"""Seeded solo crawls by scripted players. `make soak` plays 200 for each."""

from collections import Counter

import pytest

from domain.games.crawler.combat.encounters import MobsJoined
from domain.games.crawler.combat.endings import Ending, FightEnded
from domain.games.crawler.combat.loot import LootDropped, LootLeft
from domain.games.crawler.core.bestiary import pay_for
from domain.games.crawler.core.items import ItemGained, ItemLost, carried
from domain.games.crawler.core.purses import GoldGained, GoldSpent, Source
from domain.games.crawler.core.sheets import GOLD
from domain.games.crawler.dungeon.quests import RewardClaimed, RewardOffered
from tests.support.crawler_players import Crawl, aimless, first_attempts, sensible

pytestmark = pytest.mark.seeded


@pytest.fixture
def seeds(request):
    return range(200 if request.config.getoption("soak") else 6)


def of_kind(crawl, kind):
    return [event for event in crawl.events if isinstance(event, kind)]


def gold_owed(crawl):
    """Worked out from the mobs and the quests, and not from what was paid."""
    mobs = {named: mob for each in of_kind(crawl, MobsJoined) for named, mob in zip(each.named, each.mobs, strict=True)}
    won = (each for each in of_kind(crawl, FightEnded) if each.ending is Ending.WON)
    rewards = {each.writing.id: each.reward.gold for each in of_kind(crawl, RewardOffered)}
    found = (amount for each in of_kind(crawl, GoldGained) if each.source is Source.FIND for _, amount in each.shares)
    kills = sum(pay_for(mobs[named]) for each in won for named in each.slain)
    quests = sum(rewards[each.quest.id] for each in of_kind(crawl, RewardClaimed))
    return (
        25 * len(crawl.band.crawlers) + kills + quests + sum(found) - sum(e.amount for e in of_kind(crawl, GoldSpent))
    )


@pytest.mark.parametrize("player", [sensible, aimless])
def test_a_crawl_never_sticks_and_gold_and_items_are_conserved(seeds, player):
    for seed in seeds:
        crawl = Crawl(seed, size=1 + seed % 3)
        issued = [each.thing for each in of_kind(crawl, ItemGained)]
        for _ in range(200):
            crawl.turn(player)
        assert sum(crawl.game[GOLD].values()) == gold_owed(crawl)
        made = [*issued, *(thing for each in of_kind(crawl, LootDropped) for thing in each.things)]
        held = [thing for who in crawl.band.crawlers for thing, _ in carried(crawl.game, who)]
        left = [thing for each in of_kind(crawl, LootLeft) for thing in each.things]
        used = [each.thing for each in of_kind(crawl, ItemLost)]
        assert Counter(made) == Counter([*held, *left, *used, *dict(crawl.band.loot)])


@pytest.mark.slow
def test_floor_1_is_usually_won_and_floor_10_is_not(seeds):
    wins = Counter(each.floor for seed in seeds for each in first_attempts(seed) if each.is_won)
    assert wins[1] > 0.7 * len(seeds) > 0.4 * len(seeds) > wins[10]
