"""Where long work on a campaign is done: replaying it, folding its history, or building its archive."""

import os
import pickle
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from domain.core.engine import Code, Refusal
from services.runtime import worker_process
from services.runtime.failures import explain

C = TypeVar("C")
T = TypeVar("T")

AT_ONCE = max(2, os.cpu_count() or 1)
"""Processes for each kind of work, so that no replay waits for an archive."""


class Workers(Generic[C]):
    """In this process, which suits a command that has nothing else to do."""

    def __init__(self) -> None:
        self._started: dict[tuple[str, object], Future[Any]] = {}
        self._lock = threading.Lock()

    def run(self, slug: str, opener: Callable[[], C], work: Callable[..., T], *arguments: object) -> T:
        """Calls `work` with the campaign and the arguments. It must be a module's function, and they must pickle."""
        return work(opener(), *arguments)

    def start(self, slug: str, opener: Callable[[], C], work: Callable[[C], T]) -> Future[T]:
        """Returns at once. Whoever starts work that is already under way shares it."""

        def run(future: Future[T]) -> None:
            try:
                future.set_result(self.run(slug, opener, work))
            except Exception as error:
                future.set_exception(explain(error, slug))
            finally:
                del self._started[slug, work]

        with self._lock:
            if (future := self._started.get((slug, work))) is None:
                future = self._started[slug, work] = Future()
                future.set_running_or_notify_cancel()
                threading.Thread(target=run, args=(future,), name="worker", daemon=True).start()
            return future


class WorkerProcesses(Workers[C]):
    """A process for each piece of work, so that it holds neither the server's interpreter lock nor its memory."""

    def __init__(self, open_apart: Callable[[str], C]) -> None:
        """`open_apart` opens a campaign in a new process, and must pickle."""
        super().__init__()
        self._open_apart = open_apart
        self._places: dict[object, threading.Semaphore] = defaultdict(lambda: threading.Semaphore(AT_ONCE))

    def run(self, slug: str, opener: Callable[[], C], work: Callable[..., T], *arguments: object) -> T:
        program, pipe = [sys.executable, "-P", "-m", worker_process.__name__], subprocess.PIPE
        with self._places[work], subprocess.Popen(program, stdin=pipe, stdout=pipe, bufsize=0) as child:
            assert child.stdin
            assert child.stdout
            child.stdin.write(pickle.dumps((self._open_apart, slug, work, arguments)))
            answer = child.stdout.read()
        if not answer:
            raise Refusal(f"A worker process was stopped, with status {child.returncode}.", code=Code.UNAVAILABLE)
        outcome: T | Refusal = pickle.loads(answer)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome
