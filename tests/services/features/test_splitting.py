"""A party in several scenes."""

import asyncio

import pytest

from services.site.play import play
from tests.support import discord_server as on_discord


@pytest.fixture
def table(table):
    table.st("feature split party on")
    table.st("split off The cellar who:Mara")
    return table


def feed_of(table, actor):
    return " ".join(map(str, play(table.campaign, actor, {}).context["feed"].cards))


def test_each_scene_has_its_own_feed_and_the_storyteller_sees_all_and_speaks_to_one(table):
    table.say("Mara", "say It is damp")
    table.say("Bran", "say It is sunny")
    st = table.campaign.storyteller

    def sees(actor):
        return [word for word in ("damp", "sunny") if word in feed_of(table, actor)]

    assert (sees(table.wren), sees(table.odo), sees(st)) == (["damp"], ["sunny"], ["damp", "sunny"])
    table.st("attend cellar")
    assert "Scene: The cellar" in table.st("say Something drips").text
    turns = play(table.campaign, st, {}).context["scenes"]
    assert [(each.label, each.style) for each in turns] == [("The main party", "plain"), ("The cellar", "chosen")]
    table.st("merge")
    assert sees(table.odo) == ["damp", "sunny"]


def test_meanwhile_reaches_each_other_scene_once(table):
    table.st("meanwhile The bell tolls")
    told = ["Meanwhile…: The bell tolls" in table.say(who, "say Hm").text for who in ("Bran", "Mara", "Mara")]
    assert told == [False, True, False]


def test_news_waits_for_an_action_with_a_card_of_its_own_or_for_the_merge(table):
    for line in ("feature map on", "map new Ford", "map reveal A1-B2", "map token Bran at:A1"):
        table.st(line)
    table.st("attend cellar")
    table.st("meanwhile A crash")
    table.say("Bran", "map move B2")
    assert "Meanwhile…: A crash" in table.st("merge").text


def test_a_merge_leaves_every_sheet_as_it_was(table):
    table.st("item add Lantern as:Mara")
    before = table.snapshot()
    table.st("merge")
    assert (table.snapshot(), "Scene" in table.say("Mara", "say Back").text) == (before, False)


def test_what_was_done_in_a_scene_is_reverted_only_with_its_merge(table):
    gift = table.act("st", "item add Lantern as:Mara")
    table.st("merge")
    assert "cannot be reverted alone" in table.refusal("st", f"revert {gift}")


def test_it_cannot_be_switched_off_while_the_party_is_split(table):
    assert "Bring it together first" in table.refusal("st", "feature split party off")


async def test_on_discord_a_scenes_cards_go_to_the_thread_in_which_it_was_split_off(database):
    async with on_discord.discord_server(database) as server:
        await server.bind(system="crawler")
        st, wren = server.st, server.join("Wren")
        await wren.slash(server.channel, "create", name="Mara")
        await st.slash(server.channel, "feature", name="split party", on="yes")
        await asyncio.gather(*server.env.bot.listing.tasks)
        thread = await server.thread(st, wren)
        await st.slash(thread, "split off", name="The cellar", who="Mara")
        await wren.slash(server.channel, "say", text="It is damp")
        await st.slash(thread, "say", text="Something drips")
        await st.slash(server.channel, "say", text="It is sunny")
        in_thread, in_channel = (
            " ".join(message.content for message in each.history()) for each in (thread, server.channel)
        )
        words = ("damp", "drips", "sunny")
        assert ([w for w in words if w in in_thread], [w for w in words if w in in_channel]) == (
            ["damp", "drips"],
            ["sunny"],
        )
        await st.slash(server.channel, "feature", name="map", on="yes")
        await asyncio.gather(*server.env.bot.listing.tasks)
        await st.slash(thread, "map new", name="The vaults")
        await st.slash(thread, "split merge")
        *_, the_map, the_merge = map(on_discord.text, server.cards(server.channel))
        assert ("The vaults" in the_map, "Scene" in the_map, "has Mara back" in the_merge) == (True, False, True)


def test_a_split_is_not_reverted_without_a_merge_that_left_it_the_last_scene(table):
    split = table.act("st", "split off The roof who:Bran")
    merge = table.act("st", "merge cellar")
    assert f"later actions depend on it: #{merge} " in table.refusal("st", f"revert {split}")
