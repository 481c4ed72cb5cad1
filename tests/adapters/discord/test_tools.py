import asyncio
import re

import pytest

from adapters.discord.outlet import DiscordOutlet
from services.runtime.rate_limit import RateLimit
from tests.support.discord_server import attachments_on_loopback, markdown, text
from tests.support.web_client import Site


def direct(member):
    return [text(each) for each in member.user.dm_channel.history()]


async def test_a_whisper_goes_by_direct_message_and_the_channel_sees_nothing(server):
    before = len(server.cards())
    await server.st.slash(server.channel, "whisper", to="Mara", text="The ferryman lies")
    assert ["The ferryman lies" in each and "The Ford" in each for each in direct(server.wren)] == [True]
    assert (direct(server.odo), len(server.cards())) == ([], before)
    assert "No notice" in text((await server.wren.slash(server.channel, "notices")).response)


async def test_a_refused_direct_message_waits_as_a_notice_and_holds_up_no_card(server):
    server.env.inject_error("POST", f"/channels/{server.wren.user.dm_channel.id}/messages", status=403, code=50007)
    await server.st.slash(server.channel, "whisper", to="Mara", text="The ferryman lies")
    receipt = (await server.wren.slash(server.channel, "dice", expression="d6")).response
    assert ("1 notice to read" in text(receipt), "Mara, d6" in text(server.card(4))) == (True, True)
    notice = (await server.wren.slash(server.channel, "notices")).response
    assert (notice.ephemeral, "The ferryman lies" in text(notice)) == (True, True)
    assert "No notice" in text((await server.wren.click(notice, label="Dismiss")).response)


async def test_a_hidden_roll_goes_to_whoever_holds_the_role_at_that_moment(server):
    former = server.join("Former", server.role)
    for member in (server.st, former):
        await member.slash(server.channel, "help")
    await (await server.env.bot.get_guild(server.guild.id).fetch_member(former.id)).edit(roles=[])
    server.dice.load(77)
    receipt = (await server.wren.slash(server.channel, "dice", expression="d100", audience="storyteller")).response
    assert "77" not in text(receipt)
    assert (["77 · Mara" in each for each in direct(server.st)], direct(former)) == ([True], [])
    assert "No notice" in text((await server.st.slash(server.channel, "notices")).response)


async def test_a_storyteller_whom_a_letter_missed_still_finds_it(server):
    second = server.join("Second", server.role)
    for member in (server.st, second):
        await member.slash(server.channel, "help")
    server.env.inject_error("POST", f"/channels/{second.user.dm_channel.id}/messages", status=403, code=50007)
    await server.wren.slash(server.channel, "whisper", to="st", text="I take the key")
    assert len(direct(server.st)) == 1
    assert "I take the key" in text((await second.slash(server.channel, "notices")).response)


async def test_a_channel_that_refuses_cards_stops_no_whisper(server):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403, code=50013, times=None)
    await server.wren.slash(server.channel, "dice", expression="d6")
    await server.st.slash(server.channel, "whisper", to="Mara", text="Run")
    assert len(direct(server.wren)) == 1


async def test_a_typed_reply_whose_refusal_names_a_secret_is_not_answered_in_the_channel(server):
    await server.wren.slash(server.channel, "roll", foundation="str", exertion="1")
    await server.wren.slash(server.channel, "roll", foundation="dex", exertion="1", audience="storyteller")
    await server.st.send(server.channel, f"{server.env.bot.user.mention} revert", reply_to=server.card(4))
    assert text(server.cards()[-1]) == "The answer to that is for you alone."
    assert "on Dexterity" in text((await server.st.click(server.cards()[-1], label="Read it")).response)


async def test_long_notes_are_read_whole_a_page_at_a_time(server):
    for word in ("First", "Second"):
        await server.st.slash(server.channel, "note add", text=f"{'word ' * 590}{word}")
    page = (await server.st.slash(server.channel, "note list")).response
    assert text(page).endswith("word Second")
    assert text((await server.st.click(page, label="More (1 of 2)")).response).endswith("word First")


