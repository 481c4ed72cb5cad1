"""Routes that only read: public pages, the live stream, and the snapshot as JSON."""

import asyncio
import time
from collections.abc import AsyncIterator
from functools import lru_cache, reduce
from operator import or_

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from adapters.web.playing import table
from adapters.web.views import page_cache_of, whole_page
from adapters.web.visitors import Barred, Recognised, campaigns_of, recognise
from domain.table.campaign import PREFERENCES
from domain.table.cast import plays
from projections.site import Drawn
from services.registry import SYSTEMS
from services.runtime import metrics
from services.site.personal import is_personal

HEARTBEAT_SECONDS = 15

router = APIRouter(prefix="/c/{slug}")


@router.get(
    "/campaign.json",
    response_model=reduce(or_, (system.snapshot_model for system in SYSTEMS.values())),
    responses={403: {"description": "The key is wrong or missing, or there is no such campaign."}},
)
async def snapshot(request: Request, visitor: Recognised, key: str = "") -> Response:
    """The public snapshot. It takes the share link's `key`, or a sign-in cookie."""
    edition = (await page_cache_of(request).cached(visitor.campaign)).edition
    return Response(await asyncio.to_thread(lambda: edition.snapshot.model_dump_json()), media_type="application/json")


@router.get("/book.md", response_class=PlainTextResponse)
async def book(request: Request, visitor: Recognised, key: str = "") -> Response:
    """The public story, in Markdown."""
    edition = (await page_cache_of(request).cached(visitor.campaign)).edition
    return PlainTextResponse(await asyncio.to_thread(edition.book))


@lru_cache(maxsize=64)
def _news(drawn: Drawn) -> bytes:
    return ServerSentEvent(drawn.html, event="page", id=drawn.stamp).encode()


@router.get("/live", include_in_schema=False)
async def live(request: Request, visitor: Recognised, page: str, stamp: str = "") -> EventSourceResponse:
    """Sends a page again whenever it would read differently, so a secret action wakes no outsider."""
    page_cache, slug = page_cache_of(request), visitor.campaign.slug

    async def updates() -> AsyncIterator[ServerSentEvent | bytes]:
        shown, watcher, beat = stamp, visitor, time.monotonic()
        name = ""
        yield ServerSentEvent("", event="alive", retry=1000)
        try:
            metrics.STREAMS_OPEN.inc()
            async for has_changed in campaigns_of(request).changes(slug, HEARTBEAT_SECONDS):
                is_due = not has_changed or time.monotonic() - beat >= HEARTBEAT_SECONDS
                # Viewers are many, so they are looked up again only if the share link may have been replaced.
                if (
                    is_due
                    or watcher.holder
                    or watcher.share_key != (await page_cache.cached(watcher.campaign)).share_key
                ):
                    watcher = await recognise(request, slug)
                if is_due:
                    beat = time.monotonic()
                    yield ServerSentEvent("", event="alive")
                if (now := (await page_cache.cached(watcher.campaign)).edition.game[PREFERENCES].name) != name:
                    # The masthead lies outside the page that is sent, and a strike may change it.
                    name = now
                    yield ServerSentEvent(name, event="alive")
                drawn = await page_cache.page(watcher, page, request.query_params)
                if drawn.stamp != shown:
                    shown = drawn.stamp
                    yield _news(drawn)
        except Barred as barred:
            yield ServerSentEvent(f"{barred.title}. {barred.advice}", event="barred")
        finally:
            metrics.STREAMS_OPEN.dec()

    return EventSourceResponse(updates(), ping=3600)


@router.get("/{path:path}", include_in_schema=False)
async def page(request: Request, visitor: Recognised, path: str) -> HTMLResponse:
    if is_personal(visitor.campaign, path):
        return await table(request, visitor, path)
    actor, sitter = visitor.actor, None
    if actor and (who := (await page_cache_of(request).cached(visitor.campaign)).edition.character_on(path)):
        sitter = who if actor.storyteller or plays(visitor.campaign.game, actor, who) else None
    return await whole_page(request, visitor, path or "index.html", "page.html", sitter=sitter)
