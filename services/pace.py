"""A limit on how fast one member may act, set well above the fastest thumbs."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from domain.table.refusal import Refusal

_MOST_REMEMBERED = 10_000


@dataclass
class Pace:
    burst: int = 60
    per_second: float = 3
    clock: Callable[[], float] = time.monotonic
    _rested_at: dict[str, float] = field(default_factory=dict)

    def admit(self, who: str) -> None:
        now = self.clock()
        rested_at = max(now, self._rested_at.get(who, now)) + 1 / self.per_second
        if rested_at - now > (self.burst + 0.5) / self.per_second:
            raise Refusal("That is too fast for the table. Wait a moment, then try again.")
        if len(self._rested_at) >= _MOST_REMEMBERED:
            self._rested_at = {each: at for each, at in self._rested_at.items() if at > now}
        self._rested_at[who] = rested_at
