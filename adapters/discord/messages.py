"""Replies to cards and mentions of the bot, which are the only messages that give commands on Discord.

Without the content intent, Discord shows the text of such a message only if it pings the bot.
"""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass

import discord

from adapters.discord import speakers
from adapters.discord.history import DiscordHistory
from adapters.discord.responding import reply_to
from services.cards.model import Card
from services.chat.missed import MOST_ANSWERED_LATE
from services.chat.platform import Chat, Speaker
from services.chat.replies import answer_message
from services.delivery.bindings import Binding

ROLE_MENTIONED = (
    "That mentions my role, and Discord does not show me the text of such a message. "
    "Mention me instead, by the entry marked APP, or start with /help."
)


@dataclass(frozen=True)
class Replies:
    client: discord.Client
    chat: Chat
    history: DiscordHistory

    async def answer(self, message: discord.Message, speaker: Speaker | None = None) -> None:
        """`speaker` is given for a message from the channel's history, which does not say enough about them."""
        bot, guild = self.client.user, message.guild
        if message.author.bot or not bot or not (guild or speaker):
            return
        # Discord's picker offers the bot's own role beside the bot, under the same name.
        role = guild.self_role if guild and guild.self_role in message.role_mentions else None
        post = self.history.post_of(message)
        if not (post.parent or role or bot in message.mentions):
            return
        is_late = speaker is not None and self.chat.missed.is_late(post.at)
        speaker = speaker or await speakers.of_message(self.chat, message)
        if not await self.chat.binding(speaker.channel):
            return
        text = post.text.replace(role.mention, bot.mention) if role else post.text
        if role and not text:
            await reply_to(message, Card("", (ROLE_MENTIONED,)))
        elif card := await answer_message(self.chat, speaker, post.id, post.parent, text, bot.id, is_late=is_late):
            await reply_to(message, card, pings=is_late)
        await self.chat.missed.note_heard(post.place, post.id)

    async def catch_up(self, binding: Binding) -> None:
        await self.chat.campaigns.wait_until_open(binding.slug)
        await self.chat.missed.start_in(binding.channel.id, discord.utils.time_snowflake(self.chat.missed.store.now))
        for place, last in (await self.chat.missed.last_heard_in(binding)).items():
            await self.chat.listener.catch_up(place)
            if not await self.history.has_posts(place):
                continue
            addressed, latest = deque[discord.Message](maxlen=MOST_ANSWERED_LATE), last
            async for message in self.history.messages_after(place, last):
                latest = message.id
                if self.history.post_of(message).answers_the_bot or self.client.user in message.mentions:
                    addressed.append(message)
            for message in addressed:
                with suppress(discord.NotFound):
                    await self.answer(message, await speakers.of_old_message(self.client, binding, message))
            await self.chat.missed.note_heard(place, latest)
