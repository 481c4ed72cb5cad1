import re

from playwright.async_api import expect

from tests.support.postgres import free_port
from tests.support.process import Program


async def test_open_pages_lose_struck_words_from_their_text_title_and_masthead(browser, tmp_path):
    program = Program(tmp_path)
    program.out("new", "mill-ford")
    program.out("play", "mill-ford", stdin="st: character add Ann Mill")
    with program.serving("serve", "--port", free_port()) as (_, share):
        context = await browser.new_context()
        company, sheet = await context.new_page(), await context.new_page()
        await company.goto(share)
        await sheet.goto(share.partition("mill-ford/")[0] + "mill-ford/sheets/ann-mill.html")
        await expect(sheet.locator("h1")).to_contain_text("Ann Mill")
        program.out("play", "mill-ford", stdin="st: strike text Mill")
        for page in (sheet, company):
            await expect(page.locator("body")).not_to_contain_text("Mill")
            await expect(page).not_to_have_title(re.compile("Mill"))
