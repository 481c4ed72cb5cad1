"""What the game screen holds for each member."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from domain.core.engine import order
from services.commands.intents import BROWSER, Ordered, Pressed
from services.site.audit import audit
from services.site.feed import CARDS_AT_A_TIME, earlier, latest
from services.site.play import play
from tests.support.table import Table


@pytest.fixture
def wren(table):
    table.character("Mara")
    table.character("Bran")
    return table.player("Wren", "Mara")


def shown(table, actor, part):
    return play(table.campaign, actor, {}).context[part]


def labels(card, actor):
    return [each.label for each in card.all_buttons if each.is_for(actor)]


def test_a_call_waits_in_its_players_inbox_alone_until_it_is_answered(table, wren):
    odo, call = table.player("Odo", "Bran"), table.act("st", "call Mara str")
    (waiting,) = shown(table, wren, "inbox")
    assert (waiting.number, shown(table, odo, "inbox")) == (call, [])
    assert "Roll" not in labels(table.card(call, odo), odo)
    table.press(wren, waiting, "Roll")
    assert shown(table, wren, "inbox") == []


def test_the_dead_are_not_waited_for(table, wren):
    table.st("call Mara str")
    table.st("death Mara")
    assert shown(table, wren, "inbox") == []


def test_a_claim_waits_for_those_who_could_second_it_and_then_for_the_storyteller(table, wren):
    sol, st = table.player("Sol"), table.campaign.storyteller
    table.take(sol, "create Ysolde")
    table.say("Bo", "create Bodo")
    claim = table.act("Bo", "claim Ysolde She heard the flood")

    def awaiting():
        return [claim in [card.number for card in shown(table, each, "inbox")] for each in (wren, sol, st)]

    assert awaiting() == [True, False, False]
    table.take(wren, f"second {claim}")
    assert awaiting() == [False, False, True]


def test_a_drafts_steps_stay_out_of_the_feed_and_a_foes_harm_does_not(table):
    table.say("Bo", "create Bodo")
    for line in ("draft foundation str 2", "draft skill slash 1", "item add Rope"):
        table.say("Bo", line)
    table.st("foe add Wolf")
    table.st("harm Wolf Bleeding 1")
    titles = [card.title for card in latest(table.campaign, table.campaign.storyteller, {}).cards]
    assert [title for title in titles if "Bodo" in title] == ["Bodo begins to take shape."]
    assert "Wolf" in titles[0]


def test_old_cards_are_read_a_page_at_a_time_and_searched_with_no_secret_of_anothers(table, wren):
    table.st("whisper Bran The SALT is poisoned")
    for n in range(CARDS_AT_A_TIME + 2):
        table.st(f"say Salt, sack {n}")
    first = earlier(table.campaign, wren, {}).context["feed"]
    rest = earlier(table.campaign, wren, dict(parse_qsl(urlsplit(first.older).query))).context["feed"]
    assert len(first.cards) == CARDS_AT_A_TIME
    assert ([card.body[0] for card in rest.cards[:2]], rest.older) == (["Salt, sack 1", "Salt, sack 0"], "")
    hits = earlier(table.campaign, wren, {"words": "SÁLT poisoned"}).context["hits"]
    assert {hit.text[:10] for hit, _ in hits} == {"Salt, sack"}


def test_answer_call_keeps_the_echo_already_chosen(table, wren):
    table.st("call Mara str")
    panel = table.take(wren, Ordered(order("roll", foundation="Strength", echo="Mara’s oath"), opens=True)).card
    answering = table.press(wren, panel, next(each for each in labels(panel, wren) if each.startswith("Answer call")))
    assert "oath" in answering.text


def test_the_audit_trail_keeps_to_one_game_session(table):
    def rolls_in(session):
        page = audit(table.campaign, table.campaign.storyteller, {"session": session, "words": "d6"})
        return [each.card.number for each in page.context["lines"]]

    rolls = []
    for _ in range(2):
        table.st("session start")
        rolls.append(table.act("st", "dice d6"))
        table.st("session end")
    assert [rolls_in(each) for each in ("1", "2", "9", "")] == [rolls[:1], rolls[1:], [], rolls[::-1]]


def test_the_audit_trail_credits_the_console(table, wren):
    table.say("Bran", "roll str")
    assert audit(table.campaign, table.campaign.storyteller, {}).context["lines"][0].who == "Bran, at the console"


def test_chrysalis_has_the_same_screen_with_its_own_figures(database):
    table = Table(database, "ward", "chrysalis")
    wren = table.player("Wren")
    asked = table.take(wren, "create Mara knowledge:6 role:Adept")
    assert asked.posted.title == "Wren asks the Storyteller"
    table.st(f"approve {asked.action.number}")
    table.st("damage health 3 Mara")
    health = shown(table, wren, "vitals").meters[0]
    assert (health.label, health.most - health.value) == ("Health", 3)
    chip = shown(table, wren, "hand").chips[0].button
    panel = table.take(wren, Pressed(chip.control)).card
    assert chip.label in table.press(wren, panel, "Roll").posted.title


def test_a_choice_that_hides_a_field_takes_its_value_with_it(table):
    table.say("Bo", "create Bodo")
    st = table.campaign.storyteller
    panel = table.take(st, Ordered(order("mark", character="Bodo", skill="Slash", points=1), opens=True), BROWSER).card
    mistyped = table.take(st, Pressed(panel.prompt.control, written={"ranks": "nine"}), BROWSER)
    assert "whole number" in mistyped.objection
    skills = next(each for each in mistyped.card.choices if "Skill to give" in each.label)
    assert table.take(st, Pressed(skills.control), BROWSER).objection == ""
