"""A sheet on paper."""

import re

import pytest

from domain.games.kodranni.sheet.skills import RULING
from tests.support.pictures import png

CLAIM = "She once stood three nights at the ford in winter, and would not say for whom she waited"


@pytest.mark.parametrize("paper", ["Letter", "A4"])
async def test_a_full_sheet_with_a_portrait_takes_one_page(phone, table, paper):
    table.character(
        "Ylva Marsh-Walker",
        concept="A ferrywoman who has buried two husbands and one boat",
        seen="A broad woman in an oiled coat, with rope scars on both hands and a voice that carries over water",
        tie="She keeps the only ferry, and everyone owes her a crossing",
        skills={skill: {"rank": 1, "practice": 5} for skill in sorted(RULING, key=len)[-16:]},
        echoes=[
            {"title": f"Keep the ford open in winter {n}", "note": "When the crossing is at stake"} for n in range(4)
        ],
        items=[{"name": f"A boar spear {n}", "note": "Her father’s"} for n in range(6)],
        notes=[f"Bran says: {CLAIM} {n}" for n in range(3)],
        traits=["Salt-cracked hands", "Sleeps lightly", "Owed by all"],
        standing={"Arms": "Trusted", "Faith": "Acknowledged"},
        harm={"Fever": 1},
    )
    page = (await phone(table.campaign.storyteller, "sheets/ylva-marsh-walker.html")).page
    await page.get_by_text("a new portrait").click()
    await page.set_input_files("[type=file]", {"name": "me.png", "mimeType": "image/png", "buffer": png()})
    await page.get_by_role("button", name="Hang it").click()
    await page.get_by_role("img", name="A portrait of").wait_for()
    assert await page.locator(".skills li").count() == 16
    assert len(re.findall(rb"/Type\s*/Page\b", await page.pdf(format=paper))) == 1
