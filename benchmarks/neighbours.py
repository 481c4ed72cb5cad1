"""Presses in a small campaign, while the same server does the heaviest things it can for a long one."""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import AsyncExitStack, closing
from functools import partial
from io import BytesIO
from pathlib import Path

import httpx
import psutil
from PIL import Image

from benchmarks.campaigns import SLUG, long_campaign
from benchmarks.chat import Room, kodranni
from benchmarks.measure import Result, ratio, seconds
from benchmarks.story import sentence
from services.delivery.bindings import issue_code
from services.jobs.backup import back_up
from services.members.access import pass_for
from services.registry import SYSTEMS
from services.runtime.open_campaigns import OpenCampaigns
from services.store.checkpoints import CHECKPOINTS
from services.store.sqlite import open_sqlite
from tests.support import fluxer_stand_in as on_fluxer
from tests.support.fluxer_server import until
from tests.support.postgres import free_port
from tests.support.process import Program
from tests.support.web_client import Markup

READERS = 6
MISSED_POSTS = 10_000
SHORTEST_SECONDS = 8
"""Enough presses for a 99th percentile."""


def neighbours(home: Path) -> Iterator[Result]:
    with closing(open_sqlite(long_campaign(home))) as database:
        back_up(database, SLUG, home / "long.kodranni")
    results = _results(home)
    with asyncio.Runner() as runner:
        while result := runner.run(_next_of(results)):
            yield result


async def _next_of(results: AsyncIterator[Result]) -> Result | None:
    return await anext(results, None)


async def _results(home: Path) -> AsyncIterator[Result]:
    port = free_port()
    fluxer = on_fluxer.StandIn(window=0.01)
    async with AsyncExitStack() as stack:
        room = await stack.enter_async_context(kodranni(home / "neighbours", port, "small", fluxer))
        browser = await stack.enter_async_context(httpx.AsyncClient(timeout=300))
        await _presses(room, asyncio.sleep(1))
        idle = _p99(await _presses(room, asyncio.sleep(2 * SHORTEST_SECONDS)))

        async def beside(doing: str, work: Awaitable[object]) -> Result:
            room.most_memory = 0
            taken = await _presses(room, work)
            result = ratio(f"A press’s p99 while {doing}, against its idle p99", _p99(taken), idle, 10)
            return result._replace(detail=f"{result.detail}; {len(taken)} presses; {room.most_memory / 1e6:.0f} MB")

        long = Neighbour(home / "neighbours", browser, f"http://127.0.0.1:{port}")
        yield await beside("a long campaign is restored", long.restore(home / "long.kodranni"))
        one_replay, before = await asyncio.to_thread(long.upgrade), _cpu_of_children(room)
        yield await beside("six readers open it after an upgrade", long.read("index.html"))
        work = "Six readers open it after an upgrade: workers’ CPU, against one replay"
        yield ratio(work, _cpu_of_children(room) - before, one_replay, 1.5)
        yield await beside("its history is folded", long.read("chronicle.html"))
        await long.sign_in()
        yield await beside("its search is rebuilt", long.search())
        await long.miss_posts(fluxer)
        yield await beside(f"it catches up on {MISSED_POSTS:,} posts", long.catch_up())
        yield await beside("six readers open its chronicle, again and again", long.reread_chronicle())
        yield await beside("its archive is built and it is backed up", long.end_a_session())
        yield await beside("text is struck from it", long.strike())
        yield await beside("it takes portraits", long.take_portraits())
        yield Result("The slowest acknowledgement of all those presses", room.slowest_acknowledgement, " s", 1, "")


async def _presses(room: Room, work: Awaitable[object]) -> list[float]:
    task, taken = asyncio.ensure_future(work), []
    while not task.done():
        await asyncio.sleep(0.01)
        taken.append(await room.press())
        room.most_memory = max(room.most_memory, psutil.Process(room.process.pid).memory_info().rss)
    await task
    return taken


def _p99(taken: list[float]) -> float:
    return statistics.quantiles(taken, n=100)[-1]


def _cpu_of_children(room: Room) -> float:
    times = psutil.Process(room.process.pid).cpu_times()
    return times.children_user + times.children_system


def _for_a_while() -> Iterator[int]:
    end, rounds = time.monotonic() + SHORTEST_SECONDS, 0
    while time.monotonic() < end:
        yield (rounds := rounds + 1)


