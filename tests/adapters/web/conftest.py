import shutil

import pytest

from tests.support.phone import Phone, served
from tests.support.postgres import free_port
from tests.support.process import Program
from tests.support.web_client import Site


@pytest.fixture
def site(table):
    table.character("Mara")
    return Site(table.campaigns, table.campaign)


@pytest.fixture
async def browser(request):
    """The headless shell starts faster and draws the same pages. A test that needs all of Chromium says "whole"."""
    from playwright.async_api import async_playwright

    shell = getattr(request, "param", "") != "whole" and shutil.which("chromium-headless-shell")
    chromium = shell or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium: install the “chromium” package")
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--disable-gpu",
    ]
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def demo(tmp_path):
    program, port = Program(tmp_path), free_port()
    return lambda: program.serving("demo", "--no-browser", "--port", port)


@pytest.fixture
async def phone(browser, site, table):
    """Gives a member's slow phone, on one of their pages."""
    table.wren = table.player("Wren", "Mara")
    async with served(site) as address:

        async def phone(actor, path="play", **options):
            link = site.link_for(actor).replace("http://localhost", address)
            phone = await Phone.at(browser, link, **options)
            if path:
                await phone.page.context.request.post(link, max_redirects=0)
                await phone.page.goto(address + table.campaign.access.root + path)
            await phone.slow_down()
            return phone

        yield phone
