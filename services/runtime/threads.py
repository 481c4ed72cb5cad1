"""Commands have threads of their own, and so does reading the past. Brief look-ups use asyncio's."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

COMMANDS = ThreadPoolExecutor(8, "command")
READERS = ThreadPoolExecutor(2, "reader")

_SWITCH_SECONDS = 0.0002
_TRIM_SECONDS = 2
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_RETURNED_AT_ONCE = 512 * 1024
"""A block of this size goes back to the system when it is freed. Left alone, glibc raises the limit to 32 MB."""


async def in_thread(threads: ThreadPoolExecutor | None, work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, work)


def favour_short_work() -> None:
    """For a serving process, once its code is loaded.

    A roll gives up the interpreter's lock dozens of times, and a busy thread would keep it for 5 ms each time.
    A full garbage collection holds it too, for as long as it takes to visit everything that is not frozen.
    """
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()


def share_one_heap() -> None:
    """For a serving process, before it starts threads.

    glibc gives each thread a heap, which stays as large as the biggest picture or page that the thread ever made.
    Python's threads take turns, so they lose nothing by sharing one.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _RETURNED_AT_ONCE)


async def keep_heap_trimmed() -> None:
    """glibc gives back only the top of its heap unless it is asked, so a long page or a checkpoint leaves holes."""
    if platform.libc_ver()[0] == "glibc":
        trim = ctypes.CDLL(None).malloc_trim
        while True:
            await asyncio.sleep(_TRIM_SECONDS)
            await asyncio.to_thread(trim, 0)
