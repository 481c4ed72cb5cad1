"""Fluxer's messages as posts, live or from a channel's history."""

import json
import zlib
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime

from adapters.fluxer.connection import Connection, Json, Rejected
from adapters.fluxer.outlet import Messages
from adapters.fluxer.speakers import account_of
from adapters.fluxer.voices import FluxerVoices
from services.chat.posts import Author, Post, Upload

_WRITTEN = (0, 19)
"""An ordinary message, and a reply."""
_SPOILER = 1 << 3


class FluxerHistory:
    why_deaf = ""

    def __init__(self, connection: Connection, messages: Messages, voices: FluxerVoices) -> None:
        self._connection, self._messages, self._voices = connection, messages, voices

    @property
    def bot_id(self) -> str:
        return self._connection.bot_id

    async def messages_after(self, place: str, after: int) -> AsyncIterator[Json]:
        """Oldest first. Fluxer gives the newest first, so the pages wait their turn, packed small."""
        packed: list[bytes] = []
        async for page in self._messages.pages(place):
            packed.append(zlib.compress(json.dumps(page).encode()))
            if int(page[-1]["id"]) <= after:
                break
        while packed:
            for message in reversed(json.loads(zlib.decompress(packed.pop()))):
                if int(message["id"]) > after:
                    yield message

    def posts_after(self, place: str, after: int) -> AsyncIterator[Post]:
        return (self.post_of(each) async for each in self.messages_after(place, after))

    async def has_posts(self, place: str) -> bool:
        with suppress(Rejected):
            return bool(await self._messages.history(place, pages=1))
        return False

    def post_of(self, message: Json) -> Post:
        member, parent = message.get("member"), message.get("referenced_message") or {}
        files = (each for each in message.get("attachments") or () if not each.get("flags", 0) & _SPOILER)
        pictures = (each for each in files if (each.get("content_type") or "").startswith("image/"))
        return Post(
            message["id"],
            message["channel_id"],
            self._author_of(message),
            account_of(message["author"], member),
            message.get("content") or "",
            datetime.fromisoformat(message["timestamp"]),
            message.get("edited_timestamp") or "",
            frozenset([*member["roles"], message["guild_id"]]) if member else None,
            {each["id"]: account_of(each) for each in message.get("mentions") or ()},
            tuple(Upload(each["url"], each["size"], self._connection.headers_for(each["url"])) for each in pictures),
            (message.get("message_reference") or {}).get("message_id"),
            parent.get("author", {}).get("id") == self.bot_id,
        )

    def _author_of(self, message: Json) -> Author:
        webhook = message.get("webhook_id")
        if message.get("type", 0) not in _WRITTEN or (webhook and self._voices.is_ours(webhook)):
            return Author.BOT
        return Author.WEBHOOK if webhook else Author.BOT if message["author"].get("bot") else Author.PERSON
