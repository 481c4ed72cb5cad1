"""Routes that only read: pages, their live stream, and the snapshot as JSON."""

import time
from collections.abc import AsyncIterator

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from adapters.web.views import press_of, whole_page
from adapters.web.visitors import Barred, Recognised, hall_of, no_entry, recognise

HEARTBEAT_SECONDS = 15

router = APIRouter(prefix="/c/{slug}")


@router.get("/campaign.json")
async def snapshot(request: Request, visitor: Recognised) -> Response:
    """The public snapshot. It takes the share link's `key`, or a sign-in cookie."""
    text = await hall_of(request).visit(visitor.campaign.slug, lambda c: c.system.snapshot(c.game).model_dump_json())
    return Response(text, media_type="application/json")


@router.get("/live", include_in_schema=False)
async def live(request: Request, visitor: Recognised, page: str, stamp: str = "") -> EventSourceResponse:
    """Sends a page again whenever it would read differently, so a secret action wakes no outsider."""
    press, campaign = press_of(request), visitor.campaign

    async def updates() -> AsyncIterator[ServerSentEvent]:
        shown, watcher, beat = stamp, visitor, time.monotonic()
        yield ServerSentEvent("", event="alive", retry=1000)
        try:
            async for _ in hall_of(request).changes(campaign.slug, HEARTBEAT_SECONDS / 3):
                if time.monotonic() - beat >= HEARTBEAT_SECONDS:
                    watcher, beat = await recognise(request, campaign.slug), time.monotonic()
                    yield ServerSentEvent("", event="alive")
                if not (watcher.actor or watcher.share_key == (await press.edition(campaign)).share_key):
                    raise no_entry()
                drawn = await press.page(watcher, page)
                if drawn.stamp != shown:
                    shown = drawn.stamp
                    yield ServerSentEvent(drawn.html, event="page", id=shown)
        except Barred as barred:
            yield ServerSentEvent(f"{barred.title}. {barred.advice}", event="barred")

    return EventSourceResponse(updates(), ping=3600)


@router.get("/{path:path}", include_in_schema=False)
async def page(request: Request, visitor: Recognised, path: str) -> HTMLResponse:
    path = path or "index.html"
    return whole_page(request, visitor, path, await press_of(request).page(visitor, path), "page.html")
