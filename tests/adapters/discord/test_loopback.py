"""What takes a real socket: a send that hangs, and the checks of `setup` and `doctor`."""

import asyncio

import pytest
from aiohttp.test_utils import TestServer

from adapters.discord import checks
from adapters.discord.bot import Bot
from services.delivery import pictures
from services.delivery.bindings import Channel
from tests.support.clock import skip_ahead
from tests.support.discord_stand_in import CHANNEL, GUILD, STORYTELLER_ROLE, TOKEN, DiscordStandIn, answer, text_of
from tests.support.fluxer_server import until
from tests.support.redirect import point_discord_at
from tests.support.table import campaigns_on


@pytest.fixture
async def discord(monkeypatch):
    stand_in = DiscordStandIn()
    async with TestServer(stand_in.app) as http:
        point_discord_at(str(http.make_url("")).rstrip("/"), monkeypatch.setattr)
        yield stand_in


async def test_checking_a_token_warns_of_nothing(discord, caplog):
    await checks.check(TOKEN, [])
    assert caplog.messages == []


@pytest.mark.parametrize(("denied", "lacking"), [(1 << 11, []), (1 << 38, ["Send Messages In Threads"])])
async def test_a_bound_forum_post_is_checked_by_its_forum_and_needs_no_right_to_start_posts(discord, denied, lacking):
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    post = {"id": "9", "type": 11, "guild_id": GUILD, "parent_id": CHANNEL, "owner_id": "1", "name": "The Ford"}
    discord.threads["9"] = post | {"message_count": 1, "member_count": 1, "thread_metadata": metadata}
    discord.overwrites = [{"id": GUILD, "type": 0, "allow": "0", "deny": str(denied)}]
    assert (await checks.check(TOKEN, [Channel(platform="discord", server=GUILD, id="9")])).lacking == {"9": lacking}


async def test_a_send_that_hangs_is_given_up_after_30_seconds_and_found_before_it_is_repeated(discord, database):
    async def arrive_and_hang(store):
        await store()
        await asyncio.Event().wait()

    async with Bot(campaigns_on(database)) as bot:
        bot._connection.guild_ready_timeout = 0.01
        playing, outbox = asyncio.create_task(bot.start(TOKEN)), bot.chat.outbox
        await until(lambda: outbox in bot.chat.campaigns.listeners)
        st = discord.join("Teller", STORYTELLER_ROLE)
        await discord.ask(discord.slash(st, "bind", {"role": STORYTELLER_ROLE, "name": "Ford"}))
        await discord.ask(discord.slash(st, "dice", {"expression": "d4"}))
        await until(lambda: discord.messages and not outbox._tasks)
        discord.mischief = arrive_and_hang
        await discord.ask(discord.slash(st, "dice", {"expression": "d6"}))
        await until(lambda: len(discord.messages) == 2)
        discord.mischief = None
        discord.nonces.clear()
        skip_ahead(30)
        await until(lambda: outbox.trouble(Channel(platform="discord", server=GUILD, id=CHANNEL)))
        await discord.ask(discord.slash(st, "dice", {"expression": "d8"}))
        await until(lambda: "d8" in "".join(map(text_of, discord.messages.values())))
        assert sum("d6" in text_of(each) for each in discord.messages.values()) == 1
    await playing


async def test_an_upload_that_hangs_holds_up_no_edit_and_leaves_no_picture_on_a_reverted_card(
    discord, database, monkeypatch
):
    async def arrive_and_hang(store):
        await store()
        await asyncio.Event().wait()

    monkeypatch.setattr(pictures, "UPLOAD_SECONDS", None)
    discord.upload_mischief = arrive_and_hang
    async with Bot(campaigns_on(database)) as bot:
        bot._connection.guild_ready_timeout = 0.01
        playing, outbox = asyncio.create_task(bot.start(TOKEN)), bot.chat.outbox
        await until(lambda: outbox in bot.chat.campaigns.listeners)
        st = discord.join("Teller", STORYTELLER_ROLE)
        await discord.ask(discord.slash(st, "bind", {"role": STORYTELLER_ROLE, "name": "Ford"}))
        await discord.ask(discord.slash(st, "npc", {"name": "Wolf", "foundation": "2"}))
        await until(discord.pictured.qsize)
        roll = discord.pictured.get_nowait()
        assert discord.files[roll["id"]]["picture.png"].startswith(b"\x89PNG")
        await discord.ask(discord.slash(st, "revert", {"id": "1"}))
        await until(lambda: "reverted" in text_of(roll) and not outbox._tasks)
        assert (discord.files[roll["id"]], len(discord.messages)) == ({}, 2)
    await playing


async def test_an_upload_that_a_new_card_overtakes_is_left_to_finish(discord, database):
    """A request that is cancelled halfway can leave discord.py's rate limiter shut, and no more pictures would come."""

    async def wait_to_be_let_through(store):
        arrived.append(asyncio.current_task())
        await let_through.wait()
        return await store()

    arrived, let_through = [], asyncio.Event()
    discord.upload_mischief = wait_to_be_let_through
    async with Bot(campaigns_on(database)) as bot:
        bot._connection.guild_ready_timeout = 0.01
        playing, outbox = asyncio.create_task(bot.start(TOKEN)), bot.chat.outbox
        await until(lambda: outbox in bot.chat.campaigns.listeners)
        st = discord.join("Teller", STORYTELLER_ROLE)
        await discord.ask(discord.slash(st, "bind", {"role": STORYTELLER_ROLE, "name": "Ford"}))
        await discord.ask(discord.slash(st, "npc", {"name": "Wolf", "foundation": "2"}))
        await until(lambda: arrived)
        await discord.ask(discord.slash(st, "say", {"text": "It howls"}))
        await until(lambda: "It howls" in "".join(map(text_of, discord.messages.values())))
        assert not arrived[0].done()
        let_through.set()
        await until(lambda: discord.files and not outbox._tasks)
    await playing


@pytest.fixture
async def bot(discord, database):
    async with Bot(campaigns_on(database)) as bot:
        bot._connection.guild_ready_timeout = 0.01
        playing = asyncio.create_task(bot.start(TOKEN))
        await until(lambda: bot.listing in bot.chat.campaigns.listeners)
        yield bot
    await playing


def bind(discord, server=GUILD):
    interaction = discord.slash(discord.join("Teller"), "bind", {"role": STORYTELLER_ROLE, "name": f"At {server}"})
    channel = interaction["channel"] | {"id": CHANNEL if server == GUILD else "8001", "guild_id": server}
    return discord.ask(interaction | {"guild_id": server, "channel": channel})


def daily_limit(status):
    refusal = answer({"message": "Max daily creates", "code": 30034, "retry_after": 7200, "global": False}, status)
    refusal.headers["Via"] = "1.1 google"
    return refusal


@pytest.mark.parametrize("status", [429, 400])
async def test_one_servers_daily_limit_holds_up_no_other_and_is_waited_out(discord, bot, status):
    discord.registration_refusals[GUILD].append(daily_limit(status))
    assert "keep trying" in text_of(await bind(discord))
    assert "keep trying" not in text_of(await bind(discord, "8000"))
    assert (GUILD in discord.commands, "8000" in discord.commands) == (False, True)
    skip_ahead(7200 if status == 429 else 30)
    bot.listing.retry()
    await until(lambda: GUILD in discord.commands)


async def test_a_mention_of_the_bots_role_is_answered(discord, bot):
    await bind(discord)
    await discord.mention_the_bots_role(discord.join("Wren"))
    await until(lambda: discord.messages)
    assert "Mention me instead" in text_of(*discord.messages.values())
