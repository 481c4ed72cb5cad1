import asyncio
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.support.phone import Phone, served
from tests.support.postgres import free_port
from tests.support.process import Program
from tests.support.web_client import Site

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]


def pytest_collection_modifyitems(items):
    """Chromium takes a second to start, so its tests share it, and the event loop that it is driven from."""
    for item in items:
        if "chromiums" in item.fixturenames:
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest.fixture
def site(table):
    table.character("Mara")
    return Site(table.campaigns, table.campaign)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromiums():
    """Gives the running Chromium of a program, started when it is first asked for."""
    running = {}
    async with async_playwright() as playwright:

        async def chromium(program):
            if program not in running:
                running[program] = await playwright.chromium.launch(executable_path=program, args=QUIET)
            return running[program]

        yield chromium


@pytest_asyncio.fixture(loop_scope="session")
async def browser(chromiums, request):
    """The headless shell is faster and draws the same pages. A test that needs all of Chromium says "whole"."""
    shell = getattr(request, "param", "") != "whole" and shutil.which("chromium-headless-shell")
    program = shell or shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium: install the “chromium” package")
    browser, earlier = await chromiums(program), asyncio.all_tasks()
    yield browser
    for context in browser.contexts:
        await context.close()
    for left_behind in asyncio.all_tasks() - earlier - {asyncio.current_task()}:
        left_behind.cancel()


@pytest.fixture
def demo(tmp_path):
    program, port = Program(tmp_path), free_port()
    return lambda: program.serving("demo", "--no-browser", "--port", port)


@pytest_asyncio.fixture(loop_scope="session")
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
