"""The host's speech service, for members whose game screen uses it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.datastructures import UploadFile

from adapters.web.views import not_found
from adapters.web.visitors import Recognised, Visitor, campaigns_of
from domain.core.engine import Refusal
from domain.core.fields import clean
from services.commands.words import LINE_LENGTH
from services.runtime.media import ServiceFailed, Speech
from services.site.voice import LARGEST_RECORDING, SUFFIXES, admit, narration_of

SERVICE_FAILED = 424
"""Not 502, whose body Cloudflare replaces with its own page."""

router = APIRouter(prefix="/c/{slug}/voice", include_in_schema=False)


def speech_for(request: Request) -> Speech:
    speech: Speech = request.app.state.speech
    return speech


async def _admit(request: Request, visitor: Visitor) -> None:
    campaigns_of(request).rate_limit.admit(f"{visitor.member.member} voice")
    await asyncio.to_thread(admit, visitor.campaign, visitor.member)


@router.get("/{number}.mp3")
async def reading(request: Request, visitor: Recognised, number: Annotated[int, Path(ge=1, le=10**9)]) -> Response:
    reader, _ = speech_for(request)
    if not (visitor.actor and reader and (text := await asyncio.to_thread(narration_of, visitor.campaign, number))):
        raise not_found()
    try:
        await _admit(request, visitor)
        return Response(await reader.read_aloud(text), media_type="audio/mpeg")
    except (Refusal, ServiceFailed) as failure:
        return PlainTextResponse(str(failure), SERVICE_FAILED if isinstance(failure, ServiceFailed) else 403)


@router.post("/hear")
async def hear(request: Request, visitor: Recognised) -> Response:
    """The words go back to the speaker's own box, and nothing is stored."""
    _, scribe = speech_for(request)
    if not (visitor.actor and scribe):
        raise not_found()
    async with request.form(max_files=1) as form:
        visitor.check_csrf(form.get("csrf"))
        sent = form.get("speech")
        suffix = isinstance(sent, UploadFile) and SUFFIXES.get((sent.content_type or "").partition(";")[0])
        if not (suffix and isinstance(sent, UploadFile)) or (sent.size or 0) > LARGEST_RECORDING:
            return PlainTextResponse(
                f"A recording is WebM, Ogg, MP4 or WAV, of at most {LARGEST_RECORDING:,} bytes.", 400
            )
        try:
            await _admit(request, visitor)
            return PlainTextResponse(clean(await scribe.take_down(await sent.read(), suffix))[:LINE_LENGTH])
        except (Refusal, ServiceFailed) as failure:
            return PlainTextResponse(str(failure), SERVICE_FAILED if isinstance(failure, ServiceFailed) else 403)
