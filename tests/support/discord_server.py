"""A Discord server under simcord, with the real discord.py client in it."""

from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import discord
import simcord
from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.backend import cdn
from simcord.components import walk_components

from adapters.discord.bot import Bot
from services.systems.system import EVERYDAY
from tests.support.discord_rules import enforced_on
from tests.support.drivers import Screen, TappingDriver, actions_shown, typed_line
from tests.support.table import LoadedDice, campaigns_on

SLUG = "the-ford"
BUTTON, SELECT, TEXT, TEXT_BOX, GALLERY = 2, 3, 10, 4, 12


def components(message):
    return list(walk_components([c if isinstance(c, dict) else c.to_dict() for c in message.components]))


def markdown(message):
    return "\n".join(each["content"] for each in components(message) if each["type"] == TEXT)


def text(message):
    return markdown(message).replace("**", "").replace("\\", "").replace("\u200b", "")


def alt_texts(message):
    return [item["description"] for each in components(message) if each["type"] == GALLERY for item in each["items"]]


def private_answer(result):
    """What an interaction left for its giver alone, if anything. A silent press has the public card as its response."""
    return result.response if result.response and result.response.ephemeral else None


def screen(message):
    parts = components(message)
    buttons = [each for each in parts if each["type"] == BUTTON]
    menus = [each for each in parts if each["type"] == SELECT]
    return Screen(
        text(message),
        {each["label"]: each["custom_id"] for each in buttons},
        {menu["custom_id"]: {each["label"]: each["value"] for each in menu["options"]} for menu in menus},
        {each["custom_id"] for each in buttons if each["label"].startswith("✓")}
        | {(menu["custom_id"], each["value"]) for menu in menus for each in menu["options"] if each.get("default")},
    )


async def pick(member, panel, label):
    """Chooses an entry from whichever menu has it."""
    control, entries = next((control, entries) for control, entries in screen(panel).menus.items() if label in entries)
    return await member.select(panel, [entries[label]], custom_id=control)


async def behind_more(member, card, label):
    return await member.click((await member.click(card, label="More")).response, label=label)


async def by_slash(slash, channel, command, **values):
    """A command with no slash command of its own is given through /type, as a person would give it."""
    if command in ("bind", "unbind", "type", "roll", "sheet", "ai", *EVERYDAY):
        return await slash(channel, command, **values)
    picked = {"file" if key == "file" else "member": each for key, each in values.items() if not isinstance(each, str)}
    line = typed_line(command, {key: each for key, each in values.items() if isinstance(each, str)})
    return await slash(channel, "type", line=line, **picked)


class Server:
    def __init__(self, env, database, dice):
        self.env, self.database, self.dice = env, database, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.role = self.guild.create_role("Storyteller")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.manager = self.join("Manager", managers)
        self.st = self.join("Teller", self.role)

    def join(self, name, *roles):
        member = self.guild.add_member(self.env.create_user(name), roles=list(roles))
        member.slash = partial(by_slash, member.slash)
        return member

    async def thread(self, *members, parent=None, private=False):
        """A private one holds only `members`. The bot is not a moderator, so it cannot see in."""
        backend, parent = self.env.backend, parent or self.channel
        for role in backend.guilds[self.guild.id].roles.values():
            role.permissions &= ~discord.Permissions.manage_threads.flag
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        thread = backend.create_thread(parent.id, "aside", self.manager.id, type=kind.value, broadcast=False)
        thread.thread_members |= {each.id: backend.now_iso() for each in members}
        if not private:
            backend.announce_thread_create(thread)
        await self.env.settle()
        return next(each for each in parent.threads if each.id == thread.id)

    async def set_thread(self, thread, **metadata):
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=metadata)
        await self.env.settle()

    @property
    def campaigns(self):
        return self.env.bot.chat.campaigns

    @property
    def campaign(self):
        return self.campaigns.open(SLUG)

    async def bind(self, **more):
        await self.env.settle()
        return await self.manager.slash(self.channel, "bind", role=self.role, name="The Ford", **more)

    async def restart(self):
        """A new process: nothing survives but the database."""
        self.database.locks.close()
        reads_posts = self.env.bot.intents.message_content
        await self.env.restart_bot(Bot(campaigns_on(self.database, self.dice), reads_posts=reads_posts))

    def cards(self, channel=None):
        """What everyone in the channel sees of the bot's messages."""
        history = (channel or self.channel).history(viewer=self.manager)
        return [message for message in history if message.author.bot and not message.flags.ephemeral]

    def direct(self, member):
        """The direct messages that someone has had from the bot."""
        return member.user.dm_channel.history()

    def card(self, number, channel=None):
        (card,) = [each for each in self.cards(channel) if number in actions_shown(text(each))]
        return card


@asynccontextmanager
async def discord_server(database, dice=None, campaigns=None, *, reads_posts=False):
    dice = dice or LoadedDice()
    # simcord.run() must end in the task that it began in, which a fixture cannot promise.
    bot = Bot(campaigns or campaigns_on(database, dice), reads_posts=reads_posts)
    env = simcord.Env(bot, approved_intents=discord.Intents(message_content=reads_posts))
    with enforced_on(env.backend) as breaches:
        await env.start()
        try:
            yield Server(env, database, dice)
        finally:
            await env.shutdown()
    assert not breaches, "\n".join(breaches)
    env.raise_errors()


@asynccontextmanager
async def attachments_on_loopback(server):
    """simcord keeps attachments in memory, and the bot downloads them over HTTP. Yields the host that serves them."""

    async def attachment(request):
        body = server.env.backend.cdn.get(str(request.url))
        return web.Response(status=404) if body is None else web.Response(body=body)

    app = web.Application()
    app.router.add_get("/attachments/{path:.+}", attachment)
    async with TestServer(app) as host:
        with patch.object(cdn, "CDN_BASE", str(host.make_url("")).rstrip("/")):
            yield host


class DiscordDriver(TappingDriver):
    def __init__(self, server, players):
        super().__init__(server.campaign, server.dice)
        self.server, self.private, self.modal = server, {}, None
        self.people = {"st": server.st} | {name: server.join(name) for name in players}

    def card(self, number):
        return text(self.server.card(number))

    async def _shown(self, who, result):
        if result.modal:
            self.modal = result
            return Screen("", {"Cancel": "panel|0|cancel||"}, {}, set())
        assert result.acknowledged
        self.private[who], self.modal = private_answer(result), None
        return screen(self.private[who]) if self.private[who] else Screen("", {}, {}, set())

    async def help(self, who):
        return await self._shown(who, await self.people[who].slash(self.server.channel, "help"))

    async def tap_card(self, who, number, label):
        return await self._shown(who, await self.people[who].click(self.server.card(number), label=label))

    async def tap(self, who, control):
        return await self._shown(who, await self.people[who].click(self.private[who], custom_id=control))

    async def choose(self, who, control, value):
        return await self._shown(who, await self.people[who].select(self.private[who], [value], custom_id=control))

    async def write(self, who, shown, values):
        if self.modal is None:
            opener = [control for control in shown.buttons.values() if "|write|" in control]
            assert opener, f"nowhere to put {values} in:\n{shown}"
            await self.tap(who, opener[0])
        boxes = {
            each["custom_id"]: each.get("value") or ""
            for each in walk_components(self.modal.modal["components"])
            if each["type"] == TEXT_BOX
        }
        written = {key: values.pop(key) for key in boxes if key in values}
        assert written, f"nowhere to put {values} in:\n{shown}"
        return await self._shown(who, await self.people[who].submit_modal(self.modal, boxes | written))
