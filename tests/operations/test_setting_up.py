"""`setup`, `doctor` and `serve --tunnel`, against stand-ins."""

import asyncio
import os
import re
import sys

import httpx
import pytest
from aiohttp.test_utils import TestServer

from adapters.cli import addresses
from services.bindings import BINDINGS, Binding, Channel
from services.store.vault import EVERY_CAMPAIGN, Vault
from tests.support import discord_stand_in as on_discord
from tests.support import fluxer_stand_in as on_fluxer
from tests.support.fluxer_server import until
from tests.support.process import Program


@pytest.fixture
async def fluxer():
    stand_in = on_fluxer.StandIn(window=0.01)
    async with TestServer(stand_in.app) as http:
        stand_in.url = str(http.make_url("/v1"))
        yield stand_in


async def test_setup_walks_from_a_mistyped_token_to_a_bot_that_plays(discord, tmp_path):
    program = Program(tmp_path / "data", discord.url)
    program.folder = tmp_path
    typed = f"y\nhunter2\n “Bot {on_discord.TOKEN}” \nn\nThe Ford\n"
    said = await asyncio.to_thread(program.out, "setup", "--prompt", stdin=typed)
    assert all(part in said for part in ("Reset Token", "Discord refused", f"permissions={on_discord.ALL_IT_NEEDS}"))
    assert (on_discord.TOKEN in said, (tmp_path / "data" / ".env").stat().st_mode & 0o077) == (False, 0)
    with program.start("serve", "--port", 0) as process:
        try:
            await until(lambda: discord.sockets)
            given = {"role": on_discord.STORYTELLER_ROLE, "code": re.search(r"code:(\S+)", said)[1]}
            assert "now plays The Ford" in on_discord.text_of(
                await discord.ask(discord.slash(discord.join("A"), "bind", given))
            )
        finally:
            process.kill()


async def test_setup_runs_without_prompts(fluxer, tmp_path):
    wrong = Program(tmp_path, fluxer_token="hunter2", fluxer_api_url=fluxer.url)
    assert "Fluxer refused" in await asyncio.to_thread(wrong.failure, "setup", "--name", "Ford")
    assert list(tmp_path.iterdir()) == []
    program = Program(tmp_path, fluxer_token=on_fluxer.TOKEN, fluxer_api_url=fluxer.url)
    said = await asyncio.to_thread(program.out, "setup", "--name", "The Ford")
    assert all(part in said for part in ("“the-ford” is ready", "=1&scope=bot&permissions=274877992000", "!bind"))


async def test_doctor_says_how_to_mend_each_thing(discord, fluxer, database, tmp_path):
    for platform, ids in (("discord", on_discord), ("fluxer", on_fluxer)):
        channel = Channel(platform=platform, server=ids.GUILD, id=ids.CHANNEL)
        binding = Binding(channel=channel, slug="ford", system="kodranni", role="1")
        Vault(database, EVERY_CAMPAIGN).put(BINDINGS, channel.key, binding)
    tokens = {"discord_token": on_discord.TOKEN, "fluxer_token": on_fluxer.TOKEN, "fluxer_api_url": fluxer.url}
    said = await asyncio.to_thread(Program(tmp_path, discord.url, **tokens).out, "doctor", "--port", 0)
    assert said.count("has all that it needs") == 2

    discord.overwrites = [{"id": on_discord.GUILD, "type": 0, "allow": "0", "deny": str(1 << 16)}]
    fluxer.overwrites = [{"id": on_fluxer.BOT["id"], "allow": "0", "deny": str(1 << 6)}]
    program = Program(tmp_path, discord.url, public_url=f"{fluxer.url}/elsewhere", **tokens)
    result = await asyncio.to_thread(program.run, "doctor", "--port", discord.url.rpartition(":")[2])
    mends = "\n".join(line for line in result.stdout.splitlines() if line.startswith("MEND"))
    advice = ("grant the bot Read Message History", "grant the bot Add Reactions", "with --port", "your proxy")
    assert (result.returncode, [each for each in advice if each not in mends]) == (1, [])


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    def install(script):
        program = tmp_path / "cloudflared"
        program.write_text(f"#!{sys.executable}\nimport os, sys, time\n{script}")
        program.chmod(0o700)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


SPEAKS = "print(f'INF |  https://grim-{os.getpid()}.trycloudflare.com  |', file=sys.stderr, flush=True)\n"


def test_a_tunnel_gives_the_links_their_address_and_ends_with_ctrl_c(cloudflared, tmp_path):
    cloudflared(f"open('local', 'w').write(sys.argv[-1])\n{SPEAKS}time.sleep(600)")
    program = Program(tmp_path)
    program.out("new", "ford")
    with program.serving("serve", "--port", 0, "--tunnel") as (door, _):
        address, pid = re.match(r"https://grim-(\d+)\.trycloudflare\.com", door).group(0, 1)
        assert "A place is laid" in httpx.get(door.replace(address, (tmp_path / "local").read_text())).text
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


async def test_a_tunnel_that_closes_is_opened_again_at_its_new_address(cloudflared, monkeypatch):
    cloudflared(SPEAKS)
    monkeypatch.setattr(addresses, "TUNNEL_PAUSE", 0.01)
    moves = []
    with addresses.tunnel("http://127.0.0.1:1", moves.append) as first:
        await until(lambda: set(moves) - {first})


def test_a_tunnel_that_fails_or_is_not_installed_says_so(cloudflared, tmp_path):
    program = Program(tmp_path)
    program.env["PATH"] = str(tmp_path)
    assert "not installed" in program.failure("serve", "--port", 0, "--tunnel")
    cloudflared("sys.exit('failed to request https://api.trycloudflare.com/tunnel')")
    assert "gave no address. The last that it said was: failed" in program.failure("serve", "--port", 0, "--tunnel")
