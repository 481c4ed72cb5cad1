"""At 0 Health, resting, and what follows a death."""

import pytest

from tests.support.chaos_table import chaos_table


def test_damage_is_counted_after_armour_and_rolls_no_die_above_0(table):
    table.mara("damage 6")
    assert (table.health, table.dice.thrown) == ((1, 7), 0)


@pytest.mark.parametrize(
    ("face", "status", "health", "shaken"),
    [
        (1, "dead", (0, 7), False),
        (2, "dead", (0, 7), False),
        (3, "active", (1, 6), False),
        (4, "active", (1, 6), False),
        (5, "active", (1, 7), True),
        (6, "active", (1, 7), True),
    ],
)
def test_the_wound_die(table, face, status, health, shaken):
    roll = table.thrown(f"damage 9 faces:{face}")
    sheet = table.sheet("Mara")
    assert (sheet.status, table.health, sheet.shaken, roll["success"]) == (status, health, shaken, status == "active")


def test_a_lasting_wound_at_a_maximum_of_1_is_death(database):
    table = chaos_table(database, health={"max": 1})
    table.mara("damage 1 faces:3")
    assert table.sheet("Mara").status == "dead"


def test_the_shaken_have_minus_1_on_all_rolls_until_a_long_rest(table):
    table.mara("damage 7 faces:5")
    table.mara("rest short faces:6")
    table.meet()
    lines = ("odds", "test wil", "dodge faces:6", "attack faces:6,1", "run faces:6")
    assert [table.thrown(line)["modifier"] for line in lines] == [-1, -1, 0, 0, -1]
    table.mara("rest long")
    assert (table.thrown("odds")["modifier"], table.snapshot().day) == (0, 2)


def test_a_short_rest_gives_1d6_up_to_the_maximum(table):
    table.mara("damage 5")
    table.mara("rest short faces:3")
    assert table.health == (5, 7)
    table.mara("rest short faces:6")
    assert table.health == (7, 7)


def test_a_long_rest_gives_all_of_it_but_only_in_a_safe_place(table):
    table.mara("damage 6")
    table.st("scene A crypt perilous:yes")
    assert "needs a safe place" in table.refusal("Mara", "rest long")
    table.mara("rest short faces:1")
    assert table.snapshot().watch == 1
    table.st("scene An inn perilous:no")
    table.mara("rest long")
    assert table.health == (7, 7)


def test_a_remedy_gives_1d6_once(table):
    table.mara("buy bandages")
    assert "all their Health" in table.refusal("Mara", "use bandages")
    table.mara("damage 5")
    table.mara("use bandages faces:4")
    assert (table.health, len(table.sheet("Mara").gear)) == ((6, 7), 2)


def test_the_dead_take_no_turn_and_their_card_offers_a_successor(table):
    table.meet()
    card = table.mara("attack faces:1,6,1,1").posted
    card = table.mara("attack faces:1,6,1").posted
    assert (table.foe, card.buttons[0].label) == (None, "Draw a new character")
    assert table.refusal("Mara", "odds") == "Mara is dead."
    assert table.sheet("Mara").epitaph == "the Wolf"


def test_a_death_can_be_reverted_with_its_encounter(table):
    table.meet(figures="damage:5")
    table.st(f"revert {table.mara('attack faces:1,6,1').action.number}")
    assert (table.sheet("Mara").status, table.health, table.foe.creature.name) == ("active", (7, 7), "Wolf")
