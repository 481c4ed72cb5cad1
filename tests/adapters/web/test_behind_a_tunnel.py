"""The site behind a proxy that holds streams back and has an error page of its own, as a quick tunnel does."""

import asyncio

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from domain.core.publicity.publication import ReportPublishing
from services.commands.gateway import Gateway
from tests.support.fluxer_server import until
from tests.support.phone import served


class QuickTunnel:
    def __init__(self, origin, session):
        self.origin, self.session, self.is_off, self.held, self.ever_held = origin, session, False, 0, 0
        self.app = web.Application()
        self.app.router.add_route("*", "/{path:.*}", self._pass_on)

    async def _pass_on(self, request):
        if self.is_off:
            return web.Response(status=530, text="<h1>Error 1033</h1>", content_type="text/html")
        if "text/event-stream" in request.headers.get("accept", ""):
            self.held, self.ever_held = self.held + 1, self.ever_held + 1
            try:
                await asyncio.Event().wait()
            finally:
                self.held -= 1
        asked = {"headers": request.headers, "data": await request.read(), "allow_redirects": False}
        async with self.session.request(request.method, self.origin + request.path_qs, **asked) as answer:
            headers = [(name, value) for name, value in answer.headers.items() if name.lower() != "transfer-encoding"]
            return web.Response(status=answer.status, body=await answer.read(), headers=headers)


async def test_a_page_follows_by_asking_lets_its_dead_stream_go_and_leads_to_the_archive_while_the_host_is_off(
    browser, site, table
):
    Gateway(table.campaign).require(table.campaign.system_principal, ReportPublishing(address="https://ford.example/"))
    async with served(site) as origin, aiohttp.ClientSession(auto_decompress=False) as session:
        tunnel = QuickTunnel(origin, session)
        async with TestServer(tunnel.app, handler_cancellation=True) as public:
            page = await browser.new_page()
            await page.clock.install()
            await page.goto(str(public.make_url("")) + table.campaign.share_link("table.html"))
            await page.evaluate("navigator.serviceWorker.ready.then(() => null)")
            await until(lambda: tunnel.held)
            table.st("dice d6 for the weather")
            await page.clock.run_for(9000)
            await expect(page.locator("#live")).to_contain_text("the weather")
            await until(lambda: not tunnel.held)
            await page.clock.run_for(9000)
            assert tunnel.ever_held == 1
            tunnel.is_off = True
            await page.goto(str(public.make_url("/c/ford/sheets/mara.html")))
            await expect(page.get_by_role("link", name="Read the archive")).to_have_attribute(
                "href", "https://ford.example/sheets/mara.html"
            )
            await page.close()
