"""Background work in lanes. A lane does its work in order, and waits for no other lane."""

import threading
from collections import deque
from collections.abc import Callable


class Lanes:
    def __init__(self) -> None:
        self._queues: dict[str, deque[Callable[[], object]]] = {}
        self._changed = threading.Condition()

    def submit(self, lane: str, work: Callable[[], object]) -> None:
        """`work` must deal with its own failures. A lane has a thread only while it has work."""
        with self._changed:
            if lane not in self._queues:
                self._queues[lane] = deque()
                threading.Thread(target=self._drain, args=(lane,), name=lane, daemon=True).start()
            self._queues[lane].append(work)

    def finish(self) -> None:
        """Waits for all the work, and for whatever that submits in its turn."""
        with self._changed:
            self._changed.wait_for(lambda: not self._queues)

    def _drain(self, lane: str) -> None:
        while work := self._next(lane):
            work()

    def _next(self, lane: str) -> Callable[[], object] | None:
        with self._changed:
            if self._queues[lane]:
                return self._queues[lane].popleft()
            del self._queues[lane]
            self._changed.notify_all()
            return None
