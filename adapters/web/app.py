"""The web application: its routes, and how failures are shown."""

from functools import cache, partial
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any

from eventsourcing.persistence import PersistenceError
from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler, request_validation_exception_handler
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, HTMLResponse, PlainTextResponse
from starlette.exceptions import HTTPException

from adapters.web import ambience, api, entering, health, home_screen, playing, portraits, reading, text_files, voice
from adapters.web.api_answers import API, RETRY_SECONDS, refusal_for
from adapters.web.crowds import Crowds
from adapters.web.guards import Guards, OpenToOtherSites, TooLarge, refuse_as_too_large
from adapters.web.views import PageCache, not_found, notice, way_back
from adapters.web.visitors import Barred
from domain.core.engine import Refusal
from projections.site import SHARED_STYLES, assets, privacy_policy, render
from services.runtime.campaign import NotReady
from services.runtime.failures import explain
from services.runtime.media import Speech
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.supervisor import Supervisor


def build_app(
    campaigns: OpenCampaigns,
    supervisor: Supervisor | None = None,
    *,
    with_site: bool = True,
    audio: Path | None = None,
    speech: Speech | None = None,
) -> FastAPI:
    # The interactive API pages load scripts from a CDN, so only the description itself is served.
    app = FastAPI(title="Kodranni", version="1", docs_url=None, redoc_url=None)
    app.state.campaigns, app.state.page_cache, app.state.crowds = campaigns, PageCache(), Crowds()
    app.state.ambience, app.state.speech = audio, speech or Speech()
    campaigns.on_closing.append(app.state.page_cache.forget)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    app.add_middleware(Guards)
    app.add_middleware(OpenToOtherSites)
    for kind in (TooLarge, Barred, Refusal, PersistenceError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _show_failure)
    app.include_router(health.router(campaigns.database, supervisor or Supervisor()))
    if not with_site:
        return app

    @app.get("/", include_in_schema=False)
    async def porch() -> HTMLResponse:
        return notice("Kodranni", "Each campaign has its own link. Ask your Storyteller for it.")

    @app.get("/privacy", include_in_schema=False)
    async def privacy() -> HTMLResponse:
        return HTMLResponse(render("privacy.html", policy=privacy_policy(), assets="/assets/", styles=SHARED_STYLES))

    # Python's own table. The shared one takes in Windows' registry, where a script may be listed as plain text.
    media_types = MimeTypes()
    media_types.add_type("font/ttf", ".ttf")

    @app.get("/assets/{name}", include_in_schema=False)
    async def asset(name: str) -> FileResponse:
        if name not in assets():
            raise not_found()
        headers = {"cache-control": f"max-age={604800 if name.endswith('.ttf') else 60}"}
        return FileResponse(assets()[name], headers=headers, media_type=media_types.guess_type(name)[0])

    # Playing and reading come last, since they take any path.
    for routes in (ambience, api, entering, home_screen, portraits, text_files, voice, playing, reading):
        app.include_router(routes.router)
    app.openapi = cache(partial(_description_of, app))  # type: ignore[method-assign]
    return app


def _description_of(app: FastAPI) -> dict[str, Any]:
    """Made when it is first asked for, as describing the snapshot loads every rule system."""
    whole = FastAPI(title=app.title, version=app.version)
    for router in (app.router, reading.described()):
        whole.include_router(router)
    return whole.openapi()


async def _show_failure(request: Request, error: Exception) -> Response:
    if request.url.path.startswith(API):
        return refusal_for(error)
    match error:
        case TooLarge():
            return refuse_as_too_large(request.scope)
        case HTTPException():
            return await http_exception_handler(request, error)
        case RequestValidationError():
            return await request_validation_exception_handler(request, error)
        case Barred():
            barred = error
        case NotReady():
            barred = Barred(503, "One moment", error.text)
        case _:
            barred = Barred(500, "The page could not be drawn", explain(error).text)
    if "x-fragment" in request.headers or request.url.path.endswith(".json"):
        response: Response = PlainTextResponse(f"{barred.title}. {barred.advice}", barred.status)
    else:
        response = notice(barred.title, barred.advice, barred.status, back=way_back(request))
    if barred.status in (429, 503):
        response.headers["retry-after"] = str(RETRY_SECONDS)
        if request.method == "GET":
            response.headers["refresh"] = str(RETRY_SECONDS)
    return response
