"""The least that a bot can do for a press: acknowledge it, and post a card that is always the same."""

import sys
from contextlib import closing
from pathlib import Path

import discord

from adapters.discord.drawing import view_of
from benchmarks.campaigns import new_campaign, roll
from services.store.sqlite import open_sqlite
from tests.support.discord_stand_in import TOKEN
from tests.support.redirect import point_discord_at

point_discord_at(sys.argv[1])
with closing(open_sqlite(Path(sys.argv[2]))) as database:
    ANSWER = roll(new_campaign(database))
client = discord.Client(intents=discord.Intents(guilds=True))


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    await interaction.response.defer()
    await interaction.channel.send(view=view_of(ANSWER.posted))


client.run(TOKEN, log_handler=None)
