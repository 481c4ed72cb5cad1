"""Signing in and out says whose seat is at stake."""

from tests.support.web_client import Markup


async def test_a_door_says_whose_seat_it_is(site, table):
    door = await site.stranger().get(site.link_for(table.player("Wren", "Mara")))
    assert "This link is to Wren’s seat, as Mara." in door.text


async def test_a_door_warns_before_it_replaces_a_seat(site, table):
    st = await site.signed_in(table.campaign.storyteller)
    door = await st.get(site.link_for(table.player("Wren", "Mara")))
    assert "This browser now has the Storyteller’s seat" in door.text
    assert (await st.get("desk")).status_code == 200


async def test_ones_own_link_leads_to_play_even_when_it_is_spent(site, table):
    wren = table.player("Wren", "Mara")
    client, link = site.stranger(), site.link_for(wren)
    await client.post(link)
    for each in (link, site.link_for(wren)):
        assert (await client.get(each)).url.path.endswith("/play")


async def test_signing_out_warns_a_player_who_would_need_a_new_invitation(site, table):
    wren = await site.signed_in(table.player("Wren", "Mara"))
    warning = await wren.get("leave")
    assert "you will need a new invitation" in warning.text
    assert (await wren.get("play")).status_code == 200
    await wren.post("leave", data=Markup(warning.text).hidden)
    assert (await wren.get("play")).status_code == 403


async def test_the_masthead_links_to_ones_own_sheet(site, table):
    wren = await site.signed_in(table.player("Wren", "Mara"))
    assert '<a href="./sheet">My sheet</a>' in (await wren.get("play")).text
