"""When Fluxer misbehaves: no roll lost, none doubled, and a clear message where a person must act."""

import asyncio
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web

from adapters.cli.serving import keep_bots
from adapters.fluxer.bot import Bot, play_on_fluxer
from adapters.fluxer.keys import NO, YES
from adapters.fluxer.limits import WINDOW
from adapters.fluxer.outlet import MESSAGES
from domain.core.engine import Refusal
from services.commands.founding import import_snapshot
from tests.support.fluxer_server import fluxer_server, text, until
from tests.support.fluxer_stand_in import CHANNEL, STORYTELLER_ROLE, TOKEN
from tests.support.process import Program


def rolls(server):
    return [card for card in server.fluxer.cards() if "Again" in text(card)]


def one_roll_stored_and_shown(server):
    return (server.campaign.game.public_actions, len(rolls(server))) == (4, 1)


async def test_a_roll_typed_while_the_socket_is_down_arrives_on_resuming(server):
    dropping = asyncio.create_task(server.fluxer.drop())
    await asyncio.sleep(0)
    await server.say(server.wren, "!roll str")
    await dropping
    assert (one_roll_stored_and_shown(server), server.fluxer.identifies, server.fluxer.connections) == (True, 1, 2)


async def test_a_dead_session_is_given_up_and_what_was_missed_is_found(server):
    server.fluxer.accepts_resume = False
    await server.fluxer.drop()
    await server.say(server.wren, "!roll str")
    assert (one_roll_stored_and_shown(server), server.fluxer.identifies, server.fluxer.connections) == (True, 2, 3)


async def test_a_gateway_that_keeps_closing_is_retried_ever_more_slowly(server, monkeypatch):
    pauses, sleep = [], asyncio.sleep

    async def note(seconds):
        is_backoff = seconds in (0, 1, 2, 4, 8, 16, 32, 60)
        pauses.extend([seconds] * is_backoff)
        await sleep(0 if is_backoff else seconds)

    monkeypatch.setattr(asyncio, "sleep", note)
    server.fluxer.closes_with = 4007
    await server.fluxer.drop()
    await until(lambda: 60 in pauses)
    assert list(filter(None, pauses))[:7] == [1, 2, 4, 8, 16, 32, 60]


async def test_an_event_delivered_twice_rolls_once(server):
    await server.say(server.wren, "!roll str")
    typed = next(event for event in server.fluxer.events if event["d"].get("content") == "!roll str")
    await server.fluxer.emit(typed["t"], typed["d"])
    await server.settle()
    assert one_roll_stored_and_shown(server)


@pytest.mark.parametrize(("status", "after_doing_it"), [(429, False), (502, True)])
async def test_a_429_or_a_502_after_a_successful_send_shows_the_roll_once(server, status, after_doing_it):
    server.fluxer.fail("create", status, after_doing_it=after_doing_it)
    await server.say(server.wren, "!roll str")
    assert (one_roll_stored_and_shown(server), server.fluxer.faults) == (True, [])


async def test_a_send_left_in_doubt_until_its_nonce_has_lapsed_is_found_in_the_history(server):
    server.fluxer.fail("create", 429, after_doing_it=True, times=3)
    await server.say(server.wren, "!roll str")
    server.fluxer.nonces.clear()
    await server.stop()
    await server.start()
    assert one_roll_stored_and_shown(server)
    assert "Why this pool?" in text(await server.tap(server.odo, server.card(4), "More"))


async def test_the_copy_that_a_player_is_given_while_cards_wait_is_not_taken_for_the_channels(server, monkeypatch):
    async def refuse(store):
        return web.json_response({"code": "LOST", "message": "", "retry_after": 0.001}, status=429)

    server.fluxer.mischief = refuse
    monkeypatch.setattr(server.bot.chat.outbox, "trouble", lambda channel: "the platform did not answer.")
    assert "cannot be posted here yet" in text(await server.say(server.wren, "!journal add We crossed the ford"))
    server.fluxer.mischief = None
    await server.stop()
    await server.start()
    assert ["We crossed" in (card := text(server.card(4))), "cannot be posted" in card] == [True, False]


