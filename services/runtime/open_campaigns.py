"""A process's open campaigns. It keeps the database off the event loop, and tells of changes."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from typing import Protocol, TypeVar

from domain.dice.source import Dice
from domain.table.refusal import Code, Refusal
from services.runtime import metrics
from services.runtime.campaign import Campaign
from services.runtime.rate_limit import RateLimit
from services.store.database import Database
from services.store.ledger import Ledger, system_of
from services.store.vault import EVERY_CAMPAIGN, Vault
from services.systems.system import System, Systems

T = TypeVar("T")


IDLE_SECONDS = 900


class UnknownCampaign(Refusal):
    def __init__(self, slug: str) -> None:
        super().__init__(f"There is no campaign “{slug[:60]}”. Found one with “kodranni new”.", code=Code.UNKNOWN)


class Listener(Protocol):
    def wake(self, slug: str) -> None:
        """The campaign has changed, or has just been opened."""

    def retry(self) -> None:
        """Time has passed."""


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class OpenCampaigns:
    def __init__(
        self, database: Database, systems: Systems, dice: Dice = system_dice, rate_limit: RateLimit | None = None
    ) -> None:
        self.database, self.systems = database, systems
        self.vault = Vault(database, EVERY_CAMPAIGN)
        self.site: str | None = None
        """The address that links in chat use, once there is one that others can reach."""
        self.listeners: set[Listener] = set()
        self.on_closing: list[Callable[[str], object]] = []
        self.rate_limit = rate_limit or RateLimit()
        self._dice = dice
        self._open: dict[str, Campaign] = {}
        self._used_at: dict[str, float] = {}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._changed: dict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._announced: dict[str, tuple[int, bool]] = {}
        metrics.CAMPAIGNS_OPEN.set_function(self._open.__len__)

    def open(self, slug: str) -> Campaign:
        """Blocks on the database. From the event loop, use `visit`."""
        if (campaign := self._open.get(slug)) is None:
            system = self.system_of(slug)
            ledger = Ledger(self.database, slug, system.rulebook)
            campaign = self._open.setdefault(slug, Campaign(ledger, Vault(self.database, slug), system, self._dice))
        self._used_at[slug] = time.monotonic()
        return campaign

    def system_of(self, slug: str) -> System:
        if (name := system_of(self.database, slug)) is None:
            raise UnknownCampaign(slug)
        return self.systems.named(name)

    def if_open(self, slug: str) -> Campaign | None:
        return self._open.get(slug)

    async def visit(self, slug: str, work: Callable[[Campaign], T]) -> T:
        """Runs work that may block, but takes no turn at the table."""
        try:
            return await asyncio.to_thread(lambda: work(self.open(slug)))
        finally:
            if slug in self._open:
                self._announce(slug)

    async def in_turn(self, slug: str, work: Callable[[Campaign], T]) -> T:
        """Runs work that may append, after whatever else is already waiting to."""
        # Waiting here, and not in a thread, leaves the threads to other campaigns.
        async with self._locks[slug]:
            return await self.visit(slug, work)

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
