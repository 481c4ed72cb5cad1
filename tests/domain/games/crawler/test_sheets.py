"""Making, changing, exporting and importing a sheet."""

import json

import pytest

from domain.core.engine import Refusal
from services.commands.founding import import_snapshot
from tests.support.crawler_players import BUILDS
from tests.support.crawler_table import MARA, CrawlerTable


@pytest.mark.parametrize("build", BUILDS)
def test_a_ready_build_can_fight_at_once(table, build):
    table.say("Sol", f"create Cole {build}")
    sheet = table.sheet("Cole")
    assert (bool(sheet.attacks), bool(sheet.skills), sheet.hb.max >= 11, sum(sheet.stats.values()) <= 64) == (True,) * 4


def test_a_crawler_is_made_in_two_presses(table):
    sol = table.player("Sol")
    panel = table.take(sol, "create").card
    assert table.press(sol, panel, "Enter the dungeon").action


def test_bag_is_typed_as_its_button_is_named(table):
    assert table.mara("bag").card.body == table.mara("sheet Mara inventory").card.body


def test_by_hand_the_stats_come_to_64_at_most(table):
    assert "come to 66" in table.refusal("Sol", "create Cole str:18 dex:18")
    table.say("Sol", "create Cole str:18 dex:14 con:12")
    sheet = table.sheet("Cole")
    assert (sheet.stats["STR"], sheet.evade, sheet.hb.max, sheet.attacks[0].name) == (18, 12, 11, "Punch")


def test_a_player_edits_freely_until_the_first_deed_and_then_asks_with_before_and_after(table):
    table.mara("set STR 15")
    table.mara("check str 2")
    asked = table.mara("set strength 16")
    assert ("STR: 15 → 16" in asked.text, table.sheet("Mara").stats["STR"]) == (True, 15)
    table.mara("bio backstory She was a vet: mostly horses.")
    assert table.sheet("Mara").story == {"backstory": "She was a vet: mostly horses."}


def test_adding_an_attack_keeps_the_others_and_changing_one_keeps_what_is_not_given(table):
    table.mara("learn attack Bow damage:1D6 + 1 stat:dex")
    table.mara("learn attack axe damage:1d10")
    assert [str(each.attack) for each in table.sheet("Mara").attacks] == ["Axe (STR +2, 1d10)", "Bow (DEX +1, 1d6+1)"]


def test_an_attack_that_is_too_strong_for_the_level_has_a_warning(table):
    assert "Warning: it averages 35 damage" in table.mara("learn attack Nuke damage:10d6").text


def test_an_enhanced_score_is_kept_and_changes_no_modifier(table):
    table.mara("set enhanced str 20")
    assert (table.sheet("Mara").enhanced, table.thrown("check str 5")["modifier"]) == ({"STR": 20}, 4)


def test_the_documented_sheet_imports_and_shows_as_it_was_given(table):
    shown = table.sheet("Mara").model_dump(mode="json")
    assert {key: shown[key] for key in MARA} == MARA
    assert [shown[key] for key in ("status", "xp", "gold")] == ["active", 0, 25]


def test_a_played_sheet_survives_export_and_import(table, database):
    for line in ("item add Hi-Vis Vest", "item add Length of Pipe", "item add Nettle Tea", "set popularity 7"):
        table.mara(line)
    table.st("floor set 4")
    table.st("xp Mara 610")
    table.st("inspire Mara")
    table.mara("damage 99")
    other = CrawlerTable(database, "other", "crawler")
    import_snapshot(other.campaign, table.snapshot().model_dump_json().encode())
    assert (other.sheet("Mara"), other.snapshot().floor) == (table.sheet("Mara"), 4)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"hb": {"current": 5, "max": 4}}, "more than all of it"),
        ({"xp": 100}, "progress within the level"),
        ({"stats": {"WIS": 10}}, "No stat answers"),
        ({"attacks": [{"name": "Axe", "damage": "lots"}]}, "not dice"),
        ({"inventory": [{"name": "Hat", "slot": "head", "equipped": True}] * 2}, "no room to equip"),
    ],
)
def test_a_sheet_that_cannot_be_is_refused_with_the_cause(table, sheet, cause):
    with pytest.raises(Refusal, match=cause):
        import_snapshot(table.campaign, json.dumps({"characters": [{"name": "Cole"} | sheet]}).encode())
