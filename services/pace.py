"""A limit on how fast one member may act, set well above the fastest thumbs."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from domain.table.refusal import Refusal

_MOST_REMEMBERED = 10_000


class TooFast(Refusal):
    def __init__(self, *, is_repeated: bool) -> None:
        super().__init__("That is too fast for the table. Wait a moment, then try again.")
        self.is_repeated = is_repeated


@dataclass
class Pace:
    burst: int = 40
    per_second: float = 1
    clock: Callable[[], float] = time.monotonic
    _rested_at: dict[str, float] = field(default_factory=dict)
    _warned: set[str] = field(default_factory=set)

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
