"""Posts to each channel the cards that it has not yet had. Only one process at a time delivers to a channel."""

import asyncio
import time
from collections.abc import Coroutine
from contextvars import Context, copy_context
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from eventsourcing.persistence import PersistenceError

from domain.core.engine import Frozen
from services.delivery.bindings import CURSORS, Channel
from services.delivery.mending import MENDING, Mending, search
from services.delivery.outlet import Outlet, Unreachable
from services.delivery.pictures import Pictures
from services.delivery.rounds import LINES_BEHIND, Round
from services.log import log
from services.runtime import metrics
from services.runtime.open_campaigns import Listener, OpenCampaigns
from services.store.ledger import head
from services.store.private_store import Bucket, PrivateStore

LONGEST_PAUSE = 60
HEAD_START = 0.25
IDLE_SECONDS = 120
"""After this long with nothing to send, a channel's lock is released, so that any process can take it."""


class InDoubt(Frozen):
    """Set while a process delivers to a channel. If the next process finds it, the last send may be unrecorded."""


IN_DOUBT = Bucket("manned", InDoubt)


class _Held(NamedTuple):
    slug: str
    used_at: float
    pictures: Pictures
    """They go with the lock, since another process may then edit the cards."""


@dataclass
class _Wait:
    slug: str
    cause: str | None
    """None while another process has the channel."""
    pause: float
    since: float


def _lock_name(channel_key: str) -> str:
    return f"outbox {channel_key}"


