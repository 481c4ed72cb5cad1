"""What delivery needs of a chat platform."""

from typing import NamedTuple, Protocol

from services.bindings import Binding, Channel
from services.cards import Card
from services.people import Account


class Unreachable(Exception):
    """The channel, thread or person refuses everything for now. The text says what can be done about it."""


class Unsendable(Exception):
    """This one card or edit will never be accepted."""


class Parcel(NamedTuple):
    card: Card
    channel: Channel
    place: str
    """The channel, one of its threads, or for a direct message its reader's account."""
    nonce: str = ""
    reply_to: str | None = None
    pings: tuple[str, ...] = ()


class Outlet(Protocol):
    """A platform's means of posting. Any other exception leaves it unknown whether a send arrived."""

    async def send(self, parcel: Parcel) -> str: ...
    async def edit(self, parcel: Parcel, message: str) -> None: ...
    async def find(self, parcel: Parcel) -> str | None:
        """The message that an earlier send of this parcel made, if the channel's history holds one."""

    async def send_direct(self, parcel: Parcel) -> None: ...
    async def holds_role(self, account: Account, binding: Binding) -> bool: ...
