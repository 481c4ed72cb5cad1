"""With no AI, the decks read a player's own words."""

import pytest

from domain.games.chaos.core.clock import CLOCK, day_of
from domain.games.chaos.core.rolls import Rolled
from domain.games.chaos.core.scenes import SCENE
from services.commands.intents import BROWSER


@pytest.fixture
def table(table):
    table.st("settings physical-dice:off")
    return table


def rolled(answer):
    stakes = next(each.stakes for each in answer.action.events if isinstance(each, Rolled))
    return stakes.trait or stakes.attempt


@pytest.mark.parametrize(
    ("words", "roll"),
    [
        ("I heave the cart aside", "STR"),
        ("I creep along the wall", "DEX"),
        ("Is it raining?", "odds"),
        ("I try to juggle", "odds"),
    ],
)
def test_words_that_fit_no_choice_get_a_roll_and_an_answer(table, words, roll):
    answer = table.mara(f"do {words}")
    assert (rolled(answer), answer.posted.title, answer.posted.body[1][:2] in ("Ye", "No")) == (
        roll,
        f"Mara: {words}",
        True,
    )


@pytest.mark.parametrize(
    ("words", "roll"),
    [
        ("I stab it", "attack"),
        ("RUN AWAY", "run"),
        ("duck!", "dodge"),
        ("I offer it my lunch", "WIL"),
        ("I don't want to attack it, I run", "run"),
        ("rather than fight I duck", "dodge"),
    ],
)
def test_in_a_fight_they_pick_an_intent(table, words, roll):
    table.meet()
    assert rolled(table.mara(f"do {words}")) == roll


def test_going_to_the_inn_to_sleep_is_not_setting_out(table):
    table.mara("work")
    table.mara("accept")
    table.mara("do I go to the inn and sleep")
    assert (day_of(table.game[CLOCK]), table.game[SCENE].is_safe) == (2, True)


def test_in_a_fight_other_words_get_a_question_and_cost_nothing(table):
    table.meet()
    assert "say which you do: attack, all out, guarded, dodge, parley or run" in table.refusal(
        "Mara", "do I admire the ceiling"
    )


def test_they_can_find_work_and_buy_by_name(table):
    assert "It pays" in table.mara("do I ask who is hiring for a job").text
    assert "Lantern" in table.mara("do I buy a lantern").text
    assert table.refusal("Mara", "do I go shopping") == "Buy what?"


def test_with_physical_dice_the_roll_waits_for_the_player_and_lapses_if_they_do_something_else(table):
    table.st("settings physical-dice:on")
    asked = table.mara("do I heave the cart aside")
    assert (asked.posted.title, table.dice.thrown) == ("Mara, roll STR.", 0)
    assert "is withdrawn" in table.mara("work").text


def test_where_a_person_referees_they_are_only_recorded(table):
    table.st("referee person")
    assert (table.mara("do I stab it").posted.body, table.dice.thrown) == ((), 0)


@pytest.mark.parametrize(
    ("line", "topic"),
    [("search the stables", "chaos.acted.2"), ("test dex", "chaos.rolled.1"), ("test dex 9", None), ("/juggle", None)],
)
def test_in_the_browser_a_line_that_is_no_command_is_a_deed(table, line, topic):
    action = table.take(table.player("Wren", "Mara"), line, BROWSER).action
    assert (action and action.lead.topic) == topic
