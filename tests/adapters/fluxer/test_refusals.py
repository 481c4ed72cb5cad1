"""Fluxer's blocklist, and threads that refuse the bot."""

import pytest

from adapters.fluxer import checks
from domain.core.requests import waiting
from services.delivery.bindings import Channel
from tests.support.fluxer_server import text
from tests.support.fluxer_stand_in import CHANNEL, GUILD, SEND_MESSAGES_IN_THREADS, STORYTELLER_ROLE, TOKEN

THREAD = "201"
CREATE_PUBLIC_THREADS = 1 << 35


@pytest.fixture
def fluxer(server):
    server.fluxer.parents[THREAD] = CHANNEL
    return server.fluxer


async def test_a_blocked_card_leaves_a_stub_that_can_be_replied_to_and_the_channel_goes_on(server, fluxer):
    fluxer.blocked_phrases = ["hemlock"]
    await server.say(server.wren, "!item add hemlock")
    await server.say(server.odo, "!roll dex")
    assert ("would not take this card" in text(server.card(4)), "Bran" in text(server.card(5))) == (True, True)
    await server.say(server.st, "!approve", reply_to=server.card(4))
    assert not waiting(server.campaign.game)


async def test_a_card_whose_edit_is_blocked_does_not_go_on_saying_the_old_thing(server, fluxer):
    await server.say(server.wren, "!item add hemlock")
    fluxer.blocked_phrases = ["hemlock"]
    await server.say(server.st, "!deny 4")
    assert "would not take this card" in text(server.card(4))


async def test_a_blocked_answer_is_not_silence(server, fluxer):
    fluxer.blocked_phrases = ["hemlock"]
    await server.say(server.wren, "!roll hemlock")
    assert "would not take my answer" in text(fluxer.cards()[-1])


async def test_a_blocked_private_answer_is_kept_and_not_blamed_on_the_readers_settings(server, fluxer):
    await server.say(server.st, "!note add hemlock title:Plot")
    fluxer.blocked_phrases = ["Plot"]
    await server.say(server.st, "!note list")
    notice = text(fluxer.cards()[-1])
    assert ("would not take" in notice, "Allow those" in notice) == (True, False)
    fluxer.blocked_phrases = []
    assert "Plot" in text(await server.say(server.st, "!notices"))


@pytest.mark.parametrize("obstacle", ["locked", "no permission"])
async def test_a_card_that_a_thread_refuses_says_in_the_channel_where_it_was_played(server, fluxer, obstacle):
    if obstacle == "locked":
        fluxer.locked.add(THREAD)
    else:
        fluxer.permissions &= ~SEND_MESSAGES_IN_THREADS
    await server.say(server.wren, "!roll str", place=THREAD)
    assert all(each in text(server.card(4)) for each in ("Mara, Strength", "played in a thread"))


async def test_a_private_thread_that_refuses_a_card_keeps_it_out_of_the_channel(server, fluxer):
    fluxer.private.add(THREAD)
    fluxer.locked.add(THREAD)
    await server.say(server.wren, "!roll str", place=THREAD)
    assert not any("Strength" in text(each) for each in fluxer.cards())


async def test_an_answer_that_a_thread_refuses_comes_by_direct_message(server, fluxer):
    fluxer.locked.add(THREAD)
    await server.say(server.wren, "!roll", place=THREAD)
    assert ["Mara rolls" in text(each) for each in server.direct(server.wren)] == [True]


async def test_a_card_in_an_archived_thread_is_still_edited(server, fluxer):
    await server.say(server.wren, "!item add Spear", place=THREAD)
    fluxer.archived.add(THREAD)
    await server.say(server.st, "!approve 4")
    assert "Approved." in text(server.card(4, THREAD))


async def test_an_edit_that_a_locked_thread_refuses_is_made_once_it_opens(server, fluxer):
    await server.say(server.wren, "!item add Spear", place=THREAD)
    fluxer.locked.add(THREAD)
    await server.say(server.st, "!approve 4")
    fluxer.locked.clear()
    await server.say(server.odo, "!roll dex")
    assert "Approved." in text(server.card(4, THREAD))


async def test_a_forum_is_not_bound(unbound):
    unbound.fluxer.parents[THREAD] = CHANNEL
    unbound.fluxer.forums.add(CHANNEL)
    await unbound.say(unbound.manager, f"!bind <@&{STORYTELLER_ROLE}> The Ford", place=THREAD)
    assert "Bind a text channel" in text(unbound.fluxer.cards(THREAD)[-1])


@pytest.mark.parametrize(("others", "lacking"), [(CREATE_PUBLIC_THREADS, ["Send Messages in Threads"]), (0, [])])
async def test_the_bot_asks_to_send_in_threads_and_misses_it_only_where_there_are_threads(unbound, others, lacking):
    unbound.fluxer.permissions = unbound.fluxer.permissions & ~SEND_MESSAGES_IN_THREADS | others
    checkup = await checks.check(TOKEN, unbound.api_url, [Channel(platform="fluxer", server=GUILD, id=CHANNEL)])
    assert int(checkup.invite.rpartition("=")[2]) & SEND_MESSAGES_IN_THREADS
    assert checkup.lacking == {CHANNEL: lacking}
