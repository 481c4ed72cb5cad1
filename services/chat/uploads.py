"""Downloads a text file that was attached to a command, on any chat platform."""

import aiohttp

from domain.table.refusal import Refusal
from services.commands.text_files import check_size, text_of

PATIENCE = 10


async def fetch_text(url: str, size: int) -> str:
    """`url` and `size` must come from the platform's record of the attachment, never from what a user typed."""
    check_size(size)
    try:
        async with aiohttp.request("GET", url, raise_for_status=True, timeout=aiohttp.ClientTimeout(PATIENCE)) as file:
            return text_of(await file.read())
    except (aiohttp.ClientError, TimeoutError):
        raise Refusal("The file could not be fetched. Send it again, or paste its text.") from None
