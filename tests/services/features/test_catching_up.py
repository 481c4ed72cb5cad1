import re

import pytest

from domain.tools.turns.open_round import OPEN_ROUND
from services.commands.intents import Pressed
from services.registry import SYSTEMS
from tests.support.table import Table
from tests.support.two_players import with_two_players


@pytest.fixture
def table(database):
    return with_two_players(Table(database))


def missed(table, who):
    return [each.text for each in table.take(who, "catchup").result.happened]


def test_it_tells_what_came_after_ones_own_last_part_once_and_then_what_waits(table):
    table.st("say Before")
    table.take(table.wren, "say I wait")
    for line in ("say The ice groans", "whisper Bran SECRET", "whisper Mara Run", "dice d6", "revert", "call Mara str"):
        table.st(line)
    table.take(table.wren, "session coming yes")
    table.take(table.wren, "away")
    table.take(table.wren, "back")
    answer = table.take(table.wren, "catchup")
    assert [word in answer.text for word in ("Before", "I wait", "The ice groans", "SECRET", "Run")] == [
        False,
        False,
        True,
        False,
        True,
    ]
    assert (answer.confidential, missed(table, table.wren)) == (True, [])
    assert table.press(table.wren, answer.card, answer.card.buttons[0].label).action.lead.character.name == "Mara"


def test_a_long_absence_is_told_by_what_concerns_the_reader_and_by_how_it_ended(table):
    table.st("harm Mara Bleeding points:1")
    for number in range(60):
        table.take(table.odo, f"say Line {number}")
    result = table.take(table.wren, "catchup").result
    told = [each.text for each in result.happened]
    assert (len(told), "Bleeding" in " ".join(told), told[-1], result.left_out) == (14, True, "Bran: Line 59", 47)


def test_what_was_deleted_or_struck_is_not_told(table):
    table.st(f"story delete {table.act('st', 'say Never mind')}")
    table.st("say To Zanzibar")
    table.st("strike text Zanzibar")
    assert not re.search("Never mind|Zanzibar", table.take(table.wren, "catchup").text)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_button_of_a_home_card_leads_somewhere(database, system):
    table = Table(database, system=system)
    table.load(characters=[{"name": "Mara"}])
    for actor, home in (
        (table.player("Wren", "Mara"), "me"),
        (table.player("Sol"), "me"),
        (table.campaign.storyteller, "st"),
    ):
        card = table.take(actor, home).card
        answers = [table.take(actor, Pressed(each.control)) for each in card.buttons]
        assert [
            each.objection for each in answers if "went wrong" in each.objection or "Only the" in each.objection
        ] == []
        assert 2 < len(answers) <= 20


def seated(database):
    table = Table(database, "seated")
    table.load(characters=[{"name": "Mara"}, {"name": "Bran"}])
    return table, table.player("Wren", "Mara"), table.player("Odo", "Bran")


def test_it_says_what_came_of_a_request_and_of_an_exchange(database):
    table, wren, odo = seated(database)
    table.st(f"approve {table.take(wren, 'item add Spear').action.number}")
    table.dice.load(8, 10, 1, 10)
    table.st(f"npc Wolf foundation:1 to:{table.take(wren, 'roll str').action.number}")
    told = table.take(odo, "catchup").text
    assert ("Spear. Approved." in told, "Mara wins by 1" in told) == (True, True)


def test_nobody_waits_for_a_member_who_has_left_and_no_nameless_quest_stays(database):
    table, wren, odo = seated(database)
    table.st(f"approve {table.take(wren, 'quest add Find the root').action.number}")
    for line in ("round open Last words?", "initiative Mara 2, Bran 1"):
        table.st(line)
    assert "confirm:yes" in table.refusal("Wren", "member erase words:yes")
    table.take(wren, "member erase words:yes confirm:yes")
    assert "Bran passes" in table.take(odo, "round pass").text
    assert ("Mara" in table.st("waiting").text, table.game[OPEN_ROUND].number) == (False, 0)
    assert "taken out" not in table.st("quests").text


def test_a_concept_stops_waiting_once_its_draft_is_finalised_and_notices_say_how_many_more(database):
    table = Table(database, "drafts")
    for name in ("Mara", "Bran"):
        table.say(name, f"create {name} concept:A herder tie:Born here")
    assert "1 other to read" in table.st("notices").text
    for name in ("Mara", "Bran"):
        table.say(name, "draft dice")
        table.st(f"finalise {name} confirm:yes")
    assert table.st("notices").result.notices == ()
