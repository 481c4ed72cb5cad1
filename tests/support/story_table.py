"""One campaign on Discord and Fluxer at once, whose host can be switched off."""

import json
from contextlib import asynccontextmanager

import discord

from adapters.discord.bot import Bot
from domain.tools.story.talk import Said
from services.commands.founding import import_snapshot
from services.delivery.bindings import issue_code
from tests.support import discord_server as on_discord
from tests.support import fluxer_server as on_fluxer
from tests.support.fluxer_stand_in import CHANNEL, MANAGE_MESSAGES, MANAGE_WEBHOOKS, STORYTELLER_ROLE
from tests.support.table import campaigns_on


class Away(discord.Client):
    """Stands in for the bot while its host is off."""


class StoryTable:
    """On Discord the Storyteller, and Wren who plays Mara. On Fluxer, Odo who plays Bran."""

    def __init__(self, discord, fluxer, database):
        self.discord, self.fluxer, self.database, self.channel = discord, fluxer, database, discord.channel
        self.st, self.wren, self.odo = discord.st, discord.join("Wren"), fluxer.fluxer.join("Odo")

    @property
    def campaign(self):
        return self.discord.campaign

    async def open(self):
        await self.discord.bind()
        cast = {"characters": [{"name": "Mara"}, {"name": "Bran"}]}
        import_snapshot(self.campaign, json.dumps(cast).encode())
        await self.wren.slash(self.channel, "character play", character="Mara")
        self.fluxer.fluxer.permissions |= MANAGE_WEBHOOKS | MANAGE_MESSAGES
        code = issue_code(self.database, self.campaign.slug)
        await self.fluxer.say(self.fluxer.manager, f"!bind <@&{STORYTELLER_ROLE}> code:{code}")
        await self.fluxer.say(self.odo, "!character Bran")
        await self.st.slash(self.channel, "story on")
        await self.fluxer.say(self.fluxer.st, "!story on")
        await self.settle()

    async def settle(self):
        for _ in range(2):
            await self.discord.campaigns.learn({self.campaign.slug: self.campaign.ledger.view.position})
            await self.discord.env.settle()
            await self.discord.env.bot.chat.outbox.finish(patience=30)
            await self.fluxer.settle()

    async def switch_off(self):
        await self.fluxer.stop()
        await self.discord.env.bot.chat.pause()
        await self.discord.env.restart_bot(Away(intents=discord.Intents.none()))

    async def switch_on(self):
        campaigns = self.fluxer.campaigns = campaigns_on(self.database)
        await self.discord.env.restart_bot(Bot(campaigns, reads_posts=True))
        await self.fluxer.start()
        await self.settle()

    async def post(self, who, text, place=None, **more):
        if isinstance(who, dict):
            message = await self.fluxer.fluxer.say(who, text, place or CHANNEL, **more)
        else:
            message = await who.send(place or self.channel, text, **more)
        if self.fluxer.campaigns:
            await self.settle()
        return message

    def story(self):
        """As the record has it."""
        lines = (action.lead for _, action in self.campaign.ledger.read() if isinstance(action.lead, Said))
        return [(each.speaker, str(each.text)) for each in lines if not each.is_deleted]

    def on_discord(self, place=None):
        """Every message that is no card."""
        history = (place or self.channel).history(viewer=self.discord.manager)
        return [(each.author.name, each.content) for each in history if each.content]

    def on_fluxer(self, place=CHANNEL):
        messages = (each for each in self.fluxer.fluxer.messages.values() if each["channel_id"] == place)
        plain = (each for each in messages if not each.get("embeds") and not each["content"].startswith("!"))
        return [(each["author"]["username"], each["content"]) for each in plain]


@asynccontextmanager
async def story_table(database, kind=StoryTable):
    campaigns = campaigns_on(database)
    async with (
        on_discord.discord_server(database, campaigns=campaigns, reads_posts=True) as discord,
        on_fluxer.fluxer_server(database, campaigns=campaigns) as fluxer,
    ):
        table = kind(discord, fluxer, database)
        await table.open()
        yield table
