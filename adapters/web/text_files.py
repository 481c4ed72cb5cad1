"""Turns a file that a member has picked into text for a panel's box, as the other surfaces would read it."""

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from starlette.datastructures import UploadFile

from adapters.web.visitors import Recognised, campaigns_of
from domain.core.engine import Refusal
from services.commands.text_files import text_of

router = APIRouter(prefix="/c/{slug}", include_in_schema=False)


@router.post("/text")
async def decode(request: Request, visitor: Recognised) -> PlainTextResponse:
    try:
        campaigns_of(request).rate_limit.admit(visitor.member.member)
        async with request.form(max_files=1) as form:
            visitor.check_csrf(form.get("csrf"))
            file = await sent.read() if isinstance(sent := form.get("file"), UploadFile) else b""
        return PlainTextResponse(await asyncio.to_thread(text_of, file))
    except Refusal as refusal:
        return PlainTextResponse(refusal.text, 400)
