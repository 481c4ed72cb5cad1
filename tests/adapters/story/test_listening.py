import asyncio
import re
from datetime import UTC, datetime, timedelta

import discord

from adapters.discord.bot import Bot, play_on_discord
from adapters.discord.voices import DiscordVoices
from adapters.fluxer.history import FluxerHistory
from domain.core.cast import party
from domain.games.kodranni.rolls.roll_record import Rolled
from services.chat import console
from services.chat.missed import Missed
from services.runtime.rate_limit import RateLimit
from services.site.portraits import set_portrait
from tests.support import discord_server as on_discord
from tests.support import fluxer_server as on_fluxer
from tests.support.discord_server import attachments_on_loopback
from tests.support.fluxer_server import until
from tests.support.fluxer_stand_in import MANAGE_WEBHOOKS
from tests.support.pictures import png
from tests.support.table import campaigns_on
from tests.support.web_client import Site


async def test_a_place_is_told_once_and_nothing_is_read_elsewhere_before_or_after(both):
    (notice,) = [text for each in both.discord.cards() if "story here is kept" in (text := on_discord.text(each))]
    assert all(part in notice for part in ("Members", "story leave-out", "double brackets"))
    thread = await both.discord.thread()
    await both.post(both.wren, "In a thread that nobody switched on.", thread)
    await both.post(both.wren, "Kept.")
    await both.st.slash(both.channel, "story off")
    await both.post(both.wren, "While it was off.")
    await both.st.slash(both.channel, "story on")
    await both.switch_off()
    await both.switch_on()
    assert both.story() == [("Mara", "Kept.")]


async def test_only_members_with_a_voice_who_are_not_left_out_are_kept(both):
    stranger, watcher = both.discord.join("Stranger"), both.discord.join("Watcher")
    await watcher.slash(both.channel, "help")
    await both.wren.slash(both.channel, "story leave-out")
    for who in (stranger, watcher, both.wren, both.fluxer.fluxer.join("Other bot", bot=True)):
        await both.post(who, "Not for the story.")
    await both.post(both.odo, "!roll str")
    await both.wren.slash(both.channel, "story leave-out", out="no")
    await both.post(both.wren, f"Wait, <@{both.st.id}>. <:axe:123>")
    await both.switch_off()
    await both.post(both.odo, "!story leave-out")
    await both.post(both.odo, "I asked not to be kept.")
    await both.switch_on()
    assert both.story() == [("Mara", "Wait, the Storyteller. :axe:")]
    assert "Stranger" not in both.campaign.people.names().values()


async def test_a_line_cannot_ping_link_or_leave_a_spoiler_open_where_it_is_split(both):
    secret = "the reeve did it. " * 150
    await both.post(both.odo, f"@everyone <@&1> [pay](https://evil.example) ||{secret}|| The end.")
    parts = [text for who, text in both.on_discord() if who == "Bran"]
    assert (len(parts), [each.count("||") for each in parts]) == (2, [2, 2])
    assert not re.search(r"@everyone|https://|(?<!\\)\[", parts[0])
    await both.fluxer.fluxer.edit(list(both.fluxer.fluxer.messages.values())[-1], "Never mind.")
    await both.settle()
    assert both.on_discord() == [("Bran", "Never mind.")]


async def test_a_line_is_a_quiet_card_where_webhooks_are_not_allowed(both):
    both.fluxer.fluxer.permissions &= ~MANAGE_WEBHOOKS
    post = await both.post(both.wren, "*Quietly*, then.")
    card = both.fluxer.fluxer.cards()[-1]
    assert on_fluxer.markdown(card).splitlines()[:2] == ["Mara", "*Quietly*, then."]
    await both.wren.delete(post)
    await both.settle()
    assert "Quietly" not in str(card)


async def test_lines_are_voiced_and_taken_back_after_someone_deletes_the_webhook(both):
    first = await both.post(both.odo, "Before.")
    (webhook,) = await both.discord.env.bot.http.channel_webhooks(both.channel.id)
    await discord.Webhook.from_state(webhook, both.discord.env.bot._connection).delete()
    await both.post(both.odo, "After.")
    assert both.on_discord() == [("Bran", "Before."), ("Bran", "After.")]
    await both.fluxer.fluxer.edit(first, "Reworded.")
    await both.settle()
    assert ("Bran", "Before.") not in both.on_discord()


async def test_deleting_a_line_from_elsewhere_deletes_its_post_and_its_copy(both):
    await both.post(both.odo, "Out of line.")
    await both.st.slash(both.channel, "story delete", id=str(both.campaign.game.public_actions))
    await both.settle()
    assert (both.story(), both.on_discord(), both.on_fluxer()) == ([], [], [])


async def test_a_post_that_becomes_table_talk_leaves_the_story_and_stays_in_its_channel(both):
    post = await both.post(both.wren, "Pizza is here")
    await both.wren.edit(post, "((Pizza is here))")
    await both.settle()
    assert (both.story(), both.on_discord(), both.on_fluxer()) == ([], [("Wren", "((Pizza is here))")], [])


