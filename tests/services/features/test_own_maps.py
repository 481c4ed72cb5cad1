import re
from io import BytesIO

import pytest
from PIL import Image

from domain.core.cast import party
from domain.tools.battle_map.maps import GRID, MAP_CARD, view_of
from services.cards.pictures.plate import png_of
from services.site.portraits import set_portrait
from services.store.portrait_files import jpeg_of
from tests.support.pictures import png
from tests.support.table import Table
from tests.support.two_players import with_two_players
from tests.support.web_client import Site


@pytest.fixture
def table(database):
    table = with_two_players(Table(database))
    for line in ("feature map on", "map new Ford width:4 height:2", "map reveal A1-B2", "map move A1 Mara"):
        table.st(line)
    return table


def has_red(picture):
    with Image.open(BytesIO(picture)) as image:
        return any(red > 240 > 4 * (green + blue) for _, (red, green, blue) in image.getcolors(1 << 24))


async def test_what_a_picture_has_under_the_fog_reaches_only_the_storyteller(table):
    drawing = Image.new("RGB", (400, 200), "green")
    drawing.paste("red", (220, 0, 400, 200))
    drawing.save(file := BytesIO(), "PNG")
    site = Site(table.campaigns, table.campaign)
    st, wren, viewer = (
        await site.signed_in(table.campaign.storyteller),
        await site.signed_in(table.wren),
        await site.viewer(),
    )
    sent = [
        await each.post("art/map", data={"csrf": each.csrf}, files={"picture": file.getvalue()}) for each in (wren, st)
    ]
    assert [each.status_code for each in sent] == [400, 200]
    path, digest = re.search(r'href="(map/\d+\.jpg)', (await st.get("map")).text)[1], table.game[GRID].picture
    assert [has_red((await each.get(path)).content) for each in (st, wren, viewer)] == [True, False, False]
    assert [(await wren.get(f"{each}/{digest}.jpg")).status_code for each in ("art", "portraits")] == [404, 404]
    in_chat = lambda: png_of(table.card(table.game[MAP_CARD]).picture, {digest: jpeg_of(table.campaign.store, digest)})  # noqa: E731
    assert not has_red(in_chat())
    table.st("map reveal all")
    assert (has_red(in_chat()), has_red((await wren.get(path)).content)) == (True, True)


def test_a_map_that_is_put_away_comes_back_as_it_was_left_with_portraits_for_tokens(table):
    set_portrait(table.campaign, table.wren, next(each for each in party(table.game) if each.name == "Mara"), png(0))
    table.st("map draw water B1-B2")
    left = view_of(table.game, through_fog=False)
    for line in ("map new Cellar", "map open Ford"):
        table.st(line)
    assert (view_of(table.game, through_fog=False), bool(left.pieces[0].portrait)) == (left, True)
    table.st("map forget Cellar")
    assert "No map" in table.refusal("st", "map open Cellar")
