"""A crowd of viewers meets a rate limit, which never holds up the players."""

import asyncio

from adapters.web import crowds
from services.runtime.rate_limit import RateLimit
from tests.support.public import Stream


async def test_viewers_past_the_limit_are_told_to_wait_and_players_are_not(table, site):
    viewer, player = await site.viewer(), await site.signed_in(table.player("Wren", "Mara"))
    site.app.state.crowds.rate_limit = RateLimit(burst=3, clock=lambda: 0)
    answers = [await viewer.get("index.html") for _ in range(4)]
    assert [each.status_code for each in answers] == [200, 200, 200, 429]
    assert ("Too many are reading" in answers[-1].text, answers[-1].headers["retry-after"]) == (True, "3")
    assert (await player.get("index.html")).status_code == 200


async def test_a_stranger_who_floods_does_not_use_up_the_share_links_allowance(site):
    viewer, stranger = await site.viewer(), site.stranger()
    site.app.state.crowds.rate_limit = RateLimit(burst=3, clock=lambda: 0)
    assert [(await stranger.get("index.html")).status_code for _ in range(4)] == [403, 403, 403, 429]
    assert (await viewer.get("index.html")).status_code == 200


async def test_only_so_many_viewers_get_a_stream_and_a_player_always_does(table, site, monkeypatch):
    monkeypatch.setattr(crowds, "MOST_STREAMS", 1)
    viewer, player = await site.viewer(), await site.signed_in(table.player("Wren", "Mara"))
    first = Stream(site, viewer, "index.html")
    assert "Mara" in await first.next()
    async with asyncio.timeout(30):
        assert (await viewer.get("live", params={"page": "index.html"})).text == ""
    own = Stream(site, player, "index.html")
    assert "Mara" in await own.next()
    first.close()
    own.close()
