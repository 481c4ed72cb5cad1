"""Loot, the Hotlist and gear slots."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from services.chat import console


def test_loot_is_locked_until_the_fight_ends_and_goes_to_the_deep_inventory(table):
    table.fight()
    table.st("loot add Cycle Helmet")
    assert "Defeat all enemies" in table.refusal("Mara", "loot take helmet")
    table.st("endcombat")
    table.mara("loot take helmet")
    (helmet,) = table.sheet("Mara").inventory
    assert (helmet.name, helmet.equipped, table.snapshot().loot) == ("Cycle Helmet", False, [])


def test_two_people_who_take_one_item_at_once_get_one_item(pair):
    pair.st("loot add Crown")
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda who: console.speak(pair.campaign, f"{who}: loot take Crown"), ("Mara", "Bran")))
    assert (sorted(bool(each.objection) for each in answers), pair.items() + pair.items("Bran")) == (
        [False, True],
        ["Crown"],
    )


def test_a_second_press_on_one_of_two_alike_is_told_that_it_is_gone(pair):
    pair.st("loot add Soup")
    card = pair.st("loot add Soup").posted
    mara, bran = pair.player("Wren", "Mara"), pair.player("Odo", "Bran")
    pair.press(mara, card, "Take Soup")
    assert "taken already" in pair.press(bran, card, "Take Soup").objection
    pair.say("Bran", "take soup")
    assert pair.items() == pair.items("Bran") == ["Soup"]


def test_all_takes_each_of_several_alike(table):
    for name in ("Soup", "Soup", "Key"):
        table.st(f"loot add {name}")
    table.mara("loot take all")
    assert table.items() == ["Soup", "Soup", "Key"]


def test_the_hotlist_holds_10(table):
    for count in range(11):
        table.st(f"item add “Potion {count}” heals:1d4 as:Mara")
    assert sum(each.equipped for each in table.sheet("Mara").inventory) == 10
    assert "holds 10" in table.refusal("Mara", "equip Potion 10")


@pytest.mark.parametrize("slot", ["head", "torso", "arms", "hands", "legs", "feet"])
def test_a_gear_slot_holds_one_thing_which_counts_while_it_is_worn(table, slot):
    table.st(f"item add Old slot:{slot} dr:1 as:Mara")
    table.st(f"item add New slot:{slot} evade:2 as:Mara")
    assert (table.sheet("Mara").dr, table.sheet("Mara").evade) == (2, 12)
    table.mara("equip New")
    assert (table.sheet("Mara").dr, table.sheet("Mara").evade) == (1, 14)
    table.mara("item drop New")
    assert table.sheet("Mara").evade == 12


def test_a_weapon_is_an_attack_while_it_is_on_the_hotlist(table):
    table.st("item add Length of Pipe as:Mara")
    assert [each.name for each in table.sheet("Mara").attacks] == ["Axe", "Length of Pipe"]
    table.mara("item stow pipe")
    assert [each.name for each in table.sheet("Mara").attacks] == ["Axe"]


def test_in_a_fight_an_item_must_be_on_the_hotlist_and_takes_an_action(pair):
    pair.st("item add Soup heals:1d6 as:Mara")
    pair.st("item add Tea heals:1d6 as:Mara")
    pair.mara("item stow Tea")
    pair.fight()
    pair.say("Bran", "damage 10")
    assert "only the Hotlist" in pair.refusal("Mara", "use Tea Bran")
    pair.mara("use Soup Bran faces:4")
    assert (pair.hb("Bran"), pair.items(), pair.snapshot().actions_left["Mara"]) == (4, ["Tea"], 1)


def test_an_item_that_would_do_nothing_is_not_used_up(table):
    table.st("item add Firecracker as:Mara")
    assert "would do nothing" in table.refusal("Mara", "use Firecracker")


def test_a_blast_hits_every_mob_less_its_dr(table):
    table.st("item add Firecracker as:Mara")
    table.fight("Rat hb:9", "Crab hb:9 dr:2")
    table.mara("use Firecracker faces:3")
    assert (table.hb("Rat"), table.hb("Crab")) == (5, 7)


def test_an_item_that_is_given_changes_hands(pair):
    pair.st("item add Cycle Helmet as:Mara")
    pair.mara("item give helmet Bran")
    assert (pair.items(), pair.items("Bran"), pair.sheet("Mara").evade) == ([], ["Cycle Helmet"], 12)
