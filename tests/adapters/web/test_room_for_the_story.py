"""The game screen's measures, in each game: the story's share, the size of targets, and nothing lost to latency."""

import pytest
from playwright.async_api import expect

from services.registry import SYSTEMS
from tests.support.browsing import DESKTOP, SMALL_PHONE, button, flaws_of
from tests.support.phone import WHOLLY_IN_VIEW, elsewhere
from tests.support.table import Table
from tests.support.web_client import Site

LONG_NAME = "Ylva Thorgrimsdottir of the Nine Fords"
LONG_DENIAL = "Not in winter, and not while the smith lies sick with the fever that you brought back. " * 4
SMALL_TARGETS = """() => [...document.querySelectorAll("button, summary, select, textarea, main a")]
  .filter(each => each.checkVisibility() && !each.closest(".in-the-feed"))
  .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 44).map(each => each.outerHTML)"""


async def share_of_the_story(page):
    return await page.evaluate("document.getElementById('feed').offsetHeight / innerHeight")


class TestEachGame:
    @pytest.fixture(params=SYSTEMS)
    def table(self, database, request):
        table = Table(database, system=request.param)
        table.load(characters=[{"name": "Mara"}, {"name": LONG_NAME}])
        return table

    @pytest.fixture
    def site(self, table):
        return Site(table.campaigns, table.campaign)

    async def test_with_three_things_waiting_the_story_has_three_fifths_and_one_tap_answers(self, phone, table):
        ylva = table.player("Sol", "Ylva")
        roll = table.take(ylva, "dice d6").action.number
        table.st(f"deny {table.take(ylva, f'revert {roll}').action.number} note:{LONG_DENIAL}")
        table.st("whisper Ylva Beware of Mara")
        sol = await phone(ylva, viewport=SMALL_PHONE, color_scheme="dark")
        await sol.slow_down(0)
        await elsewhere(table, "ask dice Ylva d6")
        await expect(sol.page.locator("#nudge")).to_contain_text("1 of 3")
        assert await flaws_of(sol.page, sol.page.url) == []
        assert await share_of_the_story(sol.page) >= 0.6
        assert await sol.page.evaluate(SMALL_TARGETS) == []
        await sol.tap(sol.page.locator("#nudge .primary"))
        await expect(sol.page.locator("#nudge")).to_contain_text("1 of 2")
        assert await sol.page.locator("#feed .card").first.locator("h2").evaluate(WHOLLY_IN_VIEW)
        assert await share_of_the_story(sol.page) >= 0.6
        assert (await sol.confirmation.locator(".card").bounding_box())["height"] <= 1

        await sol.open("Read")
        await expect(sol.page.locator("#inbox")).to_contain_text(LONG_DENIAL.strip())
        assert await sol.page.evaluate(SMALL_TARGETS) == []
        await sol.page.go_back()
        await expect(sol.page.locator("#inbox")).to_be_hidden()
        assert sol.page.url.endswith("/play")


async def test_after_a_drawer_was_closed_by_hand_one_step_back_leaves_the_page(phone, table):
    page = (await phone(table.campaign.storyteller)).page
    play = page.url
    await page.goto(play.replace("play", "world"))
    await page.goto(play)
    for _ in range(2):
        await page.locator("[data-opens]:visible").first.click()
        await page.keyboard.press("Escape")
    await page.evaluate("history.back()")
    await page.wait_for_url("**/world*")


async def test_with_the_keyboard_up_the_box_and_the_last_line_are_in_view(phone, table):
    for n in range(12):
        table.st(f"say Line {n}")
    wren = await phone(table.wren, viewport=SMALL_PHONE)
    await wren.type("I wait")
    await wren.page.set_viewport_size({"width": 360, "height": 280})
    for each in (wren.page.locator("#line"), wren.page.get_by_text("Line 11"), button(wren.page, "Say")):
        assert await each.evaluate(WHOLLY_IN_VIEW)


async def test_a_tall_card_is_shown_from_its_top(phone, table):
    wren = await phone(table.wren, viewport=SMALL_PHONE)
    await elsewhere(table, "say\nFirst.\n\n" + "Rain falls.\n\n" * 30)
    await expect(wren.page.locator("#feed").get_by_text("First.")).to_be_in_viewport()


async def test_an_exchange_is_one_card_that_tells_whoever_was_opposed(phone, table):
    roll = table.act("st", "roll str as:Mara faces:8 omen:10")
    wren = await phone(table.wren)
    await expect(wren.page.locator("#feed").get_by_text("Oppose", exact=True)).to_have_count(0)
    await elsewhere(table, f"npc Wolf foundation:3 to:{roll} faces:8,8,8 omen:10")
    card = wren.page.locator("#feed .card").first
    for words in ("For you", "Wolf wins by 2", "1 Mark · Mara, Strength", "3 Marks · Wolf"):
        await expect(card).to_contain_text(words)
    await expect(wren.page.locator("#feed .thrown:has(.die)")).to_have_count(2)


