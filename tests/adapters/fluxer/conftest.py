import json

import pytest

from services.commands.founding import import_snapshot
from tests.support.fluxer_server import fluxer_server

MARA = {
    "name": "Mara",
    "foundations": {"Strength": 2},
    "skills": {"Slash": {"rank": 1}},
    "echoes": [{"title": "Hold the spring"}],
}


@pytest.fixture
async def unbound(database):
    async with fluxer_server(database) as server:
        yield server


@pytest.fixture
async def server(unbound):
    """Bound, with Wren playing Mara and Odo playing Bran, which takes actions #1 to #3."""
    await unbound.bind()
    import_snapshot(unbound.campaign, json.dumps({"characters": [MARA, {"name": "Bran"}]}).encode())
    unbound.wren, unbound.odo = unbound.fluxer.join("Wren"), unbound.fluxer.join("Odo")
    await unbound.say(unbound.wren, "!character Mara")
    await unbound.say(unbound.odo, "!character Bran")
    return unbound
