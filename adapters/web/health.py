"""What a proxy, a container engine or `doctor` asks to learn whether the process is well."""

import asyncio

from eventsourcing.persistence import PersistenceError
from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from domain.table.prose import listed
from services.runtime.supervisor import Supervisor
from services.store.database import Database

DATABASE_SECONDS = 4
"""Less than `doctor` waits for an answer."""


def router(database: Database, supervisor: Supervisor) -> APIRouter:
    routes = APIRouter(default_response_class=PlainTextResponse)

    @routes.get("/healthz")
    async def health() -> str:
        """Answers 200 while the process serves."""
        return "ok"

    @routes.get("/readyz", responses={503: {"description": "The database does not answer, or a job is down."}})
    async def readiness() -> Response:
        """Answers 200 while the database does, and every long-running job runs."""
        # Anyone may ask, so it says what is down and leaves the cause to the log.
        down = sorted(supervisor.down) if await _answers(database) else ["database", *sorted(supervisor.down)]
        return PlainTextResponse(f"down: {listed(down)}", 503) if down else PlainTextResponse("ready")

    return routes


async def _answers(database: Database) -> bool:
    try:
        async with asyncio.timeout(DATABASE_SECONDS):
            await asyncio.to_thread(database.read, "SELECT version FROM kodranni_format")
    except (PersistenceError, TimeoutError):
        return False
    return True
