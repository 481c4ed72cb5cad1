"""Letters go by direct message, once. One that does not arrive is still among its reader's notices."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from domain.core.campaign import PREFERENCES
from domain.core.cast import REMOVED
from domain.core.engine import Frozen
from domain.core.letters import ANY_STORYTELLER, LETTERS
from domain.core.pings import wants_news
from services.cards.model import Card, Fact
from services.delivery.bindings import BINDINGS, Channel
from services.delivery.direct_tables import DirectTable, note_table
from services.delivery.notices import RECEIPTS, Receipt, receipt_key
from services.delivery.outlet import Outlet, Parcel, in_time
from services.log import log
from services.members.people import Account
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.private_store import Bucket, PrivateStore, digest


class Tried(Frozen):
    """Noted before a send. Without a receipt beside it, the letter may or may not have arrived."""


TRIED = Bucket("letter-tried", Tried, timedelta(days=30))


class _Addressed(NamedTuple):
    key: str
    card: Card
    account: Account
    needs_role: bool


async def send_letters(
    campaigns: OpenCampaigns, outlet: Outlet, slug: str, channel: Channel, times: Mapping[int, datetime]
) -> None:
    """`times` gives the time of each action that has letters, by its number and in the order that they were played."""
    store = campaigns.store_of(slug)
    for each in await campaigns.visit(slug, lambda campaign: _addressed(campaign, channel.platform, times)):
        try:
            if each.needs_role:
                binding = await asyncio.to_thread(campaigns.store.get, BINDINGS, channel.key)
                if binding is None or not await in_time(outlet.holds_role(each.account, binding)):
                    continue
            # The same from each of a campaign's channels, so that the platform keeps only one.
            nonce = digest(f"{slug} {each.key} {each.account.key}")[:25]
            message = await _send_once(store, outlet, Parcel(each.card, channel, each.account.id, nonce))
        except Exception as error:
            log.info("a letter waits as a notice", campaign=slug, cause=type(error).__name__)
        else:
            table = DirectTable(channel=channel, slug=slug, reader=each.account.id)
            await asyncio.to_thread(note_table, campaigns.store, message, table)
            await asyncio.to_thread(store.put, RECEIPTS, each.key, Receipt())


async def _send_once(store: PrivateStore, outlet: Outlet, parcel: Parcel) -> str:
    is_in_doubt = await asyncio.to_thread(store.get, TRIED, parcel.nonce) is not None
    if is_in_doubt and (found := await in_time(outlet.find_direct(parcel))):
        return found
    await asyncio.to_thread(store.put, TRIED, parcel.nonce, Tried())
    return await in_time(outlet.send_direct(parcel))


def _addressed(campaign: Campaign, platform: str, times: Mapping[int, datetime]) -> list[_Addressed]:
    game, host = campaign.game, campaign.storyteller.member
    letters = [each for each in game[LETTERS].values() if each.number in times and each.is_sent]
    people = [each for each in campaign.people.on(platform) if not game[REMOVED][each.member]] if letters else []
    addressed, turns = [], {number: turn for turn, number in enumerate(times)}
    for letter in sorted(letters, key=lambda each: turns[each.number]):
        # A direct message is outside any campaign's channel, so it names the campaign.
        card = campaign.letter_card(letter)
        body = (*card.body, Fact("At the table of", game[PREFERENCES].name))
        card = replace(card, body=body, at=times[letter.number])
        # What would be a ping if it were public is news, which each of several Storytellers may turn down.
        is_news = ANY_STORYTELLER in letter.event.concerns(game)
        for person in (each for each in people if not is_news or wants_news(game, each.member)):
            is_named = person.member == (host if letter.to == ANY_STORYTELLER else letter.to)
            if is_named or (letter.to == ANY_STORYTELLER and person.had_role):
                addressed.append(_Addressed(receipt_key(letter, person.member), card, person.account, not is_named))
    handed_over = campaign.store.holding([RECEIPTS], [each.key for each in addressed])
    return [each for each in addressed if each.key not in handed_over]
