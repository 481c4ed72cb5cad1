import asyncio
import random
import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import httpx
import psutil
import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from services.runtime.redrawing import LARGEST_FILE
from tests.support.pictures import SIDEWAYS_HEIC, interlaced_png, png, png_of_rows, saved
from tests.support.postgres import free_port
from tests.support.process import Program
from tests.support.public import archive_of
from tests.support.web_client import Markup, Site


@pytest.fixture
async def wren(table):
    table.character("Mara")
    table.character("Bran")
    return await Site(table.campaigns, table.campaign).signed_in(table.player("Wren", "Mara"))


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
        (lambda: png(0, (70_000, 1), "1"), 400, "65,535 pixels"),
        (lambda: png(0, (3000, 3000), "L")[:-2000], 400, "not a whole JPEG"),
        (lambda: SIDEWAYS_HEIC.read_bytes()[:-30], 400, "not a whole JPEG"),
        (lambda: saved(Image.new("RGB", (5100, 5100)), "WEBP", method=0), 400, "at most 25 megapixels"),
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


async def hung(table, client, content):
    response = await upload(client, content)
    assert response.status_code == 200, response.text
    return Image.open(BytesIO((await client.get(table.sheet("Mara").portrait)).content))


async def test_an_iphones_heic_is_taken_and_turned_upright(table, wren):
    red, _, blue = (await hung(table, wren, SIDEWAYS_HEIC.read_bytes())).getpixel((400, 20))
    assert red > 200 > blue


@pytest.mark.parametrize("side", [60, 2100])
async def test_a_sixteen_bit_grey_png_keeps_its_greys(table, wren, side):
    assert (await hung(table, wren, png(0x4000, (side, side), "I;16"))).getpixel((9, 9)) == (0x40, 0x40, 0x40)


