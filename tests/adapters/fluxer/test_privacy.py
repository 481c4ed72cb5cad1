"""Fluxer has no private replies, so secrets go by direct message."""

from adapters.fluxer.drawing import SURFACE, message_of
from adapters.fluxer.keys import owned_keys, public_keys
from domain.table.cast import Presence, cast
from services.commands.intents import Ordered
from tests.support.fluxer_limits import breaches
from tests.support.fluxer_server import text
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
