"""Who a request comes from: a member with a sign-in cookie, or a viewer with a link's key."""

import asyncio
import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from adapters.web.crowds import BURST, PER_SECOND, Crowds
from domain.core.engine import Game, Principal
from services.members.access import SIGN_INS, Access, Pass
from services.members.people import People
from services.members.viewing import ViewingKeys
from services.runtime.campaign import Campaign, NotReady
from services.runtime.open_campaigns import OpenCampaigns, UnknownCampaign
from services.runtime.rate_limit import TooFast
from services.store.private_store import digest

SIGN_IN_COOKIE = "kodranni-sign-in"
SHARE_COOKIE = "kodranni-share"


class Barred(Exception):
    def __init__(self, status: int, title: str, advice: str) -> None:
        self.status, self.title, self.advice = status, title, advice


def no_entry() -> Barred:
    """The refusal of a stranger, which is the same whether or not the campaign exists."""
    return Barred(403, "This door is shut", "Ask the Storyteller for a link, or type “sheet” in your table’s chat.")


@dataclass(frozen=True)
class Visitor:
    campaign: Campaign
    cookie: str
    share_key: str
    holder: Pass | None

    @property
    def actor(self) -> Principal | None:
        return self.holder.actor(self.campaign.game) if self.holder else None

    @property
    def member(self) -> Principal:
        if actor := self.actor:
            return actor
        raise Barred(
            403,
            "You are watching",
            "To play, you need your own sign-in link. Type “signin” in chat, or ask the Storyteller.",
        )

    @property
    def csrf(self) -> str:
        return digest(f"csrf {self.cookie}")

    def check_csrf(self, token: object) -> None:
        if not secrets.compare_digest(digest(str(token)), digest(self.csrf)):
            raise Barred(403, "This page is out of date", "You have changed seats or signed in again. Reload the page.")


def campaigns_of(request: Request) -> OpenCampaigns:
    campaigns: OpenCampaigns = request.app.state.campaigns
    return campaigns


def crowds_of(request: Request) -> Crowds:
    crowds: Crowds = request.app.state.crowds
    return crowds


async def recognise(request: Request, slug: str) -> Visitor:
    cookie, keys, campaigns = _cookie_of(request), _keys_of(request), campaigns_of(request)

    def look_up(campaign: Campaign) -> Visitor:
        campaign.ledger.catch_up()
        key = next(filter(campaign.keys.admits, keys), "")
        return Visitor(campaign, cookie, key, campaign.access.signed_in(cookie))

    def is_known() -> bool:
        """Without the game, which is being replayed. It decides only whether they are told to wait."""
        store = campaigns.store_of(slug)
        access = Access(store, People(store, is_removed=lambda member: False))
        return bool(access.signed_in(cookie)) or any(map(ViewingKeys(store, Game({})).admits, keys))

    try:
        await campaigns.check_ready(slug)
        visitor = await campaigns.visit(slug, look_up)
    except UnknownCampaign:
        raise no_entry() from None
    except NotReady:
        if await asyncio.to_thread(is_known):
            raise
        raise no_entry() from None
    if not (visitor.actor or visitor.share_key):
        raise no_entry()
    return visitor


async def admit(request: Request, slug: str) -> Visitor:
    crowds = crowds_of(request)
    try:
        if not _cookie_of(request):
            crowds.admit(slug, next(filter(None, _keys_of(request)), ""))
            async with crowds.turnstile:
                return await recognise(request, slug)
        if not (visitor := await recognise(request, slug)).actor:
            crowds.admit(slug, visitor.share_key)
    except TooFast:
        advice = f"A share link serves {PER_SECOND} pages a second, after a first {BURST:,}. Try again in a moment."
        raise Barred(429, "Too many are reading", advice) from None
    return visitor


def _cookie_of(request: Request) -> str:
    return request.cookies.get(SIGN_IN_COOKIE, "")


def _keys_of(request: Request) -> list[str]:
    return [request.query_params.get("key", ""), request.cookies.get(SHARE_COOKIE, "")]


def remember(response: Response, request: Request, campaign: Campaign, name: str, value: str) -> None:
    assert SIGN_INS.lifetime
    response.set_cookie(
        name,
        value,
        max_age=int(SIGN_INS.lifetime.total_seconds()),
        path=campaign.access.root,
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )


Recognised = Annotated[Visitor, Depends(admit)]
