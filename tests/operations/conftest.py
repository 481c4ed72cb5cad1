from pathlib import Path

import pytest
from aiohttp.test_utils import TestServer

from services.store.opening import open_database
from tests.support.discord_stand_in import DiscordStandIn
from tests.support.redirect import point_discord_at


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    is_postgres = request.param == "postgres"
    return request.getfixturevalue("postgres").new_database() if is_postgres else f"sqlite:///{tmp_path}/ledger.db"


@pytest.fixture
def opened(request):
    def open_(url):
        database = open_database(url, Path())
        request.addfinalizer(database.close)
        return database

    return open_


@pytest.fixture
async def discord(monkeypatch):
    stand_in = DiscordStandIn()
    async with TestServer(stand_in.app) as http:
        stand_in.url = str(http.make_url("")).rstrip("/")
        point_discord_at(stand_in.url, monkeypatch.setattr)
        yield stand_in
