"""Keeps a process's long-running jobs running, and knows which of them are down."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any, NoReturn, TypeVar

from eventsourcing.persistence import PersistenceError

from domain.core.engine import Refusal
from services.log import log
from services.runtime import metrics
from services.runtime.failures import explain

T = TypeVar("T")
Job = Callable[[], Coroutine[Any, Any, None]]


FIRST_PAUSE = 1
LONGEST_PAUSE = 60
STEADY_SECONDS = 10
"""A restarted job counts as down until it has run this long, so that one which keeps failing never looks well."""
RETRY_SECONDS = 1


class JobFailed(Exception):
    """A failure that a restart may mend, and whose cause needs no traceback."""


class Supervisor:
    def __init__(self) -> None:
        self.down: set[str] = set()

    async def run(self, name: str, job: Job) -> NoReturn:
        """Starts the job again whenever it ends. A Refusal needs a person, so it is raised and the job stays down."""
        pause = FIRST_PAUSE
        while True:
            steady = asyncio.get_running_loop().call_later(STEADY_SECONDS, self.down.discard, name)
            try:
                cause = await _cause_of_end(job)
            except Refusal:
                self._note_failure(name)
                raise
            finally:
                steady.cancel()
            pause = min(LONGEST_PAUSE, 2 * pause) if name in self.down else FIRST_PAUSE
            self._note_failure(name)
            log.error("a job stopped, and will be started again", job=name, cause=cause, retry_in=pause)
            await asyncio.sleep(pause)

    def _note_failure(self, name: str) -> None:
        self.down.add(name)
        metrics.JOB_FAILURES.labels(name).inc()


async def _cause_of_end(job: Job) -> str:
    try:
        await job()
    except Refusal:
        raise
    except JobFailed as failure:
        return str(failure)
    except Exception as error:
        return explain(error).text
    return "It ended by itself."


async def cancel_all(tasks: Sequence[asyncio.Future[Any]]) -> None:
    """Returns when each has ended."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def outlasting_outages(work: Callable[[], Awaitable[T]]) -> T:
    """For work that nobody will ask for again: it is repeated until the database lets it finish."""
    while True:
        try:
            return await work()
        except PersistenceError as error:
            explain(error)
            await asyncio.sleep(RETRY_SECONDS)
