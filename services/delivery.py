"""The log is the outbox: a courier follows each bound channel's cursor, posting new cards and editing old ones."""

import asyncio
import time
from contextvars import Context, copy_context
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple, Protocol

import structlog

from domain.table.actions import Action, tell
from domain.table.prose import clipped
from domain.table.values import Frozen, numbered
from services.action_cards import card_for
from services.bindings import CURSORS, Channel, Cursor
from services.campaign import Campaign
from services.cards import Block, Card, Fact
from services.hall import Hall
from services.site.links import with_live_link
from services.store.vault import Drawer, Entry, digest

log = structlog.get_logger()

LONG_BACKLOG = 30
SUMMARY_LINES = 8
LONGEST_PAUSE = 60


class Unreachable(Exception):
    """The channel or thread refuses everything for now. The text says what a person can do about it."""


class Unsendable(Exception):
    """This one card or edit will never be accepted."""


class Parcel(NamedTuple):
    card: Card
    channel: Channel
    place: str
    """The channel, or one of its threads."""
    nonce: str = ""
    reply_to: str | None = None
    ping: str | None = None


class Outlet(Protocol):
    """A platform's means of posting. Any other exception leaves it unknown whether a send arrived."""

    async def send(self, parcel: Parcel) -> str: ...
    async def edit(self, parcel: Parcel, message: str) -> None: ...
    async def find(self, parcel: Parcel) -> str | None:
        """The message that an earlier send of this parcel made, if the channel's history holds one."""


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


@dataclass
class _Trouble:
    slug: str
    cause: str
    pause: float
    since: float


