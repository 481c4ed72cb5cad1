"""The log is the outbox: a round of delivery follows a channel's cursor, posting new cards and editing old ones."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from itertools import islice, takewhile
from operator import itemgetter
from typing import NamedTuple

from domain.core.actions import Action
from domain.core.engine import Frozen
from domain.core.letters import LETTERS
from domain.core.requests import waiting
from domain.core.wording import clipped
from domain.tools.story.talk import Said
from services.cards.model import Block, Card, Fact
from services.commands.links import with_live_link
from services.delivery.bindings import CURSORS, Channel, Cursor
from services.delivery.direct_messages import send_letters
from services.delivery.lines import Lines
from services.delivery.listings import card_of, in_public, is_bookkeeping, listing_to_join
from services.delivery.mending import MENDING, Mending, note_causes, note_left, takes_something_back, work_left
from services.delivery.outlet import Gone, IsAForum, Outlet, Parcel, in_time
from services.delivery.pictures import Pictures
from services.delivery.pings import pings_for
from services.delivery.posted import POSTED, Manner, Posted, picture_of, posted_key, wording_of
from services.delivery.scene_threads import leaves_its_thread, thread_for
from services.delivery.sending import edit_card, send_card
from services.delivery.threads import THREADS, latest_open_thread
from services.delivery.voices import NoVoice
from services.log import log
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.private_store import Bucket, Item, PrivateStore, digest

LONG_BACKLOG = 30
SUMMARY_LINES = 8
MOST_LINES_AHEAD = 8
"""Lines are never summarised, and webhooks are slow. So no card waits behind more than this many."""

LINES_BEHIND = Bucket("lines-behind", Cursor)
"""While a channel is owed more lines than that, the position up to which it has had them."""


class Owed(Frozen):
    """A channel's cards whose edits were refused, as in a locked thread."""

    numbers: tuple[int, ...]


OWED = Bucket("owed-edits", Owed, timedelta(days=30))


class _Backlog(NamedTuple):
    length: int
    latest: list[tuple[int, Action]]
    redraws: set[int]
    owed: set[int]
    waiting: set[int]
    """Earlier requests, whose cards say what approval would do as the game now stands."""
    has_secrets: bool
    lettered: dict[int, datetime]
    """The time of each action that has letters to send, oldest first."""
    end: int
    """The end of the record, if the channel's cursor is short of it."""


