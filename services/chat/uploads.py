"""Downloads what was attached to a command or a post, on any chat platform."""

import asyncio
from collections.abc import Mapping
from io import BytesIO

import aiohttp

from domain.core.engine import Code, Refusal
from services.chat.posts import Upload
from services.commands.text_files import check_size, text_of
from services.runtime.redrawing import LARGEST_FILE, ONE_AT_A_TIME, TOO_LARGE, redrawn

PATIENCE = 10


async def fetch_text(url: str, size: int, headers: Mapping[str, str] | None = None) -> str:
    """`url` and `size` must come from the platform's record of the attachment, never from what a user typed."""
    check_size(size)
    return text_of(await _fetch(url, headers, "Send it again, or paste its text."))


async def fetch_picture(upload: Upload) -> bytes:
    """As a JPEG that we have drawn ourselves."""
    if upload.size > LARGEST_FILE:
        raise Refusal(TOO_LARGE, code=Code.LIMIT)
    file = BytesIO(await _fetch(upload.url, upload.headers, "Post it again."))
    return await asyncio.wrap_future(ONE_AT_A_TIME.submit(redrawn, file))


async def _fetch(url: str, headers: Mapping[str, str] | None, advice: str) -> bytes:
    try:
        # aiohttp drops Authorization when it is redirected to another origin.
        limit = aiohttp.ClientTimeout(PATIENCE)
        async with aiohttp.request("GET", url, headers=headers, raise_for_status=True, timeout=limit) as file:
            return await file.read()
    except (aiohttp.ClientError, TimeoutError):
        raise Refusal(f"The file could not be fetched. {advice}") from None
