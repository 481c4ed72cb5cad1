"""The web application: its routes, and how failures are shown."""

import asyncio

from eventsourcing.persistence import PersistenceError
from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, HTMLResponse, PlainTextResponse

from adapters.web import entering, playing, portraits, reading
from adapters.web.guards import Guards
from adapters.web.views import Press, not_found, notice
from adapters.web.visitors import Barred
from projections.site import assets
from services.failures import explain
from services.hall import Hall


def build_app(hall: Hall, *, with_site: bool = True) -> FastAPI:
    # The interactive API pages load scripts from a CDN, so only the description itself is served.
    app = FastAPI(title="Kodranni", docs_url=None, redoc_url=None)
    app.state.hall, app.state.press = hall, Press()
    hall.on_closing.append(app.state.press.forget)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guards)
    app.add_exception_handler(Barred, _show_failure)
    app.add_exception_handler(Exception, _show_failure)

    @app.get("/healthz", response_class=PlainTextResponse)
    async def health() -> str:
        """Answers 200 while the process serves."""
        return "ok"

    @app.get("/readyz", response_class=PlainTextResponse, responses={503: {"description": "No database."}})
    async def readiness() -> Response:
        """Answers 200 while the database does."""
        try:
            await asyncio.to_thread(hall.database.read, "SELECT version FROM kodranni_format")
        except PersistenceError:
            return PlainTextResponse("The database cannot be reached.", 503)
        return PlainTextResponse("ready")

    if not with_site:
        return app

    @app.get("/", include_in_schema=False)
    async def porch() -> HTMLResponse:
        return notice("Kodranni", "Each campaign has its own link. Ask your Storyteller for it.")

    @app.get("/assets/{name}", include_in_schema=False)
    async def asset(name: str) -> FileResponse:
        if name not in assets():
            raise not_found()
        return FileResponse(
            assets()[name], headers={"cache-control": f"max-age={604800 if name.endswith('.ttf') else 60}"}
        )

    # Playing and reading come last, since they take any path.
    for routes in (entering, portraits, playing, reading):
        app.include_router(routes.router)
    return app


async def _show_failure(request: Request, error: Exception) -> Response:
    barred = error if isinstance(error, Barred) else Barred(500, "The page could not be drawn", explain(error).text)
    if "x-fragment" in request.headers or request.url.path.endswith(".json"):
        return PlainTextResponse(f"{barred.title}. {barred.advice}", barred.status)
    return notice(barred.title, barred.advice, barred.status)
