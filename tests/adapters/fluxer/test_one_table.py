"""One campaign, bound to Discord and Fluxer together."""

import re

import pytest

from adapters.fluxer.keys import YES
from services.delivery.bindings import issue_code
from tests.support import discord_server as on_discord
from tests.support.fluxer_server import text
from tests.support.web_client import Site


@pytest.fixture
async def discord(server):
    async with on_discord.discord_server(server.database, campaigns=server.campaigns) as discord:
        await discord.env.settle()
        code = issue_code(server.database, server.campaign.slug)
        await discord.manager.slash(discord.channel, "bind", role=discord.role, code=code)
        yield discord


async def both_settle(server, discord):
    await discord.env.bot.chat.outbox.finish(patience=30)
    await server.settle()


async def test_a_roll_on_one_is_opposed_approved_and_reverted_from_the_other(server, discord):
    await server.say(server.wren, "!roll str")
    await both_settle(server, discord)
    await discord.st.send(
        discord.channel, f"{discord.env.bot.user.mention} npc Wolf foundation:2", reply_to=discord.card(4)
    )
    await both_settle(server, discord)
    assert server.card(5)["message_reference"]["message_id"] == server.card(4)["id"]
    assert discord.card(5).reference.message_id == discord.card(4).id

    for user, number in ((server.st, 5), (server.wren, 4)):
        panel = await server.tap(user, await server.tap(user, server.card(number), "More"), "Revert")
        await server.tap(user, panel, YES)
    await both_settle(server, discord)
    await discord.st.click(discord.card(7), label="Approve")
    await both_settle(server, discord)
    for number, word in ((4, "reverted"), (5, "reverted"), (7, "Approved.")):
        assert (word in text(server.card(number)), word in on_discord.text(discord.card(number))) == (True, True)
    assert "already approved" in text(await server.say(server.st, "!deny 7"))
    assert await server.tap(server.st, server.card(7), YES) is None


async def test_a_code_from_one_account_links_the_other_once(server, discord):
    wren, thief = discord.join("Wren"), discord.join("Sol")
    code = re.search(r"Code: (\S+)", text(await server.say(server.wren, "!link")))[1]
    assert not [card for card in server.fluxer.cards() if code in text(card)]
    assert "wrong" in on_discord.text((await thief.slash(discord.channel, "link", code="AAAA-AAAA-AAAA")).response)
    assert "You play Mara" in on_discord.text((await wren.slash(discord.channel, "link", code=code)).response)
    assert "wrong" in on_discord.text((await thief.slash(discord.channel, "link", code=code)).response)
    await discord.st.slash(discord.channel, "call", character="Mara", foundation="str")
    await both_settle(server, discord)
    assert [user.id for user in discord.card(4).mentions] == [wren.id]
    assert server.card(4)["allowed_mentions"]["users"] == [server.wren["id"]]
    await wren.click(discord.card(4), label="Roll")
    await both_settle(server, discord)
    assert "Mara, Strength" in text(server.card(5))


async def test_an_account_with_a_character_of_its_own_is_not_swallowed(server):
    code = re.search(r"Code: (\S+)", text(await server.say(server.wren, "!link")))[1]
    assert "already plays Bran" in text(await server.say(server.odo, f"!link {code}"))


async def test_one_platform_being_down_stops_neither_the_other_nor_the_site(server, discord):
    discord.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await server.say(server.wren, "!roll str exertion:1")
    await both_settle(server, discord)
    viewer = await Site(server.campaigns, server.campaign).viewer()
    assert "Mara" in text(server.card(4))
    assert (await viewer.get("campaign.json")).json()["characters"][0]["exertion"]["current"] == 2
    assert discord.cards() == []
    discord.env.backend.faults.clear()
    await server.say(server.wren, "!roll dex")
    await both_settle(server, discord)
    assert [on_discord.text(card)[-2:] for card in discord.cards()] == ["#4", "#5"]


async def test_a_requested_roll_is_made_once_though_pressed_on_both_platforms(server, discord):
    code = re.search(r"\w{4}-\w{4}-\w{4}", text(await server.say(server.wren, "!link")))[0]
    wren = discord.join("Wren")
    await wren.slash(discord.channel, "link", code=code)
    await server.say(server.st, "!ask dice all 1d20")
    await both_settle(server, discord)
    await server.tap(server.wren, server.card(4), "Roll")
    assert "already rolled" in on_discord.text((await wren.click(discord.card(4), label="Roll")).response)
    assert server.dice.thrown == 1
