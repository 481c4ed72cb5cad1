import re

from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.fluxer_server import markdown, text
from tests.support.web_client import Site


async def test_a_whisper_goes_by_direct_message_and_one_typed_in_the_open_is_warned_of(server):
    before = len(server.fluxer.cards())
    assert "The channel can read" in text(await server.say(server.st, "!whisper Mara The ferryman lies"))
    again = await server.say(server.st, "!whisper Mara Run", place=f"dm{server.st['id']}")
    assert "The channel can read" not in text(again)
    assert [text(each).splitlines()[1] for each in server.direct(server.wren)] == ["The ferryman lies", "Run"]
    assert len(server.fluxer.cards()) == before


async def test_a_refused_whisper_waits_and_the_channel_is_told_nothing(server):
    server.fluxer.refuses_direct_messages.add(server.wren["id"])
    before = len(server.fluxer.cards())
    await server.say(server.st, "!whisper Mara The ferryman lies")
    assert len(server.fluxer.cards()) == before
    server.fluxer.refuses_direct_messages.clear()
    assert "The ferryman lies" in text(await server.say(server.wren, "!notices"))


async def test_a_hidden_roll_reaches_the_roller_and_the_storyteller_alone(server):
    await server.say(server.st, "!help")
    server.dice.load(77)
    await server.say(server.wren, "!dice d100 audience:private")
    places = (server.direct(server.wren), server.direct(server.st), server.direct(server.odo), server.fluxer.cards())
    assert [any("77 ·" in text(each) for each in cards) for cards in places] == [True, True, False, False]


async def test_a_table_is_pasted_below_its_command_or_attached(server):
    async def keep(shown):
        await server.say(server.st, "keep it", place=shown["channel_id"], reply_to=shown)

    await keep(await server.say(server.st, "!table add Weather\n1-4 Rain\n5-6 Fog"))
    assert "2 entries on 1d6" in text(server.card(4))

    async def file(request):
        return web.Response(body=b"Crow\r\nWell\r\nCrown")

    media = web.Application()
    media.router.add_get("/fates.txt", file)
    async with TestServer(media) as host:
        attachment = {"url": str(host.make_url("/fates.txt")), "size": 17}
        await keep(await server.say(server.st, "!deck add Fates", attachments=[attachment]))
        assert "3 cards" in text(server.card(5))
        asked = await server.say(server.st, "!table add Omens")
        await server.say(server.st, "", place=asked["channel_id"], reply_to=asked, attachments=[attachment])
        assert "3 entries" in text(asked)
        assert "200 kB" in text(await server.say(server.st, "!deck add X", attachments=[attachment | {"size": 10**6}]))


async def test_a_direct_message_is_for_the_table_last_played_at_and_a_stranger_is_told_so(server):
    await server.say(server.wren, "!whisper st I know", place=f"dm{server.wren['id']}")
    assert str(server.campaign.ledger.view.recent[-1].events[0].text) == "I know"
    stranger = server.fluxer.join("Stranger")
    assert "which table" in text(await server.say(stranger, "!help", place=f"dm{stranger['id']}"))


async def test_the_menu_of_a_hidden_roll_goes_by_direct_message(server):
    assert (await server.say(server.wren, "!dice audience:private"))["channel_id"] == f"dm{server.wren['id']}"


async def test_a_browser_signed_in_through_the_role_loses_its_power_with_the_role(server):
    server.campaigns.site = "https://table.example"
    link = re.search(r"https://table.example(\S+?)>", markdown(await server.say(server.st, "!signin")))
    browser = Site(server.campaigns, server.campaign).stranger()
    await browser.post(f"http://localhost{link[1]}")
    assert (await browser.get("desk")).status_code == 200
    server.fluxer.members[server.st["id"]]["roles"] = []
    server.bot.chat.role_checks.retry()
    await server.bot.chat.role_checks._task
    assert (await browser.get("desk")).status_code == 403


async def test_bare_dice_after_the_prefix_are_rolled_and_other_numbers_are_talk(server):
    for line in ("!d20", "!2d6+1", "!100 percent"):
        await server.say(server.wren, line)
    assert [each.lead.expression for each in server.campaign.ledger.view.recent[-2:]] == ["d20", "2d6+1"]
