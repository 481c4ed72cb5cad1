"""Fluxer's side of `doctor --live`."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from adapters.fluxer.checks import lacking_in
from adapters.fluxer.connection import Connection, Json, NoAnswer, Rejected
from adapters.fluxer.drawing import message_of
from adapters.fluxer.keys import owned_keys
from adapters.fluxer.limits import Limits
from adapters.fluxer.outlet import MESSAGE, FluxerOutlet, Messages
from adapters.fluxer.reactions import REACTION, Reactions
from adapters.fluxer.speakers import PLATFORM
from adapters.fluxer.voices import FluxerVoices
from services.cards.model import Card
from services.chat.live_trial import Finding, Heard, LiveTrial, once_connected
from services.delivery.bindings import Channel
from services.runtime.supervisor import cancel_all
from services.store.opening import scratch_database
from services.store.private_store import EVERY_CAMPAIGN, PrivateStore


class FluxerStage:
    def __init__(self, api_url: str | None, store: PrivateStore, limits: Limits) -> None:
        """The store is a scratch one, for the legends of the trial's cards."""
        self.connection, self.is_ready = Connection(api_url, limits, self._on_event), asyncio.Event()
        self.channel = Channel(platform=PLATFORM, server="", id="")
        self.pressed, self.heard = asyncio.Queue[str](), asyncio.Queue[tuple[str, Heard]]()
        self.tasks: list[asyncio.Task[None]] = []
        self._tapped = ""
        reactions = Reactions(self.connection, lambda work: self.tasks.append(asyncio.create_task(work)))
        self._messages = Messages(self.connection, reactions, store)
        self.outlet = FluxerOutlet(self.connection, self._messages, FluxerVoices(self.connection, self._messages))

    async def try_in(self, place: str, ask: Callable[[str], None]) -> list[Finding]:
        try:
            found = await self.connection.call("GET", "/channels/{channel_id}", channel_id=place)
        except Rejected as refused:
            return [Finding("the channel", str(refused), "Invite the bot to that server, and grant it View Channel.")]
        self.channel = Channel(platform=PLATFORM, server=found.get("guild_id", ""), id=place)
        return await LiveTrial(self, ask).run()

    def _on_event(self, name: str, data: Json, delivery: str) -> None:
        if name == "READY":
            self.is_ready.set()
        elif name == "MESSAGE_REACTION_ADD" and data["user_id"] != self.connection.bot_id and not self._tapped:
            self.tasks.append(asyncio.create_task(self._note_a_tap(data)))
        elif name == "MESSAGE_CREATE" and self._tapped and data.get("type", 0) == 0:
            self.tasks.append(asyncio.create_task(self._note_a_post(data)))

    async def _note_a_tap(self, tap: Json) -> None:
        if await self._messages.legend(tap["message_id"]):
            self._tapped = tap["emoji"]["name"]
            self.pressed.put_nowait(tap["user_id"])

    async def _note_a_post(self, post: Json) -> None:
        place = post["channel_id"]
        with suppress(Rejected, NoAnswer):
            if self.channel.id in (
                place,
                (await self.connection.call("GET", "/channels/{channel_id}", channel_id=place)).get("parent_id"),
            ):
                self.heard.put_nowait((post["author"]["id"], Heard(place, post["id"], post.get("content") or "")))

    async def lacking(self) -> list[str]:
        return await lacking_in(self.connection, self.connection.bot_id, self.channel)

    def own_trials(
        self, panel: Card, message: str, account: str
    ) -> Iterable[tuple[str, str, Callable[[], Awaitable[object]]]]:
        ids = {"channel_id": self.channel.id, "message_id": message, "emoji": self._tapped}
        react = partial(self.connection.call, path=REACTION + "/{user_id}", body=None, query=None, **ids)
        yield "adding a reaction", "Grant Add Reactions.", partial(react, "PUT", user_id="@me")
        yield "taking a tap off", "Grant Manage Messages.", partial(react, "DELETE", user_id=account)
        as_a_panel = partial(self.connection.call, "PATCH", MESSAGE, message_of(panel, owned_keys(panel)), None)
        yield "a panel", "Grant Embed Links.", partial(as_a_panel, channel_id=self.channel.id, message_id=message)

    async def direct_place(self, account: str) -> str:
        return await self._messages.direct_place(account, self.channel)

    async def delete(self, place: str, message: str) -> None:
        await self.connection.call("DELETE", MESSAGE, channel_id=place, message_id=message)

    async def webhooks(self) -> set[str]:
        listed = await self.connection.call("GET", "/channels/{channel_id}/webhooks", channel_id=self.channel.id)
        return {each["id"] for each in listed if (each.get("user") or {}).get("id") == self.connection.bot_id}

    async def delete_webhook(self, webhook: str) -> None:
        await self.connection.call("DELETE", "/webhooks/{webhook_id}", webhook_id=webhook)


async def try_fluxer(
    token: str, api_url: str | None, place: str, ask: Callable[[str], None], limits: Limits | None = None
) -> list[Finding]:
    with scratch_database() as database:
        stage = FluxerStage(api_url, PrivateStore(database, EVERY_CAMPAIGN), limits or Limits())
        try:
            trial = partial(stage.try_in, place, ask)
            return await once_connected(stage.connection.stay_connected(token), stage.is_ready.wait(), trial)
        finally:
            await cancel_all(stage.tasks)
            await stage.connection.close()
