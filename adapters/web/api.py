"""The HTTP API. It is the catalogue, through the gateway, so it has whatever commands the rule system has."""

import re
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field
from sse_starlette import EventSourceResponse, ServerSentEvent

from adapters.web.api_answers import API, REFUSALS, respond
from adapters.web.bearers import Authorised, Bearer, bearer_in
from adapters.web.crowds import TooCrowded
from adapters.web.visitors import campaigns_of, crowds_of
from domain.core.engine import Code, Refusal
from services.api.actions import CURSOR, ActionPage, actions_after
from services.api.ordering import CommandOffer, allowed, offer_of, take_fields, take_line
from services.api.repeats import once
from services.api.reports import Report, report_of
from services.assistant.briefing import the_table
from services.commands.intents import TEXT_ONLY, Answer, Caller
from services.runtime import metrics
from services.runtime.campaign import Campaign

HEARTBEAT_SECONDS = 15
_EVENT_STREAM = "text/event-stream"

router = APIRouter(prefix=f"{API}v1/c/{{slug}}", tags=["API"], responses=REFUSALS)

IdempotencyKey = Annotated[
    str,
    Header(alias="Idempotency-Key", max_length=255, description="A repeat gets the first answer, and stores nothing."),
]


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid")

    line: str = Field(examples=["roll str"])


@router.post("/lines", response_model=Report)
async def line(request: Request, bearer: Authorised, body: Line, key: IdempotencyKey = "") -> Response:
    """Gives a command as it would be typed."""
    return await _order(request, bearer, key, partial(take_line, line=body.line))


@router.post("/commands/{name}", response_model=Report)
async def command(
    request: Request,
    bearer: Authorised,
    name: Annotated[str, Path(description="A space in it is a hyphen.", examples=["roll", "item-add"])],
    fields: Annotated[dict[str, Any] | None, Body(description="As its schema under `/commands` has them.")] = None,
    key: IdempotencyKey = "",
) -> Response:
    """Gives a command by its fields. One that only shows something adds its facts, under `result`."""
    return await _order(request, bearer, key, partial(take_fields, name=name, fields=fields or {}), with_result=True)


async def _order(
    request: Request, bearer: Bearer, key: str, take: Callable[[Campaign, Caller], Answer], *, with_result: bool = False
) -> Response:
    if bearer.is_read_only:
        raise Refusal("This token only reads the actions.", code=Code.FORBIDDEN)
    campaigns = campaigns_of(request)
    site = campaigns.site or str(request.base_url).rstrip("/")
    caller = Caller(bearer.actor, f"api {key or secrets.token_hex(16)}", TEXT_ONLY, site)

    def report(campaign: Campaign) -> Report:
        def answered() -> Report:
            return report_of(take(campaign, caller), with_result=with_result)

        return once(campaign, caller, answered) if key else answered()

    campaigns.rate_limit.admit(bearer.actor.member)
    return respond(await campaigns.in_turn(bearer.slug, report))


@router.get("/commands")
async def commands(request: Request, bearer: Authorised) -> list[CommandOffer]:
    """Lists the commands that this token may use, each with the JSON schema of its fields."""

    def offers(campaign: Campaign) -> list[CommandOffer]:
        specs = [] if bearer.is_read_only else allowed(campaign, bearer.actor)
        return [offer_of(spec, campaign, bearer.actor) for spec in specs]

    campaigns_of(request).rate_limit.admit(f"{bearer.actor.member} unasked")
    return await campaigns_of(request).visit(bearer.slug, offers)


@router.get(
    "/actions",
    response_model=ActionPage,
    responses={200: {"content": {_EVENT_STREAM: {"schema": {"type": "string"}}}}},
)
async def actions(
    request: Request,
    bearer: Authorised,
    after: Annotated[str, Query(pattern=CURSOR, description="An action’s id, 0 for the start, or `latest`.")] = "0",
    public: Annotated[bool, Query(description="Give only what strangers may read, as for an overlay.")] = False,
) -> Any:
    """Gives the actions that this token may see, 100 at a time.

    With `Accept: text/event-stream` it sends each as an `action` event, and goes on as more are stored.
    """

    def page(cursor: str, campaign: Campaign) -> ActionPage:
        # The token is checked again, as a stream may outlast it.
        actor = bearer_in(campaign, bearer.token).actor
        return actions_after(cursor, campaign, the_table() if public else actor, is_for_members=not public)

    campaigns = campaigns_of(request)
    campaigns.rate_limit.admit(f"{bearer.actor.member} unasked")
    is_a_stream = _EVENT_STREAM in request.headers.get("accept", "")
    resumed = request.headers.get("last-event-id", "")
    first = await campaigns.visit(
        bearer.slug, partial(page, resumed if is_a_stream and re.match(CURSOR, resumed) else after)
    )
    return EventSourceResponse(_stream(request, bearer, first, page), ping=HEARTBEAT_SECONDS) if is_a_stream else first


async def _stream(
    request: Request, bearer: Bearer, page: ActionPage, page_after: Callable[[str, Campaign], ActionPage]
) -> AsyncIterator[ServerSentEvent]:
    campaigns = campaigns_of(request)
    with (
        suppress(TooCrowded, Refusal),
        crowds_of(request).watching(bearer.slug, is_counted=True),
        metrics.STREAMS_OPEN.track_inprogress(),
    ):
        async for _ in campaigns.changes(bearer.slug, HEARTBEAT_SECONDS):
            while True:
                for action in page.actions:
                    yield ServerSentEvent(action.model_dump_json(), event="action", id=str(action.id))
                page = await campaigns.visit(bearer.slug, partial(page_after, str(page.after)))
                if not page.actions:
                    break
