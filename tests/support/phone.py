"""The site served from the test's own loop, and Chromium on a slow connection to it."""

import asyncio
import socket
from contextlib import asynccontextmanager

import uvicorn
from playwright.async_api import expect

from tests.support.browsing import PHONE, button

LATENCY_MS = 250
WHOLLY_IN_VIEW = """element => {
  const box = element.getBoundingClientRect(), x = box.x + box.width / 2;
  return [box.top + 2, box.bottom - 2].every(y => element.contains(document.elementFromPoint(x, y)));
}"""


@asynccontextmanager
async def served(site):
    """Yields its address."""
    config = uvicorn.Config(site.app, log_config=None, lifespan="off", timeout_graceful_shutdown=0)
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        await server.startup([listener])
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.force_exit = True
            await server.shutdown()
            for task in server.server_state.tasks:
                task.cancel()


class Phone:
    def __init__(self, page, network):
        self.page, self._network = page, network
        self.answer, self.confirmation = page.locator("#answer"), page.locator("#confirmation")

    @classmethod
    async def at(cls, browser, url, viewport=PHONE, **options):
        options.setdefault("reduced_motion", "reduce")
        page = await (await browser.new_context(viewport=viewport, **options)).new_page()
        await page.clock.install()
        await page.goto(url)
        return cls(page, await page.context.new_cdp_session(page))

    async def slow_down(self, latency=LATENCY_MS):
        conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
        await self._network.send("Network.enable")
        await self._network.send("Network.emulateNetworkConditions", conditions)

    @asynccontextmanager
    async def time_stopped(self):
        """Holds the page's clock, so that a slow machine cannot stretch two quick taps into two slow ones."""
        await self.page.clock.pause_at(await self.page.evaluate("Date.now()") / 1000 + 1)
        yield
        await self.is_idle()
        await self.page.clock.resume()
        await self.page.clock.fast_forward(1000)

    async def manifest_errors(self):
        """Why Chromium would not offer to install the page. A test's window is always a private one."""
        errors = (await self._network.send("Page.getInstallabilityErrors"))["installabilityErrors"]
        return [each["errorId"] for each in errors if each["errorId"] != "in-incognito"]

    async def control_at(self, place):
        return await self.page.evaluate("([x, y]) => document.elementFromPoint(x, y).value", place)

    async def place_of(self, target):
        """Where a thumb would go, once the button has come to rest."""
        await target.evaluate("button => button.scrollIntoView({block: 'nearest'})")
        await self.page.clock.run_for(1000)
        box = await target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def tap_twice(self, target, apart_ms=150):
        place = await self.place_of(target)
        await self.page.mouse.click(*place)
        await asyncio.sleep(apart_ms / 1000)
        await self.page.mouse.click(*place)

    async def type(self, line):
        await self.page.get_by_label("Type a command").fill(line)
        return button(self.page, "Run")

    async def tap(self, target):
        """Playwright would scroll to a button by itself, which a thumb must not need to."""
        await expect(target).to_be_enabled()
        assert await target.evaluate(WHOLLY_IN_VIEW), f"{target} needs scrolling to"
        await target.click()
        await self.is_idle()
        await self.page.clock.fast_forward(600)

    async def open(self, drawer):
        await self.tap(self.page.locator(".opener:visible").get_by_text(drawer, exact=True))

    async def chip(self, name):
        if await self.page.locator("#hand").is_hidden():
            await self.open("Skills")
        await self.tap(self.page.locator("#hand").get_by_role("button", name=name))

    async def is_idle(self):
        await expect(self.page.locator("body.busy")).to_have_count(0)


async def elsewhere(table, line):
    """The Storyteller acts from another device."""
    return await table.campaigns.visit(table.campaign.slug, lambda campaign: table.act("st", line))
