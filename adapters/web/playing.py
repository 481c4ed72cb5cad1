"""The browser table: the same cards, menus and typed commands as in chat."""

import secrets
from dataclasses import replace

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData

from adapters.web.views import not_found, whole_page
from adapters.web.visitors import Recognised, Visitor, campaigns_of
from domain.table.state import RevertPolicy
from projections.site import render
from services.commands.intents import Answer, Caller, Intent, Pressed, Typed
from services.panels import dispatch
from services.panels.answering import answer_to
from services.site.personal import AUDIT, DESK, PLAY, is_personal, seats

TEXT_PREFIX = "text."

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)


@router.post("/{path}")
async def act(request: Request, visitor: Recognised, path: str) -> HTMLResponse:
    if not is_personal(visitor.campaign, path):
        raise not_found()
    actor, campaigns = visitor.member, campaigns_of(request)
    async with request.form(max_files=0) as form:
        visitor.check_csrf(form.get("csrf"))
        intent = _intent(form)
        # Without scripts one page has one nonce, so what was pressed is part of the delivery's name.
        delivery = f"{form.get('nonce') or secrets.token_hex(8)} {intent}"
    site = campaigns.site or str(request.base_url).rstrip("/")
    caller = Caller(actor, delivery, site=site)
    answer = await answer_to(campaigns, visitor.campaign.slug, actor.member, lambda c: dispatch.take(c, caller, intent))
    if (
        answer.action
        and answer.action.revert_policy is not RevertPolicy.ROLL
        and path != PLAY
        and not (answer.posted and path == DESK)
    ):
        # These pages show the change themselves, and the next step, but not how a hidden roll fell.
        answer = replace(answer, card=None)
    if "x-fragment" in request.headers:
        return HTMLResponse(render("answer.html", answer=answer, actor=actor))
    return await table(request, visitor, path, answer)


def _intent(form: FormData) -> Intent:
    if "control" not in form:
        return Typed(str(form.get("line", "")))
    control = str(form["control"])
    written = {key.removeprefix(TEXT_PREFIX): str(text) for key, text in form.items() if key.startswith(TEXT_PREFIX)}
    return Pressed(control, tuple(filter(None, map(str, form.getlist(control)))), written)


async def table(request: Request, visitor: Visitor, path: str, answer: Answer | None = None) -> HTMLResponse:
    roaming = visitor.holder and visitor.holder.roaming
    return await whole_page(
        request,
        visitor,
        path,
        "table.html" if path == PLAY else "workbench.html",
        answer=answer or Answer(),
        is_still=path == AUDIT,
        nonce=secrets.token_hex(8),
        shortcuts=visitor.campaign.system.shortcuts,
        example=" ".join(next(iter(visitor.campaign.system.catalogue.values())).example.split()[:3]),
        seats=seats(visitor.campaign) if roaming else {},
    )
