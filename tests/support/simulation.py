"""Plays through both chat adapters at once, over real sockets, with faults that a seed chooses."""

import asyncio
import random
from collections import Counter

from aiohttp import web

from adapters.discord.bot import Bot as DiscordBot
from domain.core.engine import RawCommand
from services.commands.gateway import Gateway
from services.delivery.bindings import issue_code
from services.members.people import ACCOUNTS, Account, Mapped
from services.systems.catalogue import reply_key
from tests.support import discord_stand_in as on_discord
from tests.support.drivers import Driver, actions_shown, line_for
from tests.support.fluxer_server import text, until

FAULTS = {
    "none": 6,
    "delivered twice": 2,
    "delivered again later": 2,
    "dropped on the way in": 1,
    "send lost": 2,
    "answer to a send lost": 2,
    "send delayed": 1,
    "crash before a send arrives": 1,
    "crash after a send arrives": 1,
    "restart": 1,
}


class Simulation(Driver):
    """Each step is played out before the next, so one seed always gives one course of events."""

    def __init__(self, server, discord, seed):
        self.server, self.fluxer, self.discord, self.random = server, server.fluxer, discord, random.Random(seed)
        self.dice, self.catalogue = server.dice, server.campaign.system.catalogue
        self.log, self.acknowledged, self._delayed, self._people = [], [], [], {}

    @property
    def campaign(self):
        return self.server.campaign

    async def begin(self, players):
        await self._start_discord()
        self._people["st"] = (self.discord.join("Teller", on_discord.STORYTELLER_ROLE), self.server.st)
        code = issue_code(self.server.database, self.campaign.slug)
        await self.discord.ask(
            self.discord.slash(self._people["st"][0], "bind", {"role": on_discord.STORYTELLER_ROLE, "code": code})
        )
        self._people |= {name: (self.discord.join(name), self.fluxer.join(name)) for name in players}
        for name, (member, user) in self._people.items():
            linked = self.campaign.people.add(name)
            for platform, account in (("discord", member["user"]), ("fluxer", user)):
                account = Account(platform=platform, id=account["id"], name=account["username"])
                self.campaign.store.put(ACCOUNTS, account.key, Mapped(account=account, member=linked))

    async def end(self):
        await self._discord_bot.close()
        await self._discord_task

    def card(self, number):
        return text(self.server.card(number))

    def folded(self):
        """The actions that an earlier card shows."""
        return {action.number for _, action in self.campaign.ledger.read() if action.folds_into}

    def shown(self):
        """On each platform, how often each public action has been given a card, or a line on a listing."""
        texts = map(on_discord.text_of, self.discord.messages.values()), map(text, self.fluxer.cards())
        return [Counter(number for each in shown for number in actions_shown(each)) for shown in texts]

    async def give(self, who, spec, card, values):
        values = values | ({reply_key(spec): str(card[0])} if card and reply_key(spec) else {})
        values = {key: "yes" if key == "confirm" else text for key, text in values.items()}
        if spec.is_proofread:
            # A fault is aimed at one interaction, and in chat this takes two.
            stored = Gateway(self.campaign).require(self.campaign.storyteller, RawCommand(spec.name, values))
            await until(self._is_idle)
            return stored.lead.told()
        (fault,) = self.random.choices(list(FAULTS), list(FAULTS.values()))
        source, victim = (self.random.choice(("discord", "fluxer")) for _ in range(2))
        self.log.append((who, spec.name, source, fault, victim))
        await self._redeliver_some()
        before, caught = self.campaign.ledger.view.position, asyncio.Event()
        if fault == "restart":
            await self._restart(abruptly=False)
        getattr(self, victim).mischief = self._mischief(fault, caught)
        send = self._by_discord if source == "discord" else self._by_fluxer
        deliver, answer = await send(who, spec, values, dropped=fault == "dropped on the way in")
        if fault == "delivered twice":
            await deliver()
        await until(lambda: self._is_idle() or (caught.is_set() and fault.startswith("crash")))
        shown = await answer()
        self.discord.mischief = self.fluxer.mischief = None
        if caught.is_set() and fault.startswith("crash"):
            await self._restart(abruptly=True)
        if caught.is_set():
            await self._retry()
        if fault == "delivered again later" and self.campaign.ledger.view.position > before:
            self._delayed.append(deliver)
        return shown

    async def _by_discord(self, who, spec, values, dropped):
        """An interaction that is dropped leaves no trace, so its player simply gives it again."""
        interaction = self.discord.slash(self._people[who][0], spec.name, values)
        number = self.campaign.game.public_actions + 1
        await self.discord.deliver(interaction)
        answered = self.discord.answers[interaction["id"]]
        await answered

        async def answer():
            # An answer that is withdrawn says that the public card is on its way.
            self.acknowledged += [number] * (interaction["id"] in self.discord.withdrawn)
            return on_discord.text_of(answered.result())

        return lambda: self.discord.deliver(interaction), answer

    async def _by_fluxer(self, who, spec, values, dropped):
        """A message that the gateway drops is still in the channel, and is found on reconnecting."""
        user, since = self._people[who][1], self.fluxer.mark()
        if dropped:
            await self.server.stop()
        message = await self.fluxer.say(user, "!" + line_for(spec, values))
        event = next(e["d"] for e in reversed(self.fluxer.events) if e["d"].get("id") == message["id"])
        if dropped:
            await self.end()
            await self._start()

        async def answer():
            own = self.server.answer_since(since, user)
            return own and text(own)

        return lambda: self.fluxer.emit("MESSAGE_CREATE", event), answer

    def _mischief(self, fault, caught):
        async def interfere(store):
            caught.set()
            if fault == "send delayed":
                await asyncio.sleep(0.02)
                return await store()
            if fault in ("answer to a send lost", "crash after a send arrives"):
                await store()
            if fault.startswith("crash"):
                await until(lambda: not (self.discord.mischief or self.fluxer.mischief) and self._is_down)
            # Each library tries again at once after some failures. These two it gives up on soonest.
            if self.discord.mischief:
                return web.Response(status=503)
            return web.json_response({"code": "LOST", "message": "", "retry_after": 0.001}, status=429)

        return interfere if "send" in fault else None

    async def _redeliver_some(self):
        before = self.campaign.ledger.view.position
        while self._delayed and self.random.random() < 0.3:
            await self._delayed.pop(0)()
            await self._settle()
        assert self.campaign.ledger.view.position == before

    async def _retry(self):
        # By now any nonce has lapsed, so only the channel's history can prevent a second copy.
        self.discord.nonces.clear()
        self.fluxer.nonces.clear()
        for bot in (self._discord_bot, self.server.bot):
            bot.chat.outbox.wake(self.campaign.slug)
        await self._settle()

    async def _restart(self, *, abruptly):
        self._is_down = True
        for bot in (self._discord_bot, self.server.bot) if abruptly else ():
            outbox = bot.chat.outbox
            self.server.campaigns.listeners.discard(outbox)
            await outbox.finish(patience=0)
            outbox._held.clear()
        await self.end()
        await self.server.stop()
        self.server.database.locks.close()
        if abruptly:
            self.discord.nonces.clear()
            self.fluxer.nonces.clear()
        await self._start()

    async def _start(self):
        await self.server.start()
        await self._start_discord()

    async def _start_discord(self):
        self._is_down, self._discord_bot = False, DiscordBot(self.server.campaigns)
        self._discord_bot._connection.guild_ready_timeout = 0.01
        self._discord_task = asyncio.create_task(self._discord_bot.start(on_discord.TOKEN))
        await until(lambda: self._discord_bot.chat.outbox in self.server.campaigns.listeners)
        await self._settle()

    def _is_idle(self):
        busy = [task for task in asyncio.all_tasks() if task.get_name().startswith("discord.py: on_")]
        is_told = self._discord_bot.ws.sequence == self.discord.sequence
        return is_told and self.server.is_idle() and not (busy or self._discord_bot.chat.outbox._tasks)

    async def _settle(self):
        await until(self._is_idle)
