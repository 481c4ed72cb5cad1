from datetime import datetime, timedelta

import pytest

from domain.core.engine import numbered
from domain.core.publicity.publication import occasion
from services.delivery import notices
from tests.support.public import all_that_is_said, all_that_is_shown, archive_of
from tests.support.web_client import Markup, Site


@pytest.fixture
def table(table):
    table.say("Mara", "record add SECRETtitle text:SECRETtext difficulty:moderate")
    return table


def reads(table, who="Kael"):
    return "SECRETtext" in table.say(who, "record read 1").text


def told(table, actor):
    return [card.title for card in notices.waiting(table.campaign, actor).values()]


def test_a_restricted_record_is_read_by_its_author_the_gm_and_those_it_names(table):
    assert [reads(table, who) for who in ("Mara", "st", "Kael")] == [True, True, False]
    card = table.say("Kael", "record read 1").card
    assert (card.title, [button.label for button in card.buttons]) == ("Secure Record 1", ["Attempt bypass"])
    table.say("Mara", "record restrict 1 difficulty:20 roles:Guard")
    table.st("role Kael Guard")
    assert reads(table)
    assert "No record of yours" in table.refusal("Kael", "record unrestrict 1")


def test_hacking_is_knowledge_and_the_role_against_the_difficulty(table):
    table.st("role Kael Technician")
    answer = table.say("Kael", "hack 1 faces:13")
    assert (answer.posted, "13 +0 Knowledge +2 Technician = 15" in answer.text) == (None, True)
    assert ("SECRETtext" in answer.text, told(table, table.wren)) == (True, [])


def test_not_even_the_doctors_records_are_immune(table):
    table.st("record restrict 1 difficulty:50")
    table.say("Kael", "hack 1 faces:20")
    assert reads(table)


def test_a_copy_is_of_the_record_as_it_then_read(table):
    table.say("Kael", "hack 1 faces:20")
    table.say("Mara", "record edit 1 text:Changed since")
    assert (reads(table), "Changed" in table.say("Kael", "record read 1").text) == (True, False)


@pytest.mark.parametrize(
    ("hacked", "midnight"),
    [
        ("2026-07-01T04:30Z", "2026-07-01T05:00Z"),
        ("2026-01-10T06:00Z", "2026-01-11T06:00Z"),
        ("2026-03-08T06:30Z", "2026-03-09T05:00Z"),
        ("2026-11-01T05:30Z", "2026-11-02T06:00Z"),
    ],
    ids=["summer", "winter", "a day of 23 hours", "a day of 25 hours"],
)
def test_the_copy_and_the_days_one_attempt_last_until_midnight_in_central_time(table, hacked, midnight):
    table.now = datetime.fromisoformat(hacked)
    table.say("Kael", "hack 1 faces:20")
    table.now = datetime.fromisoformat(midnight) - timedelta(seconds=1)
    assert (reads(table), "today’s attempt" in table.refusal("Kael", "hack 1")) == (True, True)
    table.now += timedelta(seconds=1)
    assert not reads(table)
    assert table.say("Kael", "hack 1").action


def test_the_day_follows_the_campaigns_own_zone_and_each_record_has_its_own_attempt(table):
    table.st("settings time-zone:Tokyo")
    table.say("Mara", "record add Other text:Other difficulty:10")
    table.now = datetime.fromisoformat("2026-07-01T14:59Z")
    for record in (1, 2):
        table.say("Kael", f"hack {record} faces:2")
    table.now += timedelta(minutes=1)
    assert table.say("Kael", "hack 1").action


def test_a_failure_tells_whoever_restricted_it_but_not_who_tried(table):
    assert "SECRET" not in table.say("Kael", "hack 1 faces:14").text
    notice = "Security notice: an attempt to bypass record 1 has failed."
    assert (told(table, table.wren), told(table, table.campaign.storyteller)) == ([notice], [])
    table.st("record restrict 1 difficulty:hard")
    table.now = table.campaign.clock() + timedelta(days=1)
    table.say("Kael", "hack 1 faces:14")
    assert (told(table, table.wren), told(table, table.campaign.storyteller)) == ([notice], [notice])
    assert "only the GM" in table.refusal("Mara", "record unrestrict 1")


