"""The Hall holds a process's open campaigns. It keeps the database off the event loop, and tells of changes."""

import asyncio
import secrets
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Protocol, TypeVar

import structlog

from domain.dice.source import Dice
from domain.table.campaign import IDENTITY
from domain.table.refusal import Refusal
from services import dispatch
from services.campaign import Campaign
from services.failures import explain
from services.founding import SLUG
from services.intents import Answer, Caller, Intent
from services.pace import Pace
from services.store.database import Database
from services.store.ledger import Ledger
from services.store.vault import EVERY_CAMPAIGN, Vault, sweep
from services.systems import system_named

T = TypeVar("T")

log = structlog.get_logger()

WATCH_SECONDS = 0.25
SWEEP_SECONDS = 3600


class UnknownCampaign(Refusal):
    def __init__(self, slug: str) -> None:
        super().__init__(f"There is no campaign “{slug[:60]}”. Found one with “kodranni new”.")


class Listener(Protocol):
    def wake(self, slug: str) -> None:
        """The campaign has changed."""

    def retry(self) -> None:
        """Time has passed."""


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Hall:
    def __init__(self, database: Database, dice: Dice = system_dice, pace: Pace | None = None) -> None:
        self.database = database
        self.vault = Vault(database, EVERY_CAMPAIGN)
        self.site: str | None = None
        """The address that links in chat use, once there is one that others can reach."""
        self.listeners: set[Listener] = set()
        self._dice = dice
        self.pace = pace or Pace()
        self._campaigns: dict[str, Campaign] = {}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._changed: dict[str, asyncio.Event] = defaultdict(asyncio.Event)
        self._announced: dict[str, int] = {}

    def open(self, slug: str) -> Campaign:
        """Blocks on the database. From the event loop, use `visit`."""
        if slug not in self._campaigns:
            ledger = Ledger(self.database, slug) if SLUG.fullmatch(slug) else None
            if ledger is None or not ledger.view.position:
                raise UnknownCampaign(slug)
            system = system_named(ledger.view.game[IDENTITY].system)
            self._campaigns.setdefault(slug, Campaign(ledger, Vault(self.database, slug), system, self._dice))
        return self._campaigns[slug]

    async def visit(self, slug: str, work: Callable[[Campaign], T]) -> T:
        """Runs work that may block, but takes no turn at the table."""
        try:
            return await asyncio.to_thread(lambda: work(self.open(slug)))
        finally:
            self._announce(slug)

    async def take(self, slug: str, caller: Caller, intent: Intent) -> Answer:
        return await self.take_turn(slug, caller.actor.member, lambda campaign: dispatch.take(campaign, caller, intent))

    async def take_turn(self, slug: str, who: str, work: Callable[[Campaign], Answer]) -> Answer:
        """One person at a time. It always answers, whatever goes wrong."""
        try:
            self.pace.admit(who)
            # Waiting here, and not in a thread, leaves the threads to other campaigns.
            async with self._locks[slug]:
                return await self.visit(slug, work)
        except Exception as error:
            return dispatch.refused(explain(error, slug))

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

    async def keep_watch(self) -> None:
        """Runs for as long as the process serves."""
        swept = 0.0
        while True:
            try:
                await self.look_for_changes()
                if time.time() - swept > SWEEP_SECONDS:
                    await asyncio.to_thread(sweep, self.database)
                    swept = time.time()
            except Exception as error:
                explain(error)
                await asyncio.sleep(10 * WATCH_SECONDS)
            await asyncio.sleep(WATCH_SECONDS)

    async def look_for_changes(self) -> None:
        """Takes in what other processes have appended, and lets listeners try again what failed."""
        campaigns = list(self._campaigns.values())
        await asyncio.to_thread(lambda: [campaign.ledger.catch_up() for campaign in campaigns])
        for campaign in campaigns:
            self._announce(campaign.slug)
        for listener in self.listeners:
            listener.retry()

    def _announce(self, slug: str) -> None:
        campaign = self._campaigns.get(slug)
        if campaign and campaign.ledger.view.position != self._announced.get(slug):
            self._announced[slug] = campaign.ledger.view.position
            self._changed.pop(slug, asyncio.Event()).set()
            for listener in self.listeners:
                listener.wake(slug)
