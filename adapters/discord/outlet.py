"""Posts and edits the log's cards, as ordinary messages."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from io import BytesIO

import discord

from adapters.discord.drawing import PORTRAIT_FILE, alt_text, view_of, without_controls
from adapters.discord.refusals import is_about_content, reopening, translated
from adapters.discord.voices import DiscordVoices
from services.cards.model import Card
from services.delivery.bindings import Binding
from services.delivery.outlet import PICTURE_FILE, Gone, Parcel
from services.delivery.pictures import UPLOAD_SECONDS
from services.log import log
from services.members.people import Account

HISTORY_SEARCHED = 300


class DiscordOutlet:
    can_keep_a_picture = sets_a_portrait_apart = True

    def __init__(self, client: discord.Client) -> None:
        self._client, self.voices = client, DiscordVoices(client)

    async def send(self, parcel: Parcel) -> str:
        place, mentions = self._place(parcel), _mentions(parcel)

        async def send(card: Card) -> discord.Message:
            view = view_of(card, pings=parcel.pings, mark=_mark(parcel))
            if parcel.reply_to is None:
                return await place.send(view=view, nonce=parcel.nonce, allowed_mentions=mentions)
            parent = place.get_partial_message(int(parcel.reply_to)).to_reference(fail_if_not_exists=False)
            return await place.send(view=view, nonce=parcel.nonce, allowed_mentions=mentions, reference=parent)

        with translated():
            return str((await _whole_or_plain(send, parcel.card)).id)

    async def edit(self, parcel: Parcel, message: str) -> None:
        sent = self._place(parcel).get_partial_message(int(message))
        # An edit does not inherit the message's allowed mentions.
        nobody = discord.AllowedMentions.none()

        async def without_picture(card: Card) -> discord.Message:
            return await sent.edit(view=view_of(card), attachments=[], allowed_mentions=nobody)

        async def edit() -> None:
            if parcel.keeps_picture:
                await sent.edit(
                    view=view_of(parcel.card, picture=PICTURE_FILE, has_portrait=_has_a_portrait(parcel.card)),
                    allowed_mentions=nobody,
                )
            else:
                await _whole_or_plain(without_picture, parcel.card)

        with _editing():
            await reopening(self._client, parcel.place, edit)

    async def add_picture(self, parcel: Parcel, message: str, png: bytes) -> None:
        # The pings stay, or whoever follows theirs would find no mention. An edit does not ping again.
        mark = _mark(parcel) if parcel.nonce else None
        view = view_of(
            parcel.card, pings=parcel.pings, mark=mark, picture=PICTURE_FILE, has_portrait=bool(parcel.portrait)
        )
        file = discord.File(BytesIO(png), PICTURE_FILE, description=alt_text(parcel.card))
        sent = self._place(parcel).get_partial_message(int(message))
        # Cancelling requests can jam discord.py's rate limiter, so one that is given up still gets its full time.
        portrait = [discord.File(BytesIO(parcel.portrait), PORTRAIT_FILE)] if parcel.portrait else []
        edit = sent.edit(view=view, attachments=[file, *portrait], allowed_mentions=_mentions(parcel))
        upload = asyncio.ensure_future(asyncio.wait_for(edit, UPLOAD_SECONDS))
        upload.add_done_callback(lambda done: done.cancelled() or done.exception())
        with _editing():
            await asyncio.shield(upload)

    async def find(self, parcel: Parcel) -> str | None:
        with translated():
            async for message in self._place(parcel).history(limit=HISTORY_SEARCHED):
                if message.author == self._client.user and any(
                    getattr(c, "id", 0) == _mark(parcel) for c in message.components
                ):
                    return str(message.id)
        return None

    async def send_direct(self, parcel: Parcel) -> str:
        return await self.send(await self._readdressed(parcel))

    async def find_direct(self, parcel: Parcel) -> str | None:
        return await self.find(await self._readdressed(parcel))

    async def holds_role(self, account: Account, binding: Binding) -> bool:
        # Members cannot be listed without a privileged intent, but one can be fetched by id.
        try:
            member = await self._client.http.get_member(binding.channel.server, account.id)
        except discord.NotFound:
            return False
        return binding.role in [binding.channel.server, *map(str, member["roles"])]

    async def _readdressed(self, parcel: Parcel) -> Parcel:
        return parcel._replace(place=str((await self._client.create_dm(discord.Object(parcel.place))).id))

    def _place(self, parcel: Parcel) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(parcel.place))


async def _whole_or_plain(show: Callable[[Card], Awaitable[discord.Message]], card: Card) -> discord.Message:
    try:
        return await show(card)
    except discord.HTTPException as error:
        plain = without_controls(card)
        if plain == card or not is_about_content(error):
            raise
        log.warning("Discord refused a card, which goes without its buttons", cause=error.text)
        return await show(plain)


@contextmanager
def _editing() -> Iterator[None]:
    with translated():
        try:
            yield
        except discord.NotFound as error:
            raise Gone from error


def _has_a_portrait(card: Card) -> bool:
    return bool(card.picture and card.picture.dice and card.picture.dice.portrait)


def _mentions(parcel: Parcel) -> discord.AllowedMentions:
    pinged = [discord.Object(each) for each in parcel.pings]
    return discord.AllowedMentions(everyone=False, roles=False, users=pinged, replied_user=False)


def _mark(parcel: Parcel) -> int:
    """History omits nonces, so the card's frame carries this much of one as its component id."""
    return 1000 + int(parcel.nonce[:7], 16)
