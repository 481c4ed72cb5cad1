"""The log is the outbox: a round of delivery follows a channel's cursor, posting new cards and editing old ones."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

import structlog

from domain.table.actions import Action, tell
from domain.table.prose import clipped
from domain.table.values import Frozen, numbered
from services import metrics
from services.bindings import CURSORS, Channel, Cursor
from services.campaign import Campaign
from services.cards import Block, Card, Fact
from services.direct_messages import send_letters
from services.hall import Hall
from services.outlet import Outlet, Parcel, Unreachable, Unsendable
from services.site.links import with_live_link
from services.store.vault import Drawer, Entry, Vault, digest

log = structlog.get_logger()

LONG_BACKLOG = 30
SUMMARY_LINES = 8


class Posted(Frozen):
    number: int
    position: int
    place: str
    message: str
    wording: str
    """A digest of the card as shown, so that an edit which would change nothing is not sent."""


class Thread(Frozen):
    channel: str
    id: str


POSTED = Drawer("posted", Posted)
MESSAGES = Drawer("message", Posted)
THREADS = Drawer("thread", Thread, timedelta(days=7))


def posted_key(channel: Channel, number: int) -> str:
    return f"{channel.key}:{number}"


class _Backlog(NamedTuple):
    length: int
    latest: list[tuple[int, Action]]
    redraws: set[int]
    secrets: set[int]
    end: int
    """The end of the record, if the channel's cursor is short of it."""


