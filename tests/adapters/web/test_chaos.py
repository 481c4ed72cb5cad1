"""The Chaos, alone on a phone."""

import wave

from playwright.async_api import expect

from tests.support.browsing import button, flaws_of, seated
from tests.support.process import Program


def silence(file):
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000)


async def test_from_a_new_character_to_a_death_and_a_successor_with_sound_once_it_is_allowed(browser, tmp_path):
    async def turn(act, *words):
        before = await newest.get_attribute("id")
        await act
        await expect(newest).not_to_have_id(before)
        await expect(newest).to_contain_text(*words)

    async def typed(line):
        await page.locator("#line").fill(line)
        await page.locator("#line").press("Enter")

    (tmp_path / "ambience").mkdir()
    for name in ("Tavern - old inn.WAV", "battle.wav"):
        silence(tmp_path / "ambience" / name)
    with Program(tmp_path).serving("demo", "--system", "chaos", "--no-browser", "--port", 0) as (door, share):
        page = await seated(browser, door)
        newest, hand, sound = page.locator("#feed .card").first, page.locator("#hand"), page.locator("#ambience")
        await turn(button(hand, "Look for work").dblclick(), "It pays")
        await expect(newest).to_have_id("action2")
        await turn(typed("I shake on it"), "A new task")
        await expect(sound).to_have_js_property("src", "")
        await button(page, "More").click()
        await button(page, "Sound").click()
        await expect(sound).to_have_js_property("paused", False)
        await turn(typed("encounter Doom health:99 damage:5 faces:1,1,6,6,6,3,3"), "The Doom is 20 metres off")
        await expect(sound).to_have_attribute("src", "ambience/battle")
        await turn(hand.get_by_role("button", name="Attack").click(), "needing 4")
        if await page.locator("#vitals .state", has_text="Dead").count() == 0:
            await turn(typed("damage 99 faces:1"), "is dead")
        await turn(button(hand, "Create a character").click(), "where there is a vacancy")
        await expect(button(hand, "Set out")).to_be_in_viewport()
        root = page.url.removesuffix("play")
        assert [await flaws_of(page, root + path) for path in ("play", "days/1.html", "index.html")] == [[], [], []]
        watcher = await browser.new_page()
        await watcher.goto(share)
        assert (await watcher.request.get(root + "ambience/battle")).status == 404
