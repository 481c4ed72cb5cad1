"""Fluxer's documented rate limits, kept on our side. Each refills continuously."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from services.runtime.rate_limit import TokenBuckets

WINDOW = 10.0
HEADROOM = 0.9
"""We use this much of each limit, so that uneven delivery never tips a request over it."""

_MESSAGES = "/channels/{channel_id}/messages"
_PER_WINDOW = {
    ("POST", _MESSAGES): 20,
    ("PATCH", _MESSAGES + "/{message_id}"): 20,
    ("DELETE", _MESSAGES + "/{message_id}"): 20,
    ("GET", _MESSAGES): 100,
    ("POST", "/webhooks/{webhook_id}/{token}"): 10,
    ("PATCH", "/webhooks/{webhook_id}/{token}/messages/{message_id}"): 5,
    ("DELETE", "/webhooks/{webhook_id}/{token}/messages/{message_id}"): 5,
    ("POST", "/users/@me/channels"): 40,
}
_REACTIONS_PER_WINDOW = 30
_GLOBAL_PER_SECOND = 50


class _Limit(NamedTuple):
    key: Hashable
    size: float
    seconds: float
    is_halved: bool
    """Half of it is left for what is more urgent."""


@dataclass
class Limits:
    window: float = WINDOW
    _buckets: TokenBuckets = field(default_factory=TokenBuckets)

    async def admit(self, method: str, path: str, channel: str, *, can_wait: bool = False) -> None:
        # Reactions leave half of the global limit alone, so that no result waits behind them.
        is_a_reaction = "/reactions" in path
        limits = [_Limit("global", _GLOBAL_PER_SECOND * HEADROOM, self.window / WINDOW, can_wait or is_a_reaction)]
        if size := _REACTIONS_PER_WINDOW if is_a_reaction else _PER_WINDOW.get((method, path)):
            limits.append(_Limit((is_a_reaction or (method, path), channel), size * HEADROOM, self.window, can_wait))
        while (wait := max(map(self._wait, limits))) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        for limit in limits:
            self._buckets.take(limit.key, limit.size / limit.seconds)

    def _wait(self, limit: _Limit) -> float:
        per_second, room = limit.size / limit.seconds, limit.size / 2 if limit.is_halved else limit.size
        return (self._buckets.drawn(limit.key, per_second) + 1 - room) / per_second
