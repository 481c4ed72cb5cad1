"""What delivery needs of a platform to post a line as a plain message, under its speaker's name and portrait."""

from typing import NamedTuple, Protocol

from services.delivery.bindings import Channel

WEBHOOK_NAME = "Kodranni’s voices"


class NoVoice(Exception):
    """The platform will not take this line by webhook, and has posted nothing."""


class Utterance(NamedTuple):
    channel: Channel
    place: str
    name: str
    text: str
    nonce: str
    avatar: str = ""
    jpegs: tuple[bytes, ...] = ()


class Voices(Protocol):
    """Any exception that is not named here leaves it unknown whether a call took effect."""

    longest_message: int

    async def speak(self, utterance: Utterance) -> str:
        """Returns the message's id, or raises NoVoice."""

    async def latest(self, channel: Channel, place: str) -> list[tuple[str, str]]:
        """The id and text of the bot's latest such messages in a place, newest first."""

    async def reword(self, channel: Channel, place: str, message: str, text: str) -> None:
        """Raises Gone or NoVoice."""

    async def unsay(self, channel: Channel, place: str, message: str) -> None:
        """Deletes such a message, if it is still there."""

    async def delete_post(self, place: str, message: str) -> bool:
        """Deletes someone else's message, and returns whether it is gone."""
