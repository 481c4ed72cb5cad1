"""A process's open campaigns. It keeps the database off the event loop, and tells of changes."""

import asyncio
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from domain.core.engine import Code, Refusal
from domain.dice.source import Dice
from services.log import log
from services.runtime import metrics
from services.runtime.campaign import READ_IN_A_MOMENT, Campaign, NotReady, has_bulletins
from services.runtime.rate_limit import RateLimit
from services.runtime.threads import COMMANDS, in_thread
from services.runtime.workers import Workers
from services.store import checkpoints
from services.store.database import Database
from services.store.ledger import Ledger, head, system_of
from services.store.private_store import EVERY_CAMPAIGN, PrivateStore
from services.systems.system import System, Systems

T = TypeVar("T")


IDLE_SECONDS = 900
_PATIENCE = 0.3


BEING_REPLAYED = (
    "This campaign’s record is being replayed, as it is once after an upgrade. "
    "Nothing is lost, and nothing was done just now. Try again in a few seconds."
)


class UnknownCampaign(Refusal):
    def __init__(self, slug: str) -> None:
        super().__init__(f"There is no campaign “{slug[:60]}”. Found one with “kodranni new”.", code=Code.UNKNOWN)


class Listener:
    def wake(self, slug: str) -> None:
        """The campaign has changed, or has just been opened."""

    def retry(self) -> None:
        """Time has passed."""


