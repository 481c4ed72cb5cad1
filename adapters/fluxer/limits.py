"""Fluxer's documented rate limits, kept on our side. Each refills continuously."""

import asyncio
from dataclasses import dataclass, field
from time import monotonic

WINDOW = 10.0
HEADROOM = 0.9
"""We use this much of each limit, so that uneven delivery never tips a request over it."""

_MESSAGES = "/channels/{channel_id}/messages"
_PER_WINDOW = {
    ("POST", _MESSAGES): 20,
    ("PATCH", _MESSAGES + "/{message_id}"): 20,
    ("DELETE", _MESSAGES + "/{message_id}"): 20,
    ("GET", _MESSAGES): 100,
    ("POST", "/users/@me/channels"): 40,
}
_REACTIONS_PER_WINDOW = 30
_GLOBAL_PER_SECOND = 50
_MOST_BUCKETS = 10_000


@dataclass
class _Bucket:
    size: float
    seconds: float
    full_at: float = 0.0

    def wait(self, reserve: float = 0) -> float:
        """How long until a request may go, leaving `reserve` more behind it."""
        return self.full_at - monotonic() - self.seconds * (1 - (1 + reserve) / self.size)

    def take(self) -> None:
        self.full_at = max(self.full_at, monotonic()) + self.seconds / self.size


@dataclass
class Limits:
    window: float = WINDOW
    _buckets: dict[tuple[object, ...], _Bucket] = field(default_factory=dict)

    async def admit(self, method: str, path: str, channel: str, *, can_wait: bool = False) -> None:
        """What `can_wait` leaves half of its limits to the rest."""
        everything = self._bucket(("global",), _GLOBAL_PER_SECOND, self.window / WINDOW)
        buckets, reserve = [everything], everything.size / 2 if can_wait else 0.0
        if "/reactions" in path:
            # Reactions leave half of the global limit alone, so that no result waits behind them.
            reserve = everything.size / 2
            buckets.append(self._bucket(("reactions", channel), _REACTIONS_PER_WINDOW, self.window))
        elif size := _PER_WINDOW.get((method, path)):
            buckets.append(self._bucket((method, path, channel), size, self.window))
        own_reserve = buckets[-1].size / 2 if can_wait else 0.0
        while (wait := max(everything.wait(reserve), buckets[-1].wait(own_reserve))) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        for bucket in buckets:
            bucket.take()

    def _bucket(self, key: tuple[object, ...], size: int, seconds: float) -> _Bucket:
        if len(self._buckets) > _MOST_BUCKETS:
            self._buckets = {k: bucket for k, bucket in self._buckets.items() if bucket.full_at > monotonic()}
        return self._buckets.setdefault(key, _Bucket(size * HEADROOM, seconds))
