"""Steps that tests in Chromium share."""

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

SMALL_PHONE, PHONE, DESKTOP = (
    {"width": 360, "height": 600},
    {"width": 390, "height": 720},
    {"width": 1280, "height": 720},
)

expect.set_options(timeout=20_000)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


async def seated(browser, door, viewport=PHONE, **options):
    page = await (await browser.new_context(viewport=viewport, **options)).new_page()
    await page.goto(door)
    await button(page, "Take your seat").click()
    await page.wait_for_url("**/play")
    return page


async def open_the_menu(page):
    if await button(page, "Pages").is_visible():
        await button(page, "Pages").click()


async def turn_to(page, name):
    await open_the_menu(page)
    await page.locator("#pages").get_by_role("link", name=name).click()


async def take_seat(page, name):
    await open_the_menu(page)
    async with page.expect_navigation():
        await button(page.locator(".seats"), name).click()


async def flaws_of(page, url):
    """Console errors, sideways scroll, and whatever axe finds."""
    flaws = []

    def note(message):
        flaws.extend([message.text] * (message.type == "error"))

    page.on("console", note)
    assert (await page.goto(url)).ok
    await page.evaluate("document.fonts.ready")
    # Dice fade in as they land, and axe would measure their contrast halfway.
    await page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
    page.remove_listener("console", note)
    if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        flaws.append("scrolls sideways")
    violations = (await Axe().run(page, options={"resultTypes": ["violations"], "preload": False})).response[
        "violations"
    ]
    return flaws + [f"{each['id']}: {each['nodes'][0]['html']}" for each in violations]
