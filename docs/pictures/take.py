"""Takes the README's pictures from the demo: `make pictures`."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.process import Program

GAP = 24
PLATES = {
    "phones": ((390, 720), 1.25, ("play", "sheet", "sessions/1/story.html", "weighing")),
    "desktops": ((1280, 720), 0.8, ("play", "index.html")),
}
SEATS = {"play": "Hesk", "weighing": "Ysolde"}
UNDER_WAY = """\
Ysolde: create Ysolde concept:A bell-ringer gone deaf tie:Rings the flood bell
Ysolde: draft foundation str 2
Hesk: item add Boar spear
st: foe add Toll-man foundations:“str 2” skills:“bash 1” count:2
Hesk: say *leans out over the parapet* Put out that lantern. I want to hear where he is.
Hesk: roll per pierce exertion:1 tide:yes
st: say The sawing stops.
"""

with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
    program = Program(Path(home))
    program.is_forked = False
    with program.serving("demo", "--no-browser", "--port", 0) as (door, _):
        program.out("play", "demo", stdin=UNDER_WAY)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, ((width, height), scale, paths) in PLATES.items():
            page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
            page.goto(door)
            page.click("button")
            page.wait_for_url("**/play")
            root, step = page.url.removesuffix("play"), round(width * scale) + GAP
            plate = Image.new("RGB", (len(paths) * step + GAP, round(height * scale) + 2 * GAP), "#4a4036")
            for place, path in enumerate(paths):
                if name == "phones" and path in SEATS:
                    page.goto(root + "play")
                    page.get_by_role("button", name="Pages").click()
                    with page.expect_navigation():
                        page.locator(".seats").get_by_role("button", name=SEATS[path]).click()
                page.goto(root + path)
                page.evaluate("document.fonts.ready")
                plate.paste(Image.open(BytesIO(page.screenshot())), (GAP + place * step, GAP))
            plate.quantize(128).save(Path(__file__).with_name(f"{name}.png"), optimize=True)
