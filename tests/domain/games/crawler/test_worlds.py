"""Worlds, and the features that are rules: death saves, hazards, Standing, the director and loot."""

import pytest

from domain.core.engine import order
from domain.games.crawler.combat.hazards import HAZARD
from domain.games.crawler.core.decks import Table, facet_on, lines_of
from domain.games.crawler.core.worlds import FEATURES
from tests.support.bare_game import HOST
from tests.support.crawler_players import Crawl, aimless
from tests.support.crawler_table import crawler_table, solo_table


def test_there_are_28_presets_72_tropes_and_5_rule_packs(table):
    names = [
        {facet_on(line).name for line in lines_of(table.game, each)}
        for each in (Table.PRESETS, Table.TROPES, Table.PACKS)
    ]
    assert list(map(len, names)) == [28, 72, 5]


def test_the_wizard_says_which_choices_change_the_rules_and_comes_back_after_each(table):
    assert "It changes no rule" in table.st("world trope Time Loop").text
    answer = table.st("world preset sunken mall")
    assert "only came in for batteries" in str(answer.posted)
    assert "The Sunken Mall. Changes the rules: +1 loot from a fight and +50% on prices." in str(answer.card)
    assert "Time Loop. Narration only." in str(answer.card)


def test_a_world_has_five_tropes_and_choosing_one_again_drops_it(table):
    for trope in ("Time Loop", "Amnesia", "Convicts", "Homesick", "The Bet"):
        table.st(f"world trope {trope}")
    assert "at most 5" in table.refusal("st", "world trope Giants")
    assert "is dropped" in table.st("world trope Amnesia").text


def generated(table, card="Goose (hb 10, hit 2, damage 1d4, gold 10, xp 20)"):
    table.stack("Mobs", card, "Swan (floor 9)")
    table.st("encounter generate")
    return next(iter(table.band.mobs.values()))


def test_the_tweaks_of_every_choice_add_up(table):
    for line in ("rules difficulty:Brutal", "trope Giants", "preset Creditors"):
        table.st(f"world {line}")
    mob = generated(table)
    assert (mob.hb, mob.hit, mob.damage, mob.gold) == (18, 2, "1d4+2", 15)


def test_cultivation_spends_qi_on_each_hit(table):
    table.st("world rules pack:Cultivation")
    table.say("Sol", "create Cole Brawler")
    table.fight()
    damage = [table.thrown(f"attack faces:{faces}", "Cole")["damage"] for faces in ("2", "15,4")]
    assert (damage, str(table.sheet("Cole").mana)) == ([0, 4 + 1 + 2], "2/3")


def test_psionics_pays_for_a_spell_with_hb(table):
    table.st("world rules pack:Psionics")
    table.say("Sol", "create Cole Brawler")
    table.fight()
    for _ in range(2):
        table.say("Cole", "cast Mind Spike faces:2")
    assert (table.sheet("Cole").mana.current, table.hb("Cole")) == (0, 10)


def test_heroic_has_three_actions_and_old_school_a_critical_on_19(table):
    table.st("world rules pack:Heroic")
    table.fight("Rat hb:50 evade:40")
    assert (table.snapshot().actions_left, table.thrown("attack faces:19")["critical"]) == ({"Mara": 3}, False)
    table.st("world rules pack:Old School")
    assert table.thrown("attack faces:19,1")["critical"]


def test_the_crawl_is_won_on_its_last_floor(table):
    table.st("world rules floors:1")
    table.fight("King hb:1 evade:1 boss:yes")
    assert "the crawl is won" in table.mara("attack faces:9,1").text


def falls_and_saves(table, *faces):
    table.fight()
    table.mara("damage 99")
    for face in faces:
        table.dice.load(face)
        table.next_round()
    return table.sheet("Mara")


@pytest.mark.parametrize(
    ("permadeath", "faces", "status", "most"),
    [
        ("no", (10, 9, 10, 10), "incapacitated", 10),
        ("no", (9, 10, 9, 9), "incapacitated", 9),
        ("yes", (9, 9, 9), "dead", 10),
        ("yes", (9, 9, 20), "active", 10),
    ],
)
def test_three_death_saves_of_10_settle_it_one_way_or_the_other(table, permadeath, faces, status, most):
    table.st("feature death saves on")
    table.st(f"world rules permadeath:{permadeath} floors:5")
    sheet = falls_and_saves(table, *faces)
    thrown = table.dice.thrown
    table.next_round()
    assert (sheet.status, sheet.hb.max, table.dice.thrown) == (status, most, thrown)


def test_with_everyone_down_each_playing_of_the_mobs_is_a_death_save(table):
    table.st("feature death saves on")
    falls_and_saves(table)
    table.dice.load(9, 9)
    assert ["death save is 9" in table.st("phase auto:yes").text for _ in range(2)] == [True, True]


def test_a_fights_end_is_not_reverted_without_a_later_split(pair):
    pair.st("feature split party on")
    pair.fight()
    end, split = pair.act("st", "endcombat"), pair.act("st", "split off Cellar who:Bran")
    assert f"later actions depend on it: #{split} " in pair.refusal("st", f"revert {end}")


