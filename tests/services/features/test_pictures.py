"""Scene art and portraits, uploaded or made by the stand-in for an image service."""

import asyncio

import pytest

from adapters.model import media as hosted
from domain.tools.art import COMMISSIONS, GALLERY
from services.cards.pictures.plate import png_of
from services.jobs.painting import PaintingJob
from services.store.portrait_files import jpeg_of
from tests.support.pictures import png
from tests.support.web_client import Site


@pytest.fixture
def table(table):
    table.st("feature pictures on")
    return table


async def painted(table, media, **settings):
    job = PaintingJob(table.campaigns, hosted.painter_in(media.settings(**settings)))
    job.wake("ford")
    await asyncio.gather(*job.tasks.values())
    assert not table.game[COMMISSIONS]


async def test_an_upload_reaches_the_shared_screen_only_once_the_storyteller_shows_it(table):
    site = Site(table.campaigns, table.campaign)
    wren, odo, viewer = await site.signed_in(table.wren), await site.signed_in(table.odo), await site.viewer()
    spec = {"csrf": wren.csrf, "nonce": "one page", "caption": "The <b>ford</b>"}
    for _ in range(2):
        assert (await wren.post("art/offer", data=spec, files={"picture": png(3)})).status_code < 400
    (art,) = table.game[GALLERY].values()

    async def who_sees_it():
        return [(await each.get(f"art/{art.digest}.jpg")).is_success for each in (wren, odo, viewer)]

    assert await who_sees_it() == [True, False, False]
    assert "Only the Storyteller" in table.take(table.wren, "picture show The").objection
    card = table.st("picture show The").posted
    assert await who_sees_it() == [True, True, True]
    assert f'{art.digest}.jpg" alt="The &lt;b&gt;ford' in (await viewer.get("table.html")).text
    assert png_of(card.picture, {art.digest: jpeg_of(table.campaign.store, art.digest)}).startswith(b"\x89PNG")
    table.st("picture remove The")
    assert (await who_sees_it(), table.card(card.number).picture) == ([False] * 3, None)


@pytest.mark.parametrize("model", ["painter", "gpt-image-1"])
async def test_a_made_picture_waits_for_the_storyteller_and_its_prompt_holds_no_secret(table, media, model):
    table.st("note add SECRETplot")
    table.st("strike text Grendel")
    table.take(table.wren, "picture make Grendel at the ford")
    await painted(table, media, image_model=model)
    assert (media.requests[0]["prompt"].endswith("███ at the ford"), "SECRET" in str(media.requests)) == (
        True,
        False,
    )
    assert [art.shown_in for art in table.game[GALLERY].values()] == [0]
    assert "waits for approval" in table.st("notices").text


async def test_a_portrait_is_made_from_the_sheet_and_hung_by_its_player(table, media):
    table.st("describe seen:Grey braids as:Mara")
    table.take(table.wren, "picture portrait")
    await painted(table, media)
    assert ("Grey braids" in media.requests[0]["prompt"], table.sheet("Mara").portrait) == (True, "")
    table.take(table.wren, "picture show portrait")
    assert table.sheet("Mara").portrait


@pytest.mark.parametrize(
    ("mischief", "told"),
    [
        (429, "is busy"),
        (400, "refused the request"),
        (503, "could not be reached"),
        ("hang", "took too long"),
        (b"<html>", "no usable answer"),
        ({"data": []}, "no usable answer"),
        ({"data": [{"url": "http://localhost:1/picture.png"}]}, "no usable answer"),
        ({"data": [{"b64_json": "bm90IGEgcGljdHVyZQ=="}]}, "not a whole JPEG"),
    ],
)
async def test_a_failure_costs_a_notice_in_our_own_words(table, media, monkeypatch, mischief, told):
    monkeypatch.setattr(hosted, "PAINTING_SECONDS", 0.05 if mischief == "hang" else 60)
    media.mischief.append(mischief)
    table.take(table.wren, "picture make A ford")
    await painted(table, media)
    notice = table.take(table.wren, "notices").text
    assert (told in notice, "SERVICE SAYS" in notice, len(table.game[GALLERY])) == (True, False, 0)


async def test_a_wrong_key_is_neither_shown_nor_logged(table, media, capsys):
    table.take(table.wren, "picture make A ford")
    await painted(table, media, image_key="sk-wrong")
    assert "sk-wrong" not in table.take(table.wren, "notices").text + "".join(capsys.readouterr())


def test_three_pictures_may_wait_and_with_no_service_it_says_so(table):
    for _ in range(3):
        table.st("picture make A ford")
    assert "being made already" in table.refusal("st", "picture make A ford")
    table.campaigns.has_painter = False
    table.campaigns.close_idle(0)
    table.campaign = table.campaigns.open("ford")
    assert "named no image service" in table.refusal("st", "picture make A ford")
