"""Routes that only read: public pages, the live stream, and the snapshot as JSON."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress
from functools import lru_cache, partial, reduce
from operator import or_

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, StreamingResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from adapters.web.crowds import TooCrowded
from adapters.web.playing import table
from adapters.web.portraits import sitter_on
from adapters.web.views import not_found, page_cache_of, whole_page
from adapters.web.visitors import Barred, Recognised, Visitor, campaigns_of, crowds_of, recognise
from domain.core.campaign import PREFERENCES
from projections.site import Drawn
from services.features.tools.evening_cards import CALENDAR_PAGE, calendar_file
from services.registry import SYSTEMS
from services.runtime import metrics
from services.runtime.campaign import NotReady
from services.site.book_pages import EPUB, FEED, SEARCH_INDEX
from services.site.personal import DESK, is_personal
from services.site.portraits import uncropped

HEARTBEAT_SECONDS = 15
DESK_SECONDS = 2

router = APIRouter(prefix="/c/{slug}")


def described() -> APIRouter:
    """The snapshot's route, with what it gives."""
    routes, models = APIRouter(prefix=router.prefix), (system.snapshot_model for system in SYSTEMS.values())
    barred = {"description": "The key is wrong or missing, or there is no such campaign."}
    routes.get("/campaign.json", response_model=reduce(or_, models), responses={403: barred})(snapshot)
    return routes


@router.get("/campaign.json", include_in_schema=False)
async def snapshot(request: Request, visitor: Recognised, key: str = "") -> Response:
    """The public snapshot. It takes the share link's `key`, or a sign-in cookie."""
    edition = (await page_cache_of(request).cached(visitor.campaign)).edition
    return Response(await asyncio.to_thread(lambda: edition.snapshot.model_dump_json()), media_type="application/json")


@router.get("/book.md", response_class=PlainTextResponse)
async def book(request: Request, visitor: Recognised, key: str = "") -> Response:
    """The public story, in Markdown."""
    portions = await (await page_cache_of(request).cached(visitor.campaign)).book()
    return StreamingResponse(portions, media_type="text/plain")


@router.get(f"/{EPUB}", response_class=Response)
async def epub(request: Request, visitor: Recognised, key: str = "") -> Response:
    """The public story, as an EPUB 3."""
    cached = await page_cache_of(request).cached(visitor.campaign)
    return Response(await cached.file(EPUB, cached.edition.epub), media_type="application/epub+zip")


@router.get(f"/{CALENDAR_PAGE}", response_class=Response)
async def evening(visitor: Recognised, key: str = "") -> Response:
    """The next evening, as an iCalendar file."""
    if (calendar := await asyncio.to_thread(calendar_file, visitor.campaign)) is None:
        raise not_found()
    return Response(calendar, media_type="text/calendar")


@router.get(f"/{FEED}", include_in_schema=False)
async def feed(request: Request, visitor: Recognised) -> Response:
    cached = await page_cache_of(request).cached(visitor.campaign)
    return Response(
        await cached.file(FEED, partial(cached.edition.book_pages.feed, "")), media_type="application/atom+xml"
    )


@router.get(f"/{SEARCH_INDEX}", include_in_schema=False)
async def search_index(request: Request, visitor: Recognised) -> Response:
    cached = await page_cache_of(request).cached(visitor.campaign)
    # Another site could include a script that comes with a cookie, and so read it.
    headers = {"cross-origin-resource-policy": "same-origin"}
    return Response(
        await cached.file(SEARCH_INDEX, cached.edition.book_pages.search_index),
        headers=headers,
        media_type="text/javascript",
    )


@lru_cache(maxsize=64)
def _news(drawn: Drawn) -> bytes:
    return ServerSentEvent(drawn.html, event="page", id=drawn.stamp).encode()


@router.get("/live", include_in_schema=False)
async def live(request: Request, visitor: Recognised, page: str, stamp: str = "") -> EventSourceResponse:
    """Sends a page again whenever it would read differently, so a secret action wakes no outsider."""

    async def stream() -> AsyncIterator[ServerSentEvent | bytes]:
        # A stream that ends unexplained leaves its page to ask for itself every few seconds.
        with (
            suppress(TooCrowded, NotReady),
            crowds_of(request).watching(visitor.campaign.slug, is_counted=not visitor.actor),
            metrics.STREAMS_OPEN.track_inprogress(),
        ):
            yield ServerSentEvent("", event="alive", retry=1000)
            try:
                async for update in _updates(request, visitor, page, stamp):
                    yield update
            except Barred as barred:
                yield ServerSentEvent(f"{barred.title}. {barred.advice}", event="barred")

    return EventSourceResponse(stream(), ping=3600)


async def _updates(request: Request, watcher: Visitor, page: str, shown: str) -> AsyncIterator[ServerSentEvent | bytes]:
    page_cache, slug, beat, name = page_cache_of(request), watcher.campaign.slug, time.monotonic(), ""
    # The Desk also tells of jobs, which change nothing in the record.
    patience = DESK_SECONDS if page == DESK else HEARTBEAT_SECONDS
    async for has_changed in campaigns_of(request).changes(slug, patience):
        is_due = not has_changed or time.monotonic() - beat >= HEARTBEAT_SECONDS
        # Viewers are many, so they are looked up again only if the share link may have been replaced.
        if is_due or watcher.holder or watcher.share_key != (await page_cache.cached(watcher.campaign)).share_key:
            async with nullcontext() if watcher.holder else crowds_of(request).turnstile:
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


@router.get("/{path:path}", include_in_schema=False)
async def page(request: Request, visitor: Recognised, path: str) -> HTMLResponse:
    if is_personal(visitor.campaign, path):
        return await table(request, visitor, path)
    sitter = await sitter_on(request, visitor, path)
    whole = await asyncio.to_thread(uncropped, visitor.campaign, sitter) if sitter else None
    return await whole_page(request, visitor, path or "index.html", "page.html", sitter=sitter, uncropped=whole)
