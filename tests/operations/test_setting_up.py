"""`setup` and `doctor`, against stand-ins."""

import asyncio
import re
import ssl
import subprocess
import sys

import pytest
from aiohttp.test_utils import TestServer

from services.delivery.bindings import BINDINGS, Binding, Channel
from services.store.private_store import EVERY_CAMPAIGN, PrivateStore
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
    assert all(part in said for part in ("Reset Token", "Discord refused", "permissions=275414887424"))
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
    assert all(part in said for part in ("“the-ford” is ready", "=1&scope=bot&permissions=275414903872", "!bind"))


async def test_doctor_says_how_to_mend_each_thing(discord, fluxer, database, tmp_path):
    for platform, ids in (("discord", on_discord), ("fluxer", on_fluxer)):
        channel = Channel(platform=platform, server=ids.GUILD, id=ids.CHANNEL)
        binding = Binding(channel=channel, slug="ford", system="kodranni", role="1")
        PrivateStore(database, EVERY_CAMPAIGN).put(BINDINGS, channel.key, binding)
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


async def test_a_python_with_no_certificates_of_its_own_trusts_those_of_the_system_and_no_others(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=ford -addext subjectAltName=IP:127.0.0.1"
    command = [*request.split(), "-out", certificate, "-keyout", key]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    http = TestServer(on_fluxer.StandIn(window=0.01).app)
    await http.start_server(ssl=context)

    async def doctor(system_store):
        program = Program(tmp_path, fluxer_token=on_fluxer.TOKEN, fluxer_api_url=http.make_url("/v1"))
        program.env |= {"SSL_CERT_FILE": str(tmp_path / "none"), "SSL_CERT_DIR": str(tmp_path / "none")}
        store = f"import truststore._openssl as system; system._CA_FILE_CANDIDATES = {system_store}"
        program.is_forked = False
        program.command = [sys.executable, "-c", f"{store}; from adapters.cli.main import main; main()"]
        return (await asyncio.to_thread(program.run, "doctor", "--port", 0)).stdout

    async with http:
        trusting, wary = await asyncio.gather(doctor([str(certificate)]), doctor([]))
    assert ("the token is Kodranni’s" in trusting, "MEND  Fluxer" in wary) == (True, True)