def figure(size, kind):
    """Its head is red, and its feet are blue."""
    picture, (width, height) = Image.new("RGB", size, "green"), size
    picture.paste("red", (0, 0, width, height // 10))
    picture.paste("blue", (0, height - height // 10, width, height))
    return saved(picture, kind, **({"method": 0} if kind == "WEBP" else {}))


def colour_at(picture, y):
    pixel = picture.getpixel((240, y))
    return ("red", "green", "blue")[pixel.index(max(pixel))]


@pytest.mark.parametrize(("size", "kind"), [((300, 900), "PNG"), ((2000, 3600), "WEBP")])
async def test_a_standing_figure_keeps_its_head(table, wren, size, kind):
    assert colour_at(await hung(table, wren, figure(size, kind)), 5) == "red"


async def test_its_player_moves_the_crop_and_nobody_else_sees_the_rest(table, wren):
    await upload(wren, figure((300, 900), "PNG"))
    assert 'name="crop" min="0" max="100" value="0"' in (await wren.get("sheets/mara.html")).text
    await wren.post("sheets/mara.html", data={"csrf": wren.csrf, "crop": "100"})
    portrait = Image.open(BytesIO((await wren.get(table.sheet("Mara").portrait)).content))
    assert (colour_at(portrait, 5), colour_at(portrait, 475)) == ("green", "blue")
    other = await Site(table.campaigns, table.campaign).signed_in(table.player("Ivo", "Bran"))
    assert [(await each.get("uncropped/mara.jpg")).status_code for each in (wren, other)] == [200, 404]
    table.st("strike portrait Mara")
    again = await wren.post("sheets/mara.html", data={"csrf": wren.csrf, "crop": "0"})
    assert (again.status_code, (await wren.get("uncropped/mara.jpg")).status_code) == (400, 404)


def turned_clockwise():
    exif = Image.Exif()
    exif[0x0112] = 6
    return exif


def sixteen_bit(image):
    """Each row is filtered against the one above it."""
    above = Image.new("RGB", image.size)
    above.paste(image, (0, 1))
    rises, length = ImageChops.subtract_modulo(image, above).tobytes(), 3 * image.width
    wide = bytearray(2 * len(rises))
    wide[::2] = rises
    rows = (b"\2" + wide[at : at + 2 * length] for at in range(0, len(wide), 2 * length))
    return png_of_rows(image.size, 16, 2, rows)


@pytest.mark.parametrize(
    "write",
    [
        lambda image: saved(image, "PNG", compress_level=1),
        lambda image: saved(image.convert("RGB"), "PNG", compress_level=1, exif=turned_clockwise()),
        lambda image: saved(image.getchannel(0).convert("P").point(lambda n: n // 64), "PNG", bits=2, transparency=1),
        lambda image: sixteen_bit(image.convert("RGB")),
        lambda image: interlaced_png(image.getchannel(0)),
    ],
    ids=["alpha", "turned", "palette", "16-bit", "interlaced"],
)
async def test_every_kind_of_png_looks_as_it_did(table, wren, write):
    blots = Image.frombytes("RGBA", (5, 5), random.Random(1).randbytes(100))
    file = write(blots.resize((1901, 2203), Image.Resampling.NEAREST))
    whole = ImageOps.exif_transpose(Image.open(BytesIO(file))).convert("RGBA")
    on_paper = Image.alpha_composite(Image.new("RGBA", whole.size, "#ece4d2"), whole).convert("RGB")
    expected = ImageOps.fit(on_paper, (480, 480), centering=(0.5, 0))
    assert max(ImageStat.Stat(ImageChops.difference(await hung(table, wren, file), expected)).mean) < 3


async def test_a_refusal_leads_back_to_the_sheet(wren):
    link = re.search(r'<a href="([^"]+)">Go back', (await upload(wren, b"no picture")).text)
    assert "a new portrait" in (await wren.get(f"http://localhost{link[1]}")).text


def peak_megabytes(server):
    """The most that the server has held, and that each child which it has just now has."""
    kilobytes = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(OSError, TypeError):
            # A child that has not yet become a program of its own shows its parent's memory.
            if process == server or command_of(process) != command_of(server):
                kilobytes += int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
    return kilobytes * 1024 / 1e6


def command_of(process):
    return Path(f"/proc/{process.pid}/cmdline").read_bytes()


@pytest.mark.slow
async def test_large_portraits_that_arrive_together_take_the_memory_of_one(tmp_path):
    program, side = Program(tmp_path), 7700
    program.is_forked = False
    program.out("new", "ford")
    program.out("play", "ford", stdin="st: character add Mara")
    huge = png_of_rows((side, side), 8, 2, [b"\0" + b"\x80\x10\x10" * side] * side)
    before = set(psutil.Process().children())
    with program.serving("serve", "--port", free_port()) as (door, _):
        (server,) = set(psutil.Process().children()) - before
        root = door.partition("enter/")[0]
        async with httpx.AsyncClient(base_url=root, follow_redirects=True, timeout=None, trust_env=False) as client:
            client.csrf = Markup((await client.post(door)).text).hidden["csrf"]
            idle = peak = peak_megabytes(server)
            answers = asyncio.gather(*(upload(client, file) for file in [huge] * 3))
            while not (await asyncio.wait([answers], timeout=0.02))[0]:
                peak = max(peak, peak_megabytes(server))
    assert ({answer.status_code for answer in answers.result()}, peak - idle < 400) == ({200}, True), peak - idle


async def test_a_file_too_large_to_send_and_a_stale_form_lead_back_too(wren):
    too_large = await upload(wren, bytes(2 * LARGEST_FILE))
    wren.csrf = "stale"
    for refusal in (too_large, await upload(wren, png())):
        assert '<a href="/c/ford/sheets/mara.html">Go back' in refusal.text


async def test_a_second_tap_changes_nothing_and_is_no_error(table, wren):
    before = table.position
    assert [(await upload(wren, png("blue"))).status_code < 400 for _ in range(2)] == [True, True]
    assert table.position == before + 1
