"""A text file that came with a command in chat."""

import aiohttp

from domain.table.fields import text_of
from domain.table.refusal import Refusal

LARGEST_FILE = 200_000
PATIENCE = 10


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"A file of entries takes at most {LARGEST_FILE // 1000} kB.")


async def fetch_text(url: str, size: int) -> str:
    """`url` and `size` are the platform's own word for an attachment, and never a user's."""
    check_size(size)
    try:
        async with aiohttp.request("GET", url, raise_for_status=True, timeout=aiohttp.ClientTimeout(PATIENCE)) as file:
            return text_of(await file.read())
    except (aiohttp.ClientError, TimeoutError):
        raise Refusal("The file could not be fetched. Send it again, or paste its text.") from None
