"""Points discord.py at a stand-in. It imports no stand-in, so a program that is measured carries none."""

import discord
import yarl
from discord.gateway import DiscordWebSocket


def point_discord_at(url, setattr_=setattr):
    setattr_(discord.http.Route, "BASE", url)
    setattr_(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{url}/gateway".replace("http", "ws")))