async def test_six_characters_and_eight_foes_fit_and_a_form_opens_beside_the_story(phone, table):
    for name in (LONG_NAME, "Bran", "Odo", "Hesk", "Corrin"):
        table.character(name, harm={"Fever": 1})
    table.st("foe add Raider count:7")
    table.st("character add Ulf npc:yes")
    roll = table.act("st", "roll str as:Mara faces:1 omen:10")
    table.st(f"npc Wolf foundation:2 to:{roll} faces:8,8 omen:10")
    st = await phone(table.campaign.storyteller, viewport=DESKTOP)
    members = await st.page.locator("#company .vitals").all()
    assert [await each.evaluate(WHOLLY_IN_VIEW) for each in members] == [True] * 14
    await st.tap(button(st.page.locator("#feed .card").first, "Harm"))
    await expect(st.answer.get_by_role("heading")).to_have_text("Mara takes 2")
    assert await st.answer.locator(".field:visible").count() == 1
    assert await st.page.locator("#feed .card").first.evaluate(WHOLLY_IN_VIEW)
    await st.tap(button(st.answer, "Bleeding"))
    await st.tap(button(st.answer, "Apply Harm"))
    assert table.sheet("Mara").harm["Bleeding"] == 2

    await st.tap(button(st.page, "Open a Tide"))
    await st.tap(button(st.answer, "Open the Tide"))
    await st.tap(button(st.page.locator("#member-bran"), "Call"))
    await st.answer.get_by_label("Find by typing").fill("swim")
    await st.page.keyboard.press("Enter")
    await expect(button(st.answer, "Call for it")).to_have_class("primary")
    await st.tap(button(st.answer, "Call for it"))
    await expect(st.page.locator("#feed .card").first).to_contain_text("Swimming on d8, on the Tide")


async def test_four_quick_ticks_and_what_is_written_meanwhile_all_count_and_back_keeps_them(phone, table):
    names = ["Bran", "Odo", "Hesk", "Corrin"]
    for name in names:
        table.character(name)
    st = await phone(table.campaign.storyteller)
    await st.tap(await st.type("ask dice"))
    await st.slow_down(400)
    for name in names:
        await st.answer.get_by_role("checkbox", name=name).evaluate("box => box.click()")
        await st.page.wait_for_timeout(250)
    await st.answer.get_by_label("What it is for").fill("The crossing")
    await st.answer.get_by_label("Dice").fill("d6")
    await st.is_idle()
    await st.slow_down(0)
    await st.page.go_back()
    await expect(st.answer).to_be_hidden()
    await st.page.get_by_role("button", name="Back to “").click()
    await st.answer.locator("article > .buttons button").first.click()
    await expect(st.page.locator("#feed .card").first).to_contain_text("The crossing")
    assert sorted(map(str, table.game.trail[-1].events[0].who)) == sorted(names)


async def test_a_second_tap_does_not_close_what_the_first_opened(phone, table):
    wren = await phone(table.wren)
    await wren.slow_down(0)
    for name in ("Sheet", "Help"):
        await wren.open("More")
        async with wren.time_stopped():
            place = await wren.place_of(button(wren.page, name))
            await wren.page.mouse.click(*place)
            await expect(wren.answer.locator(".card")).to_be_visible()
            await wren.page.mouse.click(*place)
        await wren.tap(wren.page.get_by_role("link", name="Close"))
    async with wren.time_stopped():
        await wren.tap_twice(button(wren.page, "Skills"))
    await expect(wren.page.locator("#hand")).to_be_visible()
    await expect(wren.answer).to_be_hidden()


async def test_the_sheet_rolls_and_a_request_there_says_what_became_of_it(phone, table):
    wren = await phone(table.wren, "sheet")
    await wren.slow_down(0)
    await button(wren.page, "Strength").click()
    await wren.tap(button(wren.answer, "Roll"))
    await expect(wren.confirmation).to_contain_text("Mara, Strength")
    await button(wren.page, "Ask for an item").click()
    await wren.tap(button(wren.answer, "Ask the Storyteller"))
    await expect(wren.answer.get_by_role("alert")).to_have_text("Name the item.")
    await wren.answer.get_by_label("Item").fill("Rope")
    await wren.tap(button(wren.answer, "Ask the Storyteller"))
    await expect(wren.confirmation).to_contain_text("Waiting")
    await elsewhere(table, f"deny {table.game.public_actions}")
    await expect(wren.confirmation).to_contain_text("Denied")
    await button(wren.page, "Strength").click(button="right")
    await wren.page.wait_for_url("**/records/mara.html#strength")


async def test_a_newcomer_is_led_to_the_weighing_and_tells_the_storyteller_when_ready(phone, table):
    sol = await phone(table.player("Sol"))
    await sol.slow_down(0)
    await button(sol.page, "Create a character").click()
    await button(sol.page, "Begin a character").click()
    await sol.answer.get_by_label("Name").fill("Ysolde")
    await sol.tap(button(sol.answer, "Begin"))
    await button(sol.page, "Roll your d20s").click()
    for gift in ("Birth Omen is", "Guiding Hand is"):
        await expect(sol.confirmation).to_contain_text(gift)
    await button(sol.page, "I’m ready").click()
    await expect(sol.page.locator(".seen")).to_contain_text("has been told")
    assert "Ysolde is ready" in table.st("notices").text
