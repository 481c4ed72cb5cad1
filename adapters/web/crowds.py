"""Limits on readers who have not signed in. Behind a tunnel they all share one address, so a share link is the unit."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from services.runtime.rate_limit import RateLimit
from services.store.private_store import digest

BURST = 10_000
PER_SECOND = 200
MOST_STREAMS = 2000
_AT_ONCE = 2


class TooCrowded(Exception):
    pass


class Crowds:
    def __init__(self) -> None:
        self.rate_limit = RateLimit(BURST, PER_SECOND)
        self.turnstile = asyncio.Semaphore(_AT_ONCE)
        """Viewers queue here, so that a player's request never has a crowd ahead of it."""
        self._streams = Counter[str]()

    def admit(self, slug: str, share_key: str) -> None:
        self.rate_limit.admit(digest(f"{slug} {share_key}"))

    @contextmanager
    def watching(self, slug: str, *, is_counted: bool) -> Iterator[None]:
        if is_counted and self._streams[slug] >= MOST_STREAMS:
            raise TooCrowded
        self._streams[slug] += is_counted
        try:
            yield
        finally:
            self._streams[slug] -= is_counted
