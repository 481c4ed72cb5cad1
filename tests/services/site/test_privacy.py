"""Secrets are planted, each marked, and then looked for in every byte that the public can reach."""

import re

import pytest

from services.delivery.bindings import issue_code
from services.members.people import Account
from tests.support.public import Stream, all_that_is_said, all_that_is_shown, archive_of
from tests.support.web_client import Site

HIDDEN = (
    "Mara: roll str slash note:SECRETroll audience:private",
    "Mara: dice 40d6 note:SECRETdice audience:storyteller",
    "Mara: table roll Omens audience:private",
    "st: npc SECRETnpc foundation:3 audience:storyteller",
    "st: whisper Mara SECRETwhisper",
    "Mara: whisper st SECRETconfession",
    "st: note add SECRETplot title:SECRETtitle",
)
PLANTED = (
    "st: session start",
    "st: omen set 9 SECRETface hidden:yes",
    "Ysolde: create Ysolde concept:SECRETconcept",
    "Ysolde: draft skill lockpicking 3",
    "Ysolde: echo add SECRETecho weight:1",
    "st: correct skill Ysolde forgery practice:137",
    "Mara: item add SECRETdenied",
    "st: deny 6 note:SECRETnote",
    "Mara: item add SECRETwaiting",
    "st: npc SECRETreverted foundation:9 note:SECRETslip",
    "st: session end",
    "st: revert 9",
    "Mara: roll str note:In the open",
    "st: table add Omens entries:SECRETentry | SECRETentry",
    "st: ask dice Mara 1d977r1 label:SECRETlabel stakes:SECRETstakes audience:private",
    *HIDDEN,
    "Mara: dice 1d977r1 asked:14 audience:private",
)
HIDDEN_WORDS = ["d977r1", "SECRETlabel", "SECRETstakes", "SECRETentry", *re.findall(r"SECRET\w+", " ".join(HIDDEN))]


@pytest.fixture
def site(table):
    table.character("Mara")
    table.character("Bran")
    table.player("Wren", "Mara")
    return Site(table.campaigns, table.campaign)


@pytest.fixture
def secrets(table, site):
    account = Account(platform="discord", id="900913371337", name="SECRETnickname")
    member = table.campaign.people.member_for(account)
    for line in PLANTED:
        table.say(*line.split(": ", 1))
    link = site.link_for(table.campaign.actor(member))
    tokens = [link.rpartition("/")[2], issue_code(table.campaigns.database, table.campaign.slug)]
    return [
        "SECRET",
        "d977r1",
        "Ysolde",
        "Practice 137",
        account.id,
        member,
        table.campaign.storyteller.member,
        *tokens,
    ]


def found(secrets, text):
    return [secret for secret in secrets if secret.casefold() in text.casefold()]


def test_the_archive_holds_no_secret(table, secrets):
    everything = " ".join(f"{path} {content.decode('latin-1')}" for path, content in archive_of(table).items())
    assert "In the open" in everything
    assert found([*secrets, table.campaign.keys.share_key()], everything) == []


async def test_a_viewer_can_reach_no_secret(site, secrets):
    everything = await all_that_is_shown(site, await site.viewer(), ["sheets/ysolde.html", "records/ysolde.html"])
    assert "In the open" in everything
    assert found(secrets, everything) == []


async def test_the_storyteller_can_reach_them_so_the_search_is_sound(table, site, secrets):
    everything = await all_that_is_shown(site, await site.signed_in(table.campaign.storyteller))
    marked = {word.partition(":")[2] or word for line in PLANTED for word in line.split() if "SECRET" in word}
    marked -= {"SECRETlabel", "SECRETstakes"}
    assert set(found([*marked, "SECRETnickname"], everything)) == {*marked, "SECRETnickname"}


async def test_a_player_has_no_desk_no_audit_trail_and_no_sight_of_anothers_draft(table, site, secrets):
    odo = await site.signed_in(table.player("Odo", "Bran"))
    assert [(await odo.get(path)).status_code for path in ("desk", "audit")] == [403, 403]
    everything = await all_that_is_shown(site, odo, [f"weighing?of={n}" for n in range(12)])
    assert found(["SECRETface", "SECRETecho", "SECRETnickname", "Lockpicking goes", *HIDDEN_WORDS], everything) == []


def test_no_command_tells_another_player_of_a_secret(table, secrets):
    assert found(HIDDEN_WORDS, all_that_is_said(table, table.player("Odo", "Bran"))) == []
    assert len(found(HIDDEN_WORDS, all_that_is_said(table, table.campaign.storyteller))) >= 5


async def test_secrets_change_nothing_that_another_player_can_reach_so_no_figure_derives_from_them(table, site):
    odo = table.player("Odo", "Bran")
    table.st("table add Omens entries:Crow | Well")
    browser, reached = await site.signed_in(odo), []
    for lines in ((), HIDDEN):
        for line in lines:
            table.say(*line.split(": ", 1))
        pages = re.sub(r'name="nonce" value="\w+"', "", await all_that_is_shown(site, browser))
        reached.append((pages, all_that_is_said(table, odo, secrets=len(HIDDEN) + 5), archive_of(table)))
    assert reached[0] == reached[1]


async def test_a_secret_action_wakes_no_viewers_page(table, site):
    stream = Stream(site, await site.viewer(), "table.html")
    await stream.next()
    for line in ("omen set 9 Wolves hidden:yes", "omen set 4 Thin ice"):
        await table.campaigns.visit(table.campaign.slug, lambda campaign, line=line: table.st(line))
    assert "Thin ice" in await stream.next()
    stream.close()


async def test_the_snapshot_is_described_by_openapi(site):
    viewer = await site.viewer()
    schemas = (await viewer.get("http://localhost/openapi.json")).json()["components"]["schemas"]
    assert set(schemas["KodranniSnapshot"]["properties"]) == set((await viewer.get("campaign.json")).json())
