"""After a gap too long to resume, the gateway replays nothing. This finds what was missed in a channel."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from adapters.fluxer.connection import Connection, Json, Rejected
from adapters.fluxer.drawing import message_of
from adapters.fluxer.keys import NO, YES
from adapters.fluxer.outlet import Messages
from adapters.fluxer.reactions import REACTION, Reactions
from adapters.fluxer.speakers import Speakers, is_from_a_person
from domain.core.engine import Frozen, Refusal
from domain.core.requests import waiting
from domain.core.wording import counted
from services.cards.model import Card
from services.chat.platform import Chat
from services.delivery.bindings import Binding
from services.delivery.posted import POSTED, Posted, posted_key
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket, digest

FRESH_FOR = timedelta(minutes=5)
PAGES_SEARCHED = 10
DECISIONS = ("approve", "deny")


class Heard(Frozen):
    message: int


HEARD = Bucket("fluxer-heard", Heard)


class Tap(NamedTuple):
    place: str
    message: str
    emoji: str
    user: str


def _is_stale(message: Json, now: datetime) -> bool:
    return now - datetime.fromisoformat(message["timestamp"]) > FRESH_FOR


@dataclass(frozen=True)
class CatchingUp:
    chat: Chat
    connection: Connection
    messages: Messages
    speakers: Speakers
    reactions: Reactions

    async def run(
        self,
        binding: Binding,
        on_message: Callable[[Json], Awaitable[None]],
        on_tap: Callable[[Tap, Json, str], Awaitable[None]],
    ) -> None:
        """Decisions count however late they are found. Other commands run only while they are fresh."""
        channel, stale = binding.channel, 0
        here = {"guild_id": channel.server, "channel_id": channel.id}
        missed = await self._missed_messages(binding)
        # What was missed is not to be turned away because a replay is under way.
        await self.chat.campaigns.wait_until_open(binding.slug)
        for message in filter(is_from_a_person, missed):
            command = await self.chat.command_in(message.get("content") or "", binding)
            if command and (command.name in DECISIONS or not _is_stale(message, self.chat.campaigns.database.clock())):
                await on_message(message | here)
            elif command:
                stale += 1
        if stale:
            away = f"{counted(stale, 'command')} came while I was away, over five minutes ago, and did not run."
            notice = message_of(Card("", (f"{away} Give any that still matter again.",)), ())
            await self.messages.post(channel.id, notice, None, digest(f"{channel.id} away {missed[-1]['id']}"))
        if missed:
            await self.heard(channel.id, missed[-1]["id"])
        for card in await self._waiting_cards(binding):
            taps = await self._taps(card)
            decisive = [tap for tap in taps if await self._is_storytellers(binding, tap, here)]
            # Fluxer does not say which tap came first, so Storytellers who disagree must tap again.
            if len({tap.emoji for tap in decisive}) == 1:
                await on_tap(decisive[0], here, f"missed {decisive[0]}")
            for tap in taps:
                self.reactions.lift(*tap)

    async def _is_storytellers(self, binding: Binding, tap: Tap, here: Json) -> bool:
        try:
            return await self.chat.is_storyteller(binding, await self.speakers.speaker(binding.channel, tap.user, here))
        except Refusal:
            return False

    async def heard(self, channel: str, message: str) -> None:
        def advance() -> None:
            last = self.chat.campaigns.store.get(HEARD, channel)
            if last is None or last.message < int(message):
                self.chat.campaigns.store.put(HEARD, channel, Heard(message=int(message)))

        await asyncio.to_thread(advance)

    async def _missed_messages(self, binding: Binding) -> list[Json]:
        """Oldest first."""
        last = await asyncio.to_thread(self.chat.campaigns.store.get, HEARD, binding.channel.id)
        return (await self.messages.history(binding.channel.id, PAGES_SEARCHED, last.message))[::-1] if last else []

    async def _waiting_cards(self, binding: Binding) -> list[Posted]:
        def cards(campaign: Campaign) -> list[Posted]:
            keys = (posted_key(binding.channel, number) for number in waiting(campaign.ledger.catch_up().game))
            return [posted for key in keys if (posted := campaign.store.get(POSTED, key))]

        return await self.chat.campaigns.visit(binding.slug, cards)

    async def _taps(self, card: Posted) -> list[Tap]:
        taps = []
        for emoji in (YES, NO):
            ids = {"channel_id": card.place, "message_id": card.message, "emoji": emoji}
            try:
                users = await self.connection.call("GET", REACTION, None, {"limit": 100}, **ids)
            except Rejected:
                return []
            taps += [Tap(card.place, card.message, emoji, u["id"]) for u in users if u["id"] != self.connection.bot_id]
        return taps
