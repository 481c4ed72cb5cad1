from io import BytesIO

import pytest
from PIL import Image

from services.site.portraits import LARGEST_FILE
from tests.support.pictures import png
from tests.support.public import archive_of
from tests.support.web_client import Site


@pytest.fixture
async def wren(table):
    table.character("Mara")
    table.character("Bran")
    return await Site(table.hall, table.campaign).signed_in(table.player("Wren", "Mara"))


async def upload(client, content, page="mara"):
    return await client.post(f"sheets/{page}.html", data={"csrf": client.csrf}, files={"portrait": ("a.png", content)})


def portraits(table):
    return [path for path in archive_of(table) if path.startswith("portraits/")]


async def test_a_photograph_is_turned_upright_and_loses_its_metadata(table, wren):
    photograph, exif, file = Image.new("RGB", (900, 900), "blue"), Image.Exif(), BytesIO()
    photograph.paste("red", (0, 0, 450, 900))
    exif.update({0x0112: 6, 0x010E: "Taken at 14 Mill Lane"})
    photograph.save(file, "JPEG", exif=exif)
    await upload(wren, file.getvalue())
    served = (await wren.get(table.sheet("Mara").portrait)).content
    red, _, blue = Image.open(BytesIO(served)).getpixel((400, 20))
    assert (b"Mill Lane" in served, red > 200 > blue) == (False, True)


@pytest.mark.parametrize(
    ("content", "status", "why"),
    [
        (lambda: b"<svg onload='alert(1)'/>", 400, "not a whole JPEG"),
        (lambda: b"", 400, "not a whole JPEG"),
        (lambda: png(size=(900, 900))[:200], 400, "not a whole JPEG"),
        (lambda: png(0, (9000, 9000), "1"), 400, "60 megapixels"),
        (lambda: png(0, (20_000, 20_000), "1"), 400, "60 megapixels"),
        (lambda: bytes(2 * LARGEST_FILE), 413, "15 MB"),
    ],
)
async def test_what_is_no_picture_or_is_huge_is_refused_clearly(table, wren, content, status, why):
    before, response = table.position, await upload(wren, content())
    assert (response.status_code, why in response.text, table.position) == (status, True, before)


async def test_only_its_player_or_the_storyteller_gives_a_character_a_portrait(table, wren):
    assert "not your character" in (await upload(wren, png(), "bran")).text
    wren.csrf = "stale"
    assert (await upload(wren, png())).status_code == 403


async def test_the_past_keeps_its_portrait_until_it_is_struck(table, wren):
    await upload(wren, png("red"))
    first = table.sheet("Mara").portrait
    table.st("session start")
    table.st("session end")
    await upload(wren, png("blue"))
    assert len(portraits(table)) == 2
    table.st("strike portrait Mara")
    assert (portraits(table), (await wren.get(first)).status_code) == ([], 404)
    await upload(wren, png("green"))
    assert portraits(table) == [table.sheet("Mara").portrait]
