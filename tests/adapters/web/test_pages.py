"""Every page, in Chromium."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browsing import DESKTOP, PHONE, button, flaws_of, seated, take_seat, turn_to
from tests.support.pictures import png
from tests.support.process import Program

PAGES = (
    "index.html",
    "sheets/hesk-tallow.html",
    "sheets/corrin-dray.html",
    "sheets/wystan-gull.html",
    "records/hesk-tallow.html",
    "table.html",
    "chronicle.html",
    "sessions/1/story.html",
    "sessions/1/index.html",
    "journal.html",
    "dice.html",
    "play",
    "earlier?words=Hesk",
    "leave",
    "weighing",
    "desk",
    "audit",
)
UNDER_WAY = f"st: harm Corrin Fever 3\nHesk: item add Spear\nYs: create {'W' * 60} concept:Deaf\n" + (
    "st: dice 40d6!r1kh30\nst: dice 99d100\nHesk: whisper st I take the key\nst: initiative all\n"
)


@pytest.mark.parametrize(
    ("viewport", "colours"),
    [pytest.param(PHONE, "light", id="phone"), pytest.param(DESKTOP, "dark", id="desktop", marks=pytest.mark.slow)],
)
async def test_no_page_has_an_axe_violation_a_console_error_or_sideways_scroll(
    browser, demo, tmp_path, viewport, colours
):
    with demo() as (door, _):
        Program(tmp_path).out("play", "demo", stdin=UNDER_WAY)
        page = await seated(browser, door, viewport, color_scheme=colours)
        root = page.url.removesuffix("play")
        assert {path: flaws for path in PAGES if (flaws := await flaws_of(page, root + path))} == {}


async def test_the_archive_reads_from_disk_without_scripts_and_a_sheet_prints_on_one_page(browser, demo, tmp_path):
    with demo():
        Program(tmp_path).out("archive", "demo", tmp_path / "a folder")
    page = await browser.new_page(java_script_enabled=False)
    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    await page.goto((tmp_path / "a folder" / "index.html").as_uri())
    await page.get_by_role("link", name="Hesk Tallow").first.click()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", await page.pdf(format=paper))) == 1
    await page.get_by_role("link", name="Pierce", exact=True).click()
    await expect(page.locator(":target")).to_contain_text("Rank 2, Practice 31")
    assert failed == []


async def test_a_draft_is_bought_on_the_sheet_itself_with_live_budgets(browser, demo):
    with demo() as (door, _):
        page = await seated(browser, door)
        await take_seat(page, "Ilvane")
        await page.goto(page.url.replace("play", "weighing"))
        await button(page, "Begin a character").click()
        await page.get_by_label("Name").fill("Ysolde")
        await button(page.locator("#answer"), "Begin").click()
        budgets = page.locator("#budgets dd")
        await button(page.locator("#strength"), "Set to 3, for 3").click()
        await expect(budgets).to_have_text(["1", "12", "0"])
        await expect(button(page.locator("#guile"), "Level 3")).to_be_disabled()
        await page.get_by_text("Warrior").click()
        # These buttons now stand where others did, and take no press until the page has settled.
        await page.wait_for_timeout(600)
        await button(page.locator("#slash"), "Set to 2, for 3").click()
        await button(page.locator("#slash"), "Set to 1, refunding 2").last.click()
        await expect(budgets).to_have_text(["1", "11", "0"])


async def test_the_storyteller_decides_corrects_invites_and_reverts_from_the_desk(browser, demo, tmp_path):
    with demo() as (door, _):
        page = await seated(browser, door)
        await turn_to(page, "Desk")
        Program(tmp_path).out("play", "demo", stdin="Hesk: item add Boar spear")
        await button(page, "Approve").click()
        await expect(button(page, "Approve")).to_have_count(0)
        crisis = button(page.get_by_role("group", name="Vitality"), "Crisis")
        await crisis.click()
        await expect(crisis).to_have_attribute("aria-pressed", "true")
        await button(page, "Sign-in link").first.click()
        await expect(page.locator("#answer svg.qr")).to_be_visible()
        await page.get_by_role("link", name="Close").click()

        await page.get_by_role("link", name="The audit trail").click()
        await page.get_by_label("Words").fill("BOAR")
        await button(page, "Search").click()
        await expect(page.locator(".audit > li")).to_have_count(2)
        await page.get_by_role("button", name="Revert #").first.click()
        await button(page.locator("#answer"), "Revert").click()
        await expect(page.locator(".audit .reverted").first).to_contain_text("reverted")


async def test_a_player_hangs_a_portrait_from_their_sheet(browser, demo):
    with demo() as (door, _):
        page = await seated(browser, door)
        await take_seat(page, "Ilvane")
        await page.goto(page.url.replace("play", "sheets/ilvane.html"))
        await page.get_by_text("Give Ilvane a new portrait").click()
        await page.set_input_files("[type=file]", {"name": "me.png", "mimeType": "image/png", "buffer": png()})
        await button(page, "Hang it").click()
        await expect(page.get_by_role("img", name="A portrait of Ilvane")).to_be_visible()
        assert await flaws_of(page, page.url) == []


async def test_a_table_is_uploaded_from_the_desk_and_a_whisper_waits_on_its_readers_page(browser, demo, tmp_path):
    (tmp_path / "tides.txt").write_text("1–4 Ebb\r\n5–6 Flood", encoding="cp1252")
    with demo() as (door, _):
        page = await seated(browser, door)
        Program(tmp_path).out("play", "demo", stdin="st: whisper Hesk The ferryman lies\n")
        await page.goto(page.url.replace("play", "desk"))
        await button(page, "Add a table").click()
        await page.get_by_label("Name").fill("Tides")
        await page.get_by_label("Or a text file").set_input_files(tmp_path / "tides.txt")
        await expect(page.locator("#answer")).to_contain_text("Read as 2 entries on 1d6")
        await expect(page.get_by_label("Entries")).to_have_value(re.compile("^1–4 Ebb"))
        await button(page, "Keep it").click()
        await expect(page.locator("#live")).to_contain_text("Tides 2 entries on 1d6")
        await page.goto(page.url.replace("desk", "play"))
        await take_seat(page, "Hesk Tallow")
        await expect(page.locator("#inbox")).to_contain_text("The ferryman lies")
        await page.locator("#nudge button").first.click()
        await button(page, "Dismiss").click()
        await expect(page.locator("#inbox")).not_to_contain_text("The ferryman lies")


@pytest.mark.slow
async def test_the_chrysalis_pages_have_no_flaw(browser, tmp_path):
    program = Program(tmp_path)
    program.out("new", "ward", "--system", "chrysalis")
    lines = (
        "create Mara knowledge:6 role:Adept",
        "damage health 10 Mara",
        "record add Roster text:Two guards",
        "record add Key text:A difficulty:9",
    )
    program.out("play", "ward", stdin="".join(f"st: {line}\n" for line in lines))
    with program.serving("serve", "--port", 0) as (door, _):
        page = await seated(browser, door)
        root = page.url.removesuffix("play")
        for colours, paths in (
            ("light", ("index.html", "sheets/mara.html", "records")),
            ("dark", ("intranet.html", "play")),
        ):
            await page.emulate_media(color_scheme=colours)
            assert {path: flaws for path in paths if (flaws := await flaws_of(page, root + path))} == {}
