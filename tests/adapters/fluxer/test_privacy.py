"""Fluxer has no private replies, so secrets go by direct message."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from adapters.fluxer.drawing import SURFACE, message_of
from adapters.fluxer.keys import owned_keys, public_keys
from domain.core.cast import Presence, cast
from services.commands.intents import Ordered
from tests.support.fluxer_limits import breaches
from tests.support.fluxer_server import text
from tests.support.fluxer_stand_in import CHANNEL, MANAGE_MESSAGES
from tests.support.random_play import RandomPlay


def in_the_open(server):
    return "\n".join(map(text, server.fluxer.cards()))


async def test_a_drafts_numbers_and_refusals_go_by_direct_message(server):
    server.dice.load(17)
    for line in (
        "!create Ysolde",
        "!draft omen",
        "!draft skill slash 3",
        "!draft skill bash 3",
        "!draft skill dodge 1",
    ):
        await server.say(server.wren, line)
    await server.say(server.st, "!finalise Ysolde")
    whispered = "\n".join(map(text, server.direct(server.wren) + server.direct(server.st)))
    for secret in ("Birth Omen is 17", "0 unspent", "13 unspent Foundation points"):
        assert (secret in whispered, secret in in_the_open(server)) == (True, False)


async def test_a_hidden_omen_set_in_a_direct_message_shows_in_no_open_menu(server):
    await server.say(server.st, "!omen list")
    await server.say(server.st, "!omen set 4 Wolves hidden:yes", place=f"dm{server.st['id']}")
    for line in ("!revert", "!omen list", "!omen clear 5", "!scene"):
        await server.say(server.st, line)
    assert "Wolves" in text(server.direct(server.st)[-2])
    assert "Wolves" not in in_the_open(server)


async def test_a_refused_direct_message_leaves_a_bare_notice_and_waits_to_be_fetched(server):
    await server.say(server.wren, "!create Ysolde")
    server.fluxer.refuses_direct_messages.add(server.wren["id"])
    server.dice.load(17)
    for line in ("!draft omen", "!notices"):
        assert "type !notices" in text(await server.say(server.wren, line))
    assert "17" not in in_the_open(server)
    assert "No notice" in text(await server.say(server.odo, "!notices"))
    server.fluxer.refuses_direct_messages.clear()
    notice = await server.say(server.wren, "!notices")
    assert "Birth Omen is 17" in text(notice)
    assert "No notice" in text(await server.tap(server.wren, notice, "Dismiss"))


async def test_a_sign_in_link_is_never_posted_in_the_channel_nor_kept(server):
    server.campaigns.site = "https://table.example"
    assert "/enter/" in text(await server.say(server.wren, "!signin"))
    server.fluxer.refuses_direct_messages.add(server.wren["id"])
    await server.say(server.wren, "!signin")
    kept = str([row["value"] for row in server.database.read("SELECT value FROM kodranni_vault")])
    assert "/enter/" not in in_the_open(server) + kept


def test_whatever_random_play_shows_fits_and_names_no_secret_in_the_open(table):
    play, confidential = RandomPlay(table, seed=11), 0
    for _ in range(700):
        actor, order = play.wish()
        for answer in (table.take(actor, Ordered(order, opens=opens), SURFACE) for opens in (True, False)):
            for card, keys in ((answer.card, owned_keys), (answer.posted, public_keys)):
                if card:
                    assert breaches("POST", "/channels/1/messages", message_of(card, keys(card))) == []
                    assert len({key.emoji for key in keys(card)}) == len(keys(card)) <= 30
            confidential += answer.confidential
            if answer.card and not answer.confidential:
                shown = str(message_of(answer.card, owned_keys(answer.card)))
                drafts = [f"{who} has" for who in cast(table.game, Presence.DRAFT)]
                assert not [word for word in ("#s", "unspent", "Unspent", "(hidden)", *drafts) if word in shown], shown
    assert confidential > 50


async def test_an_erased_member_leaves_no_trace_in_the_database_and_the_story_whole(server, tmp_path):
    user = server.fluxer.join("Quillon")
    server.fluxer.members["900913371337"] = server.fluxer.members.pop(user["id"])
    user["id"] = "900913371337"
    for line in ("!create Ysolde", "!draft omen", "!roll"):
        await server.say(user, line)
    await server.say(server.st, "!finalise Ysolde confirm:yes")
    before = server.campaign.system.snapshot(server.campaign.game)
    assert "Only the Storyteller" in text(await server.say(server.odo, "!member erase Quillon confirm:yes"))
    assert "are erased" in text(await server.say(user, "!member erase confirm:yes"))
    with server.database.datastore.get_connection(commit=True) as connection:
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    stored = (tmp_path / "kodranni.sqlite3").read_bytes()
    assert (b"Quillon" in stored, b"900913371337" in stored, b"Wren" in stored) == (False, False, True)
    assert server.campaign.system.snapshot(server.campaign.game) == before


async def test_words_sent_by_direct_message_reach_the_table_only_by_choice(server):
    direct = f"dm{server.wren['id']}"
    asked = await server.say(server.wren, "!say I stole it", place=direct)
    assert ("I stole it" in in_the_open(server), server.campaign.game.public_actions) == (False, 3)
    await server.tap(server.wren, asked, "Show the table")
    assert "I stole it" in text(server.card(4))


async def test_a_roll_by_direct_message_is_private_unless_it_says_otherwise(server):
    direct = f"dm{server.wren['id']}"
    assert "private" in text(await server.say(server.wren, "!roll str", place=direct))
    assert "Strength" not in in_the_open(server)
    await server.say(server.wren, "!roll dex audience:public", place=direct)
    assert "Dexterity" in text(server.card(4))


async def test_a_private_thread_keeps_what_is_said_and_rolled_in_it(server):
    server.fluxer.parents["250"] = CHANNEL
    server.fluxer.private.add("250")
    for line in ("!say I stole it", "!dice d6 the lock"):
        await server.say(server.wren, line, place="250")
    there = "".join(map(text, server.fluxer.cards("250")))
    assert ("I stole it" in there, "the lock" in there, server.direct(server.wren)) == (True, True, [])
    assert server.campaign.game.public_actions == 3


@pytest.mark.parametrize("line", ["!whisper Bran I stole it", "!dice d6 I stole it audience:private"])
async def test_a_secret_typed_in_the_open_is_deleted_where_the_bot_may(server, line):
    server.fluxer.permissions |= MANAGE_MESSAGES
    assert "I deleted the line" in text(await server.say(server.wren, line))
    await server.say(server.wren, "!say Good evening")
    assert [each["content"] for each in server.fluxer.audit_log] == [line]


async def test_a_used_panel_leaves_one_line_and_nothing_in_the_audit_log(server):
    panel = await server.say(server.wren, "!say")
    await server.say(server.wren, "Good evening", reply_to=panel)
    assert "Good evening" in text(server.card(4))
    assert (server.fluxer.audit_log, panel["embeds"], dict(panel["reactions"])) == ([], [], {})


async def test_the_token_goes_with_an_attachment_on_the_apis_own_origin_and_with_no_other(server):
    heard = []

    async def elsewhere(request):
        heard.append(request.headers.get("Authorization"))
        return web.Response(text="Rain\nSnow")

    app = web.Application()
    app.router.add_get("/t.txt", elsewhere)
    server.fluxer.attachments["t.txt"] = b"Rain\nSnow"
    async with TestServer(app) as media:
        for url in (f"{server.api_url}/channels/{CHANNEL}/attachments/1/t.txt", str(media.make_url("/t.txt"))):
            shown = await server.say(server.st, "!table add Weather", attachments=[{"url": url, "size": 9}])
            assert "Snow" in text(shown)
    assert heard == [None]
