"""Runs a job in one process at a time, while the others stand by."""

import asyncio
from functools import partial

from services.log import log
from services.runtime.supervisor import Job, cancel_all, outlasting_outages
from services.store.locks import Locks

CHECK_SECONDS = 1.0


async def run_alone(locks: Locks, name: str, job: Job) -> None:
    """A database's restart frees every lock, so the job is stopped when its lock is lost, and waits for it again."""
    while True:
        try:
            await _take(locks, name)
            if await _finishes_while_held(locks, name, job):
                return
        finally:
            await asyncio.to_thread(locks.release, name)
        log.warning("a lock was lost, so this process stands by", lock=name)


async def _take(locks: Locks, name: str) -> None:
    has_waited = False
    while not await outlasting_outages(partial(asyncio.to_thread, locks.take, name)):
        has_waited = True
        await asyncio.sleep(CHECK_SECONDS)
    if has_waited:
        # The last holder may be alive, and learns of its loss only at its next check.
        await asyncio.sleep(2 * CHECK_SECONDS)


async def _finishes_while_held(locks: Locks, name: str, job: Job) -> bool:
    task = asyncio.create_task(job())
    try:
        while await asyncio.to_thread(locks.holds, name):
            await asyncio.wait([task], timeout=CHECK_SECONDS)
            if task.done():
                task.result()
                return True
        return False
    finally:
        await cancel_all([task])
