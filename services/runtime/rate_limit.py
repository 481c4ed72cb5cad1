"""A limit on how fast one member may act, set well above the fastest thumbs."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.table.refusal import Code, Refusal

_MOST_REMEMBERED = 10_000


class TooFast(Refusal):
    def __init__(self, *, is_repeated: bool) -> None:
        super().__init__("That is too fast for the table. Wait a moment, then try again.", code=Code.TOO_FAST)
        self.is_repeated = is_repeated


class _Tap(NamedTuple):
    control: str
    delivery: str
    at: float


@dataclass
class RateLimit:
    burst: int = 40
    per_second: float = 1
    double_tap: float = 0.5
    """Seconds within which a second press of one button is the same press."""
    clock: Callable[[], float] = time.monotonic
    _rested_at: dict[str, float] = field(default_factory=dict)
    _warned: set[str] = field(default_factory=set)
    _taps: dict[str, _Tap] = field(default_factory=dict)

    def first_of_double_tap(self, who: str, control: str, delivery: str) -> str:
        """The delivery that a press counts as."""
        now = self.clock()
        self._taps = {each: tap for each, tap in self._taps.items() if now - tap.at < self.double_tap}
        if who not in self._taps or self._taps[who].control != control:
            self._taps[who] = _Tap(control, delivery, now)
        return self._taps[who].delivery

    def admit(self, who: str) -> None:
        now = self.clock()
        rested_at = max(now, self._rested_at.get(who, now)) + 1 / self.per_second
        if rested_at - now > (self.burst + 0.5) / self.per_second:
            is_repeated = who in self._warned
            self._warned.add(who)
            raise TooFast(is_repeated=is_repeated)
        if rested_at - now < self.burst / self.per_second / 2:
            self._warned.discard(who)
        if len(self._rested_at) >= _MOST_REMEMBERED:
            self._rested_at = {each: at for each, at in self._rested_at.items() if at > now}
        self._rested_at[who] = rested_at
