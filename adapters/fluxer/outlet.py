"""Sends, edits and deletes the bot's messages, and keeps the legend of each."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from adapters.fluxer.connection import Connection, Json, NoAnswer, Rejected
from adapters.fluxer.drawing import alt_text, message_of
from adapters.fluxer.keys import LEGENDS, Legend, public_keys
from adapters.fluxer.reactions import Reactions, Urgency
from adapters.fluxer.speakers import Speakers
from domain.core.engine import Refusal
from services.delivery.bindings import Binding, Channel
from services.delivery.outlet import PICTURE_FILE, Gone, IsAForum, Parcel, Unreachable, Unsendable
from services.delivery.voices import Voices
from services.members.people import Account
from services.store.private_store import Bucket, PrivateStore

MESSAGES = "/channels/{channel_id}/messages"
MESSAGE = MESSAGES + "/{message_id}"
NEEDED = "View Channel, Send Messages, Send Messages in Threads, Embed Links, Add Reactions and Read Message History"
PAGE = 100
_UNKNOWN_MESSAGE, _THREAD_ARCHIVED = "UNKNOWN_MESSAGE", "THREAD_ARCHIVED"
_TAKES_NO_MESSAGES = "CANNOT_SEND_MESSAGES_IN_NON_TEXT_CHANNEL"
_THREAD_IS_SHUT = (_THREAD_ARCHIVED, "THREAD_LOCKED", "MAX_ACTIVE_THREADS")

LAST_TABLES = Bucket("fluxer-last-table", Channel)
"""For each account, the channel whose campaign a command in a direct message is for."""


class Messages:
    def __init__(self, connection: Connection, reactions: Reactions, store: PrivateStore) -> None:
        self._connection, self._reactions, self._store = connection, reactions, store

    async def legend(self, message: str) -> Legend | None:
        return await asyncio.to_thread(self._store.get, LEGENDS, message)

    async def post(self, place: str, body: Json, legend: Legend | None, nonce: str, reply_to: str | None = None) -> str:
        reference = {"message_reference": {"message_id": reply_to}} if reply_to else {}
        try:
            sent = await self._connection.call(
                "POST", MESSAGES, {**body, "nonce": nonce, **reference}, channel_id=place
            )
        except Rejected as error:
            if not (reply_to and error.code == _UNKNOWN_MESSAGE):
                raise
            return await self.post(place, body, legend, nonce)
        if legend:
            await self.explain(place, sent["id"], legend)
        return str(sent["id"])

    async def edit(self, place: str, message: str, body: Json, legend: Legend) -> None:
        edit = partial(self._connection.call, "PATCH", MESSAGE, body, channel_id=place, message_id=message)
        await self.reopening(place, edit)
        await self.explain(place, message, legend)

    async def reopening(self, place: str, edit: Callable[[], Awaitable[object]]) -> None:
        """A send reopens an archived thread by itself, and an edit does not."""
        try:
            await edit()
        except Rejected as error:
            if error.code != _THREAD_ARCHIVED:
                raise
            await self._connection.call("PATCH", "/channels/{channel_id}", {"archived": False}, channel_id=place)
            await edit()

    async def close(self, place: str, message: str, body: Json) -> None:
        """For a panel that has been used. Deleting it would put a line in the server's audit log."""
        self._reactions.forget(place, message)
        await asyncio.to_thread(self._store.take, LEGENDS, message)
        with suppress(Rejected):
            await self._connection.call("PATCH", MESSAGE, body, channel_id=place, message_id=message)
            self._reactions.clear(place, message)

    async def delete(self, place: str, message: str) -> bool:
        """Whether Fluxer let the bot do so."""
        try:
            await self._connection.call("DELETE", MESSAGE, channel_id=place, message_id=message)
        except (Rejected, NoAnswer):
            return False
        return True

    async def explain(self, place: str, message: str, legend: Legend) -> None:
        if not (legend.keys or legend.asks or legend.is_direct):
            await asyncio.to_thread(self._store.take, LEGENDS, message)
            return
        await asyncio.to_thread(self._store.put, LEGENDS, message, legend)
        urgency = Urgency.MENU if legend.owner else Urgency.CARD
        self._reactions.offer(place, message, [key.emoji for key in legend.keys], urgency)

    async def last_table(self, account: str) -> Channel | None:
        return await asyncio.to_thread(self._store.get, LAST_TABLES, account)

    async def note_table(self, account: str, table: Channel) -> None:
        if await self.last_table(account) != table:
            await asyncio.to_thread(self._store.put, LAST_TABLES, account, table)

    async def direct_place(self, account: str, table: Channel) -> str:
        """Opening it always succeeds. It is sending there that a person can refuse."""
        await self.note_table(account, table)
        return str((await self._connection.call("POST", "/users/@me/channels", {"recipient_id": account}))["id"])

    async def pages(self, place: str, most: int = sys.maxsize) -> AsyncIterator[list[Json]]:
        """A place's messages, newest first."""
        query: Json = {"limit": PAGE}
        for _ in range(most):
            # A page may be short without being the last, so only an empty one ends the search.
            if not (page := await self._connection.call("GET", MESSAGES, query=query, channel_id=place)):
                return
            yield page
            query = query | {"before": page[-1]["id"]}

    async def history(self, place: str, pages: int) -> list[Json]:
        return [message async for page in self.pages(place, pages) for message in page]


