"""Forum posts, and threads that are archived, locked or private."""

from services.chat import console
from services.delivery import rounds
from services.delivery.bindings import BINDINGS, CURSORS, Binding, Channel, Cursor, issue_code
from services.site.archiving import archive_files
from services.site.feed import latest
from tests.support.discord_server import SLUG, markdown, text


def in_the_channel(server):
    return "\n".join(map(text, server.cards()))


async def test_a_forum_post_is_bound_by_itself_and_takes_every_card(server):
    forum = server.guild.create_forum_channel("games")
    post, other = await server.thread(parent=forum), await server.thread(parent=forum)
    await server.manager.slash(post, "bind", role=server.role, code=issue_code(server.database, SLUG))
    await server.wren.slash(server.channel, "roll", foundation="str")
    await server.wren.slash(post, "roll", foundation="dex")
    assert [text(each) for each in server.cards(post)] == [text(server.card(4)), text(server.card(5))]
    assert "no campaign yet" in text((await server.wren.slash(other, "roll")).response)


async def test_a_forum_that_is_bound_already_goes_on_playing_in_its_posts(server):
    forum = server.guild.create_forum_channel("games")
    channel = Channel(platform="discord", server=str(server.guild.id), id=str(forum.id))
    server.campaigns.store.put(BINDINGS, channel.key, Binding(channel=channel, slug=SLUG, system="kodranni", role="1"))
    server.campaign.store.put(CURSORS, channel.key, Cursor(channel=channel, position=0))
    post = await server.thread(parent=forum)
    await server.wren.slash(post, "roll", foundation="str")
    await server.odo.slash(server.channel, "roll", foundation="dex")
    assert ("Mara, Strength" in text(server.card(4, post)), "Bran, Dex" in text(server.card(5, post))) == (True, True)


async def test_a_card_in_an_archived_thread_is_still_edited(server):
    thread = await server.thread()
    await server.wren.slash(thread, "roll", foundation="str")
    await server.wren.slash(thread, "item add", name="Spear")
    await server.set_thread(thread, archived=True)
    await server.st.slash(server.channel, "approve", id="5")
    assert "Approved." in text(server.card(5, thread))


async def test_an_edit_that_a_locked_thread_refuses_is_made_once_it_opens_even_after_a_restart(server):
    thread = await server.thread()
    await server.wren.slash(thread, "roll", foundation="str")
    await server.set_thread(thread, archived=True, locked=True)
    await server.st.slash(server.channel, "revert")
    assert ("Reverted #4" in text(server.card(5)), "~~" in markdown(server.card(4, thread))) == (True, False)
    await server.set_thread(thread, locked=False)
    await server.restart()
    await server.odo.slash(server.channel, "roll", foundation="dex")
    assert "~~" in markdown(server.card(4, thread))


async def test_a_card_that_an_open_thread_refuses_says_in_the_channel_where_it_was_played(server):
    thread = await server.thread()
    await server.set_thread(thread, locked=True)
    await server.wren.slash(thread, "roll", foundation="str")
    assert all(each in text(server.card(4)) for each in ("Mara, Strength", "played in a thread"))


async def test_a_private_thread_that_the_bot_is_not_in_keeps_its_card_out_of_the_channel(server):
    thread = await server.thread(server.wren, private=True)
    told = text((await server.wren.slash(thread, "roll", foundation="str", note="at the mill")).response)
    assert "at the mill" not in in_the_channel(server)
    assert all(each in told for each in ("at the mill", "Mention the bot"))


async def test_what_is_said_or_rolled_in_a_private_thread_is_on_no_other_surface(server):
    thread = await server.thread(server.wren, server.st, server.env.bot.user, private=True)
    await server.wren.slash(thread, "roll", foundation="str", note="at the mill")
    await server.wren.slash(thread, "say", text="Meet me at the mill")
    await server.st.slash(thread, "say", text="It is dark at the mill")
    await server.st.slash(thread, "note add", text="A trap")
    await server.wren.slash(thread, "dice", expression="d6 unseen", audience="private")
    campaign = server.campaign
    odo = campaign.actor(next(member for member, name in campaign.people.names().items() if name == "Odo"))
    elsewhere = f"{in_the_channel(server)} {latest(campaign, odo, {})} {list(archive_files(campaign))}"
    assert "the mill" not in elsewhere
    assert [
        "the mill" in (each.content or text(each))
        for each in thread.history(viewer=server.wren)
        if not each.flags.ephemeral
    ] == [True] * 3


async def test_a_change_made_in_a_private_thread_waits_for_the_choice_of_the_table(server):
    thread = await server.thread(server.wren, server.env.bot.user, private=True)
    asked = (await server.wren.slash(thread, "item add", name="Stolen crown")).response
    assert ("whole table" in text(asked), server.campaign.game.public_actions) == (True, 3)
    await server.wren.click(asked, label="Show the table")
    assert "Stolen crown" in text(server.card(4))


async def test_an_answer_to_a_card_in_the_channel_stays_in_the_private_thread_where_it_was_given(server):
    thread = await server.thread(server.odo, server.env.bot.user, private=True)
    await server.wren.slash(server.channel, "roll", foundation="str")
    await server.odo.slash(thread, "roll", foundation="dex", to="4")
    assert "Bran, Dexterity" not in in_the_channel(server)
    assert "Bran, Dexterity" in "".join(map(text, thread.history(viewer=server.odo)))


async def test_a_summary_of_missed_cards_goes_to_the_channel_and_quotes_no_thread(server):
    thread = await server.thread(server.wren, server.env.bot.user, private=True)
    await server.env.bot.chat.pause()
    for _ in range(rounds.LONG_BACKLOG):
        console.speak(server.campaign, "Bran: roll dex")
    await server.wren.slash(thread, "roll", foundation="str")
    await server.restart()
    summary = text(server.cards()[-1])
    assert ("31 actions" in summary, "Bran" in summary, "Mara" in summary) == (True, True, False)
