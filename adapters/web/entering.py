"""Signing in and out. A link is exchanged for a cookie by POST, since link previews follow GETs."""

import secrets
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from adapters.web.views import notice
from adapters.web.visitors import SIGN_IN_COOKIE, Barred, Recognised, campaigns_of, no_entry, remember
from domain.core.campaign import PREFERENCES
from domain.core.cast import current
from domain.core.engine import Game, MemberId
from projections.site import SHARED_STYLES, render
from services.members.access import Pass, pass_for
from services.members.people import ACCOUNTS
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


def _whose(campaign: Campaign, holder: Pass | None) -> str:
    """Such as "Wren’s seat, as Mara". Empty if the pass lets nobody in."""
    if not (holder and (actor := holder.actor(campaign.game))):
        return ""
    if holder.roaming:
        return "a visitor’s seat, in the demo"
    if actor.storyteller:
        return "the Storyteller’s seat"
    who = current(campaign.game, actor)
    return f"{campaign.people.names().get(actor.member, 'a player')}’s seat{f', as {who}' if who else ''}"


@router.get("/enter/{link}")
async def door(request: Request, slug: str, link: str) -> Response:
    def draw(campaign: Campaign) -> Response:
        game = campaign.ledger.catch_up().game
        invited, seated = (
            campaign.access.invited(link),
            campaign.access.signed_in(request.cookies.get(SIGN_IN_COOKIE, "")),
        )
        offered, held = _whose(campaign, invited), _whose(campaign, seated)
        if held and (not offered or (invited and seated and _is_the_same_seat(invited, seated, game))):
            return RedirectResponse(campaign.access.root + ((invited and invited.landing) or PLAY), 303)
        if not offered:
            raise _spent()
        frame = {"assets": "/assets/", "styles": SHARED_STYLES, "title": game[PREFERENCES].name}
        return HTMLResponse(render("door.html", nonce=secrets.token_hex(16), offered=offered, held=held, **frame))

    return await _with_campaign(request, slug, draw)


def _is_the_same_seat(invited: Pass, seated: Pass, game: Game) -> bool:
    return invited.actor(game) == seated.actor(game)


@router.post("/enter/{link}")
async def enter(request: Request, slug: str, link: str, nonce: Annotated[str, Form()] = "") -> Response:
    return await _with_campaign(request, slug, lambda c: _seated(request, c, c.access.redeem(link, nonce)))


@router.post("/seat")
async def change_seat(
    request: Request,
    visitor: Recognised,
    csrf: Annotated[str, Form()],
    member: Annotated[MemberId, Form()],
) -> RedirectResponse:
    visitor.check_csrf(csrf)
    if not (visitor.holder and visitor.holder.roaming and member in seats(visitor.campaign)):
        raise no_entry()

    def move(campaign: Campaign) -> RedirectResponse:
        holder = pass_for(campaign.actor(member), campaign.game, roaming=True)
        return _seated(request, campaign, campaign.access.sign_in(holder))

    return await campaigns_of(request).visit(visitor.campaign.slug, move)


@router.get("/leave")
def before_leaving(visitor: Recognised) -> HTMLResponse:
    actor, campaign = visitor.member, visitor.campaign
    if actor.member == campaign.storyteller.member:
        advice = "To come back, use the link that “kodranni serve” prints."
    elif any(each.member == actor.member for each in campaign.store.all(ACCOUNTS).values()):
        advice = "To come back, type “signin” in your table’s chat."
    else:
        advice = "Your link is spent, so to come back you will need a new invitation from the Storyteller."
    return notice("Sign out?", advice, button="Sign out", csrf=visitor.csrf, back=PLAY)


@router.post("/leave")
async def leave(request: Request, visitor: Recognised, csrf: Annotated[str, Form()]) -> HTMLResponse:
    visitor.check_csrf(csrf)
    await campaigns_of(request).visit(visitor.campaign.slug, lambda campaign: campaign.access.sign_out(visitor.cookie))
    response = notice("You have left the table", "This browser is signed out.")
    response.delete_cookie(SIGN_IN_COOKIE, path=visitor.campaign.access.root)
    return response
