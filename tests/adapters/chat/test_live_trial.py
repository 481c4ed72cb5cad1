"""`doctor --live`, on both stand-ins, with each thing that the bot needs taken away in turn."""

import asyncio
import re

import discord
import pytest
import simcord
from aiohttp.test_utils import TestServer

from adapters.discord import checks
from adapters.discord.trial import DiscordStage
from adapters.fluxer.limits import Limits
from adapters.fluxer.trial import try_fluxer
from services.registry import SYSTEMS
from tests.support.discord_rules import enforced_on
from tests.support.fluxer_server import HURRIED, until
from tests.support.fluxer_stand_in import CHANNEL, TOKEN, StandIn

ON_FLUXER = {
    "Attach Files": 1 << 15,
    "Manage Webhooks": 1 << 29,
    "Manage Messages": 1 << 13,
    "Send Messages in Threads": 1 << 38,
    "Add Reactions": 1 << 6,
    "Embed Links": 1 << 14,
    "Read Message History": 1 << 16,
    "Send Messages": 1 << 11,
}


def faults(findings):
    said = " ".join(" ".join(each) for each in findings if each.answer)
    assert not re.search(rf"\d{{7}}|{TOKEN}|Host|://", said), said
    return said


async def on_fluxer(prepare):
    fluxer, asked = StandIn(HURRIED), asyncio.Queue()
    fluxer.permissions |= sum(ON_FLUXER.values())
    fluxer.parents["201"], host = CHANNEL, fluxer.join("Host")
    prepare(fluxer, host)

    async def be_the_host():
        await asked.get()
        await until(lambda: fluxer.cards()[0]["reactions"])
        await fluxer.tap(host, fluxer.cards()[0], *fluxer.cards()[0]["reactions"])
        await asked.get()
        await fluxer.say(host, "((trial", place="201")

    async with TestServer(fluxer.app) as http:
        hosting = asyncio.create_task(be_the_host())
        findings = await try_fluxer(TOKEN, str(http.make_url("/v1")), CHANNEL, asked.put_nowait, Limits(HURRIED))
        hosting.cancel()
    return findings, fluxer


async def test_on_fluxer_it_passes_and_leaves_nothing():
    findings, fluxer = await on_fluxer(lambda fluxer, host: None)
    assert (faults(findings), len(findings), fluxer.messages, fluxer.webhooks) == ("", 16, {}, {})


@pytest.mark.parametrize("permission", ON_FLUXER)
async def test_on_fluxer_it_names_a_permission_that_is_taken_away(permission):
    findings, _ = await on_fluxer(
        lambda fluxer, host: setattr(fluxer, "permissions", fluxer.permissions - ON_FLUXER[permission])
    )
    assert permission in faults(findings)


@pytest.mark.parametrize(
    ("route", "what"),
    [
        ("create", "a card"),
        ("update", "an edit"),
        ("read", "history"),
        ("speak", "a voice"),
        ("open", "a direct message"),
        ("delete", "deleting a post"),
    ],
)
async def test_on_fluxer_it_names_a_route_that_is_taken_away_with_the_answer(route, what):
    findings, _ = await on_fluxer(lambda fluxer, host: fluxer.fail(route, 404, times=9))
    assert re.search(f"{what}[^.]* 404", faults(findings))


async def on_discord(*, without="", reads_posts=True, broken=None):
    stage, asked = DiscordStage(SYSTEMS.default, reads_posts=reads_posts), asyncio.Queue()
    env = simcord.Env(stage, approved_intents=discord.Intents(message_content=reads_posts))
    with enforced_on(env.backend) as breaches:
        await env.start()
        guild = env.create_guild()
        channel, host = guild.create_text_channel("table"), guild.add_member(env.create_user("Host"))
        allowed = (checks.PERMISSIONS | checks.WELCOME) & ~discord.Permissions(**{without: True} if without else {})
        for role in env.backend.guilds[guild.id].roles.values():
            role.permissions = allowed.value
        env.backend.announce_thread_create(
            env.backend.create_thread(channel.id, "aside", host.id, type=11, broadcast=False)
        )
        for role in [guild.create_role("Host", permissions=discord.Permissions(administrator=True))]:
            host = guild.add_member(env.create_user("Host"), roles=[role])
        await env.settle()
        if broken:
            env.inject_error(*broken, status=404, code=0, times=None)

        async def be_the_host():
            await asked.get()
            await host.click(channel.history()[-1], label="Press me")
            await asked.get()
            await host.send(channel.threads[0], "((trial")

        hosting = asyncio.create_task(be_the_host())
        findings = await stage.try_in(str(channel.id), asked.put_nowait)
        await (asyncio.sleep(0, hosting.cancel()) if len(findings) < 4 else hosting)
        left = [
            *channel.history(),
            *channel.threads[0].history(),
            *host.available_commands(channel),
            *env.backend.webhooks.values(),
        ]
        await env.shutdown()
    assert not breaches
    return findings, [each for each in left if not getattr(getattr(each, "flags", None), "ephemeral", False)]


async def test_on_discord_it_passes_and_leaves_nothing():
    findings, left = await on_discord()
    assert (faults(findings), len(findings), left) == ("", 15, [])


@pytest.mark.parametrize("permission", [name for name, is_asked in checks.PERMISSIONS | checks.WELCOME if is_asked])
async def test_on_discord_it_names_a_permission_that_is_taken_away(permission):
    findings, _ = await on_discord(without=permission)
    assert permission.replace("read_messages", "view_channel").replace("_", " ") in faults(findings).lower()


async def test_on_discord_it_names_the_intent():
    assert "Message Content Intent" in faults((await on_discord(reads_posts=False))[0])


@pytest.mark.parametrize(
    ("broken", "what"),
    [
        (("PUT", "/applications/*/guilds/*/commands"), "registering commands"),
        (("POST", "/users/@me/channels"), "a direct message"),
    ],
)
async def test_on_discord_it_names_a_route_that_is_taken_away_with_the_answer(broken, what):
    assert f"{what} 404" in faults((await on_discord(broken=broken))[0])
