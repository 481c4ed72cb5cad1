"""The browser table: the same cards, menus and typed commands as in chat."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import FormData

from adapters.web.ambience import tracks_for
from adapters.web.views import not_found, whole_page
from adapters.web.visitors import Recognised, Visitor, campaigns_of
from adapters.web.voice import speech_for
from domain.core.engine import Code, Refusal
from domain.tools.story.talk import VOICE
from projections.site import render
from services.cards.controls import CommandControl, read_control
from services.cards.model import Card
from services.commands.completion import complete_line
from services.commands.intents import BROWSER, Answer, Caller, Intent, Pressed, Typed
from services.delivery.notices import IS_A_NOTICE
from services.panels import dispatch
from services.panels.answering import answer_to, pace_of
from services.runtime.campaign import Campaign
from services.site.confirmation import Confirmed, confirmation_of, confirmed
from services.site.personal import DESK, PLAY, SEARCHES, is_personal, page_standing_for, seats

TEXT_PREFIX = "text."

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)


@router.get("/complete")
async def complete(visitor: Recognised, line: str = "") -> list[dict[str, str]]:
    campaign, actor = visitor.campaign, visitor.member
    endings = await asyncio.to_thread(complete_line, line, campaign.system.catalogue, campaign.context(actor))
    return [{"line": each.value, "label": each.label} for each in endings]


@router.get("/confirmation")
async def confirmation(visitor: Recognised, of: int) -> HTMLResponse:
    """What the member's own action has come to, such as a request that has since been decided."""
    campaign, actor = visitor.campaign, visitor.member

    def now() -> Card | None:
        action = campaign.ledger.public_or_secret(of)
        is_own = action and action.actor == actor.member and actor.sees(action.audience)
        return confirmation_of(action, campaign, actor) if action and is_own else None

    card = await asyncio.to_thread(now)
    return HTMLResponse(render("confirmation.html", actor=actor, confirmation=card, is_in_the_feed=False))


@router.post("/{path}")
async def act(request: Request, visitor: Recognised, path: str) -> Response:
    if not is_personal(visitor.campaign, path):
        raise not_found()
    actor, campaigns = visitor.member, campaigns_of(request)
    async with request.form(max_files=0) as form:
        visitor.check_csrf(form.get("csrf"))
        intent = _intent(form)
        # Without scripts one page has one nonce, so what was pressed is part of the delivery's name.
        delivery = f"{form.get('nonce') or secrets.token_hex(8)} {intent}"
        # What a page asks by itself, to keep a card current, must not use up its reader's own pace.
        is_unasked = "unasked" in form
        pace = f"{actor.member} unasked" if is_unasked else pace_of(actor.member, intent)
    if not is_unasked and (elsewhere := _page_for(intent, visitor.campaign)) and elsewhere.partition("?")[0] != path:
        if "x-fragment" in request.headers:
            return HTMLResponse(render("onward.html", path=elsewhere))
        return RedirectResponse(elsewhere, 303)
    caller = Caller(actor, delivery, BROWSER, site=campaigns.site or str(request.base_url).rstrip("/"))
    answer = await answer_to(campaigns, visitor.campaign.slug, pace, lambda c: dispatch.take(c, caller, intent))
    outcome = (
        await asyncio.to_thread(confirmed, visitor.campaign, actor, answer) if answer.action else Confirmed(answer)
    )
    if answer.action and path != PLAY and not (answer.posted and path == DESK):
        # These pages show the next step themselves.
        outcome = outcome._replace(answer=replace(answer, card=None))
    elif path == PLAY and isinstance(intent, Pressed) and answer.card and IS_A_NOTICE in answer.card.data:
        # The game screen shows the notices that are left.
        outcome = Confirmed(Answer())
    if "x-fragment" in request.headers:
        # Enter runs a command, so a sentence that was meant to be said ends up here.
        is_misread = path == PLAY and isinstance(intent, Typed) and answer.code in (Code.UNKNOWN, Code.INVALID)
        may_be_said = is_misread and not visitor.campaign.system.screen.is_solo(visitor.campaign.game)
        return HTMLResponse(render("reply.html", actor=actor, may_be_said=may_be_said, **outcome._asdict()))
    return await table(request, visitor, path, outcome)


def _page_for(intent: Intent, campaign: Campaign) -> str | None:
    with suppress(Refusal):
        if isinstance(intent, Pressed) and isinstance(control := read_control(intent.control), CommandControl):
            page, who = page_standing_for(campaign, control.order.command), control.order.values.get("as")
            return f"{page}?{urlencode({'of': who.lstrip('~')})}" if page and who else page
    return None


def _intent(form: FormData) -> Intent:
    if "control" not in form:
        return Typed(str(form.get("line", "")), is_to_be_said="say" in form)
    control = str(form["control"])
    written = {key.removeprefix(TEXT_PREFIX): str(text) for key, text in form.items() if key.startswith(TEXT_PREFIX)}
    return Pressed(_with_its_note(control, form), tuple(filter(None, map(str, form.getlist(control)))), written)


def _with_its_note(control: str, form: FormData) -> str:
    """The box beside a button is named by the button's control and the field that it fills."""
    notes = {
        name.rpartition("|")[2]: str(text) for name, text in form.items() if name.startswith(f"{control}|") and text
    }
    return f"{control}&{urlencode(notes)}" if notes and control.startswith("run|") else control


async def table(request: Request, visitor: Visitor, path: str, outcome: Confirmed | None = None) -> HTMLResponse:
    roaming = visitor.holder and visitor.holder.roaming
    return await whole_page(
        request,
        visitor,
        path,
        "table.html" if path == PLAY else "workbench.html",
        **(outcome or Confirmed(Answer()))._asdict(),
        shortcuts=visitor.campaign.system.bar(visitor.campaign.game),
        is_solo=visitor.campaign.system.screen.is_solo(visitor.campaign.game),
        tracks=await asyncio.to_thread(tracks_for, request) if path == PLAY else (),
        speech=speech_for(request) if VOICE.is_on(visitor.campaign.game) else None,
        is_still=path in SEARCHES,
        nonce=secrets.token_hex(8),
        hand_label=visitor.campaign.system.screen.hand_label,
        seats=seats(visitor.campaign) if roaming else {},
    )
