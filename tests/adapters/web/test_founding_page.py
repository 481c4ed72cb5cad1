from playwright.async_api import expect

from tests.support.browsing import DESKTOP, flaws_of


async def test_the_steps_are_written_from_the_keyboard_and_the_page_stays_on_its_step(phone, table):
    st = await phone(table.campaign.storyteller, viewport=DESKTOP)
    await st.slow_down(0)
    page = st.page
    await page.goto(page.url.replace("play", "founding?step=3"))
    await page.get_by_label("Name").click()
    for count, name in enumerate(("The channel", "The <b>pans"), 1):
        await page.keyboard.type(f"{name}\n\n")
        await expect(page.locator(".groundwork h2")).to_have_count(count)
        await expect(page.get_by_label("Name")).to_have_value("")
    await expect(page.locator(".groundwork h2")).to_have_text(["The channel", "The <b>pans"])
    await page.get_by_role("link", name="Strains →").click()
    await page.get_by_role("textbox", name="The channel").fill("It has silted up")
    await page.keyboard.press("Enter")
    await expect(page.locator(".groundwork")).to_contain_text("It has silted up")
    assert await flaws_of(page, page.url) == []


async def test_a_line_marks_where_the_reader_stopped(phone, table):
    table.st("say Before")
    page = (await phone(table.wren)).page
    await page.wait_for_function("() => localStorage.length > 0")
    play = page.url
    await page.goto("about:blank")
    first = table.act("st", "say After")
    table.st("say Later")
    await page.goto(play)
    marked = (
        "() => [...feed.children].filter(c => getComputedStyle(c, '::before').content.includes('New')).map(c => c.id)"
    )
    assert await page.evaluate(marked) == [f"action{first}"]
