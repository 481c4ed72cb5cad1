"""Sends or edits one card. Refused text is replaced by a stub, and a card for a shut thread goes to the channel."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from services.cards.model import Card
from services.delivery.outlet import Outlet, Parcel, Unreachable, Unsendable, in_time
from services.log import log
from services.runtime import metrics

REFUSED = "This chat would not take this card. The action is on the record, and the site shows it."
MOVED = "This was played in a thread where the bot cannot post."


class Sent(NamedTuple):
    parcel: Parcel
    """As shown, which may be a stub, or in the channel instead of a thread."""
    message: str


async def send_card(outlet: Outlet, parcel: Parcel, *, is_played_there: bool, maybe_sent: bool) -> Sent | None:
    """Returns None if there is no message that a later edit may turn into the card."""
    try:
        return await _send(outlet, parcel, maybe_sent)
    except Unreachable:
        if parcel.place == parcel.channel.id:
            raise
    if (parcel.card.number or 0) < 0:
        # It was for its private thread alone.
        return None
    card = replace(parcel.card, body=(*parcel.card.body, MOVED)) if is_played_there else parcel.card
    return await _send(outlet, parcel._replace(card=card, place=parcel.channel.id, reply_to=None), maybe_sent)


async def edit_card(outlet: Outlet, parcel: Parcel, message: str) -> Parcel | None:
    """Returns what is now shown, or None if the message still says the old thing."""
    if parcel.keeps_picture:
        with suppress(Unsendable, Unreachable):
            await in_time(outlet.edit(parcel, message))
            return parcel
    for card in (parcel.card, _stub(parcel.card, REFUSED)):
        plain = parcel._replace(card=card, keeps_picture=False)
        try:
            await in_time(outlet.edit(plain, message))
        except Unsendable as error:
            log.error("edit refused", channel=parcel.channel.key, action=card.number, cause=str(error))
        except Unreachable as error:
            log.info("an edit waits", channel=parcel.channel.key, action=card.number, cause=str(error))
            return None
        else:
            return plain
    return None


async def _send(outlet: Outlet, parcel: Parcel, maybe_sent: bool) -> Sent | None:
    for card in (parcel.card, _stub(parcel.card, REFUSED)):
        try:
            # A nonce lasts only minutes, so a send that may have arrived is looked for before it is repeated.
            found = await in_time(outlet.find(parcel)) if maybe_sent else None
            message = found or await in_time(outlet.send(parcel._replace(card=card)))
        except Unsendable as error:
            log.error("card refused", channel=parcel.channel.key, action=card.number, cause=str(error))
        else:
            metrics.CARDS_POSTED.labels(parcel.channel.platform).inc()
            return Sent(parcel._replace(card=card), message)
    return None


def _stub(card: Card, reason: str) -> Card:
    """A stand-in card with no player's text in it. It keeps the number and time by which a card is recognised."""
    return Card("", (reason,), number=card.number, at=card.at, reverted=card.reverted)
