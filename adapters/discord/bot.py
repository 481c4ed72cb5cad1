"""The Discord client. It turns interactions and replies into intents, and holds no rule or layout."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import Any

import aiohttp
import discord
from discord import InteractionType, app_commands

from adapters.discord import direct, slash, speakers
from adapters.discord.checks import invite_link, missing_from, refused_token
from adapters.discord.drawing import SURFACE
from adapters.discord.history import DiscordHistory
from adapters.discord.listing import NOT_LISTED, Listing
from adapters.discord.messages import Replies
from adapters.discord.outlet import DiscordOutlet
from adapters.discord.refusals import NEEDED
from adapters.discord.responding import respond
from domain.core.engine import Code, RawCommand, Refusal, numbered
from domain.core.engine.values import Venue
from domain.tools.story.taking_back import DeleteLine
from services.cards.markdown import shortened
from services.cards.model import Card, Choice
from services.chat.platform import CANNOT_POST, Chat, Speaker
from services.chat.posts import Author
from services.chat.uploads import fetch_text
from services.commands.intents import DISCORD_APP, Answer, Intent, Ordered, Pressed, Typed
from services.delivery.bindings import Binding, bound_on
from services.log import log
from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.supervisor import outlasting_outages

_SUGGESTING_SECONDS = 1.5
"""Suggestions cannot be deferred, and half of Discord's three seconds is left for the network."""

_LONGEST_RATE_LIMIT = 30
"""Seconds that discord.py may sleep out a 429. Past that it raises, as a day's limit would hold a task for hours."""

SHUT_OUT = "The bot is not in this private thread, so the others here do not see this. Mention the bot to let it in."
NOT_KEPT = (
    "That is not kept. It is table talk or a bot’s, or its author has no character here or has asked to be left out."
)


async def play_on_discord(campaigns: OpenCampaigns, token: str, shard: int = 0, shards: int = 1) -> None:
    """discord.py reconnects by itself once logged in. Until then, an outage is waited out here."""
    reads_posts = True
    for pause in chain((1, 5, 15), repeat(60)):
        try:
            async with Bot(campaigns, shard, shards, reads_posts=reads_posts) as bot:
                await bot.start(token)
            return
        except discord.PrivilegedIntentsRequired:
            reads_posts = False
        except discord.LoginFailure:
            raise refused_token() from None
        except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
            log.warning("Discord cannot be reached", cause=str(error), retry_in=pause)
            await asyncio.sleep(pause)


def _is_muted(interaction: discord.Interaction) -> bool:
    """A thread's cards can still go to its channel."""
    lacking = missing_from(interaction.app_permissions, is_a_post=False)
    return isinstance(interaction.channel, discord.TextChannel) and (lacking.view_channel or lacking.send_messages)


