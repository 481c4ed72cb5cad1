"""Which message shows each action in a channel, and what it showed when it was last sent or edited."""

from enum import StrEnum

from domain.core.engine import Frozen
from services.cards.model import Card
from services.delivery.bindings import Channel
from services.store.private_store import Bucket, Item, digest


class Manner(StrEnum):
    CARD = "card"
    VOICED = "voiced"
    """A line that the bot posted under its speaker's name."""
    OWN = "own"
    """A line that stands as its author posted it."""


class Posted(Frozen):
    number: int
    position: int
    place: str
    message: str
    wording: str
    """A digest of the card as shown, so that an edit which would change nothing is not sent."""
    picture: str = ""
    """A digest of the picture that the message is known to have."""

    manner: Manner = Manner.CARD
    lists_through: int = 0
    """The last of the later actions that its message lists too."""
    listed_on: int = 0
    """The earlier action whose message lists this one."""
    further: tuple[str, ...] = ()
    """The other messages of a line that took several."""

    @property
    def messages(self) -> tuple[str, ...]:
        return self.message, *self.further

    def items(self, channel: Channel) -> list[Item]:
        """By its action, and by each of its messages."""
        return [self.item(channel), *(MESSAGES.item(f"{channel.platform}:{each}", self) for each in self.messages)]

    def item(self, channel: Channel) -> Item:
        return POSTED.item(posted_key(channel, self.number), self)


POSTED = Bucket("posted", Posted)
MESSAGES = Bucket("message", Posted)


def posted_key(channel: Channel, number: int) -> str:
    return f"{channel.key}:{number}"


def wording_of(card: Card) -> str:
    return digest(f"{card} {[button[:3] for button in card.buttons]}{picture_of(card)}")


def picture_of(card: Card) -> str:
    return digest(repr(card.picture)) if card.picture and not card.reverted else ""
