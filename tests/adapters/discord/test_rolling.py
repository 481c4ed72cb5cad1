"""Rolling through the real discord.py, under simcord."""

from copy import deepcopy
from unittest.mock import AsyncMock

import pytest

from adapters.discord import responding
from services.panels import dispatch
from tests.support.discord_server import DiscordDriver, behind_more, markdown, pick, screen, text
from tests.support.drivers import TypingDriver
from tests.support.scenario import PLAYERS, play_the_campaign
from tests.support.table import Table


def menu_with(message, label):
    return next(control for control, options in screen(message).menus.items() if label in options)


def rolls(server):
    return [card for card in server.cards() if "Again" in screen(card).buttons]


async def test_roll_oppose_restart_revert(server):
    panel = (await server.wren.slash(server.channel, "roll")).response
    await pick(server.wren, panel, "Strength")
    await pick(server.wren, panel, "Slash")
    await server.restart()
    server.dice.load(5, 2, 1, 13)
    await server.wren.click(panel, label="Roll")
    assert text(server.card(4)).splitlines()[:3] == [
        "### 1 Mark · Mara, Strength + Slash",
        "3d8: [5] 2 1",
        "Omen: 13 · A negative Consequence",
    ]
    assert list(screen(server.card(4)).buttons) == ["Oppose", "Again", "More"]

    await server.restart()
    spec = await server.st.click(server.card(4), label="Oppose")
    npc = (await server.st.submit_modal(spec, {"name": "Wolf"})).response
    await server.st.click(npc, label="2 · Foundation")
    server.dice.load(6, 7, 10)
    await server.st.click(npc, label="Roll")
    assert "Wolf wins by 1" in text(server.card(5))
    assert server.card(5).reference.message_id == server.card(4).id

    await server.restart()
    refusal = (await behind_more(server.st, server.card(4), "Revert")).response
    await server.st.click(refusal, label="Revert all 2 actions")
    assert all("~~" in markdown(server.card(n)) and not screen(server.card(n)).buttons for n in (4, 5))
    assert server.campaign.system.snapshot(server.campaign.game).characters[0].skills["Slash"].practice == 0


async def test_the_panel_opens_in_private_knowing_the_character(server):
    opened = await server.wren.slash(server.channel, "roll")
    shown = screen(opened.response)
    assert opened.ephemeral
    assert all(part in shown.text for part in ("Mara", "3 of 3 left", "Hold the spring", "Tactics 3d8, 87.5%"))
    skills = [label for control, options in shown.menus.items() if "|skill|" in control for label in options]
    assert (skills[:3], len(skills)) == (["Tactics", "Slash", "Artisan…"], 2 + 6)


async def test_the_panel_shows_exact_odds_and_offers_only_legal_spends(server):
    panel = (await server.wren.slash(server.channel, "roll")).response

    def spends():
        return [label.removeprefix("✓ ")[0] for label in screen(panel).buttons if "Exertion" in label]

    await pick(server.wren, panel, "Strength")
    assert "1+:\u00a075% · 2+:\u00a025%" in text(panel)
    assert spends() == ["0", "1"]
    echoes = menu_with(panel, "Hold the spring")
    await server.wren.select(panel, list(screen(panel).menus[echoes].values()), custom_id=echoes)
    assert spends() == ["0", "1", "2"]
    await server.wren.click(panel, label="2 · Exertion")
    assert "Pool 4d8" in text(panel)
    await server.wren.click(panel, label="More")
    await server.wren.select(panel, [], custom_id=echoes)
    assert "Pool 2d8" in text(panel)


async def test_a_typist_gets_autocomplete_and_rolls_at_once(server):
    assert [c["value"] for c in await server.wren.autocomplete(server.channel, "roll", "skill", "")][:2] == [
        "Tactics",
        "Slash",
    ]
    assert [c["value"] for c in await server.wren.autocomplete(server.channel, "roll", "skill", "mason")] == [
        "Carpentry & Masonry"
    ]
    assert await server.wren.autocomplete(server.channel, "type", "line", "harm ") == []
    await server.wren.slash(server.channel, "roll", skill="slas", tier="D12")
    assert "3d12" in text(server.card(4))


async def test_a_call_pings_its_player_alone_and_is_rolled_in_one_tap_once(server):
    await server.st.slash(server.channel, "call", character="Wren", foundation="dex", skill="slash", tier="d6")
    call = server.card(4)
    assert [user.id for user in call.mentions] == [server.wren.id]
    assert "asks Mara to roll, and nobody else" in text((await server.odo.click(call, label="Roll")).response)
    await server.wren.click(call, label="Roll")
    assert "Mara, Dexterity + Slash" in text(server.card(5))
    assert "Everyone has rolled" in text(server.card(4))