class FluxerOutlet:
    """Posts and edits the cards of stored actions, for the outbox."""

    # Fluxer takes a file off its message once an embed shows it, so a later edit cannot name that file.
    can_keep_a_picture = sets_a_portrait_apart = False

    def __init__(self, connection: Connection, messages: Messages, voices: Voices) -> None:
        self._connection, self._messages, self.voices = connection, messages, voices

    async def send(self, parcel: Parcel) -> str:
        legend = _legend(parcel)
        body = message_of(parcel.card, legend.keys, pings=parcel.pings)
        with _translated():
            return await self._messages.post(parcel.place, body, legend, parcel.nonce, parcel.reply_to)

    async def edit(self, parcel: Parcel, message: str) -> None:
        legend = _legend(parcel)
        body = {**message_of(parcel.card, legend.keys), "attachments": []}
        with _editing():
            await self._messages.edit(parcel.place, message, body, legend)

    async def add_picture(self, parcel: Parcel, message: str, png: bytes) -> None:
        # Fluxer works out a message's mentions anew at each edit, so its pings are given again.
        body = message_of(parcel.card, public_keys(parcel.card), pings=parcel.pings, picture=PICTURE_FILE)
        body["attachments"] = [{"id": 0, "filename": PICTURE_FILE, "description": alt_text(parcel.card)}]
        ids = {"channel_id": parcel.place, "message_id": message}
        with _editing():
            await self._connection.upload("PATCH", MESSAGE, body, {PICTURE_FILE: png}, None, **ids)

    async def find(self, parcel: Parcel) -> str | None:
        return await self._find(parcel, _legend(parcel))

    async def send_direct(self, parcel: Parcel) -> str:
        place = await self._messages.direct_place(parcel.place, parcel.channel)
        legend = _direct_legend(parcel)
        return await self._messages.post(place, message_of(parcel.card, legend.keys), legend, parcel.nonce)

    async def find_direct(self, parcel: Parcel) -> str | None:
        place = await self._messages.direct_place(parcel.place, parcel.channel)
        return await self._find(parcel._replace(place=place), _direct_legend(parcel))

    async def holds_role(self, account: Account, binding: Binding) -> bool:
        try:
            return binding.role in (await Speakers(self._connection).speaker(binding.channel, account.id, {})).roles
        except Refusal:
            return False

    async def _find(self, parcel: Parcel, legend: Legend) -> str | None:
        with _translated():
            history = await self._messages.history(parcel.place, pages=3)
        for message in history:
            if message["author"]["id"] == self._connection.bot_id and any(
                _bears(e, parcel) for e in message.get("embeds") or ()
            ):
                await self._messages.explain(parcel.place, message["id"], legend)
                return str(message["id"])
        return None


def _direct_legend(parcel: Parcel) -> Legend:
    return Legend(channel=parcel.channel, keys=public_keys(parcel.card), is_direct=True)


def _legend(parcel: Parcel) -> Legend:
    return Legend(channel=parcel.channel, keys=public_keys(parcel.card))


def _bears(embed: Json, parcel: Parcel) -> bool:
    """A card is known by its number and its action's time, which no earlier campaign's card shares."""
    if not (embed.get("footer") and embed.get("timestamp") and parcel.card.at):
        return False
    same_time = datetime.fromisoformat(embed["timestamp"]) == parcel.card.at.replace(microsecond=0)
    # The whole footer, since an answer for one person may show the same action, and adds their name.
    footers = (replace(parcel.card, reverted=each).footer for each in (False, True))
    return same_time and embed["footer"]["text"] in footers


@contextmanager
def _editing() -> Iterator[None]:
    with _translated():
        try:
            yield
        except Rejected as error:
            if error.status == 404:
                raise Gone from error
            raise


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except Rejected as error:
        if error.code == _TAKES_NO_MESSAGES:
            raise IsAForum from error
        if error.code in _THREAD_IS_SHUT:
            raise Unreachable("this thread is closed or locked. A moderator can open it.") from error
        is_gone = error.status == 404 and error.code != _UNKNOWN_MESSAGE
        if (error.status in (401, 403) or is_gone) and not error.is_about_content:
            raise Unreachable(f"the bot needs {NEEDED} here.") from error
        raise Unsendable(str(error)) from error
