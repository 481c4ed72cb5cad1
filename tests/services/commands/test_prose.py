"""Prose is not taken for a command, nor a command for prose."""

from datetime import UTC, datetime, timedelta

import pytest

from domain.core.campaign import PREFERENCES
from domain.core.time_zones import next_midnight
from domain.tools.turns.order import TURN_ORDER
from projections.public import page_names
from services.commands.intents import Typed
from services.commands.prose_or_command import parse_or_do
from tests.support.table import RULES, Table
from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    return with_two_players(table)


@pytest.mark.parametrize("system", ["chaos", "crawler"])
def test_a_deed_that_starts_with_a_commands_name_is_a_deed(database, system):
    table = Table(database, system=system)
    catalogue, host = table.campaign.system.catalogue, table.campaign.storyteller
    table.st("create Mara")
    deeds = ["create a distraction", "Create confusion", "invite the stranger to my table", "help the old man"]
    commands = ["create Gary the Bold", "invite Wren", "help sheet", "!create a distraction", "say the word"]
    for actor in (host, table.player("Wren")):
        context = table.campaign.context(actor)
        assert {parse_or_do(line, catalogue, context).command for line in deeds if actor is host or " a " in line} == {
            "do"
        }
    taken = [parse_or_do(line, catalogue, table.campaign.context(host)).command for line in commands]
    assert taken == ["create", "invite", "help", "create", "say"]


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("whisper Bran I stole it", "whispered"),
        ("whisper Brna I stole it", None),
        ("dice d20 stealing audience:private", None),
        ("Roll the barrel here", "said"),
    ],
)
def test_the_say_button_says_no_secret_aloud(table, line, outcome):
    action = table.take(table.wren, Typed(line, is_to_be_said=True)).action
    assert (action and type(action.lead).__name__.lower()) == outcome


@pytest.mark.parametrize(
    "line",
    [
        "dice 1d20 secret",
        "d20 Private",
        "roll 1d20+2 stealth, hidden",
        "roll str in secret",
        "dice d6 secretly # a lock",
    ],
)
def test_a_roll_that_ends_in_a_word_for_secrecy_is_hidden(table, line):
    assert table.take(table.wren, line).action.audience is not None


def test_a_note_that_starts_with_one_is_asked_about(table):
    assert table.take(table.wren, "dice 1d20 secret door").code == "ambiguous"
    assert table.take(table.wren, "dice 1d20 # secret door").posted


@pytest.mark.parametrize("words", ["The sign reads as: a warning", "It reads as:b warning", "Call it ooc: a joke"])
def test_a_key_in_the_middle_of_a_sentence_is_one_of_its_words(table, words):
    assert str(table.st(f"say {words}").action.lead.text) == words


@pytest.mark.parametrize("line", ["say Hello as:Mara", "say Hello as: Mara", "say as:Mara Hello", "say Hello as:Mar"])
def test_a_key_that_names_its_value_is_still_a_field(table, line):
    said = table.st(line).action.lead
    assert (str(said.text), said.character.name) == ("Hello", "Mara")


def test_a_key_for_free_text_in_the_middle_of_a_sentence_is_asked_about(table):
    sentence = "The queen gave him a new title: Warden of the ford"
    assert "part of your sentence" in table.refusal("st", f"journal add {sentence}")
    assert str(table.st(f"journal add “{sentence}”").action.lead.writing.text) == sentence


@pytest.mark.parametrize(
    ("typed", "hours"), [("GMT-5", -5), ("UTC+2", 2), ("utc − 3:30", -3.5), ("+0545", 5.75), ("Etc/GMT-5", 5)]
)
def test_an_offset_means_what_people_mean_by_it(table, typed, hours):
    table.st(f"settings time-zone:{typed}")
    table.st("settings indexed:yes")
    midnight = next_midnight(datetime(2026, 1, 1, 12, tzinfo=UTC), table.game[PREFERENCES].time_zone)
    assert midnight == datetime(2026, 1, 2, tzinfo=UTC) - timedelta(hours=hours)


@pytest.mark.parametrize("ogre", ["Ogre (+3)", "Ogre [+3]", "Ogre(+ 3)", "Ogre: +3"])
def test_a_bonus_in_brackets_is_a_bonus(table, ogre):
    table.st(f"initiative Mara others:{ogre} dice:1d1")
    assert [(each.name, each.score) for each in table.game[TURN_ORDER].places] == [("Ogre", "4"), ("Mara", "1")]


@pytest.mark.parametrize(("name", "typed"), [("Søren", "soren"), ("Łucja", "lucja"), ("Иван", "ivan")])
def test_a_name_is_found_and_addressed_by_its_nearest_latin_letters(table, name, typed):
    table.character(name)
    assert (name in table.st(f"sheet {typed}").text, table.sheet(name).page) == (True, typed)


def test_a_stored_characters_address_stays(table):
    stored = {"topic": "table.character-entered.1", "character": {"id": 90, "name": "Søren"}, "presence": "playing"}
    table.campaign.ledger.append("old", table.campaign.storyteller, lambda game: [RULES.revive(stored)])
    assert page_names(table.game)[90] == "s-ren"


def test_a_saved_roll_is_saved_in_a_sum_as_dice_takes_it(table):
    table.say("Mara", "save 1D6+2 name:stab")
    assert table.say("Mara", "save stab+1d4 name:Blessed").action.lead.expression == "1d6+2+1d4"
