"""Who is speaking, and where, from an interaction or a message."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord

from domain.core.engine import Refusal
from domain.core.engine.values import Venue
from services.chat.platform import Chat, Speaker
from services.delivery.bindings import Binding, Channel
from services.members.people import Account

PLATFORM = "discord"


def account_of(user: discord.User | discord.Member) -> Account:
    return Account(platform=PLATFORM, id=str(user.id), name=user.display_name)


def is_a_forum_post(place: object) -> bool:
    return isinstance(place, discord.Thread) and isinstance(place.parent, discord.ForumChannel)


async def _seated(chat: Chat, speaker: Speaker, place: object) -> Speaker:
    """A forum takes no messages, so each post is a channel of its own, unless the forum itself has a campaign."""
    if is_a_forum_post(place) and not await chat.binding(speaker.channel):
        return replace(speaker, channel=speaker.channel.model_copy(update={"id": speaker.thread}), thread=None)
    return speaker


def _speaker(user: discord.User | discord.Member, place: Any, *, manages: bool, mentioned: list[Account]) -> Speaker:
    if not isinstance(user, discord.Member) or place is None:
        raise Refusal("Kodranni plays in a server’s channels, not in direct messages.")
    in_thread = isinstance(place, discord.Thread)
    return Speaker(
        account=account_of(user),
        channel=Channel(
            platform=PLATFORM, server=str(user.guild.id), id=str(place.parent_id if in_thread else place.id)
        ),
        roles=frozenset(str(role.id) for role in user.roles),
        thread=str(place.id) if in_thread else None,
        venue=Venue.PRIVATE_THREAD if in_thread and place.is_private() else Venue.OPEN,
        manages_server=manages,
        mentioned={account.id: account for account in mentioned},
    )


async def of_interaction(chat: Chat, interaction: discord.Interaction) -> Speaker:
    data: Mapping[str, Any] = interaction.data or {}
    resolved = data.get("resolved", {})
    mentioned = [
        Account(
            platform=PLATFORM,
            id=user_id,
            name=resolved.get("members", {}).get(user_id, {}).get("nick")
            or user.get("global_name")
            or user["username"],
        )
        for user_id, user in resolved.get("users", {}).items()
    ]
    manages = interaction.permissions.manage_guild or interaction.permissions.administrator
    speaker = _speaker(interaction.user, interaction.channel, manages=manages, mentioned=mentioned)
    return await _seated(chat, speaker, interaction.channel)


async def of_message(chat: Chat, message: discord.Message) -> Speaker:
    speaker = _speaker(message.author, message.channel, manages=False, mentioned=[*map(account_of, message.mentions)])
    return await _seated(chat, speaker, message.channel)


async def of_old_message(client: discord.Client, binding: Binding, message: discord.Message) -> Speaker:
    """Raises NotFound if its author has left the server."""
    member = await client.http.get_member(binding.channel.server, message.author.id)
    place: Mapping[str, Any] = await client.http.get_channel(message.channel.id)
    account = account_of(message.author)
    return Speaker(
        account=account.model_copy(update={"name": member.get("nick") or account.name}),
        channel=binding.channel,
        roles=frozenset([binding.channel.server, *map(str, member["roles"])]),
        thread=None if str(message.channel.id) == binding.channel.id else str(message.channel.id),
        venue=Venue.PRIVATE_THREAD if place["type"] == discord.ChannelType.private_thread.value else Venue.OPEN,
        mentioned={str(each.id): account_of(each) for each in message.mentions},
    )
