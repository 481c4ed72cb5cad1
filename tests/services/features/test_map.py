"""The battle map, and its fog."""

import re

import pytest

from domain.core.engine import numbered
from domain.tools.battle_map.maps import Ground, public_view
from services.cards.pictures.plate import png_of
from tests.support.discord_server import discord_server
from tests.support.either_chat import OnDiscord, OnFluxer
from tests.support.fluxer_server import fluxer_server
from tests.support.public import archive_of
from tests.support.web_client import Site


@pytest.fixture
def table(table):
    table.st("feature map on")
    table.card_number = table.act("st", "map new The ford width:6 height:4")
    table.st("map draw room A1-C3")
    table.st("map reveal a1 to c3")
    return table


@pytest.mark.parametrize("area", ["A1-B2", "b2 – a1", "A2 B1", "a 1, b 2", "“A1:B2”"])
def test_an_area_is_any_two_corners(table, area):
    assert "A1-B2 is water" in table.st(f"map draw water {area}").text


@pytest.mark.parametrize(
    ("area", "cause"), [("G1", "runs from A1 to F4"), ("A0", "runs from"), ("here", "not a square")]
)
def test_squares_that_are_not_on_the_map_are_refused(table, area, cause):
    assert cause in table.refusal("st", f"map draw wall {area}")


def test_a_room_has_walls_round_its_floor(table):
    assert public_view(table.game).rows[1] == (Ground.WALL, Ground.FLOOR, Ground.WALL, *[Ground.FOG] * 3)


def test_a_player_moves_their_own_token_where_it_can_be_seen_and_the_one_card_follows(table):
    assert table.say("Mara", "map move B2").action.folds_into == table.card_number
    assert "Mara at B2" in str(table.card(table.card_number))
    refusals = [table.refusal("Mara", f"map move {rest}") for rest in ("A1", "E4", "token:Bran at:B2")]
    assert ["is a wall" in refusals[0], "under fog" in refusals[1], "No token" in refusals[2]] == [True] * 3


async def test_nothing_under_fog_reaches_a_player_a_viewer_or_a_picture(table):
    async def all_that_they_get():
        pages = [(await player.get(path)).text for path in ("map", "play", "table.html", "campaign.json", "earlier")]
        pages += [(await viewer.get("table.html")).text, (await player.get("complete?line=map move ")).text]
        refusals = [table.refusal("Mara", f"map move {square}") for square in ("E2", "F4")]
        return re.sub(r'name="nonce" value="\w+"', "", str([pages, refusals])), png_of(
            table.card(table.card_number).picture
        )

    site = Site(table.campaigns, table.campaign)
    player, viewer = await site.signed_in(table.wren), await site.viewer()
    before = await all_that_they_get()
    for line in ("map draw wall E2", "map draw water D1-F1", "map token SECRETtroll at:F4", "map move Bran E3"):
        assert table.act("st", line) < 0
    assert await all_that_they_get() == before
    assert "SECRETtroll" in (await (await site.signed_in(table.campaign.storyteller)).get("map")).text
    assert "SECRET" not in str(archive_of(table))
    table.st("map reveal all")
    assert "SECRETtroll at F4" in (await player.get("map")).text


@pytest.mark.parametrize(("serve", "face"), [(discord_server, OnDiscord), (fluxer_server, OnFluxer)])
async def test_chat_gets_a_picture_that_follows_the_map(database, serve, face):
    async with serve(database) as server:
        chat = face(server)
        await server.bind()
        await chat.give("st", "feature", name="map", on="yes")
        await chat.settle()
        await chat.give("st", "map new", name="The ford")
        await chat.give("st", "map reveal", at="A1-C3")
        await chat.give("st", "map token", name="Wolf", at="B2")
        await chat.settle()
        alt_text, picture = chat.picture(2)
        assert (alt_text, picture[:4], chat.footers()) == ("A battle map. Wolf at B2", b"\x89PNG", ["#1", "#2"])


def test_a_token_that_was_taken_off_the_old_map_cannot_be_reverted_onto_the_new(table):
    table.st("map token Wolf at:A1")
    taken_off = table.act("st", "map remove Wolf")
    table.st("map new The hill")
    assert "cannot be reverted alone" in table.refusal("st", f"revert {numbered(taken_off)[1:]}")
