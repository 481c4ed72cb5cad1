"""The game screen in Chromium, by taps alone: a player's phone, the Storyteller's laptop and the shared screen."""

import re

import pytest
from playwright.async_api import expect

from domain.games.kodranni.rolls.roll_record import ROLLS
from domain.games.kodranni.sheet.skills import RULING
from tests.support.browsing import DESKTOP, PHONE, button, flaws_of
from tests.support.phone import WHOLLY_IN_VIEW, elsewhere


@pytest.mark.parametrize("exertion", [0, 1], ids=["three taps", "four with Exertion"])
async def test_a_roll_from_a_full_sheet_needs_no_scrolling_and_lands_by_the_thumb(phone, table, exertion):
    skills = {skill: {"rank": 1} for skill in ["Slash", *list(RULING)[-15:]]}
    table.character("Ylva", skills=skills, harm={"Fever": 1})
    ylva = table.player("Sol", "Ylva")
    for line in ("tide open The ford a:6 b:6 size:small", "whisper Ylva Beware", "call Ylva per"):
        table.st(line)
    sol = await phone(ylva, reduced_motion="no-preference")
    assert len(table.sheet("Ylva").skills) == 16
    await sol.open("Skills")
    await sol.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    for each in await sol.page.locator("#hand > .chips button").all():
        assert await each.evaluate(WHOLLY_IN_VIEW)
    await sol.chip("Slash")
    await expect(sol.answer).to_contain_text("Odds of Marks")
    await sol.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    if exertion:
        await sol.tap(button(sol.answer.get_by_role("group", name="Exertion"), "1"))
    await sol.tap(button(sol.answer, "Roll"))
    die = sol.page.locator("#feed .just-in .die").first
    assert (await die.bounding_box())["y"] > PHONE["height"] / 2
    await expect(die).to_have_css("animation-name", "land")
    await sol.page.emulate_media(reduced_motion="reduce")
    await expect(die).to_have_css("animation-name", "none")
    await expect(sol.page.locator("#vitals").get_by_role("img").first).to_have_accessible_name(f"{3 - exertion} of 3")
    assert await sol.page.locator("#vitals").evaluate(WHOLLY_IN_VIEW)
    assert await sol.page.evaluate("scrollY") == 0
    assert [roll.skill for roll in table.game[ROLLS].values()] == ["Slash"]


async def test_six_exchanges_are_fought_without_typing_or_leaving_the_screen(phone, table):
    table.st("correct skill Mara slash 1")
    table.st("foe add Raider foundations:“str 1” skills:“slash 1”")
    table.st("tide open The ford a:20 b:20 size:battle")
    wren, st = await phone(table.wren), await phone(table.campaign.storyteller, viewport=DESKTOP)
    for each in (wren, st):
        await each.slow_down(0)
        await each.page.evaluate("window.neverLeft = true")
    await wren.chip("Slash")
    await wren.tap(button(wren.answer, "On the Tide"))
    for exchange in range(6):
        if exchange:
            await wren.chip("Slash")
        table.dice.load(*((8, 8, 10, 1, 1, 10) if exchange % 2 else (1, 1, 10, 8, 8, 10)))
        await wren.tap(button(wren.answer, "Roll"))
        await st.tap(button(st.page.locator("#company"), "Oppose Mara"))
        await expect(st.confirmation).to_contain_text(re.compile("Mara wins" if exchange % 2 else "Raider wins"))
    rolls = table.game[ROLLS].values()
    assert (len(rolls), sum(bool(each.link.opposed and each.link.tide) for each in rolls)) == (12, 6)

    await st.tap(button(st.page.locator("#feed .card").first, "Harm"))
    await st.tap(button(st.answer, "Bleeding"))
    await st.tap(st.answer.locator("button.primary"))
    await expect(st.page.locator("#member-raider")).to_contain_text("Bleeding")
    assert [await each.page.evaluate("window.neverLeft") for each in (wren, st)] == [True, True]


