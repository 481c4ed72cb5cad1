"""What a proxy, a container engine or `doctor` asks to learn whether the process is well."""

import asyncio
import shutil
from datetime import datetime, timedelta

from eventsourcing.persistence import PersistenceError
from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from domain.core.engine import Frozen
from domain.core.wording import listed
from services.runtime.supervisor import Supervisor
from services.store.database import Database
from services.store.private_store import EVERY_CAMPAIGN, Bucket, PrivateStore

DATABASE_SECONDS = 4
"""Less than `doctor` waits for an answer."""


LEAST_FREE_BYTES = 1_000_000


class Probe(Frozen):
    at: datetime


_PROBES = Bucket("readiness-probe", Probe, timedelta(minutes=1))


def router(database: Database, supervisor: Supervisor) -> APIRouter:
    routes = APIRouter(default_response_class=PlainTextResponse)

    @routes.get("/healthz")
    async def health() -> str:
        """Answers 200 while the process serves."""
        return "ok"

    @routes.get("/readyz", responses={503: {"description": "An action could not be stored, or a job is down."}})
    async def readiness() -> Response:
        """Answers 200 while an action could be stored, and every long-running job runs."""
        # Anyone may ask, so it says what is down and leaves the cause to the log.
        down = [*await _troubles(database), *sorted(supervisor.down)]
        return PlainTextResponse(f"down: {listed(down)}", 503) if down else PlainTextResponse("ready")

    return routes


async def _troubles(database: Database) -> list[str]:
    if database.folder and shutil.disk_usage(database.folder).free < LEAST_FREE_BYTES:
        return ["disk"]
    try:
        async with asyncio.timeout(DATABASE_SECONDS):
            await asyncio.to_thread(_try_writing, PrivateStore(database, EVERY_CAMPAIGN))
    except (PersistenceError, TimeoutError):
        return ["database"]
    return []


def _try_writing(store: PrivateStore) -> None:
    """Once a second at most, since anyone may ask."""
    if store.get(_PROBES, "") != (probe := Probe(at=store.now.replace(microsecond=0))):
        store.put(_PROBES, "", probe)
