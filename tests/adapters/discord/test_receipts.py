"""Nothing private repeats a public card."""

import discord
import pytest

from adapters.discord import responding
from tests.support.discord_server import pick, private_answer, screen, text


@pytest.fixture(params=["prompt", "slow"])
def pace(request, monkeypatch):
    async def too_slow(task):
        return False

    if request.param == "slow":
        monkeypatch.setattr(responding, "_ends_in_time", too_slow)


def private_messages(server, member):
    return [each for each in server.channel.history(viewer=member) if each.flags.ephemeral]


async def test_a_command_a_panel_and_a_cards_button_each_leave_only_the_public_card(server, pace):
    results = [await server.wren.slash(server.channel, "roll", foundation="str")]
    panel = (await server.wren.slash(server.channel, "roll")).response
    await pick(server.wren, panel, "Strength")
    results += [await server.wren.click(panel, label="Roll"), await server.st.slash(server.channel, "revert")]
    assert all(each.acknowledged for each in results)
    assert (private_messages(server, server.wren), private_messages(server, server.st)) == ([], [])
    assert [text(each).splitlines()[-1] for each in server.cards()[2:]] == ["-# #4", "-# #5 · reverted", "-# #6"]


async def test_a_notice_that_only_repeats_the_channel_is_not_mentioned(server):
    sol = server.join("Sol")
    await sol.slash(server.channel, "create", name="Tove")
    await server.st.slash(server.channel, "draft finalise", character="Tove", confirm="yes")
    before = private_messages(server, sol)
    await sol.slash(server.channel, "roll", foundation="str")
    assert private_messages(server, sol) == before


async def test_unread_notices_are_still_mentioned_without_the_card(server):
    server.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await server.st.slash(server.channel, "whisper", to="Mara", text="Run")
    told = private_answer(await server.wren.slash(server.channel, "roll", foundation="str"))
    assert (text(told), list(screen(told).buttons)) == ("You have 1 notice to read.", ["Read"])
    assert "Run" in text((await server.wren.click(told, label="Read")).response)


async def test_the_first_roll_in_a_channel_where_the_bot_may_not_post_is_not_met_with_silence(server):
    backend = server.env.backend
    for role in backend.guilds[server.guild.id].roles.values():
        role.permissions &= ~discord.Permissions(send_messages=True, administrator=True).value
    backend.guilds[server.guild.id].roles[server.role.id].permissions |= discord.Permissions.send_messages.flag
    told = text((await server.st.slash(server.channel, "dice", expression="d6")).response)
    assert "cannot be posted here yet" in told
