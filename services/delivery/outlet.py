"""What delivery needs of a chat platform."""

import asyncio
from collections.abc import Awaitable
from typing import NamedTuple, Protocol, TypeVar

from services.cards.model import Card
from services.delivery.bindings import Binding, Channel
from services.delivery.voices import Voices
from services.members.people import Account

T = TypeVar("T")

PICTURE_FILE = "picture.png"
TIME_LIMIT = 30
"""Seconds for each call to a platform, with its library's own retries."""


class Unreachable(Exception):
    """The channel, thread or person refuses everything for now. The text says what can be done about it."""


class IsAForum(Unreachable):
    def __init__(self) -> None:
        super().__init__("a forum takes no messages of its own. Give any command in one of its posts.")


class Unsendable(Exception):
    """This one card or edit will never be accepted."""


class Gone(Exception):
    """The message to be edited has been deleted."""


class Parcel(NamedTuple):
    card: Card
    channel: Channel
    place: str
    """The channel, one of its threads, or for a direct message its reader's account."""
    nonce: str = ""
    reply_to: str | None = None
    pings: tuple[str, ...] = ()
    keeps_picture: bool = False
    """For an edit: the message already has this card's picture. Any other edit takes a picture off."""
    is_bookkeeping: bool = False
    portrait: bytes = b""
    """For a picture that is being added: the roller's, where it is shown beside the text."""


class Outlet(Protocol):
    """A platform's means of posting. Any other exception leaves it unknown whether a send arrived."""

    can_keep_a_picture: bool
    """Through an edit of its card's text. Where it cannot, the picture is uploaded again."""

    sets_a_portrait_apart: bool
    """It can show one beside a card's text. Elsewhere it is drawn into the picture."""

    @property
    def voices(self) -> Voices: ...
    async def send(self, parcel: Parcel) -> str: ...
    async def edit(self, parcel: Parcel, message: str) -> None: ...
    async def add_picture(self, parcel: Parcel, message: str, png: bytes) -> None: ...
    async def find(self, parcel: Parcel) -> str | None:
        """The message that an earlier send of this parcel made, if the channel's history holds one."""

    async def send_direct(self, parcel: Parcel) -> str: ...
    async def find_direct(self, parcel: Parcel) -> str | None: ...
    async def holds_role(self, account: Account, binding: Binding) -> bool: ...


async def in_time(call: Awaitable[T]) -> T:
    """Raises TimeoutError, which leaves a send in doubt like any other failure."""
    async with asyncio.timeout(TIME_LIMIT):
        return await call
