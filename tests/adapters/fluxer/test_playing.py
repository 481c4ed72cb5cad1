"""Playing through the real fluxer-py, against the stand-in."""

import pytest

from adapters.fluxer.keys import NO, YES
from tests.support.drivers import TypingDriver
from tests.support.fluxer_server import ReactingFluxerDriver, TypedFluxerDriver, legend, markdown, text
from tests.support.fluxer_stand_in import CHANNEL, STORYTELLER_ROLE
from tests.support.scenario import PLAYERS, play_the_campaign
from tests.support.table import Table


def actions(server):
    return server.campaign.game.public_actions


@pytest.mark.parametrize("driver", [ReactingFluxerDriver, TypedFluxerDriver])
async def test_the_whole_campaign_ends_as_it_does_everywhere_else(unbound, database, driver):
    await unbound.bind()
    played = await play_the_campaign(driver(unbound, PLAYERS))
    assert played == await play_the_campaign(TypingDriver(Table(database), PLAYERS))


async def test_only_a_manager_binds_and_is_told_how(unbound):
    assert "no campaign yet" in text(await unbound.say(unbound.st, "!roll"))
    assert "manage this server" in text(await unbound.say(unbound.st, "!bind role:Storyteller name:Mine"))
    assert "Name the Storyteller’s role" in text(await unbound.say(unbound.manager, "!bind Mine"))
    assert "now plays The Ford" in text(await unbound.say(unbound.manager, "!bind The Ford role:@storyteller"))


async def test_a_full_line_rolls_at_once_and_a_reply_opposes(server):
    assert await server.say(server.wren, "!roll str carp d8") is None
    await server.say(server.odo, "!roll dex", reply_to=server.card(4))
    assert "Mara, Strength + Carpentry & Masonry" in text(server.card(4))
    assert "A tie: Mara has" in text(server.card(5))
    assert server.card(5)["message_reference"]["message_id"] == server.card(4)["id"]


async def test_a_bare_roll_asks_for_what_is_missing_in_one_card_edited_in_place(server):
    panel = await server.say(server.wren, "!roll d12")
    assert list(legend(panel))[:2] == ["Slash · Rank 1, Strength", "Artisan…"]
    assert await server.say(server.wren, "1", reply_to=panel) is panel
    assert "Pool 3d12" in text(panel)
    for answer in ("exertion", "1", "note", "2 wolves, at dusk", "Roll"):
        await server.say(server.wren, answer, reply_to=panel)
    assert all(part in text(server.card(4)) for part in ("4d12", "Note: 2 wolves, at dusk"))
    assert panel not in server.fluxer.cards()


async def test_a_name_in_reply_reaches_any_skill_and_a_wrong_one_asks_again(server):
    panel = await server.say(server.wren, "!roll")
    assert "Did you mean Herbalism" in text(await server.say(server.wren, "herbolism", reply_to=panel))
    assert "Intellect + Herbalism" in text(await server.say(server.wren, "herb", reply_to=panel))


async def test_only_its_owner_drives_a_menu(server):
    panel = await server.say(server.wren, "!roll")
    before = text(panel)
    assert await server.tap(server.odo, panel, "Artisan…") is None
    assert await server.say(server.odo, "1", reply_to=panel) is None
    assert text(panel) == before
    assert all(holders == ["1"] for holders in panel["reactions"].values())


async def test_approval_is_checked_against_the_role_at_that_moment(server):
    await server.say(server.wren, "!item add Spear")
    assert "Only the Storyteller" in text(await server.tap(server.odo, server.card(4), YES))
    server.fluxer.members[server.odo["id"]]["roles"].append(STORYTELLER_ROLE)
    await server.tap(server.odo, server.card(4), YES)
    assert "Approved." in text(server.card(4))


async def test_approve_as_a_reply_approves(server):
    await server.say(server.wren, "!item add Spear")
    await server.say(server.st, "!approve", reply_to=server.card(4))
    assert "Approved." in text(server.card(4))


async def test_removing_a_reaction_does_nothing(server):
    await server.say(server.wren, "!item add Spear")
    await server.fluxer.untap(server.st["id"], server.card(4), NO)
    await server.settle()
    assert actions(server) == 4


async def test_talk_and_other_bots_get_no_answer(server):
    await server.say(server.wren, "!roll str")
    before = len(server.fluxer.cards())
    for talk in ("roll str", "!!!", "! roll", "!play some music", "!rollback", "1"):
        await server.say(server.odo, talk, reply_to=server.card(4))
    await server.say(server.fluxer.join("Another", STORYTELLER_ROLE, bot=True), "!fortune surplus 0")
    assert len(server.fluxer.cards()) == before
    assert "Did you mean roll" in text(await server.say(server.odo, "!rol str"))


async def test_the_prefix_can_be_changed(server):
    await server.say(server.st, "!settings prefix:k.")
    for line in ("!roll str", "K.roll str"):
        await server.say(server.wren, line)
    assert actions(server) == 5


async def test_a_thread_plays_as_its_channel(server):
    server.fluxer.parents["201"] = CHANNEL
    await server.say(server.wren, "!roll str", place="201")
    assert "Mara" in text(server.card(4, place="201"))


async def test_reactions_still_work_after_a_restart(server):
    panel = await server.say(server.wren, "!roll")
    await server.stop()
    await server.start()
    for label in ("Slash · Rank 1, Strength", "Roll"):
        await server.tap(server.wren, panel, label)
    assert "Strength + Slash" in text(server.card(4))


async def test_a_name_or_note_pings_nobody_and_breaks_no_card(server):
    await server.say(server.st, f"!npc “@everyone **” foundation:1 note:<@&{STORYTELLER_ROLE}> ||x|| `y`")
    card = server.card(4)
    assert (card["allowed_mentions"], "content" in card) == ({"users": [], "replied_user": False}, False)
    assert "@everyone" not in markdown(card)
    assert all(part in markdown(card) for part in ("everyone \\*\\*", "\\<@\u200b&300\\> \\|\\|x\\|\\| \\`y\\`"))


async def test_a_call_pings_the_one_player(server):
    await server.say(server.st, f"!call <@{server.wren['id']}> str")
    assert server.card(4)["allowed_mentions"]["users"] == [server.wren["id"]]


async def test_starting_a_game_session_posts_the_live_link_if_others_can_reach_it(server):
    for line in ("!session start", "!session end"):
        await server.say(server.st, line)
    server.campaigns.site = "https://table.example"
    await server.say(server.st, "!session start")
    assert "http" not in text(server.card(4))
    assert f"https://table.example{server.campaign.share_link('table.html')}" in markdown(server.card(6))
