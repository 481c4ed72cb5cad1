import pytest

from domain.tools.turns.order import TURN_ORDER
from services.commands.intents import Pressed


def test_a_rolled_order_goes_from_the_highest_with_bonuses(table):
    table.dice.load(1, 1, 1, 10, 9, 12)
    card = table.st("initiative Mara Bran others:bran +2, Wolf-2 -4 dice:1d20").posted
    assert card.body == ("Rolled on 1d20.", "▶ Bran (11)", "2. Mara (10)", "3. Wolf-2 (8)")
    assert card.calls_on == (table.odo.member,)


def test_next_counts_rounds_and_two_presses_on_one_card_are_one_turn(table):
    table.dice.load(2, 1)
    next_ = Pressed(table.say("Mara", "initiative all").posted.buttons[0].control)
    assert table.take(table.wren, next_).posted.title == "Round 1: Bran’s turn."
    assert "already passed" in table.take(table.odo, next_).objection
    assert table.say("Bran", "next").posted.title == "Round 2: Mara’s turn."


def test_joining_and_leaving_keep_the_turn_where_it_was(table):
    table.dice.load(1, 1, 1)
    table.st("initiative others:Ash, Birch, Cole")
    table.st("next")
    assert (
        table.st("turn add Dunn").posted.title == table.st("turn remove ash").posted.title == "Round 1: Birch’s turn."
    )
    table.st("turn remove birch")
    table.st("next")
    assert table.st("turn remove dunn").posted.title == "Round 2: Cole’s turn."
    table.st("turn end")
    assert "no turn order" in table.refusal("st", "next")


def test_an_order_that_makes_no_sense_is_refused(table):
    assert "two or more" in table.refusal("st", "initiative Mara")
    assert "twice" in table.refusal("st", "initiative others:Wolf, wolf")
    assert "Give the dice" in table.refusal("st", "initiative all others:Wolf +1")


def test_someone_renamed_keeps_their_place_under_their_new_name(table):
    table.st("initiative all others:Wolf")
    table.st("character rename Mara name:Mira")
    assert "Mara" not in table.st("next").text
    assert "Mira is out" in table.st("turn remove Mira").text


@pytest.mark.parametrize("line", ["turn end", "initiative Mara others:Crow"])
def test_a_player_must_ask_to_end_or_replace_an_order_that_someone_else_began(table, line):
    table.st("initiative Mara others:Wolf, Bear")
    running = table.game[TURN_ORDER]
    asked = table.take(table.wren, line).action.number
    assert table.game[TURN_ORDER] == running
    table.st(f"approve {asked}")
    assert table.game[TURN_ORDER] != running


def test_a_player_ends_an_order_that_they_began(table):
    table.take(table.wren, "initiative Mara others:Wolf")
    table.take(table.wren, "turn end")
    assert table.game[TURN_ORDER].places == ()


def test_only_the_storyteller_is_offered_end_it(table):
    card = table.st("initiative Mara others:Wolf").posted
    assert [each.label for each in card.all_buttons if each.is_for(table.wren) and not each.is_seldom] == ["Next"]


def test_the_dead_lose_their_turns(table):
    table.st("initiative Mara others:Wolf, Bear")
    table.st("death Mara")
    assert {table.st("next").posted.title.split(": ")[1] for _ in range(4)} == {"Wolf’s turn.", "Bear’s turn."}
