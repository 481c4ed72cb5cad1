"""The odds die, Trait rolls, modifiers, watches and the player's own dice."""

import pytest

from domain.games.chaos.core.clock import CLOCK


@pytest.mark.parametrize(("face", "favours"), [(3, False), (4, True)])
def test_on_the_odds_die_4_favours_and_3_is_trouble(table, face, favours):
    roll = table.thrown(f"odds faces:{face}")
    assert (roll["faces"], roll["total"], roll["success"]) == ([face], face, favours)


@pytest.mark.parametrize(("faces", "succeeds"), [("4,4,3", True), ("4,4,4", False)])
def test_a_trait_roll_is_3d6_strictly_under_the_score(table, faces, succeeds):
    assert table.thrown(f"test STR faces:{faces}")["success"] is succeeds


@pytest.mark.parametrize(
    ("word", "score"),
    [
        ("favourable", 13),
        ("prepared", 13),
        ("+1", 13),
        ("risky", 11),
        ("Rushed", 11),
        ("dark", 11),
        ("−1", 11),
        ("desperate", 10),
    ],
)
def test_on_a_trait_roll_a_modifier_changes_the_score_and_not_the_dice(table, word, score):
    roll = table.thrown(f"test strength {word} faces:2,2,2")
    assert (roll["target"], roll["total"]) == (score, 6)


def test_on_the_odds_die_a_modifier_changes_the_face(table):
    assert table.thrown("odds desperate faces:5")["total"] == 3


def test_the_dark_costs_1_without_a_light_and_a_tool_gives_1(table):
    table.st("scene A pit dark:yes")
    assert table.thrown("test dex")["target"] == 8
    table.st("gear add Lamp light:yes")
    table.st("gear add Picks aids:dex")
    assert table.thrown("test dex")["target"] == 10


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("test STR faces:3,4", "partway through a roll of 3 dice"),
        ("odds faces:3,4", "took 1 die"),
        ("odds faces:7", "1 to 6"),
    ],
)
def test_faces_that_do_not_fit_are_refused(table, line, cause):
    assert cause in table.refusal("Mara", line)


def test_a_player_needs_the_setting_to_enter_dice(table):
    table.st("settings physical-dice:off")
    assert "Physical dice are off" in table.refusal("Mara", "odds faces:6")


def test_roll_still_takes_free_form_dice(table):
    assert table.mara("roll 2d6+1").action.lead.topic.startswith("tools.")


def test_a_watch_is_ten_minutes_and_the_sixth_draws_a_change_and_starts_the_count_again(table):
    table.stack("Changes", "The wind turns.", "The wind turns.")
    start, cards = table.game[CLOCK], [table.mara("watch").text for _ in range(7)]
    assert ["The wind turns." in each for each in cards] == [False] * 5 + [True, False]
    # Each turn takes a minute besides.
    assert (table.snapshot().watch, table.game[CLOCK] - start) == (1, 77)


def test_a_trait_roll_marks_a_watch_only_in_a_perilous_place(table):
    table.mara("test str")
    table.st("scene A crypt perilous:yes")
    table.mara("test str")
    table.mara("odds")
    assert table.snapshot().watch == 1


@pytest.mark.parametrize(("referee", "meets"), [("decks", True), ("person", False)])
def test_a_change_takes_effect_by_itself_only_where_the_decks_referee(table, referee, meets):
    table.stack("Changes", "Steps. (creature)", "More steps. (creature)")
    table.st("referee person")
    table.st("scene A crypt perilous:yes")
    if referee == "decks":
        table.st("referee decks")
    for _ in range(6):
        table.mara("watch")
    assert bool(table.foe) is meets


def test_an_asked_roll_waits_for_the_player_and_keeps_its_modifier(table):
    table.st("ask roll DEX risky")
    assert table.dice.thrown == 0
    assert table.thrown("answer")["target"] == 8


def test_a_button_of_an_earlier_turn_takes_no_second_turn(table):
    table.st("settings physical-dice:off")
    wren = table.player("Wren", "Mara")
    card = table.mara("odds").posted
    assert table.press(wren, card, "Look for work").action
    again = table.press(wren, card, "Look for work")
    assert (again.action, again.code, again.card.buttons[0].label) == (None, "stale", "What now?")
    assert not [each for each in table.card(card.number).buttons if each.is_in_hand]
