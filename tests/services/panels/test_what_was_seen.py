"""A panel or a button does what its owner saw that it would, and nothing that they did not."""

from collections import Counter
from dataclasses import replace

import pytest

from domain.core.fields import Text
from domain.tools.journal import Kind, writings
from services.commands import grammar
from services.commands.intents import Ordered, Pressed, Surface
from services.registry import SYSTEMS
from tests.support.table import Table

STEPWISE = Surface(room=0, menu_size=10, stepwise=True)


def boxes(answer):
    """What a form sends back if nobody touches it."""
    return {each.key: each.text for each in answer.card.prompt.inputs}


def open_panel(table, actor, line, **how):
    order = grammar.parse(line, table.campaign.system.catalogue, table.campaign.context(actor))
    return table.take(actor, Ordered(order, opens=True), **how)


def make_her_dying(table):
    table.st("exertion Mara -2")
    table.st("harm Mara Fever 3")


@pytest.mark.parametrize("how", [{}, {"surface": STEPWISE}], ids=["at once", "stepwise"])
def test_a_roll_that_has_become_fatal_says_so_before_it_is_rolled(table, how):
    stale = open_panel(table, table.wren, "roll slash", **how).card
    make_her_dying(table)
    first, second = (table.press(table.wren, stale, "Roll") for _ in range(2))
    assert (first.action, second.action, table.sheet("Mara").status) == (None, None, "dying")
    assert all(words in str(second.card) for words in ("has changed", "Mara will die"))
    assert table.press(table.wren, second.card, "Roll").action
    assert table.sheet("Mara").status == "dead"


def test_a_submit_that_outruns_the_redrawn_panel_is_shown_the_danger_too(table):
    stale = open_panel(table, table.wren, "roll").card
    make_her_dying(table)
    table.choose(table.wren, stale, "Slash", menu="skill")
    assert "Mara will die" in str(table.press(table.wren, stale, "Roll").card)


def test_harm_that_has_become_grave_says_so_first(table):
    st = table.campaign.storyteller
    stale = open_panel(table, st, "harm Mara Fever 1").card
    table.st("harm Mara Fever 2")
    assert "Mara is Dying" in str(table.press(st, stale, "Apply Harm").card)
    assert table.sheet("Mara").status == "active"


def test_play_that_changes_nothing_for_a_panel_does_not_hold_it_up(table):
    panel = open_panel(table, table.wren, "roll slash").card
    table.st("harm Bran Fever 3")
    table.st("omen set 4 Wolves hidden:yes")
    assert table.press(table.wren, panel, "Roll").action


def test_a_calls_button_from_before_she_was_dying_opens_the_panel(table):
    call = table.st("call Mara str").posted
    make_her_dying(table)
    assert "Mara will die" in str(table.press(table.wren, call, "Roll").card)
    assert table.sheet("Mara").status == "dying"


@pytest.fixture
def chooser(table):
    table.take(table.wren, "journal add We crossed title:Ford")
    table.st("note add SECRET title:Plot")
    return open_panel(table, table.campaign.storyteller, "journal edit").card


def story(table):
    return [(each.named.name, str(each.text)) for each in writings(table.game, Kind.STORY)]


def test_what_is_written_for_one_entry_reaches_no_other_however_the_presses_cross(table, chooser):
    st = table.campaign.storyteller
    note, entry = (table.choose(st, chooser, name) for name in ("Plot", "Ford"))
    assert (chooser.prompt, note.card.choices) == (None, ())
    assert (boxes(note)["text"], boxes(entry)["text"]) == ("SECRET", "We crossed")
    table.press(st, note.card, "Rewrite it", text="SECRET, and more", title="The SECRET")
    assert story(table) == [("Ford", "We crossed")]
    assert [str(each.text) for each in writings(table.game, Kind.NOTE)] == ["SECRET, and more"]


def test_text_that_comes_with_the_choice_of_an_entry_is_refused(table, chooser):
    assert table.choose(table.campaign.storyteller, chooser, "Ford", title="SECRET").code == "stale"


def test_an_edit_that_is_open_cannot_be_turned_to_another_entry(table, chooser):
    st = table.campaign.storyteller
    note = table.choose(st, chooser, "Plot")
    assert table.take(st, Pressed(f"panel|{note.panel}|choose|entry|0", ("Ford",))).code == "stale"
    assert table.press(st, note.card, "Rewrite it", entry="Ford", text="SECRET").code == "stale"


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_command_whose_text_is_drawn_from_another_field_names_that_as_its_subject(database, system):
    class Watched(dict):
        def __contains__(self, key):
            raise LookupError(key)

        __getitem__ = get = __contains__

    table = Table(database, "other", system)
    context, drawn = replace(table.campaign.context(table.campaign.storyteller), given=Watched()), []
    for spec in table.campaign.system.catalogue.values():
        for each in (each for each in spec.parameters if isinstance(each.field, Text)):
            try:
                each.suggestion(context)
            except LookupError as source:
                drawn += [(spec, p) for p in spec.parameters if p.attribute == source.args[0]]
    # A table's name is suggested by the file that comes with it, and by nothing that is stored.
    assert {spec.name for spec, source in drawn if source.key not in spec.subjects} == {"table add", "deck add"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_two_commands_share_a_heading(system):
    captions = Counter(spec.caption() for spec in SYSTEMS[system].catalogue.values())
    assert [caption for caption, count in captions.items() if count > 1] == []


def test_emptying_a_quests_details_sticks(table):
    st = table.campaign.storyteller
    table.st("quest add Ferryman text:He went north")
    panel = open_panel(table, st, "journal edit Ferryman").card
    table.take(st, Pressed(panel.prompt.control, written={"text": ""}))
    table.press(st, panel, "Rewrite it")
    assert [str(each.text) for each in writings(table.game, Kind.QUEST)] == [""]


def test_an_entry_cannot_be_emptied_into_nothing(table):
    table.take(table.wren, "journal add We crossed title:Ford")
    assert "needs its text" in table.take(table.wren, "journal edit Ford text:“”").objection


def test_a_waiting_request_shows_what_approval_would_now_do(table):
    first, second = (table.take(table.wren, f"restock food:{days}").action.number for days in (3, 2))
    table.st(f"approve {first}")
    shown = [str(table.card(second)), table.st("requests").text]
    table.st(f"approve {second}")
    assert ["from 3 to 5 days" in text for text in (*shown, str(table.card(second)))] == [True] * 3


def test_a_request_that_play_has_overtaken_says_so(table):
    table.st("item add Rope as:Mara")
    asked = table.take(table.wren, "item remove Rope").action.number
    table.st("item remove Rope as:Mara")
    assert "things have changed" in str(table.card(asked))


@pytest.mark.parametrize(
    "line", ["item add Rope note:PLANTED", "quest add Ferry text:PLANTED", "quest done Toll outcome:PLANTED"]
)
def test_a_request_shows_every_word_that_approval_would_publish(table, line):
    table.st("quest add Toll")
    asked = table.take(table.wren, line).action.number
    assert ("PLANTED" in str(table.card(asked)), "PLANTED" in table.st("requests").text) == (True, True)
