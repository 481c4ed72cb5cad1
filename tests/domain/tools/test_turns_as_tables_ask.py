"""Given numbers, moving, rolling afresh, hidden combatants, effects, and turns by post."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from domain.tools.turns.order import TURN_ORDER
from services.jobs.timers import fire_due_timers
from tests.support.public import all_that_is_said
from tests.support.table import Table
from tests.support.two_players import with_two_players


@pytest.fixture
def table(database):
    table = with_two_players(Table(database))
    table.now = datetime(2031, 3, 3, 12, tzinfo=UTC)
    return table


def names(table):
    return [each.name for each in table.game[TURN_ORDER].places]


def later(table, **time):
    table.now += timedelta(**time)
    asyncio.run(fire_due_timers(table.campaigns))
    return table.game[TURN_ORDER]


def test_given_numbers_make_the_order_and_a_newcomer_takes_its_place(table):
    table.st("initiative Mara 18, Bran 12, Wolf 15")
    table.st("turn add Lair 20")
    assert (names(table), table.game[TURN_ORDER].whose.name, table.dice.thrown) == (
        ["Lair", "Mara", "Wolf", "Bran"],
        "Mara",
        0,
    )
    table.st("turn move Bran 1")
    assert names(table) == ["Bran", "Lair", "Mara", "Wolf"]
    assert "everyone needs one" in table.refusal("st", "initiative Mara 18, Wolf")


def test_an_order_is_rolled_afresh_each_round_if_asked(table):
    table.dice.load(1, 1, 20, 1)
    table.st("initiative all dice:1d20 afresh:yes")
    first = names(table)
    table.st("next")
    table.dice.load(1, 1, 1, 20)
    table.st("next")
    assert (names(table), table.game[TURN_ORDER].round) == (first[::-1], 2)


def test_a_hidden_combatant_is_known_to_the_storyteller_alone_who_is_told_when_it_acts(table):
    table.st("initiative Mara 18, Bran 12")
    table.st("turn add SECRETspy 15 hidden:yes")
    passed = table.take(table.wren, "next")
    assert "SECRET" not in f"{passed.card} {passed.posted} {all_that_is_said(table, table.wren)}"
    assert "Unseen, before this turn: SECRETspy" in table.st("notices").text
    table.st("turn add SECRETspy")
    assert names(table) == ["Mara", "SECRETspy", "Bran"]


def test_an_effect_ends_as_its_turn_comes_round(table):
    table.st("initiative Mara 18, Bran 12")
    table.st("next")
    table.st("turn effect Blinded rounds:1")
    assert ["Blinded ends" in table.st("next").text for _ in range(3)] == [False, True, False]


def test_a_turn_gets_one_reminder_and_passes_only_once_a_limit_is_set(table):
    turn = table.act("st", "initiative Mara 18, Bran 12")
    assert later(table, days=7).whose.name == "Mara"
    assert f"The turn #{turn} still waits for Mara" in str(table.card(turn + 1))
    table.st("turn limit 24")
    table.st("next")
    assert [later(table, hours=hours).whose.name for hours in (23, 2)] == ["Bran", "Mara"]


def test_nobody_waits_for_someone_who_is_away_until_they_are_back(table):
    table.take(table.odo, "away until:friday")
    table.st("initiative Mara 18, Bran 12, Wolf 3")
    table.st("ask roll all str")
    assert table.take(table.wren, "next").action.lead.order.whose.name == "Wolf"
    assert [each.who for each in table.st("waiting").result.waits] == [("Mara",)]
    later(table, days=4)
    assert [each.who for each in table.st("waiting").result.waits] == [("Bran", "Mara")]


def test_an_open_round_takes_posts_in_any_order_and_then_tells_the_storyteller(table):
    opened = table.act("st", "round open The ice groans. What do you do?")
    table.take(table.odo, "say I run")
    assert "Waiting for: Mara" in str(table.card(opened))
    assert ("round waits" in table.take(table.wren, "me").text, "posted" in table.st("notices").text) == (True, False)
    table.take(table.wren, "roll str")
    assert ("Everyone has posted" in table.st("notices").text, table.st("waiting").result.waits) == (True, ())
