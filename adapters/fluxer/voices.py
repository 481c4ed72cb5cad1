"""Posts lines by a webhook, one to a channel. Its token is asked of Fluxer when it is needed, and never stored."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from adapters.fluxer.connection import Connection, Json, Rejected
from adapters.fluxer.outlet import MESSAGE, Messages
from services.cards.markdown import shortened
from services.delivery.bindings import Channel
from services.delivery.outlet import Gone
from services.delivery.voices import WEBHOOK_NAME, NoVoice, Utterance

_WEBHOOKS = "/channels/{channel_id}/webhooks"
WEBHOOK = "/webhooks/{webhook_id}/{token}"
WEBHOOK_MESSAGE = WEBHOOK + "/messages/{message_id}"
_SUPPRESS_EMBEDS = 1 << 2
_UNKNOWN_WEBHOOK = "UNKNOWN_WEBHOOK"


class FluxerVoices:
    longest_message = 4000

    def __init__(self, connection: Connection, messages: Messages) -> None:
        self._connection, self._messages = connection, messages
        self._webhooks: dict[str, dict[str, str]] = {}

    def is_ours(self, webhook: str) -> bool:
        return any(each["webhook_id"] == webhook for each in self._webhooks.values())

    async def speak(self, utterance: Utterance) -> str:
        with _voiceless_if_refused():
            try:
                return await self._execute(utterance)
            except Rejected as error:
                if error.code != _UNKNOWN_WEBHOOK:
                    raise
                del self._webhooks[utterance.channel.id]
                return await self._execute(utterance)

    async def _execute(self, utterance: Utterance) -> str:
        files = {f"picture{n}.jpg": each for n, each in enumerate(utterance.jpegs, 1)}
        body = {
            "content": utterance.text,
            "username": shortened(utterance.name, 80),
            "nonce": utterance.nonce,
            "flags": _SUPPRESS_EMBEDS,
            "allowed_mentions": {},
            **({"avatar_url": utterance.avatar} if utterance.avatar else {}),
            **({"attachments": [{"id": n, "filename": name} for n, name in enumerate(files)]} if files else {}),
        }
        ids = await self._webhook(utterance.channel)
        query = {"wait": "true", **_in_thread(utterance.channel, utterance.place)}
        if files:
            return str((await self._connection.upload("POST", WEBHOOK, body, files, query, **ids))["id"])
        return str((await self._connection.call("POST", WEBHOOK, body, query, **ids))["id"])

    async def latest(self, channel: Channel, place: str) -> list[tuple[str, str]]:
        with suppress(Rejected):
            webhook = (await self._webhook(channel))["webhook_id"]
            history = await self._messages.history(place, pages=1)
            return [(each["id"], each.get("content") or "") for each in history if each.get("webhook_id") == webhook]
        return []

    async def reword(self, channel: Channel, place: str, message: str, text: str) -> None:
        with _voiceless_if_refused():
            try:
                await self._on_message("PATCH", channel, place, message, {"content": text, "allowed_mentions": {}})
            except Rejected as error:
                if error.status != 404:
                    raise
                # If its webhook was deleted, nobody can edit it, and it must not stay as it is.
                await self.delete_post(place, message)
                raise Gone from None

    async def unsay(self, channel: Channel, place: str, message: str) -> None:
        with _voiceless_if_refused():
            try:
                await self._on_message("DELETE", channel, place, message)
            except Rejected:
                if not await self.delete_post(place, message):
                    raise

    async def delete_post(self, place: str, message: str) -> bool:
        try:
            await self._connection.call("DELETE", MESSAGE, channel_id=place, message_id=message)
        except Rejected as error:
            return error.status == 404
        return True

    async def _on_message(
        self, method: str, channel: Channel, place: str, message: str, body: Json | None = None
    ) -> None:
        ids = {**await self._webhook(channel), "message_id": message}
        call = partial(self._connection.call, method, WEBHOOK_MESSAGE, body, _in_thread(channel, place), **ids)
        await self._messages.reopening(place, call)

    async def _webhook(self, channel: Channel) -> dict[str, str]:
        if channel.id not in self._webhooks:
            listed = await self._connection.call("GET", _WEBHOOKS, channel_id=channel.id)
            own = (each for each in listed if (each.get("user") or {}).get("id") == self._connection.bot_id)
            found = next(own, None) or await self._connection.call(
                "POST", _WEBHOOKS, {"name": WEBHOOK_NAME}, channel_id=channel.id
            )
            self._webhooks[channel.id] = {"webhook_id": found["id"], "token": found["token"]}
        return self._webhooks[channel.id]


def _in_thread(channel: Channel, place: str) -> Json:
    return {} if place == channel.id else {"thread_id": place}


@contextmanager
def _voiceless_if_refused() -> Iterator[None]:
    try:
        yield
    except Rejected as error:
        raise NoVoice from error