async def test_a_request_pings_those_asked_and_shows_a_hidden_answer_as_made(server):
    await server.st.slash(server.channel, "ask dice", who="all", expression="d20", audience="private")
    assert all(f"<@{member.id}>" in markdown(server.card(4)) for member in (server.wren, server.odo))
    panel = (await server.wren.click(server.card(4), label="Roll")).response
    await server.wren.click(panel, label="Roll")
    assert "Rolled: Mara\nWaiting for: Bran" in text(server.card(4))


@pytest.fixture
async def cdn(server):
    async with attachments_on_loopback(server) as host:
        yield host


async def test_a_file_that_cannot_be_downloaded_is_refused_with_what_to_do(server, cdn, monkeypatch):
    monkeypatch.setattr(server.env.backend.cdn, "get", lambda url: None)
    answer = await server.st.slash(server.channel, "table add", name="Sky", file=("sky.txt", b"Sun\nFog"))
    assert "Send it again, or paste its text" in text(answer.response)


async def test_a_table_is_uploaded_as_a_file(server, cdn):
    file = ("weather.txt", "1–4 Rain\r\n5–6 Fog\r\n".encode("utf-16"))
    shown = await server.st.slash(server.channel, "table add", name="Weather", file=file)
    assert ("Rain" in text(shown.response), server.campaign.game.public_actions) == (True, 3)
    await server.st.click(shown.response, label="Keep it")
    assert "2 entries on 1d6" in text(server.card(4))
    wrong = await server.st.slash(server.channel, "table add", name="Sky", file=("sky.xlsx", b"PK\x03\x04\x00\x00"))
    assert "Save it as plain text or CSV" in text(wrong.response)


async def test_a_whisper_sent_just_before_a_crash_is_found_and_not_sent_again(server, monkeypatch):
    send_direct = DiscordOutlet.send_direct

    async def send_and_die(outlet, parcel):
        await send_direct(outlet, parcel)
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(DiscordOutlet, "send_direct", send_and_die)
        await server.st.slash(server.channel, "whisper", to="Mara", text="The ferryman lies")
    await server.restart()
    assert len(direct(server.wren)) == 1
    assert "No notice" in text((await server.wren.slash(server.channel, "notices")).response)


@pytest.mark.parametrize("goes", ["the role", "the member"])
async def test_a_browser_signed_in_through_the_role_loses_its_power_when_that_goes(server, goes):
    server.campaigns.site = "https://table.example"
    link = re.search(
        r"https://table.example(\S+?)>", markdown((await server.st.slash(server.channel, "signin")).response)
    )
    browser = Site(server.campaigns, server.campaign).stranger()
    await browser.post(f"http://localhost{link[1]}")
    await server.env.bot.chat.role_checks.check()
    assert (await browser.get("desk")).status_code == 200
    member = await server.env.bot.get_guild(server.guild.id).fetch_member(server.st.id)
    await (member.edit(roles=[]) if goes == "the role" else member.kick())
    await server.env.bot.chat.role_checks.check()
    assert [(await browser.get(path)).status_code for path in ("desk", "play")] == [403, 200]


async def test_a_double_tap_on_a_cards_button_draws_once(server):
    now = 0
    server.campaigns.rate_limit = RateLimit(clock=lambda: now)
    shown = await server.st.slash(server.channel, "deck add", name="Fates", entries="Crow | Crown | Well")
    await server.st.click(shown.response, label="Keep it")
    for now in (0, 0.2, 5):  # noqa: B007
        await server.wren.click(server.card(4), label="Draw #4")
    assert server.campaign.game.public_actions == 6


async def test_a_waiting_requests_card_is_edited_when_play_changes_what_it_would_do(server):
    for days in ("3", "2"):
        await server.wren.slash(server.channel, "restock", food=days)
    await server.st.click(server.card(4), label="Approve")
    assert "from 3 to 5 days" in text(server.card(5))
