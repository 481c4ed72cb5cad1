"""A press in a direct message, which comes with no server, channel or roles."""

import discord

from adapters.discord.speakers import PLATFORM
from domain.core.engine import Code, Refusal
from domain.core.engine.values import Venue
from services.chat.platform import LEFT_THE_SERVER, Chat, Speaker
from services.delivery.direct_tables import DirectTable
from services.members.people import Account

NO_TABLE = "That message is too old for its buttons. Give the command in the campaign’s channel."


async def table_pressed(chat: Chat, interaction: discord.Interaction) -> DirectTable | None:
    """None for anything but a press in a direct message."""
    if interaction.guild_id or not interaction.message:
        return None
    if table := await chat.table_behind(str(interaction.message.id)):
        return table
    raise Refusal(NO_TABLE, code=Code.STALE)


async def speaker_at(table: DirectTable, interaction: discord.Interaction) -> Speaker:
    """As the campaign's server knows them at this moment."""
    user, server = interaction.user, table.channel.server
    try:
        member = await interaction.client.http.get_member(server, user.id)
    except (discord.NotFound, discord.Forbidden):
        raise Refusal(LEFT_THE_SERVER, code=Code.FORBIDDEN) from None
    account = Account(platform=PLATFORM, id=str(user.id), name=member.get("nick") or user.display_name)
    return Speaker(account, table.channel, frozenset([server, *map(str, member["roles"])]), venue=Venue.DIRECT_MESSAGE)
