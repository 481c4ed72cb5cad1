"""The Fluxer client. It turns messages and taps into intents, and holds no rule or layout."""

import asyncio
from collections.abc import Coroutine
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import Any
from weakref import WeakValueDictionary

from adapters.fluxer import binding as binding_commands
from adapters.fluxer.addresses import discover
from adapters.fluxer.answering import NO_TABLE, Answering, Occasion
from adapters.fluxer.catching_up import CatchingUp, Tap
from adapters.fluxer.connection import Connection, Json, NoAnswer, Rejected
from adapters.fluxer.drawing import SURFACE
from adapters.fluxer.history import FluxerHistory
from adapters.fluxer.keys import Legend
from adapters.fluxer.limits import Limits
from adapters.fluxer.outlet import FluxerOutlet, Messages
from adapters.fluxer.reactions import Reactions
from adapters.fluxer.speakers import PLATFORM, Speakers, is_from_a_person
from adapters.fluxer.typed import attached_text, gives_a_secret_away, with_a_warning, with_its_file
from adapters.fluxer.voices import FluxerVoices
from domain.core.engine import Refusal
from services.chat.addressing import line_for_the_ai
from services.chat.platform import UNBOUND, Chat
from services.commands.intents import Answer, Typed
from services.delivery.bindings import Binding, Channel
from services.log import log
from services.panels.dispatch import refused
from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.standby import run_alone
from services.runtime.supervisor import cancel_all, outlasting_outages

GATEWAY_LOCK = "fluxer gateway"


async def play_on_fluxer(campaigns: OpenCampaigns, token: str, api_url: str | None) -> None:
    # Fluxer's gateway has no shards here, so one process plays and any others stand by.
    await run_alone(campaigns.database.locks, GATEWAY_LOCK, partial(_keep_playing, campaigns, token, api_url))


async def _keep_playing(campaigns: OpenCampaigns, token: str, api_url: str | None) -> None:
    for pause in chain((1, 5, 15), repeat(60)):
        try:
            await Bot(campaigns, api_url).play(token)
        except NoAnswer as error:
            log.warning("Fluxer cannot be reached", cause=str(error), retry_in=pause)
            await asyncio.sleep(pause)


