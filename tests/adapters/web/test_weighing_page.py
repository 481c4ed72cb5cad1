"""The Weighing page shows all that a draft has been given, and how it ended."""

import pytest

from tests.support.web_client import Markup


@pytest.fixture
async def sol(site, table):
    actor = table.player("Sol")
    for line in ("create Ysolde concept:Deaf tie:Rings the flood bell", "item add Bell rope", "echo add Ring weight:1"):
        assert table.take(actor, line).action
    client = await site.signed_in(actor)
    client.actor = actor
    return client


async def part(client, name):
    return Markup((await client.get("weighing")).text, name)


async def test_it_shows_the_d20s_the_tie_claims_marks_and_what_became_of_a_request(sol, table):
    table.dice.load(17, 4)
    table.take(sol.actor, "draft dice")
    table.say("Bo", "create Bodo concept:Eels")
    about = table.act("Bo", "claim Ysolde She heard the flood")
    by = table.take(sol.actor, "claim Bodo He sold the nets").action.number
    table.st(f"claim second {about} as:Mara")
    table.st(f"claim accept {about}")
    table.st("mark Ysolde trait:Haunted note:Wakes at every tide")
    table.st(f"claim second {by} as:Mara")
    table.st(f"claim accept {by}")
    table.st(f"deny {table.take(sol.actor, 'want two-ranks str,dex').action.number} note:Keep it")
    text = " ".join((await part(sol, "live")).screen.text.split())
    for said in ("Birth Omen17", "Guiding Hand4", "Rings the flood bell", "Haunted", "Wakes at every tide"):
        assert said in text
    assert "She heard the flood" in (await part(sol, "claims-about-ysolde")).screen.text
    assert "He sold the nets" in (await part(sol, "claims-by-ysolde")).screen.text
    assert "Denied: Keep it" in (await part(sol, "requests")).screen.text


@pytest.mark.parametrize("section", ["echoes", "belongings"])
async def test_an_echo_or_a_belonging_is_removed_with_one_tap(sol, section):
    await sol.post("weighing", data={"csrf": sol.csrf, "control": (await part(sol, section)).buttons["Remove"]})
    assert "None yet." in (await part(sol, section)).screen.text


async def test_long_text_has_a_real_box_that_reopens_filled(sol):
    page = await sol.post("weighing", data={"csrf": sol.csrf, "control": (await part(sol, "live")).buttons["Describe"]})
    assert '<textarea name="text.tie" rows="3">Rings the flood bell</textarea>' in page.text


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        ("finalise Ysolde confirm:on", ("Ysolde is weighed", "Go to the table")),
        ("draft reject Ysolde note:Too like Mara", ("Too like Mara", "begin again")),
    ],
)
async def test_its_ending_is_announced_with_the_way_on(sol, table, ending, said):
    table.st(ending)
    text = (await part(sol, "live")).screen.text
    assert [each for each in said if each not in text] == []
