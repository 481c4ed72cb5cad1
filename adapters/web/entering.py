"""Signing in and out. A link is exchanged for a cookie by POST, since link previews follow GETs."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from adapters.web.views import notice
from adapters.web.visitors import SIGN_IN_COOKIE, Barred, Recognised, hall_of, no_entry, remember
from domain.table.campaign import PREFERENCES
from domain.table.values import MemberId
from services.access import pass_for
from services.campaign import Campaign
from services.hall import UnknownCampaign
from services.site.personal import PLAY, seats

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)


def _spent() -> Barred:
    advice = "A sign-in link works once, within 24 hours. Type “signin” in chat for another, or ask the Storyteller."
    return Barred(403, "This link is spent", advice)


async def _inviting(request: Request, slug: str, link: str) -> Campaign | None:
    def look_up(campaign: Campaign) -> Campaign | None:
        holder = campaign.access.invited(link)
        return campaign if holder and holder.actor(campaign.ledger.catch_up().game) else None

    try:
        return await hall_of(request).visit(slug, look_up)
    except UnknownCampaign:
        return None


def _seated(request: Request, campaign: Campaign, cookie: str, landing: str = "") -> RedirectResponse:
    response = RedirectResponse(campaign.access.root + (landing or PLAY), 303)
    remember(response, request, campaign, SIGN_IN_COOKIE, cookie)
    return response


@router.get("/enter/{link}")
async def door(request: Request, slug: str, link: str) -> HTMLResponse:
    if (campaign := await _inviting(request, slug, link)) is None:
        raise _spent()
    return notice(campaign.game[PREFERENCES].name, "A place is laid for you.", button="Take your seat")


@router.post("/enter/{link}")
async def enter(request: Request, slug: str, link: str) -> RedirectResponse:
    campaign = await _inviting(request, slug, link)
    cookie = await asyncio.to_thread(campaign.access.redeem, link) if campaign else None
    if not (campaign and cookie):
        raise _spent()
    holder = await asyncio.to_thread(campaign.access.signed_in, cookie)
    return _seated(request, campaign, cookie, holder.landing if holder else "")


@router.post("/seat")
async def change_seat(
    request: Request, visitor: Recognised, csrf: Annotated[str, Form()], member: Annotated[MemberId, Form()]
) -> RedirectResponse:
    visitor.check_csrf(csrf)
    if not (visitor.holder and visitor.holder.roaming and member in seats(visitor.campaign)):
        raise no_entry()

    def move(campaign: Campaign) -> str:
        return campaign.access.sign_in(pass_for(campaign.actor(member), campaign.game, roaming=True))

    return _seated(request, visitor.campaign, await hall_of(request).visit(visitor.campaign.slug, move))


@router.post("/leave")
async def leave(request: Request, visitor: Recognised, csrf: Annotated[str, Form()]) -> HTMLResponse:
    visitor.check_csrf(csrf)
    await hall_of(request).visit(visitor.campaign.slug, lambda campaign: campaign.access.sign_out(visitor.cookie))
    response = notice("You have left the table", "This browser is signed out.")
    response.delete_cookie(SIGN_IN_COOKIE, path=visitor.campaign.access.root)
    return response
