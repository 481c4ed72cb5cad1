"""Who a request comes from: a member with a sign-in cookie, or a viewer with the share key."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from domain.table.values import Principal
from services.members.access import SIGN_INS, Pass
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns, UnknownCampaign
from services.store.vault import digest

SIGN_IN_COOKIE = "kodranni-sign-in"
SHARE_COOKIE = "kodranni-share"


class Barred(Exception):
    def __init__(self, status: int, title: str, advice: str) -> None:
        self.status, self.title, self.advice = status, title, advice


def no_entry() -> Barred:
    """The same whether or not the campaign exists."""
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


async def recognise(request: Request, slug: str) -> Visitor:
    cookie = request.cookies.get(SIGN_IN_COOKIE, "")
    keys = [request.query_params.get("key", ""), request.cookies.get(SHARE_COOKIE, "")]

    def look_up(campaign: Campaign) -> Visitor:
        campaign.ledger.catch_up()
        key = next(filter(campaign.access.may_view, keys), "")
        return Visitor(campaign, cookie, key, campaign.access.signed_in(cookie))

    try:
        visitor = await campaigns_of(request).visit(slug, look_up)
    except UnknownCampaign:
        raise no_entry() from None
    if not (visitor.actor or visitor.share_key):
        raise no_entry()
    return visitor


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


Recognised = Annotated[Visitor, Depends(recognise)]
