"""Taking in a portrait, and serving those that are public."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile

from adapters.web.views import not_found, press_of
from adapters.web.visitors import Barred, Recognised, hall_of
from domain.table.refusal import Refusal
from services.site.portraits import jpeg_of, set_portrait

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)


@router.get("/portraits/{picture}.jpg")
async def portrait(request: Request, visitor: Recognised, picture: str) -> Response:
    is_public = (await press_of(request).printing(visitor.campaign)).edition.shows(picture)
    jpeg = await asyncio.to_thread(jpeg_of, visitor.campaign.vault, picture) if is_public else None
    if jpeg is None:
        raise not_found()
    return Response(jpeg, media_type="image/jpeg", headers={"cache-control": "private, max-age=3600"})


@router.post("/sheets/{page}.html")
async def upload(request: Request, visitor: Recognised, page: str) -> RedirectResponse:
    actor, campaign = visitor.member, visitor.campaign
    if (character := (await press_of(request).printing(campaign)).edition.character_on(page)) is None:
        raise not_found()
    async with request.form(max_files=1) as form:
        visitor.check_csrf(form.get("csrf"))
        file = form.get("portrait")
        content = await file.read() if isinstance(file, UploadFile) else b""
    try:
        # No turn is taken, so that redrawing a large photograph holds up nobody's roll.
        hall_of(request).pace.admit(actor.member)
        await hall_of(request).visit(campaign.slug, lambda c: set_portrait(c, actor, character, content))
    except Refusal as refusal:
        raise Barred(400, "That cannot be a portrait", refusal.text) from None
    return RedirectResponse(f"{campaign.access.root}sheets/{page}.html", 303)
