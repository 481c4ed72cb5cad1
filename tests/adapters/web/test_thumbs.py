"""One intention is one action, on what the person saw: Chromium, with 250 ms of latency and an eager thumb."""

import asyncio

import pytest
from playwright.async_api import expect

from domain.tools.journal import Kind, writings
from tests.support.browsing import DESKTOP, button
from tests.support.phone import elsewhere


@pytest.mark.parametrize("latency", [250, 20], ids=["before the answer", "after it"])
async def test_two_taps_on_send_or_on_a_cards_button_act_once(phone, table, latency):
    table.st("initiative Mara others:Wolf, Bear")
    table.st("deck add Fates entries:Crow | Crown | Well")
    wren, before = await phone(table.wren), table.position
    await wren.slow_down(latency)
    async with wren.time_stopped():
        await wren.tap_twice(button(wren.page.locator("#live"), "Draw"))
    async with wren.time_stopped():
        await wren.tap_twice(await wren.type("roll str exertion:1"))
    async with wren.time_stopped():
        await wren.tap_twice(await wren.type("next"))
    await wren.open("Scene")
    async with wren.time_stopped():
        await wren.tap_twice(button(wren.page.locator("#pins"), "Next"))
    assert (table.position - before, table.sheet("Mara").exertion.current) == (4, 2)


async def test_on_a_stalled_connection_the_page_says_so_and_three_taps_are_one_roll(phone, table):
    wren, before, moving = await phone(table.wren), table.position, asyncio.Event()

    async def stall(route):
        await moving.wait()
        await route.continue_()

    await wren.page.route("**/play", stall)
    send = await wren.type("roll str")
    for _ in range(3):
        await send.click()
    await expect(wren.page.get_by_text("No answer yet")).to_be_visible()
    moving.set()
    await wren.is_idle()
    assert table.position - before == 1


async def test_a_lost_answer_is_asked_for_again_and_the_same_line_later_is_a_new_roll(phone, table):
    wren, before = await phone(table.wren), table.position

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await wren.page.route("**/play", lose_the_answer, times=1)
    for rolls in (1, 2):
        await (await wren.type("roll str")).click()
        await wren.is_idle()
        await wren.page.clock.fast_forward("00:20")
        assert table.position - before == rolls


async def test_when_no_answer_ever_comes_trying_again_counts_once(phone, table):
    wren, before = await phone(table.wren), table.position

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()
        await wren.page.clock.fast_forward("01:00")

    await wren.page.route("**/play", lose_the_answer, times=1)
    await (await wren.type("roll str")).click()
    await button(wren.page, "Try it again").click()
    await expect(wren.confirmation).to_contain_text("Mara, Strength")
    assert table.position - before == 1


async def test_take_your_seat_twice_signs_in(phone, table):
    wren = await phone(table.wren, path="")
    await wren.page.evaluate(
        """() => { const seat = document.querySelector("button"); seat.click(); setTimeout(() => seat.click(), 150) }"""
    )
    await expect(wren.page.locator("#vitals")).to_contain_text("Mara")


async def test_a_second_tap_on_approve_misses_the_request_that_slid_under_it(phone, table):
    first, second = (table.take(table.wren, f"item add {item}").action.number for item in ("Rope", "Salt"))
    st = await phone(table.campaign.storyteller, "desk")
    async with st.time_stopped():
        place = await st.place_of(button(st.page.locator(f"#action{first}"), "Approve"))
        await st.page.mouse.click(*place)
        await expect(st.page.locator(f"#action{first}")).to_have_count(0)
        assert await st.control_at(place) == f"run|approve|id={second}"
        await st.page.mouse.click(*place)
    assert [item.name for item in table.sheet("Mara").items] == ["Rope"]


async def test_oppose_misses_the_card_that_took_the_place_of_the_one_aimed_at(phone, table):
    wolf = table.act("st", "npc Wolf foundation:1 faces:6 omen:2")
    wren = await phone(table.wren)
    async with wren.time_stopped():
        place = await wren.place_of(button(wren.page.locator(f"#action{wolf}"), "Oppose"))
        bear = await elsewhere(table, "npc Bear foundation:1 faces:6 omen:2")
        await expect(wren.page.locator(f"#action{bear}")).to_be_visible()
        assert await wren.control_at(place) == f"run|oppose|id={bear}"
        await wren.page.mouse.click(*place)
    await expect(wren.answer.locator(".card")).to_have_count(0)
    await button(wren.page.locator(f"#action{bear}"), "Oppose").click()
    await expect(wren.answer).to_contain_text("Mara opposes Bear")


