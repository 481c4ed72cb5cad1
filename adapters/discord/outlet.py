"""Posts and edits the log's cards, as ordinary messages."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from adapters.discord.drawing import view_of
from services.bindings import Binding
from services.outlet import Parcel, Unreachable, Unsendable
from services.people import Account

HISTORY_SEARCHED = 300
NEEDED = "View Channel, Send Messages, Send Messages in Threads and Read Message History"

_UNKNOWN_MESSAGE = 10008
_THREAD_ARCHIVED, _THREAD_LOCKED = 50083, 160005


class DiscordOutlet:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, parcel: Parcel) -> str:
        place = self._place(parcel)
        view = view_of(parcel.card, pings=parcel.pings, mark=_mark(parcel))
        pinged = [discord.Object(each) for each in parcel.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged, replied_user=False)
        with _translated():
            if parcel.reply_to is None:
                return str((await place.send(view=view, nonce=parcel.nonce, allowed_mentions=mentions)).id)
            parent = place.get_partial_message(int(parcel.reply_to)).to_reference(fail_if_not_exists=False)
            return str(
                (await place.send(view=view, nonce=parcel.nonce, allowed_mentions=mentions, reference=parent)).id
            )

    async def edit(self, parcel: Parcel, message: str) -> None:
        # An edit does not inherit the message's allowed mentions.
        with _translated():
            sent = self._place(parcel).get_partial_message(int(message))
            await sent.edit(view=view_of(parcel.card), allowed_mentions=discord.AllowedMentions.none())

    async def find(self, parcel: Parcel) -> str | None:
        with _translated():
            async for message in self._place(parcel).history(limit=HISTORY_SEARCHED):
                if message.author == self._client.user and any(
                    getattr(c, "id", 0) == _mark(parcel) for c in message.components
                ):
                    return str(message.id)
        return None

    async def send_direct(self, parcel: Parcel) -> None:
        direct = await self._client.create_dm(discord.Object(parcel.place))
        await self.send(parcel._replace(place=str(direct.id)))

    async def holds_role(self, account: Account, binding: Binding) -> bool:
        # Members cannot be listed without a privileged intent, but one can be asked after.
        member = await self._client.http.get_member(binding.channel.server, account.id)
        return binding.role in [binding.channel.server, *map(str, member["roles"])]

    def _place(self, parcel: Parcel) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(int(parcel.place))


def _mark(parcel: Parcel) -> int:
    """History omits nonces, so the card's frame carries this much of one as its component id."""
    return 1000 + int(parcel.nonce[:7], 16)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.status in (401, 429) or error.status >= 500:
            raise
        is_gone = error.status == 404 and error.code != _UNKNOWN_MESSAGE
        if error.status == 403 or is_gone or error.code in (_THREAD_ARCHIVED, _THREAD_LOCKED):
            raise Unreachable(f"the bot needs {NEEDED} here.") from error
        raise Unsendable(error.text) from error
