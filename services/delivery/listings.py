"""Set-up and corrections that follow each other share one message, which is edited as they come."""

from dataclasses import replace
from datetime import timedelta

from domain.core.actions import Action
from domain.core.wording import clipped
from services.cards.model import Button, Card, Fact
from services.delivery.outlet import Parcel
from services.delivery.posted import POSTED, Posted, posted_key
from services.runtime.campaign import Campaign

MOST_LISTED = 12
MOST_BUTTONS = 10
PAUSE = timedelta(minutes=5)
"""After this long an edit would go unnoticed, so a new message begins."""


def is_bookkeeping(action: Action, campaign: Campaign) -> bool:
    return action.audience is None and isinstance(action.lead, campaign.system.bookkeeping)


def listing_to_join(action: Action, parcel: Parcel, campaign: Campaign) -> Posted | None:
    """The message of the public action just before, if this one can be added to it. An edit pings nobody."""
    if parcel.pings or not is_bookkeeping(action, campaign):
        return None
    last = campaign.store.get(POSTED, posted_key(parcel.channel, action.number - 1))
    before = last and campaign.ledger.numbered(last.number)
    if not (last and before and is_bookkeeping(before, campaign)):
        return None
    head = campaign.store.get(POSTED, posted_key(parcel.channel, last.listed_on)) if last.listed_on else last
    has_room = head and action.number - head.number < MOST_LISTED
    return head if has_room and last.place == parcel.place and action.at - before.at < PAUSE else None


def card_of(posted: Posted, campaign: Campaign) -> Card:
    """What its message should now show."""
    later = (campaign.ledger.numbered(number) for number in range(posted.number + 1, posted.lists_through + 1))
    first, *rest = (in_public(each, campaign) for each in (campaign.ledger.at(posted.position), *filter(None, later)))
    if not rest:
        return first
    lines = (Fact(each.footer, clipped(" ".join(map(str, (each.title, *each.body))), 250)) for each in (first, *rest))
    buttons = {button.control: _naming(each, button) for each in (first, *rest) for button in each.buttons}.values()
    return Card(
        "For the record", tuple(lines), buttons=tuple(buttons)[-MOST_BUTTONS:], number=first.number, at=first.at
    )


def in_public(action: Action, campaign: Campaign) -> Card:
    """Bookkeeping has no Revert button in a channel. The Storyteller's home card has Undo."""
    card = campaign.card_for(action)
    if not is_bookkeeping(action, campaign):
        return card
    return replace(card, buttons=tuple(each for each in card.all_buttons if not each.is_seldom), more=())


def _naming(card: Card, button: Button) -> Button:
    """Among several actions, a bare “Draw” would not say from what."""
    return button if " " in button.label else button._replace(label=f"{button.label} {card.footer}")
