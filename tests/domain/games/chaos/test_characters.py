"""Making a character, gear and silver, and importing."""

import pytest

from domain.core.engine import Refusal
from domain.games.chaos.core.cards import Tag, read_card
from domain.games.chaos.core.tables import Table, built_in
from tests.support.chaos_table import ChaosTable


def test_traits_are_3d6_health_is_2d6_and_the_archetypes_and_silver_is_3d6_times_5(table):
    table.stack(
        "Archetypes", "Knight (health +2): Tall. // Lance (weapon +2)", "Knight (health +2): Tall. // Lance (weapon +2)"
    )
    table.say("Bo", "create Bo faces:1,2,3,4,5,6,6,6,6,2,3,1,2,4")
    sheet = table.sheet("Bo")
    assert (sheet.traits, sheet.health.max, sheet.silver) == ({"STR": 6, "DEX": 15, "WIL": 18}, 7, 35)
    assert (sheet.archetype, sheet.weapon, bool(sheet.career), bool(sheet.trouble)) == ("Knight", 2, True, True)


def test_health_is_at_least_2(table):
    table.stack("Archetypes", "Waif (health -1)", "Wisp (health -1)")
    table.say("Bo", "create Bo faces:3,3,3,3,3,3,3,3,3,1,1")
    assert table.sheet("Bo").health.max == 2


def test_the_archetypes_give_from_minus_1_to_plus_2_health():
    assert {read_card(each).tags[Tag.HEALTH] for each in built_in("Souls")[Table.ARCHETYPES]} == {-1, 0, 1, 2}


def test_a_name_is_drawn_if_none_is_given_and_is_never_taken_twice(table):
    table.stack("Names", "Hob", "Hob")
    table.st("create")
    table.st("create")
    assert [each.name for each in table.snapshot().characters] == ["Mara", "Hob", "Hob 2"]


def test_only_the_best_weapon_and_armour_count(table):
    table.st("gear add Poleaxe weapon:2")
    table.st("gear add Cap armour:1")
    assert (table.sheet("Mara").weapon, table.sheet("Mara").armour) == (2, 1)


def test_the_market_sells_at_worth_and_buys_at_half(table):
    table.mara("buy sword")
    assert table.sheet("Mara").silver == 15
    assert table.refusal("Mara", "buy poleaxe") == "That takes 90 silver, and Mara has 15."
    table.mara("sell sword")
    assert (table.sheet("Mara").silver, len(table.sheet("Mara").gear)) == (27, 2)


def test_a_player_spends_freely_and_must_ask_to_gain(table):
    table.mara("silver -5")
    table.mara("silver +100")
    assert table.sheet("Mara").silver == 35
    assert "has 35" in table.refusal("Mara", "silver -36")


def test_250_silver_settles_a_trouble_and_closes_its_thread(table):
    table.say("Bo", "create Bo")
    assert "takes 250 silver" in table.refusal("Bo", "settle")
    table.st("silver 250 as:Bo")
    table.say("Bo", "settle")
    assert (table.sheet("Bo").trouble, table.snapshot().threads[0].closed) == ("", True)


def test_a_pack_has_its_limit(table):
    for n in range(23):
        table.st(f"gear add Stone {n}")
    assert "carries 25 things" in table.refusal("Mara", "buy lantern")


def test_a_snapshot_has_the_promised_keys_and_import_needs_only_a_name(table):
    table.load(characters=[{"name": "Bo"}])
    mara, bo = table.snapshot().model_dump(mode="json")["characters"]
    promised = {"status": "active", "traits": {"STR": 12, "DEX": 9, "WIL": 14}, "health": {"current": 7, "max": 7}}
    assert mara | promised | {"silver": 40, "weapon": 1, "armour": 1, "shaken": False} == mara
    assert (bo["traits"]["WIL"], bo["health"]) == (10, {"current": 7, "max": 7})


def test_a_snapshot_imports_as_the_same_characters_and_world(table, database):
    for line in ("create Bo", "damage 99 faces:1 note:a fall", "create Cy"):
        table.say("Bo", line)
    table.mara("work")
    copy = ChaosTable(database, "copy", "chaos")
    copy.load(**table.snapshot().model_dump(mode="json"))
    kept = {"characters", "people", "places", "threads"}
    assert copy.snapshot().model_dump(include=kept) == table.snapshot().model_dump(include=kept)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"health": {"current": 9, "max": 4}}, "more than all of it"),
        ({"health": {"current": 0}}, "at least 1 Health"),
        ({"traits": {"luck": 3}}, "No Trait answers"),
        ({"weapon": 1, "gear": [{"name": "Axe", "weapon": 2}]}, "the gear makes it 2"),
    ],
)
def test_a_sheet_that_cannot_be_is_refused(table, sheet, cause):
    with pytest.raises(Refusal, match=cause):
        table.load(characters=[{"name": "Bo", **sheet}])
