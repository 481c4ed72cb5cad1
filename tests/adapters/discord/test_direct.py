"""A direct message's buttons reach the campaign that sent it, with its reader's present authority."""

from dataclasses import replace

import pytest

from domain.tools.free_dice.free_rolls import RollDice
from services.cards.model import opens
from services.delivery.direct_tables import DIRECT_TABLES
from services.runtime.campaign import Campaign
from tests.support.discord_server import text


async def hidden_roll(server, channel):
    """Returns the Storyteller's letter."""
    await server.st.slash(channel, "requests")
    await server.wren.slash(channel, "dice", expression="d6", audience="storyteller")
    return server.direct(server.st)[-1]


@pytest.fixture
async def barn(server):
    """A second campaign, with the same Storyteller."""
    channel = server.guild.create_text_channel("barn")
    await server.env.settle()
    await server.manager.slash(channel, "bind", role=server.role, name="The Barn")
    return channel


async def test_each_letter_reaches_its_own_campaign_even_after_a_restart(server, barn):
    first, second = await hidden_roll(server, server.channel), await hidden_roll(server, barn)
    await server.restart()
    assert "#4 is on the record" in text((await server.st.user.click(first, label="Reveal")).response)
    assert server.cards(barn) == []
    await server.st.user.click(second, label="Reveal")
    assert ("d6" in text(server.card(1, barn)), len(server.cards())) == (True, 3)


async def test_a_panel_and_its_modal_opened_from_a_letter_reach_the_same_campaign(server, barn, monkeypatch):
    plain = Campaign.letter_card
    monkeypatch.setattr(
        Campaign, "letter_card", lambda *given: replace(plain(*given), buttons=(opens("Dice", RollDice),))
    )
    letter, reader = await hidden_roll(server, barn), server.st.user
    await hidden_roll(server, server.channel)
    spec = await reader.click(letter, label="Dice")
    panel = (await reader.submit_modal(spec, {"expression": "3d4"})).response
    panel = (await reader.click(panel, label="More")).response
    panel = (await reader.click(panel, label="Public")).response
    await reader.click(panel, label="Roll")
    assert ("3d4" in text(server.card(1, barn)), len(server.cards())) == (True, 2)


async def test_someone_who_has_lost_the_role_cannot_use_it_from_a_letter(server):
    letter = await hidden_roll(server, server.channel)
    server.env.backend.guilds[server.guild.id].members[server.st.id].role_ids.remove(server.role.id)
    refusal = (await server.st.user.click(letter, label="Reveal")).response
    assert ("on the record" in text(refusal), len(server.cards())) == (False, 2)


async def test_someone_who_has_left_the_server_is_refused(server):
    letter = await hidden_roll(server, server.channel)
    await server.env.bot.http.kick(server.st.id, server.guild.id)
    assert "no longer on the server" in text((await server.st.user.click(letter, label="Reveal")).response)


async def test_a_letter_does_not_reach_a_campaign_bound_since(server):
    letter = await hidden_roll(server, server.channel)
    await server.manager.slash(server.channel, "unbind")
    await server.manager.slash(server.channel, "bind", role=server.role, name="The Barn")
    assert "no longer played" in text((await server.st.user.click(letter, label="Reveal")).response)


async def test_a_letter_that_is_no_longer_remembered_says_where_to_go(server):
    letter = await hidden_roll(server, server.channel)
    server.campaigns.store.discard(DIRECT_TABLES, f"discord:{letter.id}")
    assert "too old" in text((await server.st.user.click(letter, label="Reveal")).response)
