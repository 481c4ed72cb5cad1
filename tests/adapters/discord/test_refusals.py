"""When Discord refuses what a message holds, something plainer goes in its place."""

import asyncio

from adapters.discord import responding
from tests.support.discord_server import markdown, pick, screen, text

INVALID_FORM_BODY, BLOCKED_BY_AUTOMOD = 50035, 200000


def refuse(server, method, path, code=INVALID_FORM_BODY, times=1):
    server.env.inject_error(method, path, status=400, code=code, times=times)


def plain_answers(server, member):
    return [each.content for each in server.channel.history(viewer=member) if each.flags.ephemeral and each.content]


async def test_a_refused_panel_is_answered_in_plain_text(server):
    refuse(server, "POST", "/interactions/*/callback")
    answer = (await server.wren.slash(server.channel, "roll")).response
    assert (answer.ephemeral, answer.components) == (True, [])
    assert "Mara rolls" in answer.content
    assert "with its options filled in" in answer.content


async def test_a_refused_change_to_a_panel_is_answered_beside_it(server):
    panel = (await server.wren.slash(server.channel, "roll")).response
    refuse(server, "POST", "/interactions/*/callback")
    await pick(server.wren, panel, "Dexterity")
    assert ["Dexterity" in each for each in plain_answers(server, server.wren)] == [True]


async def test_a_refused_form_is_answered_in_plain_text(server):
    sol = server.join("Sol")
    told = (await sol.slash(server.channel, "roll")).response
    refuse(server, "POST", "/interactions/*/callback")
    await sol.click(told, label="Create a character")
    assert len(plain_answers(server, sol)) == 1


async def test_an_answer_refused_after_it_was_deferred_is_given_in_plain_text(server, monkeypatch):
    monkeypatch.setattr(responding, "_ends_in_time", lambda task: asyncio.sleep(0, False))
    refuse(server, "PATCH", "/webhooks/*")
    await server.wren.slash(server.channel, "roll")
    assert ["Mara rolls" in each for each in plain_answers(server, server.wren)] == [True]


async def test_a_refused_answer_to_a_typed_reply_is_given_in_plain_text(server):
    await server.wren.slash(server.channel, "roll", foundation="str")
    refuse(server, "POST", "/channels/*/messages")
    await server.odo.send(server.channel, f"{server.env.bot.user.mention} roll nonsense", reply_to=server.card(4))
    assert "nonsense" in server.cards()[-1].content


async def test_a_refused_card_is_posted_without_its_buttons(server):
    refuse(server, "POST", "/channels/*/messages")
    refuse(server, "PATCH", "/channels/*/messages/*")
    await server.wren.slash(server.channel, "roll", foundation="str")
    assert ("Mara, Strength" in text(server.card(4)), screen(server.card(4)).buttons) == (True, {})


async def test_a_card_whose_text_is_blocked_leaves_a_stub_and_holds_up_no_other(server):
    refuse(server, "POST", "/channels/*/messages", BLOCKED_BY_AUTOMOD, times=2)
    for foundation in ("str", "dex"):
        await server.wren.slash(server.channel, "roll", foundation=foundation)
    assert "would not take this card" in text(server.card(4))
    assert "Mara, Dexterity" in text(server.card(5))


async def test_a_card_whose_edit_is_refused_does_not_go_on_saying_the_old_thing(server):
    await server.wren.slash(server.channel, "roll", foundation="str")
    refuse(server, "PATCH", "/channels/*/messages/*")
    await server.st.slash(server.channel, "revert")
    assert "#4 · reverted" in markdown(server.card(4))