def test_the_gm_unlocks_a_record_for_stolen_credentials(table):
    assert "Only the Storyteller" in table.refusal("Kael", "record unlock 1 Kael")
    table.st("record unlock 1 Kael")
    assert (reads(table), told(table, table.odo)) == (True, ["The GM has unlocked record 1 for Kael."])


async def test_restricted_text_reaches_no_page_stream_command_or_archive_though_it_once_was_open(table):
    site = Site(table.campaigns, table.campaign)
    for line in ("session start", "record unrestrict 1", "session end"):
        table.st(line)
    published = occasion(table.game)
    assert b"SECRETtext" in archive_of(table)["intranet.html"]
    table.say("Mara", "record restrict 1 difficulty:moderate")
    table.say("Kael", "hack 1 faces:2")
    assert occasion(table.game) != published
    outsiders = [await all_that_is_shown(site, each) for each in (await site.viewer(), await site.signed_in(table.odo))]
    for reached in (*outsiders, all_that_is_said(table, table.odo), str(archive_of(table))):
        assert ("Secure Record 1" in reached, "SECRET" in reached) == (True, False)
    assert "SECRETtext" in await all_that_is_shown(site, await site.signed_in(table.wren))


async def test_a_record_is_bypassed_from_the_site(table):
    odo = await Site(table.campaigns, table.campaign).signed_in(table.odo)
    control = Markup((await odo.get("records")).text).buttons["Attempt bypass"]
    table.dice.load(20)
    page = (await odo.post("records", data={"csrf": odo.csrf, "control": control})).text
    assert "natural 20" in Markup(page, "confirmation").screen.text
    assert "SECRETtext" in Markup(page, "live").screen.text
    table.now = table.campaign.clock() + timedelta(days=1)
    assert "SECRET" not in (await odo.get("records")).text


def test_a_filing_is_reverted_only_with_the_hacks_of_it_and_apart_from_other_filings(table):
    other = -table.act("Mara", "record add Memo text:“Run” he said")
    table.say("Mara", "record add Later text:Words")
    assert table.say("Kael", "record read 2").card.body[0] == "“Run” he said"
    table.st(f"revert s{other}")
    table.say("Kael", "hack 1 faces:20")
    assert "later actions depend on it" in table.refusal("st", f"revert {table.secret(2)}")
    assert "needs a word" in table.refusal("Mara", "record add 1 text:Impostor")


def test_a_restricted_records_text_reaches_no_other_record(table):
    st = table.campaign.storyteller
    table.st("record add Plot text:SECRET difficulty:hard")
    table.st("record add Menu text:Soup")
    chooser = table.take(st, "record edit").card
    plot, menu = (table.choose(st, chooser, name) for name in ("Plot", "Menu"))
    table.press(st, plot.card, "Rewrite it", text="SECRET, and more")
    assert "Soup" in table.take(table.wren, "record read Menu").text
    assert {each.key: each.text for each in menu.card.prompt.inputs} == {"text": "Soup", "title": "Menu"}


def test_unticking_a_records_last_reader_sticks(table):
    st = table.campaign.storyteller
    table.st("record add Plot text:SECRET difficulty:hard readers:Mara")
    panel = table.choose(st, table.take(st, "record restrict Plot").card, "Hard", menu="difficulty")
    table.press(st, table.choose(st, panel.card, menu="character").card, "Restrict it")
    assert "SECRET" not in table.take(table.wren, "record read 2").text


@pytest.mark.parametrize("days_between", [0, 5])
def test_a_hack_is_reverted_alone_unless_that_would_bring_back_a_lapsed_attempt(table, days_between):
    for title in ("Second", "Third"):
        table.say("Mara", f"record add {title} text:Other difficulty:10")
    table.say("Kael", "hack 1 faces:20")
    table.now = table.campaign.clock() + timedelta(days=days_between)
    second = table.act("Kael", "hack 2 faces:20")
    table.say("Kael", "hack 3 faces:20")
    answer = table.take(table.campaign.storyteller, f"revert {numbered(second)}")
    assert ("cannot be reverted alone" in answer.text, answer.action is None) == (days_between > 0,) * 2