class Bot(discord.Client):
    def __init__(self, campaigns: OpenCampaigns, shard: int = 0, shards: int = 1, *, reads_posts: bool = False) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, message_content=reads_posts)
        super().__init__(
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
            shard_id=shard if shards > 1 else None,
            shard_count=shards if shards > 1 else None,
        )
        outlet = DiscordOutlet(self)
        self._history = DiscordHistory(self, outlet.voices)
        self.chat = Chat(campaigns, speakers.PLATFORM, SURFACE, outlet, self._history)
        self.chat.app = DISCORD_APP
        self._replies = Replies(self, self.chat, self._history)
        self.listing = Listing(self, self.chat)

    async def setup_hook(self) -> None:
        assert self.application_id
        if not self.shard_id:
            await self.http.bulk_upsert_global_commands(
                self.application_id, slash.global_commands(self.chat.campaigns.systems)
            )

    async def on_connect(self) -> None:
        self.chat.listener.note_gap()

    async def on_ready(self) -> None:
        log.info("Discord is connected", invite=invite_link(self))
        bindings = [each for each in await self.chat.resume() if self.get_guild(int(each.channel.server))]
        self.chat.campaigns.listeners.add(self.listing)
        for binding in bindings:
            self.listing.note(binding)
        for binding in {each.channel.server: each for each in bindings}.values():
            self.listing.start(binding)
        for binding in bindings:
            try:
                await outlasting_outages(partial(self._replies.catch_up, binding))
            except (OSError, aiohttp.ClientError, discord.DiscordException, Refusal) as error:
                log.warning("a channel was not caught up", campaign=binding.slug, cause=str(error))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Discord drops a server's commands when the bot is removed, and the server's bindings outlive that."""
        if binding := await asyncio.to_thread(bound_on, self.chat.campaigns.store, speakers.PLATFORM, str(guild.id)):
            self.listing.start(binding)

    async def close(self) -> None:
        self.listing.stop()
        await self.chat.pause()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is InteractionType.autocomplete:
            await self._complete(interaction)
            return
        shown = await respond(interaction, self._answer(interaction))
        if shown and not interaction.guild_id:
            # The answer's own buttons lead to the same campaign.
            with suppress(Refusal):
                if table := await direct.table_pressed(self.chat, interaction):
                    await self.chat.note_table(str(shown), table)

    async def on_message(self, message: discord.Message) -> None:
        if message.guild and not self._history.why_deaf:
            await asyncio.gather(self.chat.listener.hear(self._history.post_of(message)), self._replies.answer(message))
        else:
            await self._replies.answer(message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if (post := self._history.post_of(event.message)).author is not Author.BOT:
            await self.chat.listener.hear_edit(post)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.chat.listener.hear_deletion(str(event.channel_id), [str(event.message_id)])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.chat.listener.hear_deletion(str(event.channel_id), [str(each) for each in event.message_ids])

    async def _answer(self, interaction: discord.Interaction) -> Answer:
        table = await direct.table_pressed(self.chat, interaction)
        speaker = await (
            direct.speaker_at(table, interaction) if table else speakers.of_interaction(self.chat, interaction)
        )
        data: Mapping[str, Any] = interaction.data or {}
        if data.get("name") == slash.BIND:
            return await self._bind(interaction, speaker, slash.read_invocation(data).order.values)
        if data.get("name") == slash.UNBIND:
            return Answer(await self.chat.unbind(speaker))
        binding = await self.chat.bound(speaker.channel)
        if data.get("name") == slash.KEEP_THIS_LINE:
            return await self._keep_a_line(interaction, binding, speaker)
        intent: Intent
        if interaction.type is InteractionType.modal_submit:
            intent = Pressed(data["custom_id"], written=dict(slash.read_modal(data)))
        elif interaction.type is InteractionType.component:
            intent = Pressed(data["custom_id"], chosen=tuple(data.get("values", ())))
        elif "target_id" in data:
            intent = await self._from_message_menu(binding, data["name"], data["target_id"])
        elif data["name"] == slash.TYPE:
            intent = await self._typed(binding, slash.read_invocation(data).order.values, data)
        else:
            intent = Ordered(slash.read_invocation(data).order)
        answer = await self.chat.take(binding, speaker, str(interaction.id), intent)
        if speaker.thread and answer.action:
            await self.chat.missed.start_in(speaker.thread, interaction.id)
        if answer.card and answer.is_for_its_thread and speaker.venue is Venue.PRIVATE_THREAD:
            with_advice = replace(answer.card, body=(*answer.card.body, SHUT_OUT))
            return replace(answer, card=with_advice if await self._is_shut_out_of(speaker.thread) else None)
        if answer.posted and not answer.card and _is_muted(interaction):
            # The outbox does not know yet, and without a word the player would see nothing at all.
            notice = CANNOT_POST.format(f"the bot needs {NEEDED} here.")
            return replace(answer, card=replace(answer.posted, body=(*answer.posted.body, notice)))
        return answer

    async def _is_shut_out_of(self, thread: str | None) -> bool:
        """Commands reach the bot even from a private thread that it cannot see."""
        try:
            await self.http.get_channel(str(thread))
        except (OSError, aiohttp.ClientError, discord.HTTPException) as error:
            return isinstance(error, discord.Forbidden)
        return False

    async def _typed(self, binding: Binding, given: Mapping[str, str], data: Mapping[str, Any]) -> Typed:
        line = given[slash.LINE]
        if slash.PERSON in given:
            line = slash.line_with(given[slash.PERSON], line, self.chat.catalogue_of(binding))
        if slash.FILE in given:
            attachment = data["resolved"]["attachments"][given[slash.FILE]]
            line = f"{line}\n{await fetch_text(attachment['url'], attachment['size'])}"
        return Typed(line)

    async def _from_message_menu(self, binding: Binding, label: str, message: str) -> Ordered:
        catalogue = self.chat.catalogue_of(binding)
        command = next((name for name, spec in catalogue.items() if spec.message_menu == label), label)
        if (number := await self.chat.number_of(binding, message, command)) is None:
            what = "lines" if command.startswith("story") else "cards"
            raise Refusal(f"“{label}” works on this campaign’s {what}, and that message is not one.")
        return Ordered(RawCommand(command, {}), reply_to=number, opens=command == DeleteLine.name)

    async def _keep_a_line(self, interaction: discord.Interaction, binding: Binding, speaker: Speaker) -> Answer:
        """Discord shows the message that a menu is used on, with or without the content intent."""
        data: Mapping[str, Any] = interaction.data or {}
        place: Any = interaction.channel
        stored = data["resolved"]["messages"][data["target_id"]]
        post = self._history.post_of(discord.Message(state=self._connection, channel=place, data=stored))
        is_own = post.account.id == speaker.account.id
        if not (await self.chat.is_storyteller(binding, speaker) or is_own):
            raise Refusal("Only its author or the Storyteller can keep a post.", code=Code.FORBIDDEN)
        post = post._replace(roles=speaker.roles if is_own else None)
        if post.author is not Author.PERSON or not (
            line := await self.chat.listener.keep_one(post, speaker.story_place(binding), binding)
        ):
            raise Refusal(NOT_KEPT)
        return Answer(Card("", (f"It is in the story, as {numbered(line.number)}.",)))

    async def _bind(self, interaction: discord.Interaction, speaker: Speaker, given: Mapping[str, str]) -> Answer:
        if missing_from(interaction.app_permissions, is_a_post=speakers.is_a_forum_post(interaction.channel)).value:
            raise Refusal(f"The bot needs {NEEDED} in this channel. Grant them, then bind again.")
        name, code, system = (given.get(key, "") for key in ("name", "code", "system"))
        binding, card = await self.chat.bind(speaker, given["role"], name=name, code=code, system=system)
        await self.chat.missed.note_heard(binding.channel.id, interaction.id)
        is_listed = await self.listing.in_a_moment(binding)
        return Answer(card if is_listed else replace(card, body=(*card.body, NOT_LISTED)))

    async def _complete(self, interaction: discord.Interaction) -> None:
        choices: list[Choice] = []
        try:
            async with asyncio.timeout(_SUGGESTING_SECONDS):
                order, focused = slash.read_invocation(interaction.data or {})
                speaker = await speakers.of_interaction(self.chat, interaction)
                choices = await self.chat.complete(speaker, order, focused, is_a_line=order.command == slash.TYPE)
        except TimeoutError:
            log.warning("autocomplete was too slow")
        except Exception as error:
            explain(error)
        suggestions = [
            app_commands.Choice(name=shortened(" · ".join(filter(None, (c.label, c.note))), 100), value=c.value)
            for c in choices
            if len(c.value) <= 100
        ]
        await interaction.response.autocomplete(suggestions[:25])