class Outbox(Listener):
    """Each channel with cards to post gets a task of its own, so one that does not answer holds up no other."""

    def __init__(self, campaigns: OpenCampaigns, platform: str, outlet: Outlet) -> None:
        self._campaigns, self._platform, self._outlet = campaigns, platform, outlet
        self._tasks: set[asyncio.Task[None]] = set()
        self._behind: dict[str, bool] = {}
        self._confirmed: set[str] = set()
        self._held: dict[str, _Held] = {}
        self._waits: dict[str, _Wait] = {}
        self._searches: dict[tuple[str, str], Mending | None] = {}
        """What each channel's search for cards to mend has found, or None while it goes on."""
        self._context = Context()

    def start(self) -> None:
        # Its tasks belong to its own bot, and not to whichever request happened to wake it.
        self._context = copy_context()
        self._campaigns.listeners.add(self)

    def wake(self, slug: str) -> None:
        # A bot may be closed while it waits for the database, and must not then take up its channels.
        if self in self._campaigns.listeners:
            self._spawn(self._deliver_to_all(slug))

    def retry(self) -> None:
        now = time.monotonic()
        for slug in {each.slug for each in self._waits.values() if now >= each.since + each.pause}:
            self.wake(slug)
        for key, post in list(self._held.items()):
            if key in self._behind:
                continue
            if post.pictures.may_have_landed and key not in self._waits:
                self._spawn(self._deliver(post.slug, post.pictures.channel))
            elif now - post.used_at >= IDLE_SECONDS:
                self._spawn(asyncio.to_thread(self._leave, key, self._held.pop(key).slug))

    def trouble(self, channel: Channel) -> str | None:
        return self._waits[channel.key].cause if channel.key in self._waits else None

    async def finish(self, patience: float) -> None:
        """Whatever is still unsent after `patience` seconds goes out at the next start."""
        if self._tasks:
            for task in (await asyncio.wait(self._tasks, timeout=patience))[1]:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def stop(self, patience: float) -> None:
        self._campaigns.listeners.discard(self)
        for post in list(self._held.values()):
            post.pictures.make_way()
        await self.finish(patience)
        self._searches.clear()
        while self._held:
            key, post = self._held.popitem()
            await asyncio.to_thread(self._leave, key, post.slug)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _deliver_to_all(self, slug: str) -> None:
        # A channel that is being played in is at hand, and its card need not wait for the others to be looked up.
        at_hand = [each.pictures.channel for each in self._held.values() if each.slug == slug]
        if at_hand:
            await asyncio.wait([self._spawn(self._deliver(slug, each)) for each in at_hand], timeout=HEAD_START)
        try:
            channels = await asyncio.to_thread(self._channels_behind, slug)
        except Exception as error:
            self._note_trouble(slug, slug, error)
            return
        keys = {channel.key for channel in channels}
        self._waits = {key: each for key, each in self._waits.items() if each.slug != slug or key in keys}
        await asyncio.gather(*(self._deliver(slug, channel) for channel in channels if channel not in at_hand))

    def _channels_behind(self, slug: str) -> list[Channel]:
        """The channels with cards still to post. It does not open the campaign, so idle ones stay out of memory."""
        database, campaign = self._campaigns.database, self._campaigns.if_open(slug)
        store = PrivateStore(database, slug)
        cursors = [each for each in store.all(CURSORS).values() if each.channel.platform == self._platform]
        end = 0 if not cursors else campaign.ledger.view.position if campaign else head(database, slug)
        current = [each.channel.key for each in cursors if each.position >= end]
        finished = set(current) - store.holding([LINES_BEHIND, MENDING], current)
        return [each.channel for each in cursors if each.channel.key not in finished]

    async def _deliver(self, slug: str, channel: Channel) -> None:
        running, self._behind[channel.key] = channel.key in self._behind, True
        if running:
            if channel.key in self._held:
                self._held[channel.key].pictures.make_way()
            return
        try:
            while self._behind[channel.key]:
                self._behind[channel.key] = False
                pictures = self._kept(slug, channel) or await asyncio.to_thread(self._take_channel, slug, channel)
                if not pictures:
                    self._waits[channel.key] = _Wait(slug, None, 1, time.monotonic())
                    return
                delivery = Round(self._campaigns, self._outlet, slug, channel, self._confirmed, pictures)
                await delivery.run()
                self._waits.pop(channel.key, None)
                if delivery.has_lines_behind:
                    await delivery.relay_lines(partial(self._is_idle, channel))
                while pictures.are_wanted and self._is_idle(channel):
                    await pictures.add_one()
                if delivery.has_mending:
                    await self._mend(delivery)
        except Exception as error:
            self._note_trouble(slug, channel.key, error)
        finally:
            del self._behind[channel.key]

    async def _mend(self, delivery: Round) -> None:
        slug, channel = delivery.slug, delivery.channel
        found = self._searches.pop((slug, channel.key)) if self._searches.get((slug, channel.key)) else None
        left = await delivery.mend(found, partial(self._is_idle, channel))
        if left.causes and (slug, channel.key) not in self._searches and self in self._campaigns.listeners:
            self._searches[slug, channel.key] = None
            self._spawn(self._search(slug, channel))

    async def _search(self, slug: str, channel: Channel) -> None:
        """In a task of its own, since years of record take seconds to read, and no new card may wait for that."""
        try:
            found = await asyncio.to_thread(lambda: search(self._campaigns.open(slug), channel))
        except Exception as error:
            log.warning("old cards are mended later", campaign=slug, cause=str(error) or repr(error))
            return
        finally:
            del self._searches[slug, channel.key]
        self._searches[slug, channel.key] = found
        if self in self._campaigns.listeners:
            await self._deliver(slug, channel)

    def _is_idle(self, channel: Channel) -> bool:
        return not self._behind[channel.key] and self in self._campaigns.listeners

    def _kept(self, slug: str, channel: Channel) -> Pictures | None:
        """Saves a turn in a thread, where this process is known to have the channel still."""
        held, locks = self._held.get(channel.key), self._campaigns.database.locks
        if not (held and held.slug == slug and locks.surely_holds(_lock_name(channel.key))):
            return None
        self._held[channel.key] = held._replace(used_at=time.monotonic())
        return held.pictures

    def _take_channel(self, slug: str, channel: Channel) -> Pictures | None:
        """None while another process has it."""
        locks, store, key = self._campaigns.database.locks, self._campaigns.store_of(slug), channel.key
        held = self._held.get(key)
        is_kept = held is not None and locks.holds(_lock_name(key))
        if not (is_kept or locks.take(_lock_name(key))):
            self._held.pop(key, None)
            return None
        is_the_same = held and is_kept and held.slug == slug
        pictures = held.pictures if held and is_the_same else Pictures(self._campaigns, self._outlet, slug, channel)
        self._held[key] = _Held(slug, time.monotonic(), pictures)
        if not is_kept:
            self._confirmed.discard(key)
            if store.get(IN_DOUBT, key) is None:
                store.put(IN_DOUBT, key, InDoubt())
                self._confirmed.add(key)
        return pictures

    def _leave(self, key: str, slug: str) -> None:
        locks = self._campaigns.database.locks
        try:
            if key in self._confirmed and locks.holds(_lock_name(key)):
                self._campaigns.store_of(slug).take(IN_DOUBT, key)
        except Exception as error:
            log.warning("a channel was left in doubt", campaign=slug, cause=str(error))
        self._confirmed.discard(key)
        locks.release(_lock_name(key))

    def _note_trouble(self, slug: str, key: str, error: Exception) -> None:
        cause = str(error) if isinstance(error, Unreachable) else "the platform did not answer. It will be tried again."
        pause = min(LONGEST_PAUSE, 2 * self._waits[key].pause) if key in self._waits else 1
        if isinstance(error, PersistenceError) and key == slug:
            # Backing off is for the platform's sake, and this failure was the database's.
            pause = 1
        self._waits[key] = _Wait(slug, cause, pause, time.monotonic())
        metrics.DELIVERY_FAILURES.labels(self._platform).inc()
        log.warning("cards are waiting", campaign=slug, platform=self._platform, cause=str(error) or repr(error))
