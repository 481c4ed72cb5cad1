"""Signing in and out. A link is exchanged for a cookie by POST, since link previews follow GETs."""

import secrets
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from adapters.web.views import notice
from adapters.web.visitors import SIGN_IN_COOKIE, Barred, Recognised, campaigns_of, no_entry, remember
from domain.table.campaign import PREFERENCES
from domain.table.values import MemberId
from projections.site import SHARED_STYLES, render
from services.members.access import pass_for
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import UnknownCampaign
from services.site.personal import PLAY, seats

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)


def _spent() -> Barred:
    advice = "A sign-in link works once, within 24 hours. Type “signin” in chat for another, or ask the Storyteller."
    return Barred(403, "This link is spent", advice)


async def _with_campaign(request: Request, slug: str, work: Callable[[Campaign], Response]) -> Response:
    try:
        return await campaigns_of(request).visit(slug, work)
    except UnknownCampaign:
        raise _spent() from None


def _seated(request: Request, campaign: Campaign, cookie: str) -> RedirectResponse:
    holder = campaign.access.signed_in(cookie)
    if not (holder and holder.actor(campaign.ledger.catch_up().game)):
        raise _spent()
    response = RedirectResponse(campaign.access.root + (holder.landing or PLAY), 303)
    remember(response, request, campaign, SIGN_IN_COOKIE, cookie)
    return response


@router.get("/enter/{link}")
async def door(request: Request, slug: str, link: str) -> Response:
    def draw(campaign: Campaign) -> Response:
        holder, game = campaign.access.invited(link), campaign.ledger.catch_up().game
        if not (holder and holder.actor(game)):
            raise _spent()
        frame = {"assets": "/assets/", "styles": SHARED_STYLES}
        return HTMLResponse(render("door.html", title=game[PREFERENCES].name, nonce=secrets.token_hex(16), **frame))

    return await _with_campaign(request, slug, draw)


@router.post("/enter/{link}")
async def enter(request: Request, slug: str, link: str, nonce: Annotated[str, Form()] = "") -> Response:
    return await _with_campaign(request, slug, lambda c: _seated(request, c, c.access.redeem(link, nonce)))


@router.post("/seat")
async def change_seat(
    request: Request, visitor: Recognised, csrf: Annotated[str, Form()], member: Annotated[MemberId, Form()]
) -> RedirectResponse:
    visitor.check_csrf(csrf)
    if not (visitor.holder and visitor.holder.roaming and member in seats(visitor.campaign)):
        raise no_entry()

    def move(campaign: Campaign) -> RedirectResponse:
        holder = pass_for(campaign.actor(member), campaign.game, roaming=True)
        return _seated(request, campaign, campaign.access.sign_in(holder))

    return await campaigns_of(request).visit(visitor.campaign.slug, move)


@router.post("/leave")
async def leave(request: Request, visitor: Recognised, csrf: Annotated[str, Form()]) -> HTMLResponse:
    visitor.check_csrf(csrf)
    await campaigns_of(request).visit(visitor.campaign.slug, lambda campaign: campaign.access.sign_out(visitor.cookie))
    response = notice("You have left the table", "This browser is signed out.")
    response.delete_cookie(SIGN_IN_COOKIE, path=visitor.campaign.access.root)
    return response