async def test_the_page_behind_a_form_takes_no_clicks_and_escape_closes_the_form(phone, table):
    st = await phone(table.campaign.storyteller, "desk", viewport=DESKTOP)
    await button(st.page, "Craft a Myth").click()
    await st.answer.get_by_label("Title").fill("The Long Winter")
    crisis = await st.page.locator("[value='run|fortune|fortune=Vitality&level=0']").bounding_box()
    await st.page.mouse.click(crisis["x"] + 5, crisis["y"] + 5)
    await st.is_idle()
    assert table.snapshot().fortunes["Vitality"] == 2
    await expect(st.answer.get_by_label("Title")).to_have_value("The Long Winter")
    await st.page.keyboard.press("Escape")
    await expect(st.answer).to_be_hidden()


async def test_a_half_written_entry_outlives_a_button_in_the_feed(phone, table):
    table.st("deck add Fates entries:Crow | Crown")
    wolf = table.act("st", "npc Wolf foundation:1")
    wren = await phone(table.wren, viewport=DESKTOP)
    await (await wren.type("journal add")).click()
    await wren.answer.get_by_label("What happened").fill("We crossed at")
    await (await wren.type("deck draw Fates")).click()
    await wren.is_idle()
    await wren.page.locator(f"#action{wolf} summary").click()
    await button(wren.page.locator(f"#action{wolf}"), "Why this pool?").click()
    await expect(wren.answer).to_contain_text("Why Wolf rolled")
    await button(wren.page, "Back to “Write in the journal”").click()
    await button(wren.answer, "Write it").click()
    await wren.is_idle()
    assert [str(each.text) for each in writings(table.game, Kind.STORY)] == ["We crossed at"]


async def test_a_stale_roll_panel_warns_of_death_and_a_second_tap_does_not_get_past_it(phone, table):
    table.st("exertion Mara -2")
    wren = await phone(table.wren)
    await wren.chip("Strength")
    await expect(wren.answer).to_contain_text("Odds of Marks")
    await elsewhere(table, "harm Mara Fever 3")
    await expect(wren.page.locator("#feed")).to_contain_text("Fever")
    await wren.page.clock.fast_forward(600)
    async with wren.time_stopped():
        await wren.tap_twice(button(wren.answer, "Roll"))
    await expect(wren.answer).to_contain_text("Mara will die")
    assert table.sheet("Mara").status == "dying"


async def test_a_private_note_does_not_follow_the_form_to_a_players_entry(phone, table):
    table.take(table.wren, "journal add We crossed title:Ford")
    table.st("note add SECRET title:Plot")
    st = await phone(table.campaign.storyteller)
    await (await st.type("journal edit")).click()
    text, entry = st.answer.locator("textarea"), st.answer.get_by_role("combobox")
    await expect(entry).to_be_enabled()
    async with st.time_stopped():
        await entry.select_option(label="Plot · private note")
        await entry.select_option(label="Ford · journal entry")
        await text.focus()
    await expect(text).to_have_value("We crossed")
    await expect(entry).to_have_count(0)


async def test_an_open_draft_goes_when_it_is_finalised(phone, table):
    sol = table.player("Sol")
    table.take(sol, "create Ysolde")
    screen = await phone(sol)
    await (await screen.type("draft")).click()
    await expect(screen.answer).to_contain_text("Ysolde")
    await elsewhere(table, "finalise Ysolde confirm:on")
    await expect(screen.answer).to_be_hidden()


async def test_a_call_comes_into_view_ahead_of_an_old_notice(phone, table):
    for words in ("Mind the ice", "And the wolves"):
        table.st(f"whisper Mara {words}")
    wren = await phone(table.wren)
    await elsewhere(table, "call Mara str slash")
    await expect(button(wren.page.locator("#nudge"), "Roll")).to_be_in_viewport()


async def test_a_sentence_that_was_run_as_a_command_is_one_tap_from_being_said(phone, table):
    wren = await phone(table.wren)
    await wren.tap(await wren.type("I draw my knife and wait."))
    await wren.tap(button(wren.page, "Say it in the story"))
    assert str(table.campaign.ledger.view.recent[-1].lead.text) == "I draw my knife and wait."
    await expect(wren.page.get_by_label("Type a command")).to_have_value("")


async def test_cancel_closes_a_form_in_one_tap(phone, table):
    wren = await phone(table.wren)
    await wren.chip("Strength")
    await wren.tap(button(wren.answer, "Cancel"))
    await expect(wren.answer.locator(".card")).to_have_count(0)
