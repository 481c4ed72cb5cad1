import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from services.commands.founding import import_snapshot
from tests.support.discord_server import discord_server
from tests.support.either_chat import OnDiscord, OnFluxer
from tests.support.fluxer_server import fluxer_server


@pytest.fixture(params=[(discord_server, OnDiscord), (fluxer_server, OnFluxer)], ids=["discord", "fluxer"])
async def chat(request, database):
    """Wren plays Mara and Odo plays Bran, which takes actions #1 to #3. `ahead` moves the database's clock."""
    serve, face = request.param
    chat = None
    database = replace(database, clock=lambda: datetime.now(UTC) + (chat.ahead if chat else timedelta()))
    async with serve(database) as server:
        chat = face(server)
        chat.ahead = timedelta()
        await server.bind()
        import_snapshot(server.campaign, json.dumps({"characters": [{"name": "Mara"}, {"name": "Bran"}]}).encode())
        for player, character in (("Wren", "Mara"), ("Odo", "Bran")):
            chat.join(player)
            await chat.give(player, "character play", character=character)
        # The bot knows who holds the role only once they have given a command.
        await chat.give("st", "requests")
        yield chat