def _leave_a_checkpoint(campaign: Campaign) -> None:
    """Opening the campaign has done that."""


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class OpenCampaigns:
    def __init__(
        self, database: Database, systems: Systems, dice: Dice = system_dice, rate_limit: RateLimit | None = None
    ) -> None:
        self.database, self.systems = database, systems
        self.store = PrivateStore(database, EVERY_CAMPAIGN)
        self.site: str | None = None
        """The address that links in chat use, once there is one that others can reach."""
        self.listeners: set[Listener] = set()
        self.on_closing: list[Callable[[str], object]] = []
        self.rate_limit = rate_limit or RateLimit()
        self.workers = Workers[Campaign]()
        self.has_model = False
        """Whether the host has named a language model. It must be set before any campaign is opened."""
        self.has_painter = False
        self._dice = dice
        self._open: dict[str, Campaign] = {}
        self._opening_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._openings: dict[str, asyncio.Task[None]] = {}
        self._replaying: set[str] = set()
        self._used_at: dict[str, float] = {}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._changed: dict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._announced: dict[str, tuple[int, bool]] = {}
        metrics.CAMPAIGNS_OPEN.set_function(self._open.__len__)

    def open(self, slug: str) -> Campaign:
        """Blocks on the database. From the event loop, use `visit`."""
        if (campaign := self._open.get(slug)) is None:
            with self._opening_locks.setdefault(slug, threading.Lock()):
                campaign = self._open.get(slug) or self._open.setdefault(slug, self._read(slug))
        self._used_at[slug] = time.monotonic()
        return campaign

    def open_in_due_course(self, slug: str) -> Campaign:
        """For a job's own thread, which can wait while a worker does any long replay."""
        if slug not in self._open and self.needs_replay(slug):
            self._replay_apart(slug).result()
        return self.open(slug)

    def _replay_apart(self, slug: str) -> Future[None]:
        log.info("a campaign is being replayed", campaign=slug)
        return self.workers.start(slug, partial(self.open, slug), _leave_a_checkpoint)

    def _read(self, slug: str) -> Campaign:
        system = self.system_of(slug)
        ledger = Ledger(self.database, slug, system.rulebook)
        services = self.has_model, self.has_painter
        campaign = Campaign(ledger, self.store_of(slug), system, self._dice, self.workers, *services)
        if has_bulletins(campaign.game):
            campaign.post_bulletins()
        return campaign

    def store_of(self, slug: str) -> PrivateStore:
        """It does not open the campaign."""
        return PrivateStore(self.database, slug)

    def needs_replay(self, slug: str) -> bool:
        """Whether opening would take long, as it does after an upgrade."""
        self.system_of(slug)
        return head(self.database, slug) - checkpoints.position_saved(self.store_of(slug)) > READ_IN_A_MOMENT

    async def wait_until_open(self, slug: str) -> None:
        """Everyone who wants a campaign shares one opening, and waits for it without holding a thread."""
        if slug not in self._open:
            opening = self._opening(slug)
            try:
                await asyncio.shield(opening)
            finally:
                if opening.done():
                    self._openings.pop(slug, None)

    async def check_ready(self, slug: str) -> None:
        """For a person, who would rather be told of a replay than wait for it in silence."""
        if slug not in self._open:
            opening = self._opening(slug)
            while not opening.done():
                if slug in self._replaying:
                    raise NotReady(BEING_REPLAYED)
                await asyncio.wait([opening], timeout=_PATIENCE)
            await self.wait_until_open(slug)

    def _opening(self, slug: str) -> asyncio.Task[None]:
        """One that fails is kept until somebody has heard why."""
        if slug not in self._openings or self._openings[slug].cancelled():
            self._openings[slug] = asyncio.create_task(self._replay_and_open(slug))
        return self._openings[slug]

    async def _replay_and_open(self, slug: str) -> None:
        try:
            if await asyncio.to_thread(self.needs_replay, slug):
                self._replaying.add(slug)
                await asyncio.wrap_future(self._replay_apart(slug))
            await asyncio.to_thread(self.open, slug)
            del self._openings[slug]
        finally:
            self._replaying.discard(slug)

    def system_of(self, slug: str) -> System:
        if (name := system_of(self.database, slug)) is None:
            raise UnknownCampaign(slug)
        return self.systems.named(name)

    def if_open(self, slug: str) -> Campaign | None:
        return self._open.get(slug)

    async def visit(self, slug: str, work: Callable[[Campaign], T]) -> T:
        """Runs brief work that may block, without waiting for the campaign's commands."""
        return await self._run(slug, work, None)

    async def in_turn(self, slug: str, work: Callable[[Campaign], T]) -> T:
        """Runs work that may append, after whatever else is already waiting to."""
        # Waiting here, and not in a thread, leaves the threads to other campaigns.
        async with self._locks[slug]:
            return await self._run(slug, work, COMMANDS)

    async def _run(self, slug: str, work: Callable[[Campaign], T], threads: ThreadPoolExecutor | None) -> T:
        await self.wait_until_open(slug)
        try:
            return await in_thread(threads, lambda: work(self.open(slug)))
        finally:
            if slug in self._open:
                self._announce(slug)

    async def changes(self, slug: str, patience: float) -> AsyncIterator[bool]:
        """Yields True at once and after each change, and False after `patience` seconds without one."""
        has_changed = True
        while True:
            changed = self._changed[slug]
            yield has_changed
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await changed.wait()
            has_changed = changed.is_set()

    async def learn(self, heads: Mapping[str, int]) -> None:
        """Takes in what other processes have appended. A campaign that is not open stays shut."""
        opened = ((self._open.get(slug), position) for slug, position in heads.items())
        if behind := [each for each, position in opened if each and each.ledger.view.position < position]:
            await asyncio.to_thread(lambda: [campaign.ledger.catch_up() for campaign in behind])
        for slug, position in heads.items():
            self._announce(slug, position)

    def close_idle(self, idle_seconds: float = IDLE_SECONDS) -> None:
        """An open page counts as use, since it checks its key every few seconds."""
        for slug, used_at in list(self._used_at.items()):
            if time.monotonic() - used_at >= idle_seconds and not self._locks[slug].locked():
                for table in (self._open, self._used_at, self._locks, self._changed):
                    table.pop(slug, None)
                for forget in self.on_closing:
                    forget(slug)

    def _announce(self, slug: str, position: int = 0) -> None:
        campaign = self._open.get(slug)
        news = (campaign.ledger.view.position if campaign else position, campaign is not None)
        if news != self._announced.get(slug):
            self._announced[slug] = news
            self._changed.pop(slug, asyncio.Event()).set()
            for listener in self.listeners:
                listener.wake(slug)
