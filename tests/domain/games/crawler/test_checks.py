"""Modifiers, checks, requested rolls, Inspiration and initiative."""

import pytest

from domain.games.crawler.core.stats import level_bonus, modifier
from tests.support.crawler_table import crawler_table


def test_a_modifier_is_half_of_the_stat_less_10_rounded_down():
    assert [modifier(score) for score in (7, 8, 9, 10, 11, 12, 18)] == [-2, -1, -1, 0, 0, 1, 4]


def test_the_level_bonus_is_a_third_of_the_level_rounded_down():
    assert [level_bonus(level) for level in (1, 2, 3, 5, 6)] == [0, 0, 1, 1, 2]


@pytest.mark.parametrize(("what", "bonus"), [("Sneak", 1 + 3 + 2), ("dexterity", 3 + 2), ("CHA", -1 + 2)])
def test_a_check_adds_ranks_the_modifier_and_the_level_bonus(table, what, bonus):
    roll = table.thrown(f"check {what} 12 faces:7")
    assert (roll["face"], roll["modifier"], roll["total"]) == (7, bonus, 7 + bonus)


@pytest.mark.parametrize(("face", "outcome"), [(9, "success"), (8, "partial"), (7, "partial"), (6, "failure")])
def test_at_the_dc_it_succeeds_and_short_by_1_or_2_is_partial(table, face, outcome):
    assert table.thrown(f"check sneak 15 faces:{face}")["outcome"] == outcome


def test_a_natural_20_or_1_means_nothing_on_a_check(table):
    assert [table.thrown(line)["outcome"] for line in ("check cha 30 faces:20", "check sneak 5 faces:1")] == [
        "failure",
        "success",
    ]


def test_an_unknown_skill_is_refused_with_what_can_be_rolled(table):
    assert "Sneak, STR" in table.refusal("Mara", "check Juggling 12")


def test_a_requested_roll_shows_its_dc_and_stakes_and_one_without_the_skill_rolls_its_stat(pair):
    asked = pair.st("ask check all Sneak 15 stakes:The ogre wakes")
    assert ("Sneak against DC 15" in asked.text, "The ogre wakes" in asked.text) == (True, True)
    assert [pair.thrown("answer", who)["modifier"] for who in ("Mara", "Bran")] == [6, 0]


def test_inspiration_keeps_the_higher_of_two_d20_on_a_requested_roll_once(table):
    table.st("inspire Mara That was brave")
    assert "does not stack" in table.refusal("st", "inspire Mara")
    assert "asked for" in table.refusal("Mara", "check str 12 inspire:yes")
    card, mara = table.st("ask check Mara STR 15").posted, table.player("Wren", "Mara")
    table.dice.load(4, 17)
    roll = table.press(mara, card, "Roll with Inspiration").action.lead
    assert (roll.roll.total, table.sheet("Mara").inspiration) == (17 + 2 + 2, False)
    assert [each.label for each in table.st("ask check Mara STR 15").posted.buttons] == ["Roll", "Roll with options"]


def test_asking_for_inspiration_is_mocked(table):
    assert "never on request" in table.refusal("Mara", "inspire Mara")


def test_initiative_is_d20_and_dex_and_the_level_bonus(pair):
    assert "▶ Bran (16)\n2. Mara (15)" in pair.st("initiative faces:10,16").text


def test_a_hidden_check_leaves_no_deed_on_the_public_sheet(table):
    table.mara("check sneak 5 audience:private")
    assert table.sheet("Mara").deeds == {}


@pytest.mark.parametrize(("faces", "cause"), [("21", "A d20 has no 21"), ("3,4", "That took 1 die")])
def test_faces_that_do_not_fit_are_refused(database, faces, cause):
    assert cause in crawler_table(database).refusal("Mara", f"check str 12 faces:{faces}")
