"""Keeps a serving process abreast of the others: by LISTEN on PostgreSQL, and by looking often on SQLite."""

import asyncio
import threading
import time
from contextlib import suppress

from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.supervisor import JobFailed
from services.store.ledger import heads
from services.store.private_store import sweep

TICK_SECONDS = 0.25
LOOK_SECONDS = 10
"""Between looks where there are notifications, for those that a lost connection missed."""
SWEEP_SECONDS = 3600


async def keep_watch(campaigns: OpenCampaigns) -> None:
    loop, heard, stirred, stop = asyncio.get_running_loop(), dict[str, int](), asyncio.Event(), threading.Event()

    def hear(slug: str, position: int) -> None:
        heard[slug] = position
        stirred.set()

    relaying = None
    if listen := campaigns.database.listen:

        def relay() -> None:
            for news in listen(stop):
                with suppress(RuntimeError):
                    loop.call_soon_threadsafe(hear, *news)

        relaying = threading.Thread(target=relay, name="listen", daemon=True)
        relaying.start()
    looked_at = swept_at = float("-inf")
    try:
        while True:
            stirred.clear()
            if relaying and not relaying.is_alive():
                raise JobFailed("The thread that listens to PostgreSQL ended.")
            # Apart from what follows, so that trouble there does not hold up every channel's waiting cards.
            for listener in campaigns.listeners:
                listener.retry()
            try:
                if not listen or time.monotonic() - looked_at >= LOOK_SECONDS:
                    heard |= await asyncio.to_thread(heads, campaigns.database)
                    looked_at = time.monotonic()
                    campaigns.close_idle()
                await campaigns.learn({slug: heard.pop(slug) for slug in list(heard)})
                if time.monotonic() - swept_at >= SWEEP_SECONDS:
                    await asyncio.to_thread(sweep, campaigns.database)
                    swept_at = time.monotonic()
            except Exception as error:
                explain(error)
                await asyncio.sleep(10 * TICK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK_SECONDS):
                    await stirred.wait()
    finally:
        stop.set()