@dataclass
class Round:
    """One pass over what a channel has not yet been told."""

    hall: Hall
    outlet: Outlet
    slug: str
    channel: Channel
    confirmed: set[str]
    """Channels whose last send is known to have been recorded. After a crash or a failure, it is not."""

    async def run(self) -> None:
        backlog = await self.hall.visit(self.slug, self._backlog)
        if backlog.secrets:
            # First, since a channel that refuses its cards ends the round.
            await send_letters(self.hall, self.outlet, self.slug, self.channel, backlog.secrets)
        if backlog.length > LONG_BACKLOG:
            await self._redraw(backlog.redraws)
            await self._post(*backlog.latest[-1], summary=_summary(backlog))
        else:
            for position, action in backlog.latest:
                await self._post(position, action)
        if backlog.secrets:
            # A hidden roll shows on the card that asked for it, as answered.
            await self._redraw(backlog.redraws)
        if backlog.end > max((position for position, _ in backlog.latest), default=0):
            await self._store([CURSORS.entry(self.channel.key, Cursor(channel=self.channel, position=backlog.end))])

    def _backlog(self, campaign: Campaign) -> _Backlog:
        cursor, end = campaign.vault.get(CURSORS, self.channel.key), campaign.ledger.view.position
        count, latest, redraws, secrets = 0, list[tuple[int, Action]](), set[int](), set[int]()
        for position, action in campaign.ledger.read(after=cursor.position if cursor else end, through=end):
            if action.audience is None:
                count, latest = count + 1, [*latest[1 - LONG_BACKLOG :], (position, action)]
            else:
                secrets.add(action.number)
            redraws.update(_redraws(action))
        return _Backlog(count, latest, redraws, secrets, end if cursor and cursor.position < end else 0)

    async def _post(self, position: int, action: Action, summary: Card | None = None) -> None:
        parcel = await self.hall.visit(self.slug, lambda campaign: self._parcel(campaign, action, summary))
        sure = self.channel.key in self.confirmed
        self.confirmed.discard(self.channel.key)
        entries = [CURSORS.entry(self.channel.key, Cursor(channel=self.channel, position=position))]
        try:
            parcel, message = await self._send(parcel, maybe_sent=not sure)
        except Unsendable as error:
            log.error("card refused", campaign=self.slug, action=action.number, cause=str(error))
        else:
            metrics.CARDS_POSTED.labels(self.channel.platform).inc()
            if summary is None:
                wording = _wording(parcel.card)
                posted = Posted(
                    number=action.number,
                    position=position,
                    place=parcel.place,
                    message=message,
                    wording=wording,
                )
                entries += [self._entry(posted), MESSAGES.entry(f"{self.channel.platform}:{message}", posted)]
                # Stored before the edits, so that a quick reply to the card already finds it.
                if _redraws(action):
                    await self._store(entries[1:])
                    await self._redraw(_redraws(action))
        await self._store(entries)
        self.confirmed.add(self.channel.key)

    async def _send(self, parcel: Parcel, *, maybe_sent: bool) -> tuple[Parcel, str]:
        """A nonce lasts only minutes, so a send that may have arrived is looked for before it is repeated."""
        try:
            found = await self.outlet.find(parcel) if maybe_sent else None
            return parcel, found or await self.outlet.send(parcel)
        except Unreachable:
            if parcel.place == self.channel.id:
                raise
            return await self._send(parcel._replace(place=self.channel.id, reply_to=None), maybe_sent=maybe_sent)

    def _parcel(self, campaign: Campaign, action: Action, summary: Card | None) -> Parcel:
        card = summary or with_live_link(campaign.card_for(action), action.events[0], campaign, self.hall.site)
        thread = campaign.vault.get(THREADS, action.claim)
        place = thread.id if thread and thread.channel == self.channel.key else self.channel.id
        parent = self._posted(campaign, card.reply_to) if card.reply_to else None
        people = campaign.people.on(self.channel.platform) if card.calls_on else []
        pings = tuple(each.account.id for each in people if each.member in card.calls_on)
        nonce = digest(f"{self.slug} {action.claim} {self.channel.key}")[:25]
        place, reply_to = (parent.place, parent.message) if parent else (place, None)
        return Parcel(card, self.channel, place, nonce, reply_to, pings)

    async def _redraw(self, numbers: set[int]) -> None:
        for posted, card in await self.hall.visit(self.slug, lambda campaign: self._outdated(campaign, numbers)):
            try:
                await self.outlet.edit(Parcel(card, self.channel, posted.place), posted.message)
            except (Unsendable, Unreachable) as error:
                log.info("card not edited", campaign=self.slug, action=posted.number, cause=str(error))
            await self._store([self._entry(posted.model_copy(update={"wording": _wording(card)}))])

    def _outdated(self, campaign: Campaign, numbers: set[int]) -> list[tuple[Posted, Card]]:
        shown = filter(None, (self._posted(campaign, number) for number in sorted(numbers)))
        cards = ((posted, campaign.card_for(campaign.ledger.at(posted.position))) for posted in shown)
        return [(posted, card) for posted, card in cards if _wording(card) != posted.wording]

    def _posted(self, campaign: Campaign, number: int) -> Posted | None:
        return campaign.vault.get(POSTED, posted_key(self.channel, number))

    def _entry(self, posted: Posted) -> Entry:
        return POSTED.entry(posted_key(self.channel, posted.number), posted)

    async def _store(self, entries: list[Entry]) -> None:
        await asyncio.to_thread(Vault(self.hall.database, self.slug).put_together, entries)


def _redraws(action: Action) -> set[int]:
    return {number for event in action.events for number in event.redraws()}


def _wording(card: Card) -> str:
    return digest(f"{card} {[button[:3] for button in card.buttons]}")


def _summary(backlog: _Backlog) -> Card:
    latest = [action for _, action in backlog.latest[-SUMMARY_LINES:]]
    lines = (Fact(numbered(action.number), clipped(" ".join(tell(action.events)), 150)) for action in latest)
    body: tuple[Block, ...] = (
        "The sheets are up to date, and “requests” lists what waits. The latest:",
        *lines,
    )
    return Card(
        f"{backlog.length} actions were played while this channel was away",
        body,
        number=latest[-1].number,
        at=latest[-1].at,
    )
