"""Keeps each server's list of slash commands in step with the features that its campaigns have on."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord
from eventsourcing.persistence import PersistenceError

from adapters.discord import slash
from services.chat.features import FeaturesOn, features_on, on_the_server_of
from services.chat.platform import Chat
from services.delivery.bindings import Binding
from services.log import log
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import Listener

NOT_LISTED = (
    "Discord has not taken this server’s commands yet. It allows only so many in a day. "
    "I keep trying, and they will appear by themselves. The site works meanwhile."
)
PATIENCE = 5
FIRST_PAUSE, LONGEST_PAUSE = 30, 3600


class _Retry(NamedTuple):
    binding: Binding
    pause: float
    due: float


class Listing(Listener):
    """Each server has a lock of its own, as Discord limits each by itself."""

    def __init__(self, client: discord.Client, chat: Chat) -> None:
        self._client, self._chat = client, chat
        self._servers: dict[str, dict[str, Binding]] = {}
        """For each campaign, one binding on each server."""
        self._listed: dict[str, frozenset[str]] = {}
        self._seen: dict[str, FeaturesOn] = {}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._retries: dict[str, _Retry] = {}
        self.tasks: set[asyncio.Task[None]] = set()

    def note(self, binding: Binding) -> None:
        self._servers.setdefault(binding.slug, {})[binding.channel.server] = binding

    def start(self, binding: Binding) -> asyncio.Task[None]:
        self.note(binding)
        self._listed.pop(binding.channel.server, None)
        return self._spawn(self._register(binding))

    async def in_a_moment(self, binding: Binding) -> bool:
        """Whether the server has its commands by then. If not, the work goes on."""
        await asyncio.wait([self.start(binding)], timeout=PATIENCE)
        return binding.channel.server in self._listed

    def stop(self) -> None:
        self._chat.campaigns.listeners.discard(self)
        for task in self.tasks:
            task.cancel()

    async def _register(self, binding: Binding) -> None:
        assert self._client.application_id
        server = binding.channel.server
        async with self._locks[server]:
            try:
                features = await asyncio.to_thread(on_the_server_of, binding, self._chat.campaigns.database)
                if self._listed.get(server) != features:
                    commands = slash.server_commands(self._chat.campaigns.systems[binding.system], features)
                    await self._client.http.bulk_upsert_guild_commands(self._client.application_id, server, commands)
                    self._listed[server] = features
                self._retries.pop(server, None)
            except (discord.DiscordException, OSError, aiohttp.ClientError, PersistenceError) as error:
                pause = min(LONGEST_PAUSE, 2 * self._retries[server].pause) if server in self._retries else FIRST_PAUSE
                wait = error.retry_after if isinstance(error, discord.RateLimited) else pause
                self._retries[server] = _Retry(binding, pause, asyncio.get_running_loop().time() + wait)
                log.warning("commands not registered", campaign=binding.slug, cause=str(error), retry_in=wait)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    def wake(self, slug: str) -> None:
        if not (slug in self._servers and (campaign := self._chat.campaigns.if_open(slug))):
            return
        now = features_on(campaign.game)
        if now != self._seen.get(slug):
            self._seen[slug] = now
            self._spawn(self._follow(campaign))

    def retry(self) -> None:
        for server, each in self._retries.items():
            if each.due <= asyncio.get_running_loop().time():
                self._retries[server] = each._replace(due=math.inf)
                self._spawn(self._register(each.binding))

    async def _follow(self, campaign: Campaign) -> None:
        # Another process may have stored the switch, and not yet posted it.
        with suppress(PersistenceError):
            await asyncio.to_thread(campaign.post_bulletins)
        await asyncio.gather(*map(self._register, self._servers[campaign.slug].values()))