def test_a_revert_in_a_fight_leads_back_to_the_choices(table):
    table.fight()
    table.mara("attack")
    assert "What now?" in [each.label for each in table.st("revert").posted.buttons]


@pytest.mark.parametrize(("permadeath", "status"), [("no", "incapacitated"), ("yes", "dead")])
def test_without_death_saves_none_is_rolled_and_permadeath_is_at_once(table, permadeath, status):
    table.st(f"world rules permadeath:{permadeath} floors:5")
    falls_and_saves(table)
    table.next_round()
    assert (table.sheet("Mara").status, table.dice.thrown) == (status, 0)


@pytest.mark.parametrize("is_on", [True, False])
def test_a_hazard_hurts_whoever_fails_on_either_side(table, is_on):
    if is_on:
        table.st("feature hazards on")
    table.dice.load(1, 1)
    generated(table)
    table.go_to(5)
    table.dice.load(*(9, 2) * is_on)
    table.st("phase")
    assert (bool(table.game[HAZARD]), table.hb("Goose"), table.hb()) == (is_on, 10 - is_on, 10 - is_on)


def test_standing_is_earned_by_style_and_buys_favours_only_while_it_is_on(table):
    table.fight("Rat hb:99")
    table.mara("attack faces:20,1")
    table.st("feature standing on")
    for _ in range(3):
        assert "takes 3 Standing" in table.refusal("Mara", "favour inspiration")
        table.next_round()
        table.mara("attack faces:20,1")
    table.mara("favour inspiration")
    assert (table.sheet("Mara").inspiration, table.sheet("Mara").standing) == (True, 0)


@pytest.mark.parametrize(
    ("sheet", "is_on", "hb"),
    [
        ({}, False, 10),
        ({"attacks": [{"name": "Doom", "damage": "9d8", "ranks": 9}]}, True, 18),
        ({"hb": {"current": 1}, "attacks": []}, True, 6),
    ],
)
def test_the_director_weighs_the_partys_power(database, sheet, is_on, hb):
    table = crawler_table(database, **sheet)
    if is_on:
        table.st("feature director on")
    assert generated(table).hb == hb


def test_with_loot_off_mobs_drop_no_item_and_no_gold(table):
    table.st("feature loot off")
    generated(table)
    for mob in table.band.living:
        table.st(f"mob damage {mob} 99")
    assert (table.snapshot().loot, table.sheet("Mara").gold) == ([], 25)


def test_contacts_are_unlocked_by_deeds_and_by_a_kill_once(table):
    table.st("feature contacts on")
    table.st("contact add The Widow hidden:yes")
    table.st("contact unlock Widow slaying:Rat")
    told = []
    for mob in ("Bat", "Rat", "Bat", "Rat"):
        table.fight(f"{mob} hb:1 evade:1")
        told.append(table.mara("attack faces:9,1").text.partition("You meet ")[2][:9])
    assert told == ["", "The Widow", "Nan Grist", ""]
    assert "Teeth, mostly" in table.mara("talk Nan What do you find down here?").text


def test_each_scene_fights_its_own_fight_and_a_merge_loses_and_doubles_nothing(pair):
    pair.st("feature split party on")
    pair.st("split off The cellar who:Bran")
    pair.fight("Rat hb:1 evade:1 gold:6 xp:10")
    assert "There is no fight" in pair.refusal("Bran", "attack Rat")
    assert "middle of a fight" in pair.refusal("st", "merge")
    pair.st("attend cellar")
    for line in ("descend", "loot add Crown"):
        pair.st(line)
    assert "Meanwhile…: Bran reached floor 2" in pair.mara("attack faces:9,1").text
    before = pair.snapshot().characters
    pair.st("merge")
    after = pair.snapshot()
    assert (after.characters, after.floor, [each.name for each in after.loot]) == (before, 2, ["Crown"])
    assert [(each.gold, each.xp) for each in before] == [(31, 10), (25, 25)]


@pytest.mark.parametrize("seed", range(4))
def test_a_crawl_with_every_feature_on_never_sticks(seed):
    crawl = Crawl(seed, size=1 + seed % 2)
    for feature in FEATURES[1:]:
        crawl.give(order("feature", name=feature.name, on=True), HOST)
    crawl.give(order("world rules", pack=("Cultivation", "Psionics")[seed % 2], difficulty="Brutal"), HOST)
    for _ in range(300):
        crawl.turn(aimless)
    assert {"crawler.death-save-rolled.1", "crawler.hazard-met.1"} <= {each.stored_as for each in crawl.events}


def test_after_a_death_with_nobody_left_the_next_crawler_starts_at_the_top(database):
    table = solo_table(database)
    table.st("world rules permadeath:yes")
    table.st("floor set 3")
    table.mara("explore")
    card = table.mara("damage 99").posted
    assert (table.sheet("Mara").status, table.snapshot().floor, card.buttons[0].label) == ("dead", 1, "Make a crawler")
