"""PostgreSQL goes away and comes back. A long outage is played by lengthening the pauses that it would have grown."""

import asyncio
import socket
import threading
from contextlib import asynccontextmanager

import psycopg
import pytest
from aiohttp.test_utils import TestServer
from eventsourcing.persistence import OperationalError
from psycopg_pool.base import AttemptWithBackoff

from adapters.discord.bot import Bot as DiscordBot
from adapters.fluxer import bot as fluxer_bot
from services.chat import console
from services.chat.missed import Missed
from services.delivery.bindings import BINDINGS, CURSORS, Binding, Channel, Cursor
from services.runtime import standby, supervisor
from services.store.private_store import PrivateStore
from tests.support import discord_stand_in as on_discord
from tests.support import fluxer_stand_in as on_fluxer
from tests.support.fluxer_server import HURRIED, fluxer_server, until
from tests.support.table import SLUG, Table, campaigns_on

ROLL = "npc Wolf foundation:3"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(supervisor, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(standby, "CHECK_SECONDS", 0.02)


@pytest.fixture
def fail_reading(monkeypatch):
    """Makes the next three readings of a drawer fail, and gives those that are still to come."""

    def fail(method, bucket):
        failures, read = [OperationalError("the server is away")] * 3, getattr(PrivateStore, method)

        def read_unless_away(store, wanted, *key):
            if wanted == bucket and failures:
                raise failures.pop()
            return read(store, wanted, *key)

        monkeypatch.setattr(PrivateStore, method, read_unless_away)
        return failures

    return fail


@asynccontextmanager
async def running(*jobs):
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def test_discord_gets_its_cards_and_commands_though_the_database_was_away_as_it_connected(
    discord, table, fail_reading
):
    channel = Channel(platform="discord", server=on_discord.GUILD, id=on_discord.CHANNEL)
    table.campaigns.store.put(BINDINGS, channel.key, Binding(channel=channel, slug=SLUG, system="kodranni", role="1"))
    table.campaign.store.put(CURSORS, channel.key, Cursor(channel=channel, position=table.position))
    table.st(ROLL)
    failures, bot = fail_reading("all", BINDINGS), DiscordBot(table.campaigns)
    bot._connection.guild_ready_timeout = 0.01
    async with bot, running(bot.start(on_discord.TOKEN)):
        await until(lambda: not failures and discord.messages and on_discord.GUILD in discord.commands)


@pytest.mark.parametrize(
    "reading", [("all", BINDINGS), ("get", Missed(None, "fluxer")._bucket)], ids=["its channels", "what it last heard"]
)
async def test_fluxer_catches_up_though_the_database_was_away_as_it_read(database, fail_reading, reading):
    async with fluxer_server(database) as server:
        await server.bind()
        await server.stop()
        await server.fluxer.say(server.st, f"!{ROLL}")
        failures = fail_reading(*reading)
        await server.start()
        assert (failures, bool(server.card(1))) == ([], True)


async def test_a_bot_closed_while_it_waited_for_the_database_takes_up_no_channel(database, fail_reading):
    async with fluxer_server(database) as server:
        await server.bind()
        chat, _ = server.bot.chat, fail_reading("all", BINDINGS)
        resuming = asyncio.create_task(chat.resume())
        await asyncio.sleep(0)
        await chat.pause()
        assert (len(await resuming), chat.outbox._tasks) == (1, set())


async def test_cards_held_up_by_the_database_are_tried_again_as_often_however_long_it_is_away(database, fail_reading):
    async with fluxer_server(database) as server:
        await server.bind()
        outbox, failures = server.bot.chat.outbox, fail_reading("all", CURSORS)
        while failures:
            outbox.wake("the-ford")
            await server.settle()
        assert [wait.pause for wait in outbox._waits.values()] == [1]


async def test_after_postgresql_restarts_one_fluxer_bot_plays_and_the_other_stands_by(postgres, opened, monkeypatch):
    url, fluxer, playing = postgres.new_database(), on_fluxer.StandIn(HURRIED), set()
    first, second = campaigns_on(opened(url)), campaigns_on(opened(url))
    play, take, may_retake = fluxer_bot.Bot.play, first.database.locks.take, threading.Event()

    async def play_in_sight(bot, token):
        playing.add(bot.chat.campaigns)
        try:
            await play(bot, token)
        finally:
            playing.remove(bot.chat.campaigns)

    monkeypatch.setattr(fluxer_bot.Bot, "play", play_in_sight)
    async with TestServer(fluxer.app) as http:
        api = str(http.make_url("/v1"))
        async with running(fluxer_bot.play_on_fluxer(first, on_fluxer.TOKEN, api)):
            await until(lambda: fluxer.identifies == 1)
            # The second is to win the race for the lock, which the first could as well.
            monkeypatch.setattr(first.database.locks, "take", lambda name: may_retake.is_set() and take(name))
            async with running(fluxer_bot.play_on_fluxer(second, on_fluxer.TOKEN, api)):
                await asyncio.to_thread(postgres.stop)
                await asyncio.to_thread(postgres.start)
                await until(lambda: fluxer.identifies == 2 and playing == {second})
            may_retake.set()
            await until(lambda: fluxer.identifies == 3 and playing == {first})


def test_the_first_roll_after_a_long_outage_is_stored(postgres, opened, monkeypatch):
    monkeypatch.setattr(AttemptWithBackoff, "INITIAL_DELAY", 200)
    table = Table(database := opened(postgres.new_database()))
    pool = database.datastore.pool
    patience, pool.timeout = pool.timeout, 0.1
    postgres.stop()
    try:
        assert "cannot be reached" in console.speak(table.campaign, f"st: {ROLL}").objection
    finally:
        postgres.start()
    pool.timeout = patience
    assert table.act("st", ROLL) == 1


def test_a_write_does_not_fail_on_a_connection_that_postgresql_has_since_closed(postgres, opened):
    store = PrivateStore(opened(url := postgres.new_database()), SLUG)
    with psycopg.connect(url) as other:
        other.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert store.take(CURSORS, "nowhere") is None


def test_connections_probe_a_silent_server_within_seconds_unless_the_url_says_otherwise(postgres, opened):
    def idle_seconds(url):
        database = opened(url)
        database.locks.take("a lock")
        with database.reading() as cursor:
            for connection in (cursor.connection, database.locks._connection):
                with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as link:
                    yield link.getsockopt(
                        socket.IPPROTO_TCP, getattr(socket, "TCP_KEEPIDLE", None) or socket.TCP_KEEPALIVE
                    )

    url = postgres.new_database()
    assert [*idle_seconds(url), *idle_seconds(f"{url}?keepalives_idle=99")] == [5, 5, 99, 99]
