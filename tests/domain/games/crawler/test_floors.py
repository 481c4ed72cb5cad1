"""The bestiary, generated encounters, and a dungeon that runs itself."""

import pytest

from domain.games.crawler.core.decks import Table, cards_of, floor_of, lines_of
from domain.games.crawler.dungeon.own_cards import check_card
from domain.games.crawler.play.lessons import Rule, Taught
from tests.support.crawler_players import Crawl, sensible
from tests.support.crawler_table import BRAN, solo_table


def test_every_built_in_card_reads_and_each_floor_has_mobs_a_boss_and_items(table):
    for name in Table:
        for line in lines_of(table.game, name):
            check_card(name, line)
    mobs, bosses, items = (cards_of(table.game, name) for name in (Table.MOBS, Table.BOSSES, Table.ITEMS))
    assert (len({each.name for each in mobs}), len(bosses), len({each.name for each in items})) == (50, 12, 90)
    assert [set(map(floor_of, cards)) for cards in (mobs, bosses, items)] == [set(range(1, 11))] * 3


@pytest.mark.parametrize("floor", [1, 5, 10])
def test_a_generated_encounter_fits_the_floor(pair, floor):
    floors = {each.name: floor_of(each) for name in (Table.MOBS, Table.ITEMS) for each in cards_of(pair.game, name)}
    pair.st(f"floor set {floor}")
    pair.st("encounter generate")
    snapshot = pair.snapshot()
    met = {floors[each.name.rstrip(" 1234")] for each in (*snapshot.mobs, *snapshot.loot)}
    assert (met <= {floor - 1, floor}, pair.combat, len(snapshot.loot)) == (True, (1, 2), 2)


def test_a_tables_own_mobs_replace_the_bestiary_and_a_bad_card_is_refused_when_it_is_added(table):
    assert "not dice" in table.refusal("st", "table add Mobs\n- Goose (damage 2+)\n- Duck")
    table.stack("Mobs", "Goose (Floor 3, HP: 7; dmg 2d4 + 1, evade 9)", "Swan (floor 9)")
    table.st("encounter generate")
    assert {(mob.name[:5], mob.hb, mob.damage) for mob in table.band.mobs.values()} == {("Goose", 7, "2d4+1")}


def test_in_solo_the_mobs_turns_and_the_phases_run_themselves(database):
    table = solo_table(database)
    table.fight(phase=3)
    table.mara("react dodge")
    assert table.combat == (1, 5)
    table.mara("attack faces:2")
    table.mara("pass")
    assert table.combat == (2, 3)


def test_with_a_habit_no_round_waits_for_a_reaction(database):
    table = solo_table(database)
    table.mara("habit brace")
    table.st("mob add Rat")
    table.st("encounter start")
    assert table.combat == (1, 5)


def test_anyone_can_go_on_without_a_player_who_is_away(database):
    table = solo_table(database, BRAN)
    table.fight("Rat hb:50 count:2", phase=3)
    table.mara("react dodge")
    table.mara("phase")
    assert table.combat == (1, 5)


def test_a_beaten_party_wakes_at_the_stairs_for_half_its_gold(database):
    table = solo_table(database)
    table.mara("explore")
    table.mara("damage 99")
    assert (table.combat, table.hb(), table.sheet("Mara").gold, table.snapshot().room) == (None, 10, 13, 0)


def test_fleeing_forfeits_the_gold_the_loot_and_the_room(database):
    table = solo_table(database, hb={"max": 99})
    table.mara("habit dodge")
    table.mara("explore")
    table.mara("flee faces:20")
    assert (table.combat, table.snapshot().loot, table.snapshot().room, table.sheet("Mara").gold) == (None, [], 0, 25)


@pytest.mark.parametrize(("faces", "hb", "xp"), [("5", 10, 10), ("4", 9, 10), ("1,3", 7, 0)])
def test_any_result_passes_an_obstacle_and_only_a_success_is_free(database, faces, hb, xp):
    table = solo_table(database)
    table.stack("Obstacles", "A pit (dex): It is deep.", "A gap (dex): It is wide.")
    table.dice.load(1, 1, 1, 1, 1, 3)
    table.mara("explore")
    table.st("endcombat")
    table.dice.load(1)
    table.mara("explore")
    assert "in the way" in table.refusal("Mara", "explore")
    table.mara(f"try dex faces:{faces}")
    assert (table.hb(), table.sheet("Mara").xp, table.choices[0]) == (hb, xp, "Next room")


def test_the_boss_holds_the_stairs_and_there_is_one_rest_on_a_floor(database):
    table = solo_table(database)
    assert "holds the stairs" in table.refusal("Mara", "descend")
    for line in ("damage 5", "rest", "damage 5"):
        table.mara(line)
    assert "all the rest" in table.refusal("Mara", "rest")


def test_the_stairs_pay_experience_and_restore(table):
    table.mara("damage 5")
    table.st("descend")
    assert (table.snapshot().floor, table.sheet("Mara").xp, table.hb()) == (2, 25, 10)


def test_two_players_who_press_next_room_move_the_party_once(database):
    table = solo_table(database, BRAN)
    table.st("mob add Rat")
    card = table.mara("look").card
    table.press(table.player("Wren", "Mara"), card, "Next room")
    assert (
        "moved on" in table.press(table.player("Odo", "Bran"), card, "Next room").objection,
        table.snapshot().room,
    ) == (True, 1)


def test_with_no_model_a_players_own_words_pick_a_choice(database):
    table = solo_table(database, attacks=[{"name": "Axe", "damage": "1d8"}, {"name": "Sling", "damage": "1d4"}])
    table.st("settings physical-dice:off")
    table.fight("Rat hb:9", "Cave Bear hb:30", phase=3)
    assert "does not follow" in table.refusal("Mara", "do I sing")
    assert "Mara parries" in table.mara("do I deflect it").text
    assert "does not follow" in table.refusal("Mara", "do I don’t attack, I try to talk to it")
    assert "Cave Bear, with Sling" in table.mara("do I use my sling on the bear").text


def test_a_tutorial_explains_each_rule_once_as_it_first_applies():
    crawl = Crawl(2, size=2, mode="tutorial")
    while crawl.band.spot.floor < 5:
        crawl.turn(sensible)
    taught = [event.rule for event in crawl.events if isinstance(event, Taught)]
    assert (len(taught), taught[:2]) == (len(set(taught)), [Rule.FLOORS, Rule.PHASES])
    assert all(each.wording for each in Rule)
    assert len(taught) >= len(Rule) - 2
