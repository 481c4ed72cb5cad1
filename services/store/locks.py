"""Named locks that hold across processes, and that a process gives up by dying."""

import hashlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager


class Locks(ABC):
    can_be_lost = True

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._held: set[int] = set()

    def take(self, name: str) -> bool:
        """Never waits. A lock that this process already holds is refused too."""
        with self._guard:
            self._check()
            if is_ours := _key(name) not in self._held and self._take(_key(name)):
                self._held.add(_key(name))
            return is_ours

    def holds(self, name: str) -> bool:
        with self._guard:
            self._check()
            return _key(name) in self._held

    def surely_holds(self, name: str) -> bool:
        """Never waits, and so says no to a lock that could have been lost unnoticed."""
        return not self.can_be_lost and _key(name) in self._held

    def release(self, name: str) -> None:
        with self._guard:
            if _key(name) in self._held:
                self._held.remove(_key(name))
                self._release(_key(name))

    @contextmanager
    def holding(self, name: str) -> Iterator[bool]:
        is_ours = self.take(name)
        try:
            yield is_ours
        finally:
            if is_ours:
                self.release(name)

    def close(self) -> None:
        with self._guard:
            while self._held:
                self._release(self._held.pop())

    def _check(self) -> None:
        if not self._are_kept():
            self._held.clear()

    def _are_kept(self) -> bool:
        return True

    @abstractmethod
    def _take(self, key: int) -> bool: ...

    @abstractmethod
    def _release(self, key: int) -> None: ...


def _key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
