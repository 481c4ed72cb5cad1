import json

import pytest

from services.commands.founding import import_snapshot
from tests.support.discord_server import discord_server

MARA = {
    "name": "Mara",
    "foundations": {"Strength": 2},
    "skills": {"Slash": {"rank": 1}, "Tactics": {"rank": 2}},
    "echoes": [{"title": "Hold the spring"}],
}


@pytest.fixture
async def unbound(database):
    async with discord_server(database) as server:
        await server.env.settle()
        yield server


@pytest.fixture
async def server(unbound):
    """Bound, with Wren playing Mara and Odo playing Bran, which takes actions #1 to #3."""
    await unbound.bind()
    import_snapshot(unbound.campaign, json.dumps({"characters": [MARA, {"name": "Bran"}]}).encode())
    unbound.wren, unbound.odo = unbound.join("Wren"), unbound.join("Odo")
    await unbound.wren.slash(unbound.channel, "character play", character="Mara")
    await unbound.odo.slash(unbound.channel, "character play", character="Bran")
    return unbound
