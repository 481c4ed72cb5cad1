"""Discord's messages as posts, live or from a channel's history."""

from collections.abc import AsyncIterator
from contextlib import suppress

import discord

from adapters.discord.speakers import account_of
from adapters.discord.voices import DiscordVoices
from services.chat.posts import Author, Post, Upload

INTENT_ADVICE = (
    "Discord hides people’s posts from this bot. In the Developer Portal, open the application’s Bot page, switch on "
    "“Message Content Intent” under Privileged Gateway Intents, save, and restart Kodranni. "
    "Until then, “Apps → Keep this line” keeps any one post."
)
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


class DiscordHistory:
    def __init__(self, client: discord.Client, voices: DiscordVoices) -> None:
        self._client, self._voices = client, voices
        self.why_deaf = "" if client.intents.message_content else INTENT_ADVICE

    @property
    def bot_id(self) -> str:
        return str(self._client.user and self._client.user.id)

    def messages_after(self, place: str, after: int) -> AsyncIterator[discord.Message]:
        return self._client.get_partial_messageable(int(place)).history(after=discord.Object(after), limit=None)

    def posts_after(self, place: str, after: int) -> AsyncIterator[Post]:
        return (self.post_of(each)._replace(roles=None) async for each in self.messages_after(place, after))

    async def has_posts(self, place: str) -> bool:
        with suppress(discord.Forbidden, discord.NotFound):
            return bool(await self._client.http.logs_from(place, limit=1))
        return False

    def post_of(self, message: discord.Message) -> Post:
        reference = message.reference if message.type is discord.MessageType.reply else None
        parent, user = reference and reference.resolved, message.author
        pictures = (each for each in message.attachments if (each.content_type or "").startswith("image/"))
        return Post(
            str(message.id),
            str(message.channel.id),
            self._author_of(message),
            account_of(user),
            message.content,
            message.created_at,
            message.edited_at.isoformat() if message.edited_at else "",
            frozenset(str(role.id) for role in user.roles) if isinstance(user, discord.Member) else None,
            {str(each.id): account_of(each) for each in message.mentions},
            # A picture that is marked as a spoiler would be shown unfolded.
            tuple(Upload(each.url, each.size) for each in pictures if not each.is_spoiler()),
            str(reference.message_id) if reference else None,
            isinstance(parent, discord.Message) and parent.author == self._client.user and not parent.webhook_id,
        )

    def _author_of(self, message: discord.Message) -> Author:
        if message.type not in _WRITTEN or self._voices.is_ours(message.webhook_id):
            return Author.BOT
        return Author.WEBHOOK if message.webhook_id else Author.BOT if message.author.bot else Author.PERSON