class Bot:
    def __init__(self, campaigns: OpenCampaigns, api_url: str | None, limits: Limits | None = None) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self.connection = Connection(api_url, limits or Limits(), self._on_event)
        self._reactions = Reactions(self.connection, self._spawn)
        self._messages = Messages(self.connection, self._reactions, campaigns.store)
        voices = FluxerVoices(self.connection, self._messages)
        self._history = FluxerHistory(self.connection, self._messages, voices)
        outlet = FluxerOutlet(self.connection, self._messages, voices)
        self.chat = Chat(campaigns, PLATFORM, SURFACE, outlet, self._history)
        self._speakers = Speakers(self.connection)
        self._answering = Answering(self._messages, self.chat)
        self._catching_up = CatchingUp(self.chat, self.connection, self._history, self._speakers, self._reactions)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._is_stopping = False

    async def play(self, token: str) -> None:
        connected = asyncio.create_task(self.connection.stay_connected(token))
        try:
            # Shielded, so that the last cards go out before the library closes its session.
            await asyncio.shield(connected)
        finally:
            self._is_stopping = True
            await self.chat.pause()
            await cancel_all([connected, *self.tasks])

    def _on_event(self, name: str, event: Json, delivery: str) -> None:
        if self._is_stopping:
            # Whichever process plays next hears it, or finds it as it catches up.
            return
        listener = self.chat.listener
        if name == "READY":
            listener.note_gap()
            self._spawn(self._on_ready())
        elif name == "MESSAGE_CREATE":
            if event.get("guild_id"):
                self._spawn(listener.hear(self._history.post_of(event)))
            if is_from_a_person(event):
                self._spawn(self._on_message(event))
        elif name == "MESSAGE_UPDATE" and event.get("guild_id") and event["author"]["id"] != self.connection.bot_id:
            self._spawn(listener.hear_edit(self._history.post_of(event)))
        elif name in ("MESSAGE_DELETE", "MESSAGE_DELETE_BULK"):
            self._spawn(listener.hear_deletion(event["channel_id"], event.get("ids") or [event["id"]]))
        elif name == "MESSAGE_REACTION_ADD" and event["user_id"] != self.connection.bot_id:
            tap = Tap(event["channel_id"], event["message_id"], event["emoji"].get("name") or "", event["user_id"])
            self._spawn(self._on_tap(tap, event, delivery))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            self.tasks.discard(task)
            error = None if task.cancelled() else task.exception()
            if isinstance(error, Rejected | NoAnswer):
                log.warning("Fluxer did not take an answer", cause=str(error))
            elif isinstance(error, Exception):
                explain(error)

        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(finished)

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())

    async def _on_message(self, message: Json, is_late: bool = False) -> None:
        # One person's messages are answered in order. A channel's are stored in order, but answered in any.
        async with self._lock(f"user {message['author']['id']}"):
            async with self._lock(f"channel {message['channel_id']}"):
                heard = await self._hear(message, is_late)
            if heard:
                await self._answering.give(*heard)

    async def _hear(self, message: Json, is_late: bool) -> tuple[Occasion, Answer, Binding | None, str] | None:
        text, user, is_direct = message.get("content") or "", message["author"]["id"], not message.get("guild_id")
        parent = (message.get("message_reference") or {}).get("message_id")
        legend = await self._messages.legend(parent) if parent else None
        if (channel := await self._table_of(message, legend)) is None:
            if text.startswith("!"):
                await self._answering.say(message["channel_id"], NO_TABLE, message["id"])
            return None
        binding = await self.chat.binding(channel)
        if addressed := await line_for_the_ai(self.chat.campaigns, binding, text, self.connection.bot_id):
            text = await self.chat.prefix(binding) + addressed
        command = await self.chat.command_in(text, binding)
        own = legend if legend and legend.owner == user else None
        press = own.answered(text) if own and text.strip() and not command else None
        is_a_file = bool(own and own.takes_a_file and message.get("attachments") and not command)
        if not (command or press or is_a_file):
            return None
        speaker = await self._speakers.speaker(channel, user, message, own.venue if own and not command else None)
        occasion = Occasion(speaker, message["channel_id"], is_direct, message["id"], message["id"], is_late=is_late)
        prefix = command.prefix if command else await self.chat.prefix(binding)
        if binding and not is_direct:
            await self._messages.note_table(user, channel)
        try:
            if command and command.name in binding_commands.COMMANDS and not is_direct:
                answer = Answer(await binding_commands.bind_or_unbind(self.chat, self._speakers, speaker, command.line))
            elif binding is None:
                raise Refusal(UNBOUND)
            elif command:
                number = await self.chat.number_of(binding, parent, command.line) if parent else None
                catalogue = self.chat.catalogue_of(binding)
                line = await with_its_file(command.line, message, catalogue, self.connection)
                answer = await self.chat.take(binding, speaker, message["id"], Typed(line, number, is_late=is_late))
                if not is_direct and gives_a_secret_away(line, answer, catalogue):
                    is_deleted = await self._messages.delete(message["channel_id"], message["id"])
                    answer = with_a_warning(answer, is_deleted=is_deleted)
            elif own:
                press = own.filled_with(await attached_text(message, self.connection)) if is_a_file else press
                assert press
                occasion = occasion._replace(pressed=parent, pressed_a_panel=own.is_panel)
                answer = await self.chat.take(binding, speaker, message["id"], press)
        except Refusal as refusal:
            answer = refused(refusal)
        if not is_direct:
            await self.chat.missed.note_heard(message["channel_id"], message["id"])
        return occasion, answer, binding, prefix

    async def _table_of(self, message: Json, replied_to: Legend | None) -> Channel | None:
        if message.get("guild_id"):
            return await self._speakers.channel_of(message)
        if replied_to:
            return replied_to.channel
        return await self._messages.last_table(message["author"]["id"])

    async def _on_tap(self, tap: Tap, event: Json, delivery: str, is_late: bool = False) -> None:
        async with self._lock(f"user {tap.user}"):
            async with self._lock(f"channel {tap.place}"):
                legend = await self._messages.legend(tap.message)
                if legend is None or (press := legend.tapped(tap.emoji)) is None:
                    # A number left from an earlier page must still come off, or it could not be tapped later.
                    if legend and legend.is_panel:
                        self._reactions.lift(*tap)
                    return
                self._reactions.lift(*tap)
                binding = await self.chat.binding(legend.channel)
                if binding is None or legend.owner not in (None, tap.user):
                    return
                try:
                    if legend.is_direct:
                        await self.chat.table_behind(tap.message)
                    speaker = await self._speakers.speaker(legend.channel, tap.user, event, legend.venue)
                except Refusal as refusal:
                    await self._answering.say(tap.place, refusal.text, delivery)
                    return
                answer = await self.chat.take(binding, speaker, delivery, replace(press, is_late=is_late))
            occasion = Occasion(speaker, tap.place, not event.get("guild_id"), delivery, tap.message, is_late=is_late)
            if legend.owner:
                occasion = occasion._replace(pressed=tap.message, pressed_a_panel=legend.is_panel)
            await self._answering.give(occasion, answer, binding, await self.chat.prefix(binding))

    async def _find_the_app(self) -> None:
        app = (await discover(self.connection.api_url)).app
        self.chat.app = app if app.startswith("http") else ""

    async def _on_ready(self) -> None:
        log.info("Fluxer is connected")
        self._spawn(self._find_the_app())
        for binding in await self.chat.resume():
            self._spawn(outlasting_outages(partial(self._catching_up.run, binding, self._on_message, self._on_tap)))