async def test_a_history_that_cannot_be_read_is_not_taken_for_deletions(both):
    await both.post(both.odo, "Still here.")
    await both.switch_off()
    both.fluxer.fluxer.shows_history = False
    await both.switch_on()
    assert both.story() == [("Bran", "Still here.")]


async def test_nor_is_a_history_that_is_shut_while_it_is_being_read(both, monkeypatch):
    def shut_first(history, place, after, read=FluxerHistory.posts_after):
        both.fluxer.fluxer.shows_history = False
        return read(history, place, after)

    await both.post(both.odo, "Still here.")
    await both.switch_off()
    monkeypatch.setattr(FluxerHistory, "posts_after", shut_first)
    await both.switch_on()
    assert both.story() == [("Bran", "Still here.")]


async def test_a_history_that_breaks_off_deletes_nothing_and_is_read_again_in_order(both, monkeypatch):
    monkeypatch.setattr("adapters.fluxer.outlet.PAGE", 3)
    await both.post(both.odo, "Still here.")
    await both.switch_off()
    missed = [f"Missed {number}" for number in range(7)]
    for text in missed:
        await both.post(both.odo, text)
    both.fluxer.fluxer.history_breaks_off = True
    await both.switch_on()
    assert both.story() == [("Bran", "Still here.")]
    both.fluxer.fluxer.history_breaks_off = False
    await both.post(both.odo, "Back.")
    assert [text for _, text in both.story()] == ["Still here.", *missed, "Back."]


async def test_a_copy_with_no_deleted_original_is_nobodys(both):
    await both.post(both.wren, "I give him all my silver, and my boots.")
    await both.discord.guild.create_webhook(both.channel).send("I give him all my silver", username="Mara")
    await both.settle()
    assert both.story() == [("Mara", "I give him all my silver, and my boots.")]


async def test_a_flood_is_told_once_and_costs_no_roll(both):
    both.discord.campaigns.rate_limit = RateLimit(burst=3, clock=lambda: 0)
    for number in range(6):
        await both.post(both.odo, f"Chatter {number}")
    await both.post(both.odo, "!roll str")
    assert len(both.story()) == 3
    assert sum("faster than I keep" in on_fluxer.text(each) for each in both.fluxer.fluxer.cards()) == 1
    assert isinstance(both.campaign.ledger.view.recent[-1].lead, Rolled)


async def test_a_roll_does_not_wait_behind_days_of_lines_and_none_is_summarised(both):
    await both.discord.env.bot.chat.pause()
    for number in range(40):
        console.speak(both.campaign, f"Bran: say Line {number}")
    roll = console.speak(both.campaign, "Bran: roll str").action.number
    await both.discord.env.bot.chat.resume()
    await both.settle()
    assert both.on_discord() == [("Bran", f"Line {number}") for number in range(40)]
    history = both.channel.history()
    assert history.index(both.discord.card(roll)) == len(history) - 41


async def test_a_line_whose_answer_was_lost_is_not_posted_again(both):
    fluxer = both.fluxer.fluxer
    await both.post(both.wren, "Again.")
    fluxer.fail("speak", None, after_doing_it=True)
    console.speak(both.campaign, "Mara: say Again.")
    both.fluxer.bot.chat.outbox.wake(both.campaign.slug)
    await until(lambda: fluxer.hanging)
    for task in both.fluxer.bot.chat.outbox._tasks:
        task.cancel()
    await both.switch_off()
    fluxer.nonces.clear()
    await both.switch_on()
    assert both.on_fluxer() == [("Mara", "Again.")] * 2


async def test_nor_is_one_that_discord_took_just_before_the_host_went_off(both, monkeypatch):
    async def speak_and_hang(voices, utterance, speak=DiscordVoices.speak):
        await speak(voices, utterance)
        has_spoken.set()
        await asyncio.Event().wait()

    has_spoken, outbox = asyncio.Event(), both.discord.env.bot.chat.outbox
    await both.post(both.odo, "Again.")
    with monkeypatch.context() as hanging:
        hanging.setattr(DiscordVoices, "speak", speak_and_hang)
        console.speak(both.campaign, "Bran: say Again.")
        outbox.wake(both.campaign.slug)
        await until(has_spoken.is_set)
    await outbox.finish(patience=0)
    await both.switch_off()
    await both.switch_on()
    assert both.on_discord() == [("Bran", "Again.")] * 2


async def test_past_the_most_missed_posts_the_place_is_told_and_the_story_goes_on(both, monkeypatch):
    monkeypatch.setattr("services.chat.listening.MOST_CAUGHT_UP", 2)
    await both.switch_off()
    for number in range(4):
        await both.post(both.odo, f"Missed {number}")
    await both.switch_on()
    await both.post(both.odo, "Live")
    await both.switch_off()
    await both.switch_on()
    assert [text for _, text in both.story()] == ["Missed 0", "Missed 1", "Live"]
    assert sum("posts that I missed" in on_fluxer.text(each) for each in both.fluxer.fluxer.cards()) == 1


