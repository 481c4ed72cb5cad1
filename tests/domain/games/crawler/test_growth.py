"""Experience, gold, quests, achievements and the class that deeds reveal."""

from collections import Counter

import pytest

from domain.games.crawler.character.achievements import achievements
from domain.games.crawler.core.feats import Feat
from tests.support.crawler_table import BRAN, crawler_table


@pytest.mark.parametrize(
    ("level", "xp", "after"), [(1, 99, (1, 99)), (1, 100, (2, 0)), (1, 350, (3, 50)), (6, 599, (6, 599))]
)
def test_level_n_to_the_next_costs_n_hundred_and_the_rest_carries_over(database, level, xp, after):
    table = crawler_table(database, level=level)
    table.st(f"xp Mara {xp}")
    assert (table.sheet("Mara").level, table.sheet("Mara").xp) == after


@pytest.mark.parametrize(("mana", "after"), [({}, "0/0"), ({"current": 1, "max": 4}, "5/5")])
def test_a_level_gives_1_hb_and_1_mana_to_a_caster_and_restores_all(database, mana, after):
    table = crawler_table(database, hb={"current": 0, "max": 10}, mana=mana)
    table.st("xp Mara 600")
    assert (str(table.sheet("Mara").hb), str(table.sheet("Mara").mana)) == ("11/11", after)


def test_everyone_starts_with_25_gold(table):
    table.say("Sol", "create Cole")
    assert [each.gold for each in table.snapshot().characters] == [25, 25]


def test_kills_pay_when_the_fight_ends_and_a_boss_five_times_as_much(table):
    table.fight("Rat hb:1 evade:1 gold:3 xp:10", "King hb:1 evade:1 gold:3 xp:40 boss:yes")
    table.mara("attack King faces:10,1")
    assert (table.sheet("Mara").gold, table.sheet("Mara").xp) == (25, 40)
    table.mara("attack Rat faces:10,1")
    assert (table.sheet("Mara").gold, table.sheet("Mara").xp) == (25 + 3 + 15, 50)


def test_a_fight_that_is_ended_by_hand_pays_for_its_kills_alone(table):
    table.fight("Rat hb:1 evade:1 gold:3 count:2")
    table.mara("attack faces:10,1")
    table.st("endcombat")
    assert table.sheet("Mara").gold == 28


def test_reverting_a_kill_takes_back_all_that_it_paid(database):
    table = crawler_table(database, level=2, xp=190, hb={"current": 3, "max": 10})
    table.fight("King hb:1 evade:1 boss:yes")
    before = table.snapshot()
    told = table.mara("attack faces:20,8").text
    assert all(each in told for each in ("level 3", "gold", "Achievement", "class"))
    table.st("revert")
    assert table.snapshot() == before


def test_an_earlier_kill_is_reverted_only_with_the_ending_that_paid_for_it(table):
    table.fight("Rat hb:1 evade:1 count:2")
    kill = table.act("Mara", "attack faces:10,1")
    table.st("endcombat")
    assert "cannot be reverted alone" in table.refusal("st", f"revert {kill}")


@pytest.mark.parametrize("line", ["take Key as:Mara", "explore"])
def test_a_winning_blow_is_reverted_only_with_what_needed_the_peace(table, line):
    table.st("loot add Key")
    table.fight("Rat hb:1 evade:1")
    kill = table.act("Mara", "attack faces:10,1")
    table.st(line)
    assert "cannot be reverted alone" in table.refusal("st", f"revert {kill}")


def test_a_quests_gold_is_split_with_no_coin_lost_or_made_and_it_pays_once(database):
    table = crawler_table(database, BRAN | {"gold": 0}, {"name": "Cole"})
    table.st("quest add Find the stairs gold:100 xp:30")
    for line in ("quest done stairs", "quest reopen stairs", "quest done stairs"):
        table.st(line)
    assert [(each.gold, each.xp) for each in table.snapshot().characters] == [(58, 30), (34, 30), (58, 30)]


def test_nobody_pays_gold_that_they_do_not_have(table):
    assert "has 25 gold" in table.refusal("st", "gold Mara -26")


def test_gold_that_has_been_spent_is_not_reverted_alone(table):
    gift = table.act("st", "gold Mara 10")
    table.st("gold Mara -35")
    assert "cannot be reverted alone" in table.refusal("st", f"revert {gift}")


def test_there_are_at_least_30_achievements_in_four_rarities_and_each_can_be_earned(table):
    cards = list(achievements(table.game))
    assert (len({card.name for _, card in cards}), len(Counter(rarity for rarity, _ in cards))) == (len(cards), 4)
    assert len(cards) >= 30
    assert all(card.tags and set(card.tags) <= set(Feat) for _, card in cards)


def test_an_achievement_is_earned_once_by_whoever_did_the_deed(pair):
    pair.fight()
    assert ["Butterfingers" in pair.mara("attack faces:1").text for _ in range(2)] == [True, False]
    assert [len(each.achievements) for each in pair.snapshot().characters] == [1, 0]


@pytest.mark.parametrize(
    ("deed", "calling"), [("check sneak 5", "Shadow"), ("check str 2", "Wrecker"), ("heal Bran 1", "Field Surgeon")]
)
def test_at_level_3_a_crawler_becomes_what_they_did(database, deed, calling):
    table = crawler_table(database, BRAN | {"hb": {"current": 1, "max": 9}}, level=1)
    for _ in range(3):
        table.mara(deed)
    table.st("xp Mara 100")
    assert "class" not in table.sheet("Mara").story
    table.st("xp Mara 200")
    assert (table.sheet("Mara").story["class"], len(table.sheet("Mara").gifts)) == (calling, 3)


def test_a_class_that_was_chosen_is_kept(database):
    table = crawler_table(database, level=2, story={"class": "Plumber"})
    table.st("xp Mara 200")
    assert table.sheet("Mara").story == {"class": "Plumber"}


@pytest.mark.parametrize("first", ["learn skill Juggling stat:DEX", "unlearn Axe"])
def test_what_is_learnt_is_reverted_in_order(table, first):
    earlier = table.act("st", f"{first} as:Mara")
    table.st("learn attack Axe damage:1d4 as:Mara")
    assert "cannot be reverted alone" in table.refusal("st", f"revert {earlier}")
