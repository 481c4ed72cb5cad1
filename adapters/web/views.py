"""What a path shows to a visitor. Public pages are drawn once for each change, however many are watching."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import TypeVar

from fastapi import Request
from fastapi.responses import HTMLResponse

from adapters.web.visitors import SHARE_COOKIE, SIGN_IN_COOKIE, Barred, Visitor, remember
from domain.core.campaign import PREFERENCES
from domain.core.engine import Principal, Refusal
from projections.site import SHARED_STYLES, Drawn, draw, render, root_from
from services.runtime.campaign import Campaign, NotReady
from services.runtime.threads import READERS, in_thread
from services.site.edition import Edition, reads_history
from services.site.personal import SEARCHES, is_personal, personal_page, signposts

T = TypeVar("T")

MOST_PAGES_KEPT = 100
_PIECES_AT_A_TIME = 50


def not_found() -> Barred:
    return Barred(404, "Nothing is written here", "The page may have moved. Go back, and look again.")


@dataclass
class CachedEdition:
    """An edition, and those of its pages that someone has asked for."""

    edition: Edition
    share_key: str
    reading: asyncio.Lock
    """The campaign's own, so that it takes only one of the readers' threads."""
    drawn: dict[str, asyncio.Task[Drawn]] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)

    async def page(self, path: str) -> Drawn:
        drawing = self.drawn.get(path)
        if drawing is None or _failed(drawing):
            if len(self.drawn) >= MOST_PAGES_KEPT:
                del self.drawn[next(iter(self.drawn))]
            run = self.read if reads_history(path) else asyncio.to_thread
            drawing = self.drawn[path] = asyncio.create_task(run(partial(self._draw, path)))
        return await asyncio.shield(drawing)

    @cached_property
    def _book(self) -> list[bytes]:
        pieces = self.edition.book()
        return list(iter(lambda: "".join(islice(pieces, _PIECES_AT_A_TIME)).encode(), b""))

    async def book(self) -> list[bytes]:
        """In portions, so that sending it takes no further copy, and compressing it holds up no roll."""
        return await self.read(lambda: self._book)

    async def file(self, name: str, make: Callable[[], bytes]) -> bytes:
        return await self.read(lambda: self.files.get(name) or self.files.setdefault(name, make()))

    async def read(self, work: Callable[[], T]) -> T:
        """For work that grows with the campaign's past."""
        async with self.reading:
            return await in_thread(READERS, work)

    def _draw(self, path: str) -> Drawn:
        if (page := self.edition.page(path)) is None:
            raise not_found()
        return draw(page, path)


def _failed(task: asyncio.Task[object]) -> bool:
    return task.done() and task.exception() is not None


def _edition_of(campaign: Campaign, reading: asyncio.Lock) -> CachedEdition:
    return CachedEdition(Edition(campaign, Campaign.history_at_hand), campaign.keys.share_key(), reading)


def _drawn_for(actor: Principal, campaign: Campaign, path: str, query: Mapping[str, str]) -> Drawn:
    """Its stamp changes with any action that its reader sees, as the answer that lies open on it may then differ."""
    latest = next((each.number for each in reversed(campaign.ledger.view.recent) if actor.sees(each.audience)), 0)
    drawn = draw(personal_page(campaign, actor, path, query), path)
    return drawn._replace(stamp=f"{drawn.stamp}.{latest}")


class PageCache:
    def __init__(self) -> None:
        self._editions: dict[str, tuple[int, asyncio.Task[CachedEdition]]] = {}
        self._reading: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def forget(self, slug: str) -> None:
        self._reading.pop(slug, None)
        self._editions.pop(slug, None)

    async def cached(self, campaign: Campaign) -> CachedEdition:
        position = campaign.ledger.view.position
        drawn_at, cached = self._editions.get(campaign.slug, (None, None))
        if cached is None or drawn_at != position or _failed(cached):
            cached = asyncio.create_task(asyncio.to_thread(_edition_of, campaign, self._reading[campaign.slug]))
            self._editions[campaign.slug] = position, cached
        return await asyncio.shield(cached)

    async def page(self, visitor: Visitor, path: str, query: Mapping[str, str]) -> Drawn:
        if not is_personal(visitor.campaign, path):
            return await (await self.cached(visitor.campaign)).page(path)
        actor = visitor.member
        run = (await self.cached(visitor.campaign)).read if path in SEARCHES else asyncio.to_thread
        try:
            return await run(lambda: _drawn_for(actor, visitor.campaign, path, query))
        except NotReady:
            raise
        except Refusal as refusal:
            raise Barred(403, "This door is shut", refusal.text) from None


def page_cache_of(request: Request) -> PageCache:
    page_cache: PageCache = request.app.state.page_cache
    return page_cache


async def whole_page(
    request: Request, visitor: Visitor, path: str, frame: str, status: int = 200, **context: object
) -> HTMLResponse:
    campaign, actor, page_cache = visitor.campaign, visitor.actor, page_cache_of(request)
    query = {key: text for key, text in request.query_params.items() if key != "key"}
    html = render(
        frame,
        live=True,
        page=await page_cache.page(visitor, path, query),
        path=path,
        query=query if is_personal(campaign, path) else {},
        root=root_from(path),
        assets="/assets/",
        styles=campaign.system.styles,
        sections=campaign.system.sections,
        preferences=(await page_cache.cached(campaign)).edition.game[PREFERENCES],
        actor=actor,
        signposts=await asyncio.to_thread(signposts, campaign, actor, path) if actor else {},
        csrf=visitor.csrf,
        **context,
    )
    response = HTMLResponse(html, status)
    if visitor.share_key and visitor.share_key != request.cookies.get(SHARE_COOKIE):
        remember(response, request, campaign, SHARE_COOKIE, visitor.share_key)
    return response


def way_back(request: Request) -> str:
    """From a refused form to the page that held it, and from any other page of a campaign to its first."""
    place = re.fullmatch(r"(/c/[\w-]+/)(.*)", request.url.path)
    is_a_stranger = not request.cookies.keys() & {SIGN_IN_COOKIE, SHARE_COOKIE}
    if place is None or is_a_stranger or place[2].startswith("enter/"):
        return ""
    return place[0] if request.method == "POST" and place[2] != "leave" else place[1]


def notice(title: str, advice: str, status: int = 200, **context: object) -> HTMLResponse:
    html = render("notice.html", title=title, advice=advice, assets="/assets/", styles=SHARED_STYLES, **context)
    return HTMLResponse(html, status)
