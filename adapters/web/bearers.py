"""Who an API request comes from. Only a bearer token counts, so no other site can borrow a browser's cookie."""

import asyncio
from typing import Annotated, NamedTuple

from fastapi import Depends, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from adapters.web.visitors import campaigns_of
from domain.core.engine import Code, Principal, Refusal
from services.members.access import TOKENS
from services.runtime.campaign import Campaign
from services.store.ledger import SLUG
from services.store.private_store import digest

_BEARER = HTTPBearer(auto_error=False, description="From `kodranni token SLUG WHO`.")


class NoToken(Refusal):
    def __init__(self) -> None:
        """The refusal of a bad token, which is the same whether or not the campaign exists."""
        super().__init__("That needs a valid token for this campaign, from “kodranni token”.", code=Code.FORBIDDEN)


class Bearer(NamedTuple):
    slug: str
    token: str
    actor: Principal
    is_read_only: bool


def bearer_in(campaign: Campaign, token: str) -> Bearer:
    holder = campaign.access.bearer_of(token)
    actor = holder.actor(campaign.ledger.catch_up().game) if holder else None
    if not (holder and actor):
        raise NoToken
    return Bearer(campaign.slug, token, actor, holder.is_read_only)


async def _recognise(
    request: Request,
    slug: Annotated[str, Path(description="The campaign’s short name.")],
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
) -> Bearer:
    campaigns, token = campaigns_of(request), credentials.credentials if credentials else ""
    # It is looked for first, so that a stranger cannot make the host open a campaign.
    store = campaigns.store_of(slug)
    if not SLUG.fullmatch(slug) or await asyncio.to_thread(store.get, TOKENS, digest(token)) is None:
        raise NoToken
    await campaigns.check_ready(slug)
    return await campaigns.visit(slug, lambda campaign: bearer_in(campaign, token))


Authorised = Annotated[Bearer, Depends(_recognise)]
