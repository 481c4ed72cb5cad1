"""A limit on how fast one member may act, set well above the fastest thumbs."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.engine import Code, Refusal

_MOST_REMEMBERED = 10_000


class TooFast(Refusal):
    def __init__(self, *, is_repeated: bool) -> None:
        super().__init__("That is too fast for the table. Wait a moment, then try again.", code=Code.TOO_FAST)
        self.is_repeated = is_repeated


class _Tap(NamedTuple):
    control: str
    delivery: str
    at: float


class TokenBuckets:
    """A bucket for each key, which refills continuously. Only the time at which each will be full is kept."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._full_at = clock, dict[Hashable, float]()

    def drawn(self, key: Hashable, per_second: float) -> float:
        """How many tokens the bucket lacks."""
        return max(0.0, self._full_at.get(key, 0.0) - self._clock()) * per_second

    def take(self, key: Hashable, per_second: float) -> None:
        now = self._clock()
        if len(self._full_at) >= _MOST_REMEMBERED:
            self._full_at = {each: at for each, at in self._full_at.items() if at > now}
        self._full_at[key] = max(now, self._full_at.get(key, now)) + 1 / per_second


@dataclass
class RateLimit:
    burst: int = 40
    per_second: float = 1
    double_tap: float = 0.5
    """Seconds within which a second press of one button is the same press."""
    clock: Callable[[], float] = time.monotonic
    _buckets: TokenBuckets = field(init=False)
    _warned: set[str] = field(default_factory=set)
    _taps: dict[str, _Tap] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._buckets = TokenBuckets(lambda: self.clock())

    def first_of_double_tap(self, who: str, control: str, delivery: str) -> str:
        """The delivery that a press counts as."""
        now = self.clock()
        self._taps = {each: tap for each, tap in self._taps.items() if now - tap.at < self.double_tap}
        if who not in self._taps or self._taps[who].control != control:
            self._taps[who] = _Tap(control, delivery, now)
        return self._taps[who].delivery

    def admit(self, who: str) -> None:
        drawn = self._buckets.drawn(who, self.per_second) + 1
        if drawn > self.burst + 0.5:
            is_repeated = who in self._warned
            self._warned.add(who)
            raise TooFast(is_repeated=is_repeated)
        if drawn < self.burst / 2:
            self._warned.discard(who)
        self._buckets.take(who, self.per_second)
