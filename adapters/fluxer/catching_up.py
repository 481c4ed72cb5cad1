"""After a gap too long to resume, the gateway replays nothing. This finds the commands and taps that were missed."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from adapters.fluxer.connection import Connection, Json, Rejected
from adapters.fluxer.history import FluxerHistory
from adapters.fluxer.keys import LEGENDS, NO, YES
from adapters.fluxer.reactions import REACTION, Reactions
from adapters.fluxer.speakers import Speakers, is_from_a_person
from domain.core.engine import Refusal
from domain.core.requests import waiting
from services.chat.missed import MOST_ANSWERED_LATE
from services.chat.platform import Chat
from services.chat.posts import A_DAY_OF_IDS
from services.delivery.bindings import Binding
from services.delivery.posted import POSTED, Posted, posted_key
from services.runtime.campaign import Campaign

NEVER_TOO_LATE = ("approve", "deny", "story leave-out", "story edit", "story delete")
_ALREADY_HEEDED = "story off"


class Tap(NamedTuple):
    place: str
    message: str
    emoji: str
    user: str


OnMessage = Callable[[Json, bool], Awaitable[None]]
OnTap = Callable[[Tap, Json, str, bool], Awaitable[None]]
"""Each is told whether what it gets came too late to run unasked."""


@dataclass(frozen=True)
class CatchingUp:
    chat: Chat
    connection: Connection
    history: FluxerHistory
    speakers: Speakers
    reactions: Reactions

    async def run(self, binding: Binding, on_message: OnMessage, on_tap: OnTap) -> None:
        # What was missed is not to be turned away because a replay is under way.
        await self.chat.campaigns.wait_until_open(binding.slug)
        requests = await self._waiting_cards(binding)
        for place, last in (await self.chat.missed.last_heard_in(binding)).items():
            await self.chat.listener.catch_up(place)
            if not await self.history.has_posts(place):
                continue
            here = self.speakers.whereabouts(binding.channel, place)
            missed, cards, latest = list[tuple[Json, str]](), list[Json](), last
            async for each in self.history.messages_after(place, last - A_DAY_OF_IDS):
                latest = int(each["id"])
                if each.get("reactions") and each["id"] not in {card.message for card in requests}:
                    cards.append(each)
                if latest > last and (name := await self._command_in(each, binding)) is not None:
                    missed.append((each | here, name))
            await self._answer_commands(binding, missed, on_message)
            await self.chat.missed.note_heard(place, latest)
            for tap in [tap for card in cards for tap in await self._taps_on(card)][-MOST_ANSWERED_LATE:]:
                await on_tap(tap, here, f"missed {tap} {secrets.token_hex(4)}", True)
        for card in requests:
            await self._decide(binding, card, on_tap)

    async def _command_in(self, message: Json, binding: Binding) -> str | None:
        """Its name, if the message is a person's command."""
        command = is_from_a_person(message) and await self.chat.command_in(message.get("content") or "", binding)
        if not command:
            return None
        found = self.chat.catalogue_of(binding).lookup(command.line.split()[:2])
        return found[0].name if found else command.name

    async def _answer_commands(self, binding: Binding, missed: list[tuple[Json, str]], on_message: OnMessage) -> None:
        commands = []
        for message, name in missed:
            is_late = self.chat.missed.is_late(datetime.fromisoformat(message["timestamp"]))
            if name != _ALREADY_HEEDED and not (is_late and name in ("bind", "unbind")):
                commands.append((message, is_late and name not in NEVER_TOO_LATE))
        too_old = [message["id"] for message, is_late in commands if is_late][:-MOST_ANSWERED_LATE]
        for message, is_late in commands:
            if message["id"] not in too_old:
                await on_message(message, is_late)

    async def _taps_on(self, card: Json) -> list[Tap]:
        """The bot lifts each tap that it hears, so any that is still on one of its log's cards was missed."""
        if card["author"]["id"] != self.connection.bot_id:
            return []
        emojis = [each["emoji"]["name"] for each in card.get("reactions") or () if each["count"] > 1 and each.get("me")]
        legend = await asyncio.to_thread(self.chat.campaigns.store.get, LEGENDS, card["id"]) if emojis else None
        return await self._taps(card["channel_id"], card["id"], emojis) if legend and not legend.is_panel else []

    async def _decide(self, binding: Binding, card: Posted, on_tap: OnTap) -> None:
        """A decision counts however late it is found."""
        here = {"guild_id": binding.channel.server, "channel_id": binding.channel.id}
        taps = await self._taps(card.place, card.message, (YES, NO))
        decisive = [tap for tap in taps if await self._is_storytellers(binding, tap, here)]
        # Fluxer does not say which tap came first, so Storytellers who disagree must tap again.
        if len({tap.emoji for tap in decisive}) == 1:
            await on_tap(decisive[0], here, f"missed {decisive[0]}", False)
        for tap in taps:
            self.reactions.lift(*tap)

    async def _is_storytellers(self, binding: Binding, tap: Tap, here: Json) -> bool:
        try:
            return await self.chat.is_storyteller(binding, await self.speakers.speaker(binding.channel, tap.user, here))
        except Refusal:
            return False

    async def _waiting_cards(self, binding: Binding) -> list[Posted]:
        def cards(campaign: Campaign) -> list[Posted]:
            keys = (posted_key(binding.channel, number) for number in waiting(campaign.ledger.catch_up().game))
            return [posted for key in keys if (posted := campaign.store.get(POSTED, key))]

        return await self.chat.campaigns.visit(binding.slug, cards)

    async def _taps(self, place: str, message: str, emojis: Iterable[str]) -> list[Tap]:
        taps = []
        for emoji in emojis:
            ids = {"channel_id": place, "message_id": message, "emoji": emoji}
            try:
                users = await self.connection.call("GET", REACTION, None, {"limit": 100}, **ids)
            except Rejected:
                return []
            taps += [Tap(place, message, emoji, each["id"]) for each in users if each["id"] != self.connection.bot_id]
        return taps
