"""The real program, in another process, with its real chat libraries on loopback sockets."""

import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

import httpx
import psutil
from aiohttp.test_utils import TestServer

from benchmarks.campaigns import SLUG, new_campaign
from benchmarks.measure import Result, ratio, turns
from domain.core.cast import party
from services.delivery.bindings import issue_code
from services.store.sqlite import open_sqlite
from tests.support import discord_stand_in as on_discord
from tests.support import fluxer_stand_in as on_fluxer
from tests.support.fluxer_server import until
from tests.support.postgres import free_port
from tests.support.process import Program

ROLL = "run|roll|as=~{}&skill=Pierce"
MANY_PRESSES = 50_000


class Room:
    """A Discord stand-in, and a card in it to press."""

    def __init__(self) -> None:
        self.discord = on_discord.DiscordStandIn()
        self.teller = self.discord.join("Teller", on_discord.STORYTELLER_ROLE)
        self.card = {"id": "9", "channel_id": on_discord.CHANNEL, "author": on_discord.BOT, "type": 0, "content": ""}
        self.control, self.process, self.slowest_acknowledgement = "", None, 0.0
        self.most_memory = 0

    async def press(self) -> float:
        """Seconds until the public card has arrived."""
        start = time.perf_counter()
        await self.discord.ask(self.discord.press(self.teller, self.card, self.control))
        self.slowest_acknowledgement = max(self.slowest_acknowledgement, time.perf_counter() - start)
        await self.discord.posted.get()
        return time.perf_counter() - start


async def _url_of(stand_in: object, stack: AsyncExitStack) -> str:
    return str((await stack.enter_async_context(TestServer(stand_in.app))).make_url("")).rstrip("/")


def _keep(process: subprocess.Popen[str], stack: AsyncExitStack) -> subprocess.Popen[str]:
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


@asynccontextmanager
async def kodranni(
    home: Path, port: int = 0, slug: str = SLUG, fluxer: on_fluxer.StandIn | None = None
) -> AsyncIterator[Room]:
    room = Room()
    with closing(open_sqlite(home / "kodranni.sqlite3")) as database:
        campaign = new_campaign(database, slug)
        room.control = ROLL.format(party(campaign.game)[0].id)
        room.share, codes = (
            campaign.share_link("sheets/hesk-tallow.html"),
            [issue_code(database, slug) for _ in "ab"],
        )
    async with AsyncExitStack() as stack:
        settings = {}
        if fluxer:
            settings = {"fluxer_token": on_fluxer.TOKEN, "fluxer_api_url": await _url_of(fluxer, stack) + "/v1"}
        program = Program(home, await _url_of(room.discord, stack), discord_token=on_discord.TOKEN, **settings)
        room.process = _keep(program.start("serve", "--port", port, stderr=subprocess.DEVNULL), stack)
        await until(lambda: room.discord.sockets)
        await room.discord.ask(
            room.discord.slash(room.teller, "bind", {"role": on_discord.STORYTELLER_ROLE, "code": codes[0]})
        )
        room.code = codes[1]
        yield room


def press(home: Path) -> Iterator[Result]:
    yield asyncio.run(_press(home / "press"))


async def _press(home: Path) -> Result:
    async with kodranni(home) as ours, AsyncExitStack() as stack:
        fixed = Room()
        command = [sys.executable, "-m", "benchmarks.fixed_bot", await _url_of(fixed.discord, stack), home / "fixed.db"]
        _keep(subprocess.Popen(command, text=True, stderr=subprocess.DEVNULL), stack)  # noqa: ASYNC220
        await until(lambda: fixed.discord.sockets)
        rooms, taken = (ours, fixed), ([], [])
        for side in turns(600, len(rooms)):
            # What the last press left to do must not be charged to this one.
            await asyncio.sleep(0.005)
            taken[side].append(await rooms[side].press())
            if rooms[side] is ours:
                await asyncio.wait_for(ours.discord.pictured.get(), 10)
    return ratio("A button press to its card, against a fixed card", *map(statistics.median, taken), 3)


def memory(home: Path) -> Iterator[Result]:
    sizes = asyncio.run(_memory(home / "memory"))
    detail = f"{sizes[0]:.0f} MB after a tenth of them, and {sizes[-1]:.0f} MB at the end"
    yield Result(
        f"Resident memory with both bots and the site, over {MANY_PRESSES:,} actions", max(sizes), " MB", 150, detail
    )


async def _memory(home: Path) -> list[float]:
    fluxer, port, sizes = on_fluxer.StandIn(window=0.01), free_port(), []
    async with AsyncExitStack() as stack:
        room = await stack.enter_async_context(kodranni(home, port, fluxer=fluxer))
        # An idle connection is not kept: the server may close it just as it is used again.
        client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", headers={"Connection": "close"})
        browser = await stack.enter_async_context(client)
        await until(lambda: fluxer.socket)
        await fluxer.say(fluxer.join("Manager", on_fluxer.MANAGER_ROLE), f"!bind role:Storyteller code:{room.code}")
        await until(fluxer.cards)
        for played in range(1, MANY_PRESSES + 1):
            await room.press()
            # A press cuts the last one's picture short, so now and then one is waited for. None is promised.
            if played % 20 == 0:
                with suppress(TimeoutError):
                    await until(lambda: next(reversed(room.discord.messages)) in room.discord.files)
            if played % 200 == 0:
                for page in (room.share, f"/c/{SLUG}/chronicle.html"):
                    (await browser.get(page)).raise_for_status()
            if played % (MANY_PRESSES // 10) == 0:
                assert len(fluxer.cards()) > 1
                sizes.append(psutil.Process(room.process.pid).memory_info().rss / 1e6)
                for kept in (
                    fluxer.messages,
                    fluxer.nonces,
                    fluxer.requests,
                    room.discord.messages,
                    room.discord.nonces,
                    room.discord.files,
                ):
                    kept.clear()
    return sizes