class Courier:
    """It runs only while a channel is behind, with a task to each, so a dead channel holds up no other."""

    def __init__(self, hall: Hall, platform: str, outlet: Outlet) -> None:
        self._hall, self._platform, self._outlet = hall, platform, outlet
        self._tasks: set[asyncio.Task[None]] = set()
        self._behind: dict[str, bool] = {}
        self._confirmed: set[str] = set()
        self._troubles: dict[str, _Trouble] = {}
        self._context = Context()

    def start(self) -> None:
        # Its tasks belong to its own bot, and not to whichever request happened to wake it.
        self._context = copy_context()
        self._hall.listeners.add(self)

    def wake(self, slug: str) -> None:
        task = asyncio.create_task(self._deliver_to_all(slug), context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def retry(self) -> None:
        due = {each.slug for each in self._troubles.values() if time.monotonic() >= each.since + each.pause}
        for slug in due:
            self.wake(slug)

    def trouble(self, channel: Channel) -> str | None:
        return self._troubles[channel.key].cause if channel.key in self._troubles else None

    async def finish(self, patience: float) -> None:
        """Whatever is still unsent after `patience` seconds goes out at the next start."""
        if self._tasks:
            for task in (await asyncio.wait(self._tasks, timeout=patience))[1]:
                task.cancel()

    async def _deliver_to_all(self, slug: str) -> None:
        try:
            cursors = await self._hall.visit(slug, lambda campaign: campaign.vault.all(CURSORS))
        except Exception as error:
            self._note_trouble(slug, slug, error)
            return
        self._troubles = {key: each for key, each in self._troubles.items() if each.slug != slug or key in cursors}
        channels = [cursor.channel for cursor in cursors.values() if cursor.channel.platform == self._platform]
        await asyncio.gather(*(self._deliver(slug, channel) for channel in channels))

    async def _deliver(self, slug: str, channel: Channel) -> None:
        running, self._behind[channel.key] = channel.key in self._behind, True
        if running:
            return
        try:
            while self._behind[channel.key]:
                self._behind[channel.key] = False
                await _Round(self._hall, self._outlet, slug, channel, self._confirmed).run()
            self._troubles.pop(channel.key, None)
        except Exception as error:
            self._note_trouble(slug, channel.key, error)
        finally:
            del self._behind[channel.key]

    def _note_trouble(self, slug: str, key: str, error: Exception) -> None:
        cause = str(error) if isinstance(error, Unreachable) else "the platform did not answer. It will be tried again."
        pause = min(LONGEST_PAUSE, 2 * self._troubles[key].pause) if key in self._troubles else 1
        self._troubles[key] = _Trouble(slug, cause, pause, time.monotonic())
        log.warning("cards are waiting", campaign=slug, platform=self._platform, cause=str(error) or repr(error))


class _Backlog(NamedTuple):
    length: int
    latest: list[tuple[int, Action]]
    redraws: set[int]


@dataclass
class _Round:
    """One pass over what a channel has not yet been told."""

    hall: Hall
    outlet: Outlet
    slug: str
    channel: Channel
    confirmed: set[str]
    """Channels whose last send is known to have been recorded. After a restart or a failure, none is."""

    async def run(self) -> None:
        backlog = await self.hall.visit(self.slug, self._backlog)
        if backlog.length > LONG_BACKLOG:
            await self._redraw(backlog.redraws)
            await self._post(*backlog.latest[-1], summary=_summary(backlog))
            return
        for position, action in backlog.latest:
            await self._post(position, action)

    def _backlog(self, campaign: Campaign) -> _Backlog:
        cursor, end = campaign.vault.get(CURSORS, self.channel.key), campaign.ledger.view.position
        count, latest, redraws = 0, list[tuple[int, Action]](), set[int]()
        for position, action in campaign.ledger.read(after=cursor.position if cursor else end, through=end):
            if action.audience is None:
                count, latest = count + 1, [*latest[1 - LONG_BACKLOG :], (position, action)]
                redraws.update(_redraws(action))
        return _Backlog(count, latest, redraws)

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
        card = summary or with_live_link(card_for(action, campaign.game), action.events[0], campaign, self.hall.site)
        thread = campaign.vault.get(THREADS, action.claim)
        place = thread.id if thread and thread.channel == self.channel.key else self.channel.id
        parent = self._posted(campaign, card.reply_to) if card.reply_to else None
        ping = campaign.people.account_of(card.calls_on, self.channel.platform) if card.calls_on else None
        nonce = digest(f"{self.slug} {action.claim} {self.channel.key}")[:25]
        place, reply_to = (parent.place, parent.message) if parent else (place, None)
        return Parcel(card, self.channel, place, nonce, reply_to, ping.id if ping else None)

    async def _redraw(self, numbers: set[int]) -> None:
        for posted, card in await self.hall.visit(self.slug, lambda campaign: self._outdated(campaign, numbers)):
            try:
                await self.outlet.edit(Parcel(card, self.channel, posted.place), posted.message)
            except (Unsendable, Unreachable) as error:
                log.info("card not edited", campaign=self.slug, action=posted.number, cause=str(error))
            await self._store([self._entry(posted.model_copy(update={"wording": _wording(card)}))])

    def _outdated(self, campaign: Campaign, numbers: set[int]) -> list[tuple[Posted, Card]]:
        shown = filter(None, (self._posted(campaign, number) for number in sorted(numbers)))
        cards = ((posted, card_for(campaign.ledger.at(posted.position), campaign.game)) for posted in shown)
        return [(posted, card) for posted, card in cards if _wording(card) != posted.wording]

    def _posted(self, campaign: Campaign, number: int) -> Posted | None:
        return campaign.vault.get(POSTED, posted_key(self.channel, number))

    def _entry(self, posted: Posted) -> Entry:
        return POSTED.entry(posted_key(self.channel, posted.number), posted)

    async def _store(self, entries: list[Entry]) -> None:
        await self.hall.visit(self.slug, lambda campaign: campaign.vault.put_together(entries))


def _redraws(action: Action) -> set[int]:
    return {number for event in action.events for number in event.redraws()}


def _wording(card: Card) -> str:
    return digest(f"{card} {card.buttons}")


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
