"""The demo as a newcomer meets it: the real program, in Chromium."""

from playwright.async_api import expect

from tests.support.browsing import DESKTOP, button, seated, take_seat
from tests.support.process import Program


async def test_roll_oppose_watch_revert_restart(browser, demo):
    with demo() as (door, share):
        table = await seated(browser, door, DESKTOP)
        sheet = await table.context.new_page()
        await sheet.goto(share)
        await sheet.get_by_role("link", name="Hesk Tallow").first.click()
        exertion = sheet.locator("#exertion")
        await expect(exertion).to_contain_text("4 of 5")
        await sheet.evaluate("window.neverReloaded = true")
        await table.bring_to_front()

        await take_seat(table, "Hesk Tallow")
        panel = table.locator("#answer")
        await table.locator("#hand").get_by_role("button", name="Pierce").click()
        await button(panel, "1").click()
        await expect(panel).to_contain_text("Pool 5d8")
        await button(panel, "Roll").dblclick()
        roll = table.locator("#feed .card").first
        await expect(roll).to_contain_text("Hesk Tallow, Dexterity + Pierce")
        await expect(exertion).to_contain_text("3 of 5")

        await take_seat(table, "Storyteller")
        await button(roll, "Oppose").click()
        await panel.get_by_role("textbox", name="Name").fill("Toll-man")
        await button(panel.get_by_role("group", name="Foundation"), "3").click()
        await button(panel, "Roll").click()
        await expect(roll).to_contain_text("· Toll-man")

        await roll.locator("summary").click()
        await roll.get_by_role("button", name="Revert #").click()
        await button(panel, "Revert all 2 actions").click()
        await expect(table.locator("#feed .reverted")).to_have_count(2)
        await expect(exertion).to_contain_text("4 of 5")

    await expect(sheet.locator("#connection")).to_contain_text("connection is lost")
    with demo():
        await table.reload()
        await expect(table.locator("#feed .reverted")).to_have_count(2)
        await table.get_by_label("Type a command").fill("exertion Hesk -2")
        await table.keyboard.press("Enter")
        await expect(exertion).to_contain_text("2 of 5")
        await expect(sheet.locator("#connection")).to_be_empty()
        assert await sheet.evaluate("window.neverReloaded")


async def test_a_change_from_another_process_keeps_the_scroll_and_a_half_filled_form(browser, demo, tmp_path):
    with demo() as (door, _):
        table = await seated(browser, door)
        await table.get_by_label("Type a command").fill("roll half-ty")
        sheet = await table.context.new_page()
        await sheet.goto(table.url.replace("play", "sheets/ilvane.html"))
        await sheet.locator("#untrained summary").click()
        scrolled = await sheet.evaluate("scrollY")
        Program(tmp_path).out("play", "demo", stdin="st: exertion Ilvane -1")
        await expect(sheet.locator("#exertion")).to_contain_text("4 of 5")
        await expect(table.locator("#live")).to_contain_text("Ilvane’s Exertion")
        await expect(table.get_by_label("Type a command")).to_have_value("roll half-ty")
        await expect(sheet.locator("#untrained")).to_have_attribute("open", "")
        assert await sheet.evaluate("scrollY") == scrolled > 0


async def test_a_page_still_updates_where_a_proxy_holds_back_the_stream(browser, demo, tmp_path):
    with demo() as (_, share):
        page = await browser.new_page()
        await page.route("**/live?*", lambda route: None)
        await page.goto(share)
        Program(tmp_path).out("play", "demo", stdin="st: standing outsider The Grey Pilgrim")
        await expect(page.locator(".outsiders")).to_contain_text("The Grey Pilgrim")


async def test_the_table_plays_without_scripts(browser, demo):
    with demo() as (door, _):
        table = await seated(browser, door, java_script_enabled=False)
        await take_seat(table, "Hesk Tallow")
        await button(table.locator("#inbox"), "Roll").click()
        await expect(table.locator("#feed .card").first).to_contain_text("Perception + Pierce")