async def test_a_deleted_card_can_still_be_opposed_and_reverted(server):
    await server.say(server.wren, "!roll str")
    del server.fluxer.messages[server.card(4)["id"]]
    await server.say(server.odo, "!roll dex to:4")
    assert "A tie: Mara has" in text(server.card(5))
    await server.tap(server.st, await server.say(server.st, "!revert 4"), "Revert all 2 actions")
    assert "reverted" in text(server.card(5))


async def test_a_cancelled_request_does_not_hang_its_channel(server):
    body = {"content": "Never mind.", "nonce": "cancelled"}
    server.fluxer.hang("create", after_doing_it=False)
    request = asyncio.create_task(server.bot.connection.call("POST", MESSAGES, body, channel_id=CHANNEL))
    await until(lambda: server.fluxer.hanging)
    request.cancel()
    await server.say(server.wren, "!roll str")
    assert one_roll_stored_and_shown(server)


async def test_after_a_long_gap_decisions_count_once_and_old_commands_each_get_one_notice(server):
    for item in ("Spear", "Rope", "Net", "Axe"):
        await server.say(server.wren, f"!item add {item}")
    await server.stop()
    fluxer, long_ago = server.fluxer, datetime.now(UTC) - timedelta(minutes=6)
    await fluxer.tap(server.st, server.card(4), YES)
    await fluxer.tap(server.odo, server.card(5), YES)
    await fluxer.say(server.st, "!deny", reply_to=server.card(6), at=long_ago)
    await fluxer.tap(server.st, server.card(7), YES)
    await fluxer.tap(fluxer.join("Deputy", STORYTELLER_ROLE), server.card(7), NO)
    for line in ("!roll dex", "just talk", "!roll con"):
        await fluxer.say(server.wren, line, at=long_ago)
    await fluxer.say(server.wren, "!roll str")
    for _ in range(2):
        await server.start()
        await server.stop()
        fluxer.nonces.clear()
    await server.start()
    assert [re.search("Approved|Denied.|Waiting", text(server.card(n)))[0][:7] for n in (4, 5, 6, 7)] == [
        "Approve",
        "Waiting",
        "Denied.",
        "Waiting",
    ]
    assert ["Strength" in text(card) for card in rolls(server)] == [True]
    assert sum("came while I was away" in text(card) for card in fluxer.cards()) == 2


async def test_six_players_at_once_stay_inside_the_real_limits_and_no_result_waits_for_reactions(database):
    async with fluxer_server(database, window=WINDOW) as server:
        fluxer, names = server.fluxer, [f"Player {letter}" for letter in "ABCDEF"]
        await server.bind()
        import_snapshot(server.campaign, json.dumps({"characters": [{"name": name} for name in names]}).encode())
        players = [fluxer.join(name) for name in names]
        for player in players:
            await fluxer.say(player, f"!character {player['username']}")
        for line in ("!roll", "!roll str"):
            for player in players:
                await fluxer.say(player, line)
        await until(lambda: len(rolls(server)) == 6)
        assert server.bot._reactions._chores[CHANNEL]
        added = fluxer.requests.count("reactions.add")
        await until(lambda: fluxer.requests.count("reactions.add") > max(added, 30) + 2)
        assert fluxer.throttled == 0


async def test_a_bad_token_is_named_whether_rest_or_the_gateway_refuses_it(server):
    with pytest.raises(Refusal, match="Fluxer refused KODRANNI_FLUXER_TOKEN"):
        await play_on_fluxer(server.campaigns, "hunter2", server.api_url)
    server.fluxer.closes_with = 4004
    with pytest.raises(Refusal, match="Fluxer refused KODRANNI_FLUXER_TOKEN"):
        await Bot(server.campaigns, server.api_url).play(TOKEN)


async def test_serve_exits_with_the_cause_when_its_only_token_is_bad(unbound, tmp_path):
    program = Program(tmp_path, fluxer_token="hunter2", fluxer_api_url=unbound.api_url)
    said = await asyncio.to_thread(program.failure, "serve", "--port", 0)
    assert ("Fluxer refused KODRANNI_FLUXER_TOKEN" in said, "hunter2" in said) == (True, False)


async def test_one_refused_token_does_not_stop_the_other_bot(server):
    ended = []

    async def refused():
        try:
            await play_on_fluxer(server.campaigns, "hunter2", server.api_url)
        finally:
            ended.append("refused")

    async def other():
        await until(lambda: ended)
        ended.append("played on")

    await keep_bots([refused, other])
    assert ended == ["refused", "played on"]