@dataclass
class Round:
    """One pass over the actions that a channel has not yet had."""

    campaigns: OpenCampaigns
    outlet: Outlet
    slug: str
    channel: Channel
    confirmed: set[str]
    """Channels whose last send is known to have been recorded. After a crash or a failure, it is not."""
    pictures: Pictures
    has_mending: bool = field(default=False, init=False)
    has_lines_behind: bool = field(default=False, init=False)
    _owed: set[int] = field(default_factory=set, init=False)
    _only_parcel: tuple[Parcel, str | None] | None = field(default=None, init=False)

    async def run(self) -> None:
        backlog = await self.campaigns.visit(self.slug, self._backlog)
        self._owed = backlog.owed
        if backlog.lettered:
            # First, since a channel that refuses its cards ends the round.
            await send_letters(self.campaigns, self.outlet, self.slug, self.channel, backlog.lettered)
        public = [each for each in backlog.latest if each[1].audience is None]
        if backlog.length > LONG_BACKLOG and public:
            await self._redraw(backlog.redraws)
            summary = await self.campaigns.visit(self.slug, lambda c: _summary(c, backlog.length, public))
            await self._post(*public[-1], summary=summary)
        else:
            for position, action in backlog.latest:
                if not await self._fold(position, action):
                    await self._post(position, action)
        if backlog.has_secrets:
            # A hidden roll shows on the card that asked for it, as answered.
            await self._redraw(backlog.redraws)
        landed = self.pictures.take_landed()
        undone = await self.campaigns.visit(self.slug, lambda c: self._edited_since(c, landed)) if landed else set()
        if backlog.owed or backlog.waiting or undone:
            # Last, since a new card reopens its thread.
            await self._redraw(backlog.owed | backlog.waiting | undone)
        if backlog.end > max((position for position, _ in public), default=0):
            await self._keep([self._cursor(backlog.end)])

    async def relay_lines(self, may_go_on: Callable[[], bool]) -> None:
        """Posts the lines that were put behind the cards, in order."""
        while may_go_on() and (page := await self.campaigns.visit(self.slug, self._next_lines)):
            for position, action in takewhile(lambda each: may_go_on(), page):
                await self._post(position, action, cursors=LINES_BEHIND)

    def _next_lines(self, campaign: Campaign) -> list[tuple[int, Action]]:
        behind, cursor = (campaign.store.get(each, self.channel.key) for each in (LINES_BEHIND, CURSORS))
        actions = campaign.ledger.read(behind.position, cursor.position) if behind and cursor else ()
        lines = (each for each in actions if isinstance(each[1].lead, Said) and self._is_shown(campaign, each[1]))
        if not (page := list(islice(lines, LONG_BACKLOG))):
            campaign.store.discard(LINES_BEHIND, self.channel.key)
        return page

    def _is_shown(self, campaign: Campaign, action: Action) -> bool:
        return action.audience is None or bool(action.lead.is_for_its_thread() and self._thread_of(campaign, action))

    async def mend(self, found: Mending | None, may_go_on: Callable[[], bool]) -> Mending:
        """Newest first, as those are the cards that people still see. Returns what is left."""
        work = await asyncio.to_thread(work_left, self._store, self.channel, found)
        numbers = list(work.cards)
        try:
            while numbers and may_go_on():
                await self._redraw({numbers[-1]})
                numbers.pop()
        except Exception as error:
            # As when a platform has had enough edits of old messages. It is no reason for a new card to wait.
            log.warning("old cards are mended later", campaign=self.slug, cause=str(error) or repr(error))
        left = Mending(causes=work.causes, cards=tuple(numbers))
        await asyncio.to_thread(note_left, self._store, self.channel, left)
        return left

    def _backlog(self, campaign: Campaign) -> _Backlog:
        causes, lines = list[int](), list[tuple[int, Action]]()
        cursor, end = campaign.store.get(CURSORS, self.channel.key), campaign.ledger.view.position
        count, latest, redraws, lettered = 0, list[tuple[int, Action]](), set[int](), dict[int, datetime]()
        has_secrets, with_letters = False, {each.number for each in campaign.game[LETTERS].values()}
        for position, action in campaign.ledger.read(after=cursor.position if cursor else end, through=end):
            if self._is_shown(campaign, action) and isinstance(action.lead, Said):
                lines = [*lines[:MOST_LINES_AHEAD], (position, action)]
            elif self._is_shown(campaign, action):
                count, latest = count + 1, [*latest[1 - LONG_BACKLOG :], (position, action)]
            has_secrets |= action.audience is not None
            if action.number in with_letters:
                lettered[action.number] = action.at
            redraws.update(_redraws(action))
            causes += [position] if takes_something_back(action) else []
        if causes:
            note_causes(campaign.store, self.channel, causes)
        self.has_lines_behind = campaign.store.get(LINES_BEHIND, self.channel.key) is not None
        if cursor and lines and (self.has_lines_behind or len(lines) > MOST_LINES_AHEAD or count > LONG_BACKLOG):
            campaign.store.put_if_absent(LINES_BEHIND, self.channel.key, cursor)
            self.has_lines_behind = True
        else:
            latest = sorted([*latest, *lines], key=itemgetter(0))
        self.has_mending = campaign.store.get(MENDING, self.channel.key) is not None
        owed = campaign.store.get(OWED, self.channel.key) or Owed(numbers=())
        short_of = end if cursor and cursor.position < end else 0
        max_number = max((action.number for _, action in latest), default=0)
        requests = {number for number in waiting(campaign.game) if 0 < number < max_number}
        if len(latest) == 1 and not (lettered or self.has_lines_behind) and latest[0][1].folds_into is None:
            # The usual round, in which another turn in a thread would be a good part of a player's wait.
            self._only_parcel = self._parcel(campaign, latest[0][1], None)
        return _Backlog(count, latest, redraws, set(owed.numbers), requests, has_secrets, lettered, short_of)

    async def _fold(self, position: int, action: Action) -> bool:
        """Returns whether an earlier card now shows the action, so that it needs none of its own."""
        if (overtaken := action.lead.overtakes()) is not None:
            await self._withdraw(overtaken)
        if action.folds_into is None or action.folds_into not in await self._redraw(_redraws(action)):
            return False
        if not action.lead.leads_on and (await self._parcel_of(action, None))[0].pings:
            # An edit pings nobody.
            return False
        await self._keep([self._cursor(position)])
        return True

    async def _withdraw(self, number: int) -> None:
        def find(campaign: Campaign) -> Posted | None:
            posted = self._posted(campaign, number)
            return posted if posted and campaign.ledger.at(posted.position).folds_into else None

        if posted := await self.campaigns.visit(self.slug, find):
            await in_time(self.outlet.voices.delete_post(posted.place, posted.message))
            await asyncio.to_thread(self._store.discard, POSTED, posted_key(self.channel, number))

    async def _join_a_listing(self, position: int, action: Action, parcel: Parcel) -> bool:
        """Returns whether the message before now lists the action. Doing it again after a crash changes nothing."""
        if (head := await self.campaigns.visit(self.slug, partial(listing_to_join, action, parcel))) is None:
            return False
        longer = head.model_copy(update={"lists_through": action.number})
        card = await self.campaigns.visit(self.slug, partial(card_of, longer))
        with suppress(Gone):
            if await self._edit(longer, card) is card:
                own = head.model_copy(update={"number": action.number, "position": position, "listed_on": head.number})
                await self._keep([own.item(self.channel), self._cursor(position)])
                return True
        return False

    async def _parcel_of(self, action: Action, summary: Card | None) -> tuple[Parcel, str | None]:
        return self._only_parcel or await self.campaigns.visit(self.slug, lambda c: self._parcel(c, action, summary))

    async def _post(
        self, position: int, action: Action, summary: Card | None = None, cursors: Bucket[Cursor] = CURSORS
    ) -> None:
        parcel, thread = await self._parcel_of(action, summary)
        if parcel.is_bookkeeping and await self._join_a_listing(position, action, parcel):
            return
        cursor = self._cursor(position, cursors)
        is_a_line = summary is None and isinstance(action.lead, Said)
        if is_a_line and (shown := await self._lines.post(position, action, parcel)) is not None:
            await self._keep([*shown, cursor])
            return
        # A card in doubt may be the next one behind either cursor.
        sure = self.channel.key in self.confirmed and cursors is CURSORS
        self.confirmed.discard(self.channel.key)
        try:
            sent = await send_card(self.outlet, parcel, is_played_there=bool(thread), maybe_sent=not sure)
        except IsAForum:
            if (post := await asyncio.to_thread(latest_open_thread, self._store, self.channel)) is None:
                raise
            parcel = parcel._replace(place=post, reply_to=None)
            sent = await send_card(self.outlet, parcel, is_played_there=False, maybe_sent=not sure)
        items = []
        if sent and summary is None:
            place, wording = sent.parcel.place, wording_of(sent.parcel.card)
            posted = Posted(number=action.number, position=position, place=place, message=sent.message, wording=wording)
            items = posted.items(self.channel)
            self.pictures.note(posted, sent.parcel)
        if summary is None and _redraws(action):
            # Stored before the edits, so that a quick reply to the card already finds it.
            await self._keep(items)
            await self._redraw(_redraws(action))
        await self._keep([*items, cursor])
        self.confirmed.add(self.channel.key)

    def _parcel(self, campaign: Campaign, action: Action, summary: Card | None) -> tuple[Parcel, str | None]:
        """Also returns the thread where it was played. The card goes there, or else beside the card it answers."""
        card = summary or with_live_link(in_public(action, campaign), action.lead, campaign, self.campaigns.site)
        thread = None if summary else self._thread_of(campaign, action)
        parent = self._posted(campaign, card.reply_to) if card.reply_to else None
        place = (
            thread
            or (not summary and thread_for(campaign, self.channel, action))
            or (parent.place if parent else self.channel.id)
        )
        reply_to = parent.message if parent and parent.place == place else None
        pings = () if summary else pings_for(campaign, self.channel.platform, action, card)
        nonce = digest(f"{self.slug} {action.idempotency_key} {self.channel.key}")[:25]
        may_be_listed = not summary and is_bookkeeping(action, campaign)
        return Parcel(card, self.channel, place, nonce, reply_to, pings, is_bookkeeping=may_be_listed), thread

    def _thread_of(self, campaign: Campaign, action: Action) -> str | None:
        thread = campaign.store.get(THREADS, action.idempotency_key)
        # What someone in a private thread has chosen to show the table goes to the channel, and only that.
        if thread is None or thread.channel != self.channel.key or thread.is_private == (action.audience is None):
            return None
        return None if leaves_its_thread(campaign, self.channel, thread.id, action) else thread.id

    async def _redraw(self, numbers: set[int]) -> set[int]:
        """Edits these cards, and returns the ones that the channel now shows in full.

        An edit that a channel or thread refuses is noted, and each later round tries it again.
        """
        owed, shut, current = self._owed - numbers, set[str](), set[int]()
        for posted, card in await self.campaigns.visit(self.slug, lambda campaign: self._cards(campaign, numbers)):
            if wording_of(card) == posted.wording:
                current.add(posted.number)
                continue
            try:
                shown = None if posted.place in shut else await self._edit(posted, card)
            except Gone:
                await asyncio.to_thread(self._store.discard, POSTED, posted_key(self.channel, posted.number))
                continue
            if shown is None:
                owed.add(posted.number)
                shut.add(posted.place)
            elif shown is card:
                current.add(posted.number)
        if owed != self._owed:
            await self._keep([OWED.item(self.channel.key, Owed(numbers=tuple(sorted(owed))))])
            self._owed = owed
        return current

    async def _edit(self, posted: Posted, card: Card) -> Card | None:
        if posted.manner is not Manner.CARD:
            with suppress(NoVoice):
                await self._lines.revise(posted)
                return card
            return None
        keeps_picture = posted.picture == picture_of(card) != "" and self.outlet.can_keep_a_picture
        parcel = Parcel(card, self.channel, posted.place, keeps_picture=keeps_picture)
        # Whatever comes of the edit, an upload must not bring back the old text.
        self.pictures.forget(posted.number)
        if (shown := await edit_card(self.outlet, parcel, posted.message)) is None:
            return None
        picture = posted.picture if shown.keeps_picture else ""
        posted = posted.model_copy(update={"wording": wording_of(shown.card), "picture": picture})
        await self._keep([posted.item(self.channel)])
        self.pictures.note(posted, shown)
        return shown.card

    def _cards(self, campaign: Campaign, numbers: set[int]) -> list[tuple[Posted, Card]]:
        """Newest first, so that an old card which can never be edited holds up none after it."""
        shown = filter(None, (self._posted(campaign, number) for number in sorted(numbers, reverse=True)))
        heads = dict.fromkeys(self._posted(campaign, each.listed_on) if each.listed_on else each for each in shown)
        return [(posted, card_of(posted, campaign)) for posted in heads if posted]

    def _edited_since(self, campaign: Campaign, earlier: list[Posted]) -> set[int]:
        """Those of these cards that have changed. What their messages show is no longer taken as known."""
        edited = [
            now for then in earlier if (now := self._posted(campaign, then.number)) and now.wording != then.wording
        ]
        unknown = (each.model_copy(update={"wording": "", "picture": ""}) for each in edited)
        campaign.store.put_together(each.item(self.channel) for each in unknown)
        return {each.number for each in edited}

    def _posted(self, campaign: Campaign, number: int) -> Posted | None:
        return campaign.store.get(POSTED, posted_key(self.channel, number))

    def _cursor(self, position: int, cursors: Bucket[Cursor] = CURSORS) -> Item:
        return cursors.item(self.channel.key, Cursor(channel=self.channel, position=position))

    @property
    def _lines(self) -> Lines:
        return Lines(self.campaigns, self.outlet.voices, self._store, self.channel)

    @property
    def _store(self) -> PrivateStore:
        return self.campaigns.store_of(self.slug)

    async def _keep(self, items: list[Item]) -> None:
        await asyncio.to_thread(self._store.put_together, items)


def _summary(campaign: Campaign, missed: int, public: list[tuple[int, Action]]) -> Card:
    latest = [campaign.card_for(action) for _, action in public[-SUMMARY_LINES:]]
    lines = (
        Fact(card.footer, clipped(" ".join(map(str, (card.title, *card.body[:1]))).strip(), 150)) for card in latest
    )
    body: tuple[Block, ...] = ("The sheets are up to date, and “requests” lists what waits. The latest:", *lines)
    title = f"{missed} actions were played while this channel was away"
    return Card(title, body, number=latest[-1].number, at=latest[-1].at)


def _redraws(action: Action) -> set[int]:
    numbers = {number for event in action.events for number in event.redraws()}
    return numbers if action.folds_into is None else {*numbers, action.folds_into}
