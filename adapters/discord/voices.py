"""Posts lines by a webhook, one to a channel. Its token is asked of Discord when it is needed, and never stored."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from typing import Any

import discord
from discord.utils import MISSING

from adapters.discord.refusals import reopening, translated
from services.cards.markdown import shortened
from services.delivery.bindings import Channel
from services.delivery.outlet import Gone, Unreachable, Unsendable
from services.delivery.voices import WEBHOOK_NAME, NoVoice, Utterance

_FORBIDDEN_IN_A_NAME = re.compile(r"(?i)(c(?=lyde)|d(?=iscord)|h(?=ere)|e(?=veryone)|`(?=``))")
_HAIR_SPACE = "\u200a"
_UNKNOWN_WEBHOOK = 10015
_SEARCHED, _READ = 100, 6


def _username(name: str) -> str:
    return shortened(_FORBIDDEN_IN_A_NAME.sub(rf"\1{_HAIR_SPACE}", name), 80).ljust(2, "·")


class DiscordVoices:
    longest_message = 2000

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._webhooks: dict[str, discord.Webhook] = {}

    def is_ours(self, webhook: int | None) -> bool:
        return any(each.id == webhook for each in self._webhooks.values())

    async def speak(self, utterance: Utterance) -> str:
        async def send(webhook: discord.Webhook) -> discord.WebhookMessage:
            return await webhook.send(
                utterance.text,
                username=_username(utterance.name),
                avatar_url=utterance.avatar or MISSING,
                files=[discord.File(BytesIO(each), f"picture{n}.jpg") for n, each in enumerate(utterance.jpegs, 1)]
                or MISSING,
                thread=_thread(webhook, utterance.place),
                allowed_mentions=discord.AllowedMentions.none(),
                suppress_embeds=True,
                wait=True,
            )

        with _voiceless_if_refused():
            try:
                return str((await send(await self._webhook(utterance.channel))).id)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_WEBHOOK:
                    raise
                del self._webhooks[utterance.channel.id]
                return str((await send(await self._webhook(utterance.channel))).id)

    async def latest(self, channel: Channel, place: str) -> list[tuple[str, str]]:
        with suppress(NoVoice), _voiceless_if_refused():
            webhook = await self._webhook(channel)
            history = self._client.get_partial_messageable(int(place)).history(limit=_SEARCHED)
            own = [each.id async for each in history if each.webhook_id == webhook.id]
            # Without the content intent, only the webhook itself is shown what it wrote.
            thread = _thread(webhook, place)
            return [(str(each), (await webhook.fetch_message(each, thread=thread)).content) for each in own[:_READ]]
        return []

    async def reword(self, channel: Channel, place: str, message: str, text: str) -> None:
        with _voiceless_if_refused():
            webhook = await self._webhook(channel)
            edit = partial(
                webhook.edit_message,
                int(message),
                content=text,
                thread=_thread(webhook, place),
                allowed_mentions=discord.AllowedMentions.none(),
            )
            try:
                await reopening(self._client, place, edit)
            except discord.NotFound:
                # If its webhook was deleted, nobody can edit it, and it must not stay as it is.
                await self.delete_post(place, message)
                raise Gone from None

    async def unsay(self, channel: Channel, place: str, message: str) -> None:
        with _voiceless_if_refused():
            try:
                webhook = await self._webhook(channel)
                await webhook.delete_message(int(message), thread=_thread(webhook, place))
            except (discord.NotFound, discord.Forbidden):
                if not await self.delete_post(place, message):
                    raise

    async def delete_post(self, place: str, message: str) -> bool:
        try:
            await self._client.http.delete_message(place, message)
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            return error.status == 404
        return True

    async def _webhook(self, channel: Channel) -> discord.Webhook:
        if channel.id not in self._webhooks:
            http, bot = self._client.http, str(self._client.user and self._client.user.id)
            place: Mapping[str, Any] = await http.get_channel(channel.id)
            # A forum's post may have a campaign of its own, but only the forum has webhooks.
            home = place["parent_id"] if place.get("thread_metadata") else channel.id
            listed: list[Any] = await http.channel_webhooks(home)
            own = (each for each in listed if each.get("token") and str(each.get("user", {}).get("id")) == bot)
            found = next(own, None) or await http.create_webhook(home, name=WEBHOOK_NAME)
            self._webhooks[channel.id] = discord.Webhook.from_state(found, self._client._connection)
        return self._webhooks[channel.id]


def _thread(webhook: discord.Webhook, place: str) -> discord.Object:
    return MISSING if str(webhook.channel_id) == place else discord.Object(place)


@contextmanager
def _voiceless_if_refused() -> Iterator[None]:
    try:
        with translated():
            yield
    except (Unreachable, Unsendable) as error:
        raise NoVoice from error
