"""Several real processes on one PostgreSQL."""

import asyncio
import gc
import json
import weakref
from contextlib import ExitStack

import httpx
import pytest

from services.commands.intents import Caller, Typed
from services.panels import dispatch
from services.panels.answering import answer_to
from services.runtime.rate_limit import RateLimit
from services.runtime.watch import keep_watch
from tests.support import discord_stand_in as on_discord
from tests.support.fluxer_server import until
from tests.support.postgres import free_port
from tests.support.process import Program
from tests.support.public import Stream
from tests.support.table import SLUG, Table, campaigns_on
from tests.support.web_client import Site

ROLL = "npc Wolf foundation:3"


async def test_a_page_is_woken_by_notification_of_what_another_process_stored(postgres, opened, monkeypatch):
    monkeypatch.setattr("services.runtime.watch.LOOK_SECONDS", 3600)
    table, campaigns = Table(writer := opened(url := postgres.new_database())), campaigns_on(opened(url))
    site = Site(campaigns, campaigns.open(SLUG))
    watching, stream = asyncio.create_task(keep_watch(campaigns)), Stream(site, await site.viewer(), "table.html")
    await stream.next()
    await until(
        lambda: writer.read(
            "SELECT 1 FROM pg_stat_activity WHERE query = ? AND datname = current_database()", "LISTEN kodranni"
        )
    )
    table.st(ROLL)
    assert "Wolf" in await stream.next()
    stream.close()
    watching.cancel()


@pytest.mark.slow
async def test_of_two_shards_one_delivers_and_the_other_takes_over_when_it_dies(postgres, discord, tmp_path):
    program = Program(tmp_path, discord.url, database_url=postgres.new_database(), discord_token=on_discord.TOKEN)
    teller, ports, metrics = (
        discord.join("Teller", on_discord.STORYTELLER_ROLE),
        [free_port(), free_port()],
        free_port(),
    )

    async def play():
        await asyncio.to_thread(program.out, "play", "ford", stdin=f"st: {ROLL}")

    with ExitStack() as stack:

        def shard(n, *more):
            process = program.start("serve", "--no-site", "--port", ports[n], "--shards", 2, "--shard", n, *more)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        first = shard(0)
        await until(lambda: discord.sockets)
        await discord.ask(discord.slash(teller, "bind", {"role": on_discord.STORYTELLER_ROLE, "name": "Ford"}))
        await play()
        await until(lambda: len(discord.messages) == 1)
        shard(1, "--metrics-port", metrics)
        await until(lambda: len(discord.sockets) == 2)
        discord.nonces = Forgetful()
        await play()
        await until(lambda: len(discord.messages) == 2)

        async def die_before_hearing_back(store):
            discord.mischief = None
            first.kill()
            return await store()

        discord.mischief = die_before_hearing_back
        await play()
        await play()
        await until(lambda: len(discord.messages) >= 4)
        async with httpx.AsyncClient() as client:
            paths = ("readyz", "metrics", "c/ford/")
            statuses = [(await client.get(f"http://127.0.0.1:{ports[1]}/{path}")).status_code for path in paths]
            counted = (await client.get(f"http://127.0.0.1:{metrics}/metrics")).text
    assert [on_discord.text_of(each)[-2:] for each in discord.messages.values()] == ["#1", "#2", "#3", "#4"]
    assert (discord.shards, statuses) == ([[0, 2], [1, 2]], [200, 404, 404])
    assert 'kodranni_cards_posted_total{platform="discord"}' in counted


class Forgetful(dict):
    """Nonces that have always lapsed, so that a second deliverer would show."""

    def __contains__(self, nonce):
        return False


async def test_an_idle_campaign_leaves_memory_and_returns_when_wanted(database):
    Table(database).st(ROLL)
    campaigns = campaigns_on(database)
    site = Site(campaigns, campaigns.open(SLUG))
    viewer, campaign = await site.viewer(), weakref.ref(site.campaign)
    del site.campaign
    campaigns.close_idle(idle_seconds=0)

    def is_gone():
        gc.collect()
        return campaign() is None

    # The thread that last worked on it may not have let go yet.
    await until(is_gone)
    assert "Wolf" in (await viewer.get("table.html")).text


async def test_a_flooder_is_refused_once_aloud_and_slows_nobody_else(table):
    table.campaigns.rate_limit = RateLimit(clock=lambda: 0)

    async def help_for(name):
        caller = Caller(table.player(name), name)
        return await answer_to(table.campaigns, SLUG, name, lambda c: dispatch.take(c, caller, Typed("help")))

    answers = [await help_for("Odo") for _ in range(100)]
    refused = [answer for answer in answers if "too fast" in answer.objection]
    assert (len(refused), sum(not each.is_said_already for each in refused)) == (60, 1)
    assert not (await help_for("Wren")).objection


async def test_a_sign_in_or_share_key_for_one_campaign_opens_no_other(table, database):
    Table(database, "fell")
    site = Site(table.campaigns, table.campaign)
    cookies = "; ".join(f"{k}={v}" for k, v in (await site.signed_in(table.campaign.storyteller)).cookies.items())
    elsewhere = f"http://localhost/c/fell/campaign.json?key={table.campaign.keys.share_key()}"
    assert (await site.stranger().get(elsewhere, headers={"cookie": cookies})).status_code == 403


async def test_logs_are_json_with_campaign_and_action_and_no_secret(discord, tmp_path):
    program, teller = Program(tmp_path, discord.url, discord_token=on_discord.TOKEN), discord.join("Teller", "7002")
    with (tmp_path / "log").open("w") as log, program.start("serve", "--port", 0, stderr=log) as process:
        try:
            await until(lambda: discord.sockets)
            await discord.ask(discord.slash(teller, "bind", {"role": on_discord.STORYTELLER_ROLE, "name": "Ford"}))
            await discord.ask(discord.slash(teller, "omen set", {"face": "4", "text": "Wolves", "hidden": "yes"}))
        finally:
            process.terminate()
        assert await asyncio.to_thread(process.wait) == 0
    logged = (tmp_path / "log").read_text(encoding="utf-8")
    action = next(line for line in map(json.loads, logged.splitlines()) if line["event"] == "action")
    assert (action["campaign"], action["action"][:2]) == ("ford", "#s")
    assert [secret for secret in (on_discord.TOKEN, "Wolves", teller["user"]["id"]) if secret in logged] == []
