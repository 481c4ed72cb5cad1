"""What a path shows to a visitor. Public pages are drawn once for each change, however many are watching."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from fastapi import Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from adapters.web.visitors import SHARE_COOKIE, Barred, Visitor, remember
from domain.table.campaign import PREFERENCES
from projections.site import Page, render, root_from
from services.campaign import Campaign
from services.personal_pages import PERSONAL_PAGES
from services.store.vault import digest


class Drawn(NamedTuple):
    """The part of a page that changes as the game does."""

    title: str
    html: Markup
    stamp: str


def _draw(page: Page, path: str) -> Drawn:
    html = render(page.template, root=root_from(path), **page.context)
    return Drawn(page.title, html, digest(html))


def not_found() -> Barred:
    return Barred(404, "Nothing is written here", "The character may have been renamed. Go back, and look again.")


@dataclass
class Edition:
    """A campaign's public pages at one position in its record."""

    share_key: str
    pages: dict[str, Page]
    drawn: dict[str, asyncio.Task[Drawn]] = field(default_factory=dict)

    async def page(self, path: str) -> Drawn:
        if path not in self.pages:
            raise not_found()
        if path not in self.drawn:
            self.drawn[path] = asyncio.create_task(asyncio.to_thread(_draw, self.pages[path], path))
        return await asyncio.shield(self.drawn[path])


class Press:
    def __init__(self) -> None:
        self._editions: dict[str, tuple[int, asyncio.Task[Edition]]] = {}

    async def edition(self, campaign: Campaign) -> Edition:
        position = campaign.ledger.view.position
        at, edition = self._editions.get(campaign.slug, (0, None))
        if edition is None or at != position or (edition.done() and edition.exception()):
            edition = asyncio.create_task(asyncio.to_thread(self._typeset, campaign))
            self._editions[campaign.slug] = position, edition
        return await asyncio.shield(edition)

    async def page(self, visitor: Visitor, path: str) -> Drawn:
        if personal := PERSONAL_PAGES.get(path):
            actor = visitor.member
            return await asyncio.to_thread(lambda: _draw(personal(visitor.campaign, actor), path))
        return await (await self.edition(visitor.campaign)).page(path)

    @staticmethod
    def _typeset(campaign: Campaign) -> Edition:
        system = campaign.system
        return Edition(campaign.access.share_key(), system.pages(system.snapshot(campaign.game)))


def press_of(request: Request) -> Press:
    press: Press = request.app.state.press
    return press


def whole_page(
    request: Request, visitor: Visitor, path: str, drawn: Drawn, frame: str, **context: object
) -> HTMLResponse:
    html = render(
        frame,
        live=True,
        page=drawn,
        path=path,
        root=root_from(path),
        assets="/assets/",
        campaign_name=visitor.campaign.game[PREFERENCES].name,
        actor=visitor.actor,
        csrf=visitor.csrf,
        **context,
    )
    response = HTMLResponse(html)
    if visitor.share_key and visitor.share_key != request.cookies.get(SHARE_COOKIE):
        remember(response, request, visitor.campaign, SHARE_COOKIE, visitor.share_key)
    return response


def notice(title: str, advice: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(render("notice.html", title=title, advice=advice, assets="/assets/", **context), status)
