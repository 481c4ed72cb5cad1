"""Downloads a text file that was attached to a command, on any chat platform."""

from collections.abc import Mapping

import aiohttp

from domain.core.engine import Refusal
from services.commands.text_files import check_size, text_of

PATIENCE = 10


async def fetch_text(url: str, size: int, headers: Mapping[str, str] | None = None) -> str:
    """`url` and `size` must come from the platform's record of the attachment, never from what a user typed."""
    check_size(size)
    try:
        # aiohttp drops Authorization when it is redirected to another origin.
        limit = aiohttp.ClientTimeout(PATIENCE)
        async with aiohttp.request("GET", url, headers=headers, raise_for_status=True, timeout=limit) as file:
            return text_of(await file.read())
    except (aiohttp.ClientError, TimeoutError):
        raise Refusal("The file could not be fetched. Send it again, or paste its text.") from None
