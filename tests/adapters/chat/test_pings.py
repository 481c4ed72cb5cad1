"""Play by post: who is told of what, and how each turns it down."""

from datetime import timedelta

import pytest

from domain.core.engine import order
from services.commands.gateway import Gateway
from services.jobs.timers import fire_due_timers


async def wait(chat, **time):
    chat.ahead += timedelta(**time)
    await fire_due_timers(chat.server.campaigns)
    await chat.settle()


async def test_a_request_pings_each_storyteller_by_their_own_setting(chat):
    for name, level in (("Second", "all"), ("Third", "calls")):
        chat.join(name, is_storyteller=True)
        await chat.give(name, "pings", level=level)
    await chat.give("Wren", "item add", name="Spear")
    assert chat.pinged(4) == {"st", "Second"}


async def test_a_removed_storyteller_is_not_pinged(chat):
    chat.join("Second", is_storyteller=True)
    await chat.give("Second", "requests")
    campaign = chat.server.campaign
    (member,) = (member for member, name in campaign.people.names().items() if name == "Second")
    Gateway(campaign).require(campaign.storyteller, order("member remove", player=member))
    await chat.give("Wren", "item add", name="Spear")
    assert chat.pinged(campaign.game.public_actions) == {"st"}


async def test_a_player_is_pinged_when_opposed_and_when_harmed(chat):
    await chat.give("Wren", "roll", foundation="str")
    await chat.give("Odo", "roll", to="4", foundation="dex")
    await chat.give("st", "harm", character="Bran", track="Bleeding", points="1")
    assert [chat.pinged(number) for number in (4, 5, 6)] == [set(), {"Wren"}, {"Odo"}]


async def test_nobody_is_pinged_for_their_own_deed(chat):
    await chat.give("st", "character add", name="Ulf")
    await chat.give("st", "character play", character="Ulf")
    await chat.give("st", "harm", character="Ulf", track="Bleeding", points="1")
    assert ("Ulf is harmed" in chat.text(6), chat.pinged(6)) == (True, set())


@pytest.mark.parametrize(("decision", "word"), [("approve", "approved"), ("deny", "denied")])
async def test_a_decision_reaches_its_asker_by_direct_message(chat, decision, word):
    await chat.give("Wren", "item add", name="Spear")
    await chat.give("st", decision, id="4")
    assert [f"#4 is {word}" in each for each in chat.direct("Wren")] == [True]
    assert chat.direct("Odo") == []


@pytest.mark.parametrize(("level", "called"), [("calls", {"Wren"}), ("off", set())])
async def test_a_player_turns_down_news_or_everything(chat, level, called):
    await chat.give("Wren", "pings", level=level)
    heard = chat.direct("Wren")
    await chat.give("st", "harm", character="Mara", track="Bleeding", points="1")
    await chat.give("st", "call", character="Mara", foundation="str")
    await chat.give("Wren", "item add", name="Spear")
    await chat.give("st", "deny", id="6")
    assert (chat.pinged(4), chat.pinged(5), chat.direct("Wren")) == (set(), called, heard)


async def test_a_request_left_for_a_day_gets_one_reminder(chat):
    await chat.give("Wren", "item add", name="Spear")
    await wait(chat, hours=23)
    assert chat.footers()[2:] == ["#4"]
    for _ in range(3):
        await wait(chat, days=1)
    assert chat.footers()[2:] == ["#4", "#5"]
    assert ("#4 still waits" in chat.text(5), chat.pinged(5)) == (True, {"st"})


async def test_a_call_left_for_a_day_gets_one_reminder_which_counts_as_a_call(chat):
    await chat.give("Wren", "pings", level="calls")
    await chat.give("st", "ask roll", who="Mara, Bran", foundation="str")
    await chat.give("Odo", "answer", id="4")
    for _ in range(3):
        await wait(chat, days=1)
    assert chat.footers()[2:] == ["#4", "#5", "#6"]
    assert ("still waits for Mara." in chat.text(6), chat.pinged(6)) == (True, {"Wren"})


async def test_what_was_answered_gets_no_reminder(chat):
    await chat.give("Wren", "item add", name="Spear")
    await chat.give("st", "deny", id="4")
    await chat.give("st", "ask roll", who="Mara", foundation="str")
    await chat.give("Wren", "answer", id="6")
    await wait(chat, days=2)
    assert chat.footers()[2:] == ["#4", "#6", "#7"]
