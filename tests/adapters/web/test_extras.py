"""The map, pictures and voice, on a phone."""

import pytest_asyncio
from playwright.async_api import expect

from adapters.model import media as hosted
from tests.support.browsing import PHONE, button, flaws_of
from tests.support.media_stand_in import media_stand_in
from tests.support.phone import elsewhere, served
from tests.support.pictures import png

SPEECH = """
window.spoken = [];
window.listeners = 0;
speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: false }];
speechSynthesis.speak = ({ text }) => spoken.push(text);
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
window.SpeechRecognition = class extends EventTarget {
  start() { listeners += 1; }
  stop() {
    this.dispatchEvent(Object.assign(new Event("result"), { results: [[{ transcript: "I wade in" }]] }));
    this.dispatchEvent(new Event("end"));
  }
};
window.played = 0;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () { played += 1; start.call(this); };
navigator.mediaDevices.getUserMedia = async () => new MediaStream();
window.MediaRecorder = class extends EventTarget {
  start() {}
  stop() {
    const data = new Blob(["sound"], { type: "audio/webm" });
    this.dispatchEvent(Object.assign(new Event("dataavailable"), { data }));
    this.dispatchEvent(new Event("stop"));
  }
};
"""


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, site, table):
    table.wren = table.player("Wren", "Mara")
    async with served(site) as address:

        async def visit(actor, path):
            context = await browser.new_context(viewport=PHONE)
            await context.add_init_script(SPEECH)
            await context.request.post(site.link_for(actor).replace("http://localhost", address), max_redirects=0)
            page = await context.new_page()
            await page.goto(address + table.campaign.access.root + path)
            return page

        yield visit


@pytest_asyncio.fixture(loop_scope="session")
async def media():
    """On the browser's loop."""
    async with media_stand_in() as stand_in:
        yield stand_in


def square(page, name):
    return page.locator(f"[data-square={name}]")


async def drag(page, first, last):
    await square(page, first).hover()
    await page.mouse.down()
    await square(page, last).hover()
    await page.mouse.up()


async def test_a_room_is_drawn_and_revealed_by_dragging_and_a_player_steps_into_it(table, visit):
    table.st("feature map on")
    table.st("map new The ford")
    teller, player = await visit(table.campaign.storyteller, "map"), await visit(table.wren, "play")
    await player.get_by_role("link", name="Open the map").click()
    await expect(square(teller, "J1")).to_be_in_viewport(ratio=0.9)
    await drag(teller, "D4", "A1")
    await expect(square(teller, "D1")).to_have_accessible_name("D1, wall, under fog")
    await expect(square(player, "B2")).to_be_disabled()
    await teller.get_by_role("link", name="Lift the fog").click()
    await teller.wait_for_url("**/map?tool=reveal")
    await drag(teller, "A1", "C4")
    await square(player, "B2").click()
    await expect(square(teller, "B2")).to_have_accessible_name("B2, floor, Mara (Ma)")
    await expect(square(player, "D1")).to_have_accessible_name("D1, fog")
    assert await flaws_of(teller, teller.url) == []


async def test_an_upload_reaches_the_shared_screen_once_it_is_approved(table, visit):
    table.st("feature pictures on")
    player, screen = await visit(table.wren, "pictures"), await visit(table.wren, "table.html")
    await player.get_by_label("Upload").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": png()})
    await player.get_by_label("What it shows").fill("The ford")
    await button(player, "Offer it").click()
    await expect(player.locator(".gallery")).to_contain_text("Waiting for the Storyteller")
    await expect(button(player, "Show the table")).to_have_count(0)
    teller = await visit(table.campaign.storyteller, "play")
    await button(teller.locator("#nudge"), "Show the table").click()
    await expect(screen.get_by_alt_text("The ford")).to_have_js_property("naturalWidth", 60)
    await expect(player.locator(".gallery")).to_contain_text("On the shared screen")
    await expect(teller.locator("#line")).to_be_in_viewport()
    assert await flaws_of(player, player.url) == []


async def test_the_browser_reads_narration_once_and_warns_before_any_words_leave_it(table, visit):
    table.st("feature voice on")
    table.st("say The ice groans")
    page = await visit(table.wren, "play")
    note = page.locator("#voice")
    await button(page, "More").click()
    await button(page, "Read aloud").click()
    await expect(note).to_contain_text("would send the text to its maker")
    await button(page, "Speak").click()
    await expect(note).to_contain_text("may send your speech to its maker")
    assert await page.evaluate("[spoken, listeners]") == [[], 0]
    await button(page, "More").click()
    await button(page, "Read aloud").click()
    for line in ("say It cracks! A 1.5 metre gap. Run", "dice d6"):
        await expect(page.locator(f"#action{await elsewhere(table, line)}")).to_be_visible()
    assert await page.evaluate("spoken") == ["The ice groans", "It cracks!", "A 1.5 metre gap.", "Run"]
    await button(page, "Speak").click()
    await expect(note).to_have_text("Listening.")
    await button(page, "Speak").click()
    await expect(page.locator("#line")).to_have_value("I wade in")


async def test_the_hosts_speech_service_takes_the_browsers_place(table, site, visit, media):
    site.app.state.speech = hosted.speech_in(media.settings())
    table.st("feature voice on")
    table.st("say The ice groans")
    page = await visit(table.wren, "play")
    for told in ("sent to the host’s speech service", "Recording"):
        await button(page, "Speak").click()
        await expect(page.locator("#voice")).to_contain_text(told)
    await button(page, "Speak").click()
    await expect(page.locator("#line")).to_have_value("I open the door")
    await page.locator("#line").clear()
    await button(page, "More").click()
    await button(page, "Read aloud").click()
    await elsewhere(table, "say It cracks")
    await page.wait_for_function("() => played === 2")
    assert [each["input"] for each in media.requests[-2:]] == ["The ice groans", "It cracks"]
    assert await page.evaluate("[spoken, listeners]") == [[], 0]


async def test_a_page_that_is_not_on_https_says_why_it_takes_no_speech(table, visit):
    table.st("feature voice on")
    page = await visit(table.wren, "play")
    await page.evaluate("Object.defineProperty(window, 'isSecureContext', { value: false }), null")
    await button(page, "Speak").click()
    await expect(page.locator("#voice")).to_contain_text("only over HTTPS")


async def test_nothing_of_them_shows_while_they_are_off(table, visit):
    page = await visit(table.campaign.storyteller, "play")
    await expect(page.locator("#line")).to_be_visible()
    traces = "a[href$='/map'], a[href$='/pictures'], #aloud, #speak, #voice, script[src$='voice.js']"
    await expect(page.locator(traces)).to_have_count(0)
    for path in ("map", "pictures"):
        assert "is off at this table" in await (await page.request.get(page.url.removesuffix("play") + path)).text()


async def test_an_open_screen_gains_a_feature_once_nothing_is_being_written_in_it(table, visit):
    page = await visit(table.wren, "play")
    await page.locator("#line").fill("I wade")
    await expect(page.locator(f"#action{await elsewhere(table, 'feature voice on')}")).to_be_visible()
    await page.wait_for_timeout(1100)
    await expect(page.locator("#line")).to_have_value("I wade")
    await page.locator("#line").clear()
    await expect(button(page, "Speak")).to_be_visible()
