"""Binding channels, and mapping accounts to characters."""

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from domain.core.engine import Refusal
from services.chat.platform import Speaker
from services.delivery.bindings import Channel, issue_code
from services.members.people import Account
from services.store.database import LEDGER_TABLE
from services.systems.system import EVERYDAY
from tests.support.discord_server import screen, text


async def test_the_bot_asks_for_no_privileged_intent(unbound):
    assert unbound.env.bot.intents == discord.Intents(guilds=True, guild_messages=True)


async def test_binding_founds_a_campaign_and_brings_its_commands(unbound):
    assert unbound.st.available_commands(unbound.channel) == ()
    assert "now plays The Ford" in text((await unbound.bind()).response)
    assert set(unbound.st.available_commands(unbound.channel)) == {"roll", "sheet", "type", *EVERYDAY}


async def test_a_server_that_shows_bind_to_everyone_still_lets_only_managers_use_it(unbound):
    channel = Channel(platform="discord", server="1", id="2")
    speaker = Speaker(Account(platform="discord", id="3", name="Wren"), channel, frozenset())
    with pytest.raises(Refusal, match="manage this server"):
        await unbound.env.bot.chat.bind(speaker, "4", name="Mine", code="", system="")


async def test_an_existing_campaign_takes_its_code_once_and_starts_at_the_end_of_the_log(server):
    second, third = (server.guild.create_text_channel(name) for name in ("second", "third"))
    assert "no campaign yet" in text((await server.wren.slash(second, "roll")).response)
    code = issue_code(server.database, server.campaign.slug)
    await server.manager.slash(second, "bind", role=server.role, code=f" {code.lower().replace('-', ' ')}")
    assert "wrong, used" in text((await server.manager.slash(third, "bind", role=server.role, code=code)).response)
    await server.wren.slash(second, "roll", foundation="str")
    assert [text(card) for card in server.cards(second)] == [text(server.card(4))]


async def test_a_campaigns_name_does_not_bind_another_channel_to_it(server):
    second = server.guild.create_text_channel("second")
    await server.manager.slash(second, "bind", role=server.role, name="The Ford")
    assert "no character yet" in text((await server.wren.slash(second, "roll")).response)


async def test_an_unbound_channel_hears_no_more(server):
    await server.manager.slash(server.channel, "unbind")
    assert "no campaign yet" in text((await server.wren.slash(server.channel, "roll", foundation="str")).response)


async def test_a_roll_in_a_thread_is_posted_in_that_thread(server):
    thread = await server.thread()
    await server.wren.slash(thread, "roll", foundation="str")
    assert "Mara, Strength" in text(server.cards(thread)[-1])
    assert not [card for card in server.cards() if "Mara, Strength" in text(card)]


async def test_an_unmapped_player_is_told_what_to_do_and_can_do_it_from_there(server):
    sol = server.join("Sol")
    told = (await sol.slash(server.channel, "roll")).response
    assert "no character yet" in text(told)
    spec = await sol.click(told, label="Create a character")
    draft = await sol.submit_modal(spec, {"name": "Ysolde", "concept": "A scout", "tie": "Watches the pass"})
    assert "Next: roll your Birth Omen" in text(draft.response)


async def test_a_player_given_a_second_character_switches_between_them(server):
    await server.st.slash(server.channel, "character assign", character="Bran", player=server.wren)
    assert "Bran rolls" in text((await server.wren.slash(server.channel, "roll")).response)
    await server.wren.slash(server.channel, "character play", character="mara")
    assert "Mara rolls" in text((await server.wren.slash(server.channel, "roll")).response)


async def test_the_role_is_checked_when_a_button_is_pressed(server):
    await server.wren.slash(server.channel, "item add", name="Spear")
    assert "Only the Storyteller" in text((await server.wren.click(server.card(4), label="Approve")).response)
    await server.st.click(server.card(4), label="Approve")
    assert "Approved." in text(server.card(4))
    assert not screen(server.card(4)).buttons


async def test_no_platform_id_or_nickname_reaches_the_record(server):
    await server.wren.slash(server.channel, "roll", foundation="str", note=f"for {server.odo.mention}")
    record = str([bytes(row["state"]) for row in server.database.read(f"SELECT state FROM {LEDGER_TABLE}")])
    ids = (server.wren.id, server.odo.id, server.guild.id, server.channel.id, server.card(4).id, "Wren", "Odo")
    assert [each for each in ids if str(each) in record] == []


async def test_a_bound_server_gets_its_commands_again_when_the_bot_is_invited_back(server):
    backend, guild = server.env.backend, server.guild
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    backend.register_commands(guild.id, [])
    await server.env.settle()
    joined = guild_create_payload(backend, backend.guilds[guild.id])
    joined.pop("unavailable", None)
    backend.emit("GUILD_CREATE", joined)
    await server.env.settle()
    assert "roll" in server.wren.available_commands(server.channel)
