"""Checks a token, and the bot's permissions in its channels, without joining the gateway."""

from collections.abc import Sequence

import aiohttp
import discord

from adapters.discord.history import INTENT_ADVICE
from domain.core.engine import Refusal
from services.chat.checkup import Checkup
from services.delivery.bindings import Channel

WHERE = """\
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page, choose Reset Token and copy the token.
3. To let it keep role-play, switch on Message Content Intent there too. It needs no other privileged intent."""

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, read_message_history=True
)
WELCOME = discord.Permissions(attach_files=True, manage_webhooks=True, manage_messages=True)
"""For pictures, voices, and replacing a `Pask: …` post. They are asked for, and never required."""

# The bot has no voice, so the warnings about voice libraries would only alarm.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def refused_token() -> Refusal:
    return Refusal("Discord refused KODRANNI_DISCORD_TOKEN. Copy it again from the Bot page of the Developer Portal.")


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS | WELCOME)


def missing_from(held: discord.Permissions, *, is_a_post: bool) -> discord.Permissions:
    """In a forum, Send Messages is the right to start a post, which the bot never does."""
    needed = PERMISSIONS & ~discord.Permissions(send_messages=is_a_post)
    return discord.Permissions.none() if held.administrator else needed & ~held


async def check(token: str, channels: Sequence[Channel]) -> Checkup:
    # No event is asked for without the gateway, but discord.py warns of any client that lacks this intent.
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await client.login(token)
            lacking = {channel.id: await lacking_in(client, channel) for channel in channels}
        except discord.LoginFailure:
            raise refused_token() from None
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            raise Refusal(f"Discord could not be reached ({error}). Check this machine’s connection.") from None
        flags = client.application_flags
        reads_posts = flags.gateway_message_content or flags.gateway_message_content_limited
        return Checkup(str(client.user), invite_link(client), lacking, "" if reads_posts else INTENT_ADVICE)


async def lacking_in(client: discord.Client, channel: Channel) -> list[str]:
    assert client.user
    try:
        guild = await client.fetch_guild(int(channel.server))
        place = await guild.fetch_channel(int(channel.id))
        forum = await guild.fetch_channel(place.parent_id) if isinstance(place, discord.Thread) else None
        held = (forum or place).permissions_for(await guild.fetch_member(client.user.id))
    except (discord.Forbidden, discord.NotFound):
        return ["View Channel"]
    names = (name for name, is_lacking in missing_from(held, is_a_post=forum is not None) if is_lacking)
    return [name.replace("read_messages", "view_channel").replace("_", " ").title() for name in names]