async def test_a_request_is_denied_in_place_with_a_note_that_waits_until_it_is_dismissed(phone, table):
    table.take(table.wren, "item add Rope")
    st = await phone(table.campaign.storyteller, viewport=DESKTOP)
    note = st.page.locator("#inbox").get_by_label("A note to go with Deny")
    await note.fill("Not in winter & not now")
    await note.press("Enter")
    await expect(st.confirmation).to_contain_text("denied: Not in winter & not now")
    for n in range(35):
        await elsewhere(table, f"say Time passes, {n}")
    wren = await phone(table.wren)
    await expect(wren.page.locator("#nudge")).to_contain_text("Not in winter & not now")
    await wren.open("Read")
    await wren.tap(button(wren.page, "Dismiss"))
    await expect(wren.page.locator("#inbox")).to_have_count(0)

    await expect(wren.page.locator("#feed .card")).to_have_count(30)
    await wren.page.get_by_role("link", name="Older cards").click()
    await expect(wren.page.locator("#feed")).to_contain_text("Mara gains Rope")
    await elsewhere(table, "say Dawn")
    await expect(wren.page.locator("#feed .card").first).to_contain_text("Dawn")
    await expect(wren.page.locator("#feed")).to_contain_text("Mara gains Rope")


async def test_an_open_panel_and_the_sheets_card_follow_the_game(phone, table):
    wren = await phone(table.wren)
    await wren.open("More")
    await wren.tap(button(wren.page, "Sheet"))
    await elsewhere(table, "exertion Mara -2")
    await expect(wren.answer).to_contain_text("1 of 3")
    await wren.page.get_by_role("link", name="Close").click()
    await wren.chip("Strength")
    await expect(wren.answer).to_contain_text("Odds of Marks")
    await elsewhere(table, "harm Mara Fever 3")
    await expect(wren.answer).to_contain_text("Mara will die")
    await expect(wren.page.locator("#vitals")).to_contain_text("Dying")


async def test_the_desk_confirms_a_death_and_undoes_it(phone, table):
    table.st("exertion Mara -2")
    table.st("harm Mara Fever 3")
    st = await phone(table.campaign.storyteller, "desk", viewport=DESKTOP)
    await button(st.page, "Exertion").click()
    await st.answer.get_by_role("combobox", name="Exertion").select_option("-1")
    await st.answer.locator("button.primary").click()
    await expect(st.confirmation).to_contain_text("Mara dies")
    await st.tap(button(st.confirmation, "Undo"))
    await expect(st.confirmation).to_contain_text("evert")
    assert table.sheet("Mara").status == "dying"


async def test_the_command_line_finishes_names_recalls_lines_and_says_words(phone, table):
    st = await phone(table.campaign.storyteller, viewport=DESKTOP)
    line = st.page.get_by_label("Type a command")
    await line.fill("exertion ma")
    await expect(st.page.locator("#endings")).to_contain_text("Mara")
    await line.press("Tab")
    await line.press_sequentially("-1")
    await line.press("Enter")
    await expect(st.confirmation).to_contain_text("Mara’s Exertion")
    await line.fill("Roll on, dark river: as:Mara")
    await button(st.page, "Narrate").click()
    await expect(st.page.locator("#feed .narration")).to_contain_text("Roll on, dark river: as:Mara")
    await st.page.reload()
    for _ in range(2):
        await line.press("ArrowUp")
    await expect(line).to_have_value("exertion Mara -1")


@pytest.mark.parametrize("browser", ["whole"], indirect=True)
async def test_a_phone_can_keep_it_on_its_home_screen_and_says_when_it_is_offline(phone, table):
    wren = await phone(table.wren)
    assert await flaws_of(wren.page, wren.page.url) == []
    assert await wren.manifest_errors() == []
    await wren.page.evaluate("navigator.serviceWorker.ready")
    await wren.page.context.set_offline(True)
    await expect(wren.page.locator("#connection")).to_contain_text("You are offline")
    await wren.page.reload()
    await expect(wren.page.get_by_role("heading")).to_have_text("The table is out of reach")


async def test_the_shared_screen_fits_a_tide_omens_six_turns_and_a_moment(phone, table):
    for line in (
        "session start The long night of the toll-men",
        "tide open The ford a:6 b:6 size:small us:The village them:The raiders",
        *(f"omen set {face} The ice cracks under someone" for face in (2, 4, 9)),
        "initiative Mara others:Wolf, Bear, Raider, Reeve, Crow",
        *["roll str as:Mara"] * 6,
        "harm Mara Fever 3",
    ):
        table.st(line)
    screen = await phone(table.wren, "table.html", viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    await expect(screen.page.locator(".moment")).to_contain_text("Mara is Dying")
    for each in await screen.page.locator(".standing-cards .card, .latest .card:first-child").all():
        assert await each.evaluate(WHOLLY_IN_VIEW)
    assert await screen.page.evaluate("document.documentElement.scrollHeight") == 1080
