import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from adapters.discord.bot import play_on_discord
from domain.core.engine import Refusal
from tests.support.table import campaigns_on


async def test_a_wrong_token_is_named_and_not_repeated(database, monkeypatch):
    async def unauthorised(request):
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    stand_in = web.Application()
    stand_in.router.add_get("/users/@me", unauthorised)
    async with TestServer(stand_in) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")))
        with pytest.raises(Refusal, match="Discord refused KODRANNI_DISCORD_TOKEN") as refused:
            await play_on_discord(campaigns_on(database), "hunter2")
    assert "hunter2" not in refused.value.text
