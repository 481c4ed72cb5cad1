"""Discord's side of `doctor --live`."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

import discord

from adapters.discord import slash
from adapters.discord.checks import lacking_in
from adapters.discord.drawing import view_of
from adapters.discord.outlet import DiscordOutlet
from adapters.discord.speakers import PLATFORM
from services.cards.model import Card
from services.chat.live_trial import PRESS, Finding, Heard, LiveTrial, once_connected
from services.delivery.bindings import Channel
from services.systems.system import System


class DiscordStage(discord.Client):
    def __init__(self, system: System, *, reads_posts: bool = True) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, message_content=reads_posts)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_ratelimit_timeout=30)
        self.outlet, self._system = DiscordOutlet(self), system
        self.channel = Channel(platform=PLATFORM, server="", id="")
        self.pressed, self.heard = asyncio.Queue[str](), asyncio.Queue[tuple[str, Heard]]()
        self._press: discord.Interaction | None = None

    async def try_in(self, place: str, ask: Callable[[str], None]) -> list[Finding]:
        found = self.get_channel(int(place))
        if not isinstance(found, discord.TextChannel):
            cure = (
                "Name a text channel of a server that the bot is in. To invite it, use the link from “kodranni setup”."
            )
            return [Finding("the channel", "The bot sees no such text channel", cure)]
        self.channel = Channel(platform=PLATFORM, server=str(found.guild.id), id=place)
        return await LiveTrial(self, ask).run()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if dict(interaction.data or {}).get("custom_id") == PRESS and str(interaction.channel_id) == self.channel.id:
            await interaction.response.defer(ephemeral=True, thinking=True)
            self._press = interaction
            self.pressed.put_nowait(str(interaction.user.id))

    async def on_message(self, message: discord.Message) -> None:
        place = message.channel
        is_here = self.channel.id in (str(place.id), str(getattr(place, "parent_id", "")))
        if is_here and message.type in (discord.MessageType.default, discord.MessageType.reply):
            self.heard.put_nowait((str(message.author.id), Heard(str(place.id), str(message.id), message.content)))

    async def lacking(self) -> list[str]:
        return await lacking_in(self, self.channel)

    def own_trials(
        self, panel: Card, message: str, account: str
    ) -> Iterable[tuple[str, str, Callable[[], Awaitable[object]]]]:
        yield "a private panel", "Please report this, with these lines.", partial(self._show, panel)
        yield (
            "registering commands",
            "Invite the bot again by the link from “kodranni setup”. Discord takes 200 new commands a day.",
            self._register,
        )

    async def _show(self, panel: Card) -> None:
        assert self._press
        try:
            await self._press.edit_original_response(view=view_of(panel))
        finally:
            await self._press.delete_original_response()

    async def _register(self) -> None:
        """A server that has its commands is sent the same again, which changes nothing and spends none of its 200."""
        assert self.application_id
        application, server = self.application_id, self.channel.server
        listed: list[Any] = await self.http.get_guild_commands(application, server)
        await self.http.bulk_upsert_guild_commands(application, server, listed or slash.server_commands(self._system))
        if not listed:
            await self.http.bulk_upsert_guild_commands(application, server, [])

    async def direct_place(self, account: str) -> str:
        return str((await self.create_dm(discord.Object(account))).id)

    async def delete(self, place: str, message: str) -> None:
        await self.http.delete_message(place, message)

    async def webhooks(self) -> set[str]:
        own = str(self.user and self.user.id)
        return {
            str(each["id"])
            for each in await self.http.channel_webhooks(self.channel.id)
            if str(each.get("user", {}).get("id")) == own
        }

    async def delete_webhook(self, webhook: str) -> None:
        await (await self.fetch_webhook(int(webhook))).delete()


async def try_discord(token: str, place: str, system: System, ask: Callable[[str], None]) -> list[Finding]:
    """Without the content intent the bot connects all the same, and the trial then finds posts empty."""
    try:
        return await _connected(DiscordStage(system), token, place, ask)
    except discord.PrivilegedIntentsRequired:
        return await _connected(DiscordStage(system, reads_posts=False), token, place, ask)


async def _connected(stage: DiscordStage, token: str, place: str, ask: Callable[[str], None]) -> list[Finding]:
    async with stage:
        await stage.login(token)
        trial = partial(stage.try_in, place, ask)
        return await once_connected(stage.connect(reconnect=False), stage.wait_until_ready(), trial)
