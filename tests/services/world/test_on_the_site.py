import re

import pytest

from domain.tools.world.entries import ENTRIES
from services.site.feed import CARDS_AT_A_TIME
from tests.support.pictures import png
from tests.support.table import Table
from tests.support.two_players import with_two_players
from tests.support.web_client import Site


@pytest.fixture
def table(database):
    return with_two_players(Table(database))


def strokes(page):
    return re.findall(r"Oar stroke \d+", page)


async def test_a_link_to_an_old_line_opens_the_feed_there_and_one_to_a_secret_tells_a_player_nothing(table):
    old = table.act("st", "say The ferryman spits")
    secret = table.act("st", "note add He is the heir")
    for number in range(2 * CARDS_AT_A_TIME):
        table.st(f"say Oar stroke {number}")
    site = Site(table.campaigns, table.campaign)
    st, wren = await site.signed_in(table.campaign.storyteller), await site.signed_in(table.wren)
    latest = (await wren.get("earlier")).text
    assert "ferryman spits" not in latest
    assert "ferryman spits" in (await wren.get(f"earlier?at={old}")).text
    assert "He is the heir" in (await st.get(f"earlier?at=s{-secret}")).text
    for name in (f"s{-secret}", "s1", "999999", "soon"):
        assert strokes((await wren.get(f"earlier?at={name}")).text) == strokes(latest) != []


async def test_an_entrys_picture_is_the_storytellers_to_give_and_is_hidden_with_its_entry(table):
    table.st("world add person Pask")
    site = Site(table.campaigns, table.campaign)
    st, wren = await site.signed_in(table.campaign.storyteller), await site.signed_in(table.wren)
    (entry,) = table.game[ENTRIES]
    refused, taken = [
        await each.post("art/entry", data={"csrf": each.csrf, "entry": str(entry)}, files={"picture": png(0)})
        for each in (wren, st)
    ]
    assert (refused.status_code, taken.status_code) == (400, 200)
    path = re.search(r"art/\w+\.jpg", taken.text)[0]
    assert [(await each.get(path)).status_code for each in (st, wren)] == [200, 404]
    table.st("world reveal Pask")
    assert (await wren.get(path)).status_code == 200