def _photograph(grain: int) -> bytes:
    Image.effect_noise((4000, 3000), grain).convert("RGB").save(jpeg := BytesIO(), "JPEG")
    return jpeg.getvalue()


class Neighbour:
    def __init__(self, home: Path, browser: httpx.AsyncClient, site: str) -> None:
        self.home, self.browser, self.site, self.root = home, browser, site, f"{site}/c/{SLUG}/"
        self.photographs = [_photograph(grain) for grain in (20, 30)]

    def _database(self):
        return closing(open_sqlite(self.home / "kodranni.sqlite3"))

    async def restore(self, file: Path) -> None:
        await asyncio.to_thread(Program(self.home).out, "restore", file)

    def upgrade(self) -> float:
        """Leaves it with no checkpoint, as new code does. Returns the seconds that one replay takes."""
        with self._database() as database:
            campaign = OpenCampaigns(database, SYSTEMS).open(SLUG)
            self.key = campaign.keys.share_key()
            self.door = campaign.access.sign_in_link(pass_for(campaign.storyteller, campaign.game))
            campaign.store.take(CHECKPOINTS, "")
            taken = seconds(lambda: OpenCampaigns(database, SYSTEMS).open(SLUG))
            campaign.store.take(CHECKPOINTS, "")
        return taken

    async def read(self, page: str) -> None:
        async def reader() -> None:
            while (answer := await self.browser.get(self.root + page, params={"key": self.key})).status_code == 503:  # noqa: ASYNC110
                await asyncio.sleep(1)
            answer.raise_for_status()

        await asyncio.gather(*(reader() for _ in range(READERS)))

    async def sign_in(self) -> None:
        page = await self.browser.post(self.site + self.door, follow_redirects=True)
        self.spec = {"csrf": Markup(page.text).hidden["csrf"]}

    async def give(self, line: str) -> str:
        answer = await self.browser.post(
            self.root + "play", data=self.spec | {"line": line}, headers={"x-fragment": "1"}
        )
        return answer.raise_for_status().text

    async def search(self) -> None:
        while "is being indexed" in await self.give("recall wolf"):  # noqa: ASYNC110
            await asyncio.sleep(2)

    async def miss_posts(self, fluxer: on_fluxer.StandIn) -> None:
        """The bot hears none of them, and its connection is left for `catch_up` to close."""
        with self._database() as database:
            code = issue_code(database, SLUG)
        teller = fluxer.join("Teller", on_fluxer.MANAGER_ROLE, on_fluxer.STORYTELLER_ROLE)
        for cards, line in enumerate((f"!bind role:Storyteller code:{code}", "!story on"), 1):
            await fluxer.say(teller, line)
            await until(lambda cards=cards: len(fluxer.cards()) >= cards)
        await asyncio.sleep(1)
        self.socket, fluxer.socket, fluxer.accepts_resume = fluxer.socket, None, False
        for _ in range(MISSED_POSTS):
            await fluxer.say(teller, sentence(random.Random()))

    async def catch_up(self) -> None:
        with self._database() as database:
            count = partial(database.read, "SELECT count(*) AS lines FROM kodranni_words WHERE campaign = ?", SLUG)
            await self.socket.close(code=4000)
            while (await asyncio.to_thread(count))[0]["lines"] < MISSED_POSTS:  # noqa: ASYNC110
                await asyncio.sleep(1)

    async def reread_chronicle(self) -> None:
        await self.give("session start")
        for _ in _for_a_while():
            await self.give("npc Wolf foundation:3")
            await self.read("chronicle.html")

    async def end_a_session(self) -> None:
        """A new name is on every page, so every page is drawn."""
        for line in ("settings name:Longer", "session end"):
            await self.give(line)
        page = self.home / "archives" / SLUG / "sessions" / "101" / "index.html"
        while not (page.exists() and b"Longer" in page.read_bytes()):  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def strike(self) -> None:
        for number in _for_a_while():
            await self.give(f"strike text Wolf {number}")
            await self.read("chronicle.html")

    async def take_portraits(self) -> None:
        for number in _for_a_while():
            files = {"portrait": self.photographs[number % 2]}
            answer = await self.browser.post(self.root + "sheets/hesk-tallow.html", data=self.spec, files=files)
            assert answer.status_code == 303, answer.text
