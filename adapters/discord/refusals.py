"""What each of Discord's refusals means: the place takes nothing, or only this message is at fault."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord

from services.delivery.outlet import IsAForum, Unreachable, Unsendable

NEEDED = "View Channel, Send Messages, Send Messages in Threads and Read Message History"

ALREADY_ANSWERED, THREAD_ARCHIVED = 40060, 50083
_UNKNOWN_MESSAGE, _TAKES_NO_MESSAGES = 10008, 50008
_THREAD_IS_SHUT = (THREAD_ARCHIVED, 160005, 160006)
"""Archived, locked, or one more than the server may have open."""
_BLOCKED = (200000, 200001, 240000)
"""By AutoMod, or by the filter for harmful links."""


def is_about_content(error: discord.HTTPException) -> bool:
    """Something plainer may be accepted in its place."""
    is_about_the_place = error.code in (ALREADY_ANSWERED, _TAKES_NO_MESSAGES, *_THREAD_IS_SHUT)
    return error.code in _BLOCKED or (error.status == 400 and not is_about_the_place)


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.status in (401, 429) or error.status >= 500:
            raise
        if error.code == _TAKES_NO_MESSAGES:
            raise IsAForum from error
        if error.code in _THREAD_IS_SHUT:
            raise Unreachable("this thread is closed or locked. A moderator can open it.") from error
        is_gone = error.status == 404 and error.code != _UNKNOWN_MESSAGE
        if (error.status == 403 or is_gone) and not is_about_content(error):
            raise Unreachable(f"the bot needs {NEEDED} here.") from error
        raise Unsendable(error.text) from error


async def reopening(client: discord.Client, place: str, edit: Callable[[], Awaitable[object]]) -> None:
    """A send reopens an archived thread by itself, and an edit does not."""
    try:
        await edit()
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
        await client.http.edit_channel(place, archived=False)
        await edit()