async def test_a_called_player_can_add_exertion_first(server):
    await server.st.slash(server.channel, "call", character="Mara", foundation="str")
    panel = (await server.wren.click(server.card(4), label="Roll with options")).response
    await server.wren.click(panel, label="1 · Exertion")
    await server.wren.click(panel, label="Roll")
    assert "3d8" in text(server.card(5))


async def test_why_explains_the_pool_and_again_clears_the_spends(server):
    await server.odo.slash(server.channel, "roll", skill="slash", tier="d12", exertion="1")
    why = await behind_more(server.wren, server.card(4), "Why this pool?")
    assert "Strength +1, Slash +0, Exertion +1, Decadence (no Echo carried) −1" in text(why.response)
    again = screen((await server.odo.click(server.card(4), label="Again")).response)
    assert "Bran rolls Strength + Slash" in again.text
    assert {"✓ d12", "✓ 0 · Exertion"} <= again.buttons.keys()


async def test_the_message_menu_opposes_a_card_and_only_a_card(server):
    await server.wren.slash(server.channel, "roll", foundation="str")
    panel = (await server.odo.context_menu(server.channel, "Oppose", server.card(4))).response
    await pick(server.odo, panel, "Guile")
    await server.odo.click(panel, label="Roll")
    assert server.card(5).reference.message_id == server.card(4).id
    talk = await server.wren.send(server.channel, "What a night")
    assert "not one" in text((await server.odo.context_menu(server.channel, "Oppose", talk)).response)


async def test_a_typed_reply_opposes_and_talk_gets_no_answer(server):
    await server.wren.slash(server.channel, "roll", foundation="str")
    ping = server.env.bot.user.mention
    for talk in ("nice one", "why", "help me", "rest in peace"):
        await server.odo.send(server.channel, f"{ping} {talk}", reply_to=server.card(4))
    assert len(server.cards()) == 3
    await server.odo.send(server.channel, f"{ping} Roll dex dodge", reply_to=server.card(4))
    assert "A tie: Mara has" in text(server.card(5))
    assert server.card(5).reference.message_id == server.card(4).id


async def test_a_reply_whose_text_discord_withholds_is_offered_the_button(server):
    await server.wren.slash(server.channel, "roll", foundation="str")
    await server.odo.send(server.channel, "", reply_to=server.card(4), attachments=[("map.txt", b"x")])
    assert list(screen(server.cards()[-1]).buttons) == ["Oppose"]


@pytest.fixture
def held_back(server, monkeypatch):
    """Catches interactions on their way to the bot, so that a test can deliver them as it likes."""
    caught, emit = [], server.env.backend.emit

    async def deliver(payloads):
        monkeypatch.setattr(server.env.backend, "emit", emit)
        for payload in payloads:
            emit("INTERACTION_CREATE", deepcopy(payload))
        await server.env.settle()

    def hold():
        monkeypatch.setattr(server.env.backend, "emit", lambda event, payload: caught.append(payload))
        return caught, deliver

    return hold


async def test_thirty_concurrent_deliveries_of_one_interaction_make_one_roll(server, held_back):
    caught, deliver = held_back()
    await server.wren.slash(server.channel, "roll", foundation="str")
    await deliver(caught * 30)
    assert (len(rolls(server)), server.dice.thrown) == (1, 3)


async def test_two_distinct_presses_of_one_roll_button_make_one_roll(server, held_back):
    panel = (await server.wren.slash(server.channel, "roll")).response
    await pick(server.wren, panel, "Strength")
    caught, deliver = held_back()
    presses = [await server.wren.click(panel, label="Roll") for _ in range(2)]
    await deliver(caught)
    assert caught[0]["id"] != caught[1]["id"]
    assert (len(rolls(server)), server.dice.thrown) == (1, 3)
    assert all(press.acknowledged for press in presses)


async def test_a_slow_answer_is_deferred_and_then_given(server, monkeypatch):
    monkeypatch.setattr(responding, "_ends_in_time", AsyncMock(return_value=False))
    opened = await server.wren.slash(server.channel, "roll")
    tapped = await pick(server.wren, opened.response, "Strength")
    callbacks = [each.json["type"] for each in server.env.http_requests if each.path.endswith("/callback")]
    assert (opened.ephemeral, tapped.acknowledged, callbacks[-2:]) == (True, True, [5, 6])
    assert "Pool 2d8" in text(opened.response)


async def test_even_a_fault_in_the_bot_is_answered(server, monkeypatch):
    monkeypatch.setattr(dispatch, "take", lambda *arguments: 1 / 0)
    assert "went wrong" in text((await server.wren.slash(server.channel, "roll")).response)


@pytest.mark.slow
async def test_the_whole_campaign_by_taps_ends_as_it_does_when_typed(unbound, database):
    await unbound.bind()
    tapped = await play_the_campaign(DiscordDriver(unbound, PLAYERS))
    assert tapped == await play_the_campaign(TypingDriver(Table(database), PLAYERS))