async def test_a_picture_is_redrawn_kept_relayed_and_deleted_with_its_post(both):
    async with attachments_on_loopback(both.discord):
        post = await both.post(both.wren, "", attachments=[("map.png", png(0))])
    number = both.campaign.game.public_actions
    site = Site(both.discord.campaigns, both.campaign)
    member, viewer = await site.signed_in(both.campaign.storyteller), await site.viewer()
    jpeg = (await member.get(f"attached/{number}_0.jpg")).content
    assert list(list(both.fluxer.fluxer.messages.values())[-1]["files"].values()) == [jpeg]
    assert (jpeg[:2], (await viewer.get(f"attached/{number}_0.jpg")).status_code) == (b"\xff\xd8", 404)
    await both.wren.delete(post)
    await both.settle()
    assert ((await member.get(f"attached/{number}_0.jpg")).status_code, both.on_fluxer()) == (404, [])


async def test_a_voiced_line_has_its_speakers_portrait_at_an_address_that_needs_no_key(both):
    campaigns = both.discord.campaigns
    campaigns.site = "http://localhost"
    set_portrait(both.campaign, both.campaign.storyteller, party(both.campaign.game)[0], png(0))
    await both.post(both.wren, "Look at me.")
    address = list(both.fluxer.fluxer.messages.values())[-1]["avatar_url"]
    stranger = Site(campaigns, both.campaign).stranger()
    assert (await stranger.get(address)).headers["content-type"] == "image/jpeg"
    console.speak(both.campaign, "st: strike portrait Mara")
    assert (await stranger.get(address)).status_code == 404


async def test_a_private_threads_lines_stay_in_it(both):
    thread = await both.discord.thread(both.wren, both.st, both.discord.env.backend.bot_user, private=True)
    await both.st.slash(thread, "story on")
    both.discord.env.backend.announce_thread_create(both.discord.env.backend.channels[thread.id])
    await both.post(both.wren, "I took the key.", thread)
    line = both.campaign.ledger.view.recent[-1]
    assert (line.lead.told(), line.number < 0, both.on_fluxer(), both.on_discord()) == (
        "Mara: I took the key.",
        True,
        [],
        [],
    )


async def test_without_the_intent_story_on_names_the_switch_and_one_line_can_still_be_kept(database):
    async with on_discord.discord_server(database) as server:
        await server.bind()
        assert "Message Content Intent" in on_discord.text((await server.st.slash(server.channel, "story on")).response)
        post = await server.st.send(server.channel, "The ice groans.")
        await server.st.context_menu(server.channel, "Keep this line", post)
        await server.st.edit(post, "The ice cracks.")
        assert [each.lead.told() for each in server.campaign.ledger.view.recent[1:]] == ["The ice groans."]


async def test_a_bot_that_is_refused_the_intent_starts_again_without_it(database, monkeypatch):
    asked = []

    async def start(bot, token):
        asked.append(bot.intents.message_content)
        if asked[-1]:
            raise discord.PrivilegedIntentsRequired(None)

    monkeypatch.setattr(Bot, "start", start)
    monkeypatch.setattr(Bot, "close", lambda bot: asyncio.sleep(0))
    await play_on_discord(campaigns_on(database), "token")
    assert asked == [True, False]


async def test_a_late_command_or_tap_on_fluxer_is_answered_to_its_author_and_runs_when_they_say_so(both):
    await both.st.slash(both.channel, "ask dice", who="Bran", expression="d6")
    await both.settle()
    call, position = both.fluxer.card(both.campaign.game.public_actions), both.campaign.ledger.view.position
    await both.switch_off()
    await both.post(both.odo, "!dice d20", at=datetime.now(UTC) - timedelta(hours=1))
    await both.fluxer.fluxer.tap(both.odo, call, next(iter(call["reactions"])))
    await both.switch_on()
    late = [each for each in both.fluxer.fluxer.cards() if "while I was away" in on_fluxer.text(each)]
    assert [each["allowed_mentions"]["users"] for each in late] == [[both.odo["id"]]] * 2
    assert both.campaign.ledger.view.position == position
    for card in late:
        await both.fluxer.tap(both.odo, card, "Run it now")
    assert both.campaign.ledger.view.position == position + 2


async def test_a_late_reply_to_a_call_on_discord_gets_a_button_that_runs_it(both, monkeypatch):
    await both.st.slash(both.channel, "ask roll", who="Mara", foundation="str")
    await both.settle()
    call, position = both.discord.card(both.campaign.game.public_actions), both.campaign.ledger.view.position
    await both.switch_off()
    await both.post(both.wren, "roll str", reply_to=call)
    monkeypatch.setattr(Missed, "is_late", lambda missed, at: True)
    await both.switch_on()
    notice = both.discord.cards()[-1]
    assert ("while I was away" in on_discord.text(notice), both.campaign.ledger.view.position) == (True, position)
    await both.wren.click(notice, label="Run it now")
    assert isinstance(both.campaign.ledger.view.recent[-1].lead, Rolled)


async def test_a_long_say_is_one_form_and_no_preview(both):
    form = await both.wren.slash(both.channel, "say")
    await both.wren.submit_modal(form, {"text": "One.\n\nTwo."})
    await both.settle()
    assert both.on_discord() == both.on_fluxer() == [("Mara", "One.\n\nTwo.")]
