"""The log as outbox, when Discord or the process fails."""

from services.chat import console
from services.delivery import rounds
from services.store.ledger import heads
from tests.support.discord_server import markdown, text
from tests.support.table import campaigns_on


def roll_elsewhere(server, times=1):
    """As `kodranni play` would, in another process."""
    campaign = campaigns_on(server.database).open(server.campaign.slug)
    for _ in range(times):
        assert console.speak(campaign, "Mara: roll str").action


async def look_for_changes(server):
    await server.campaigns.learn(heads(server.database))
    await server.env.bot.chat.outbox.finish(patience=30)


async def test_what_another_process_stores_is_posted(server):
    roll_elsewhere(server)
    await look_for_changes(server)
    assert "Mara, Strength" in text(server.card(4))


async def test_what_was_missed_while_down_is_posted_at_the_next_start(server):
    roll_elsewhere(server, 2)
    await server.restart()
    assert len(server.cards()) == 4


async def test_a_long_backlog_becomes_one_summary(server):
    roll_elsewhere(server, rounds.LONG_BACKLOG + 1)
    await server.restart()
    assert len(server.cards()) == 3
    assert "31 actions were played" in text(server.cards()[-1])


async def test_a_card_sent_just_before_a_crash_is_found_and_not_sent_again(server, monkeypatch):
    async def crash(self, entries):
        raise ConnectionError

    with monkeypatch.context() as patch:
        patch.setattr(rounds.Round, "_store", crash)
        await server.wren.slash(server.channel, "roll", foundation="str")
    await server.restart()
    assert len(server.cards()) == 3
    await server.st.slash(server.channel, "revert")
    assert "~~" in markdown(server.card(4))


async def test_a_channel_that_refuses_cards_loses_none_and_the_roller_is_told(server):
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.wren.slash(server.channel, "roll", foundation="str")
    told = text((await server.wren.slash(server.channel, "roll", foundation="dex")).response)
    assert "Mara, Dexterity" in told
    assert "the bot needs View Channel" in told
    server.env.backend.faults.clear()
    await server.wren.slash(server.channel, "roll", foundation="con")
    assert [text(card).splitlines()[-1] for card in server.cards()[2:]] == ["-# #4", "-# #5", "-# #6"]


async def test_a_card_that_is_refused_in_every_form_holds_up_no_other(server):
    server.env.inject_error("POST", "/channels/*/messages", status=400, code=50035, times=None)
    await server.wren.slash(server.channel, "roll", foundation="str")
    server.env.backend.faults.clear()
    await server.wren.slash(server.channel, "roll", foundation="dex")
    assert [text(card).splitlines()[-1] for card in server.cards()[2:]] == ["-# #5"]


async def test_a_deleted_card_can_still_be_reverted(server):
    await server.wren.slash(server.channel, "roll", foundation="str")
    await server.card(4).delete()
    await server.st.slash(server.channel, "revert")
    assert "Reverted #4" in text(server.card(5))


async def test_a_note_pings_nobody_and_breaks_no_card(server):
    note = f"@everyone {server.role.mention} **bold** ||spoiler|| `code` [a](https://example.org)"
    await server.wren.slash(server.channel, "roll", foundation="str", note=note)
    card = server.card(4)
    assert (card.mention_everyone, card.role_mentions, card.mentions) == (False, [], [])
    assert r"\*\*bold\*\* \|\|spoiler\|\| \`code\` \[a\]" in markdown(card)
    assert "@everyone" not in markdown(card)
