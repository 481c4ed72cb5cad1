"""What a ruling needs is in view."""

import pytest

from domain.core.asks import unanswered_asks
from domain.games.kodranni.sheet.skills import RULING
from services.registry import SYSTEMS
from tests.support.table import Table
from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    with_two_players(table)
    for line in (
        "trait add Mara One-eyed",
        "echo add The spring weight:1 note:When water is at stake as:Mara",
        "item add Horn note:Heard for a mile as:Mara",
        "myth craft The Price effect:advantage trigger:Against slavers",
        "standing Arms Honoured as:Mara",
    ):
        table.st(line)
    return table


@pytest.mark.parametrize("line", ["roll as:Mara", "call Mara", "ask roll Mara"])
def test_a_roll_or_call_panel_shows_traits_echoes_myths_and_noted_items(table, line):
    shown = str(table.take(table.campaign.storyteller, line).card)
    for words in ("One-eyed", "When water is at stake", "Heard for a mile", "Against slavers"):
        assert words in shown


def test_the_sheets_card_shows_notes(table):
    assert all(words in table.say("Mara", "sheet").text for words in ("When water is at stake", "Heard for a mile"))


def test_social_harm_shows_both_standings_and_physical_harm_does_not(table):
    st, first = table.campaign.storyteller, table.roll("Mara", "aut", faces=[1]).action.number
    panel = table.press(st, table.roll("Bran", f"aut to:{first}", faces=[8]).posted, "Harm").card
    social, physical = (str(table.choose(st, panel, track, menu="harm track").card) for track in ("Disgrace", "Fever"))
    assert all(words in social for words in ("Mara’s standing: Honoured in Arms", "Bran’s standing: Outcast in Arms"))
    assert "standing" not in physical


def test_help_explains_each_of_the_72_skills(table):
    texts = {table.say("Mara", f"help {skill}").text for skill in RULING}
    assert len(texts) == 72
    assert all(f"Ruled by {RULING[skill]}." in table.say("Mara", f"help {skill}").text for skill in RULING)


def test_help_finds_each_rule_by_each_of_its_names_and_by_taps(table):
    explained = SYSTEMS.default.explanations
    for each in explained:
        for name in (each.title, *each.aliases):
            assert each.text in table.say("Mara", f"help {name.upper()}").text, name
    index = table.press(table.wren, table.take(table.wren, "help").card, "Rules and Skills").card
    tapped = "".join(table.press(table.wren, index, button.label).text for button in index.buttons)
    assert [each.title for each in explained if each.text not in tapped] == []


def test_help_on_a_misspelt_rule_names_the_rule(table):
    assert "Did you mean Decadence?" in table.refusal("Mara", "help decadance")


@pytest.mark.parametrize("topic", ["harm", "foe", "tide open"])
def test_a_player_may_read_about_a_storytellers_command_and_is_offered_no_button(table, topic):
    card = table.take(table.wren, f"help {topic}").card
    assert ("Only the Storyteller can use it." in str(card), card.buttons) == (True, ())


def test_typing_just_the_roll_that_was_called_for_answers_the_call_and_any_other_leaves_it(database):
    table = Table(database)
    for name in ("Mara", "Bran"):
        table.character(name)
    call = table.act("st", "call Mara swimming d6")
    for who, line in (("Bran", "swimming d6"), ("Mara", "swimming"), ("Mara", "swimming d6 audience:private")):
        table.say(who, f"roll {line}")
        assert unanswered_asks(table.game) == [call]
    table.say("Mara", "roll swimming d6 exertion:1")
    assert unanswered_asks(table.game) == []

    table.st("tide open The ford a:20 b:20 size:small")
    call = table.act("st", "call Mara swimming")
    table.say("Mara", "roll swimming tide:no")
    assert unanswered_asks(table.game) == [call]
    table.say("Mara", "roll swimming tide:yes")
    assert unanswered_asks(table.game) == []
