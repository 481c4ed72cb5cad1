"""Marked secrets are planted in The Chaos, the Crawler and the optional features, and looked for by every way in."""

import gzip
import re
from contextlib import suppress
from dataclasses import replace

import httpx
import pytest
from mcp.server.mcpserver.exceptions import ToolError

from adapters.mcp.server import Seat
from adapters.model import media as hosted
from domain.core.engine.values import Agency
from domain.games.crawler.combat.ladder import BULLETIN
from domain.tools.art import Commission, OfferArt
from services.api.dashboard import dashboard_for
from services.commands.gateway import Gateway
from services.jobs.backup import back_up
from services.members.access import pass_for
from services.store.portrait_files import keep_jpeg
from tests.support.chaos_table import chaos_table
from tests.support.crawler_table import BRAN, CrawlerTable, crawler_table
from tests.support.model_stand_in import move
from tests.support.public import all_that_is_said, all_that_is_shown, archive_of
from tests.support.table import Table
from tests.support.web_client import Site

PLANTED = (
    "map new The ford width:4 height:4",
    "map reveal A1-B2",
    "map token SECRETtoken at:D4",
    "contact add Pask",
    "contact add SECRETcontact is:SECRETnature hidden:yes",
    "note add SECRETnote",
    "whisper Mara SECRETwhisper",
    "ai SECRETquestion",
)
IN_THE_CRAWLER = (
    "mob add SECRETmob",
    "contact add SECRETfence hidden:yes",
    "contact unlock SECRETfence after:lootings",
    "loot add Spoon",
    "contact unlock SECRETcontact slaying:SECRETquarry",
    "table add More Bosses entries:SECRETboss (floor 1) | Goose (floor 1)",
    "split off The cellar who:Bran",
)


def marks(text):
    return set(re.findall(r"secret(?!s\b)[a-z]+", str(text).lower())) - {"secretly"}


def seated(table):
    table.wren, table.odo = table.player("Wren", "Mara"), table.player("Odo", "Bran")
    for feature in table.campaign.context(table.wren).hooks.features:
        if not feature.is_on(table.game):
            table.st(f"feature {feature.name} on")
    table.st("settings ai:copilot")
    return table


@pytest.fixture
def table(database):
    return seated(crawler_table(database, BRAN))


def offer_art(table, actor, caption):
    digest = keep_jpeg(table.campaign.store, caption.encode())
    offer = OfferArt(commission=Commission(words=caption, member=actor.member), digest=digest)
    Gateway(table.campaign).require(actor, offer)
    return f"art/{digest}.jpg"


def programs_of(table, site, actor):
    holder = pass_for(actor, table.game)
    headers = {"authorization": f"Bearer {table.campaign.access.new_token(holder)}"}
    api = httpx.AsyncClient(transport=httpx.ASGITransport(site.app), base_url="http://localhost", headers=headers)
    return api, Seat(table.campaigns, table.campaign.slug, holder, may_apply=False)


async def by_program(api, seat):
    told = [(await api.get(f"/api/v1/c/ford/{path}")).text for path in ("actions", "commands")]
    with suppress(ToolError):
        told += [await seat.state(), await seat.recall("SECRETnote SECRETmob SECRETcontact SECRETtoken SECRETwhisper")]
    return str(told)


async def on_the_site(site, client, picture):
    lines = ("talk SEC", "map move SEC", "picture show SEC", "mob remove SEC", "attack SEC")
    paths = (picture, "earlier", *(f"complete?line={line}" for line in lines))
    return await all_that_is_shown(site, client) + str([(await client.get(path)).text for path in paths])


async def test_each_reader_of_a_crawl_finds_only_what_they_were_told(table):
    for line in PLANTED + IN_THE_CRAWLER:
        table.st(line)
    picture, site = offer_art(table, table.wren, "SECRETart"), Site(table.campaigns, table.campaign)

    async def found_by(actor):
        shown = await on_the_site(site, await site.signed_in(actor), picture)
        ways = shown, await by_program(*programs_of(table, site, actor)), all_that_is_said(table, actor)
        return list(map(marks, ways))

    assert await found_by(table.odo) == [set()] * 3
    assert marks(await by_program(*programs_of(table, site, table.wren))) == {"secretwhisper", "secretart"}
    everything = await found_by(table.campaign.storyteller)
    assert all(each >= {"secrettoken", "secretcontact", "secretart"} for each in everything)
    assert set.union(*everything) == marks([PLANTED, IN_THE_CRAWLER, "SECRETart"])
    assert marks([await on_the_site(site, await site.viewer(), picture), archive_of(table)]) == set()


async def test_the_book_of_the_chaos_has_nothing_secret_struck_or_reverted(database):
    table = chaos_table(database)
    table.load(characters=[{"name": "Bran"}])
    seated(table)
    for line in (*PLANTED, "say SECRETstruck"):
        table.st(line)
    slip = table.act("st", "world add person SECRETslip")

    def published():
        screen = dashboard_for(table.campaign, table.odo)
        return marks([screen, *screen.days]), marks(archive_of(table))

    assert published() == ({"secretstruck", "secretslip"},) * 2
    table.st(f"revert {slip}")
    table.st("strike text SECRETstruck")
    assert published() == (set(), set())


async def test_a_removed_member_a_stranger_and_a_neighbour_get_nothing(table, database):
    table.st("say SECRETtalk")
    picture, site = offer_art(table, table.wren, "SECRETart"), Site(table.campaigns, table.campaign)
    browser, programs = await site.signed_in(table.wren), programs_of(table, site, table.wren)

    async def found_with(browser, programs):
        pages = [(await browser.get(path)).text for path in (picture, "play", "pictures", "earlier", "table.html")]
        return marks([pages, await by_program(*programs)])

    assert await found_with(browser, programs) == {"secrettalk", "secretart"}
    table.st("member remove Wren")
    other = Table(database, "other")
    theirs, neighbour = Site(other.campaigns, other.campaign), site.stranger()
    neighbour.cookies.update(dict((await theirs.signed_in(other.campaign.storyteller)).cookies))
    visits = (
        (browser, programs),
        (site.stranger(), programs),
        (neighbour, programs_of(other, site, other.campaign.storyteller)),
    )
    assert [await found_with(*each) for each in visits] == [set()] * 3
    assert marks(all_that_is_said(table, table.wren)) == set()


def test_a_waiting_request_names_no_contact_that_it_would_unlock_and_an_approved_one_does(table):
    table.st("contact add SECRETfence hidden:yes")
    table.st("contact unlock SECRETfence after:lootings")
    table.st("loot add Spoon")
    asked = table.take(replace(table.wren, agency=Agency.ASSISTANT), "loot take Spoon").action.number
    assert marks(table.card(asked)) == set()
    table.st(f"approve {asked}")
    assert marks(table.card(asked)) == {"secretfence"}


def test_a_revert_does_not_tell_the_caption_of_a_picture_that_is_taken_down(table):
    offer_art(table, table.wren, "SECRETart")
    shown = table.act("st", "picture show SECRETart")
    assert marks(table.card(shown)) == {"secretart"}
    reverted = table.act("st", f"revert {shown}")
    assert marks([table.card(shown), table.card(reverted)]) == set()


async def test_no_service_is_sent_a_secret_a_struck_name_or_reverted_narration(table, model, media):
    for line in ("contact add Pask", "note add SECRETnote", "mob add SECRETmob", "strike text Mara"):
        table.st(line)
    job = model.job_for(table.campaigns)
    model.says("Hm.", move("search history"), move("search history"), "Hm.")
    for actor, line in ((table.wren, "talk Pask I am Mara"), (table.odo, "ai what is the mob or note?")):
        await job.reply_to("ford", table.take(actor, line).action.number)
    assert ("███ says to you" in model.requests[0], marks(model.requests)) == (True, set())
    assert "Mara" not in str(model.requests)
    await job.reply_to("ford", table.act("st", "ai what is the note?"))
    assert "secretnote" in marks(model.requests)

    site = Site(table.campaigns, table.campaign, speech=hosted.speech_in(media.settings()))
    browser, slip = await site.signed_in(table.odo), table.act("st", "say The reeve did it")
    assert (await browser.get(f"voice/{slip}.mp3")).is_success
    table.st(f"revert {slip}")
    assert ((await browser.get(f"voice/{slip}.mp3")).status_code, len(media.requests)) == (404, 1)


def test_another_campaign_gets_no_struck_words_from_a_ghost_or_a_legend(table, database):
    other = CrawlerTable(database, "other", "crawler")
    for line in ("feature arena on", "feature legends on", "create Sol"):
        other.st(line)
    for line in ("settings name:SECRETland", "bio epithet the SECRETname as:Mara", "arena enter as:Mara"):
        table.st(line)

    def carried():
        code = table.st("legend save as:Mara").result.code
        brought = other.take(other.player("Ivo"), f"legend bring {code}").text
        return marks([brought, other.campaign.context(other.campaign.storyteller).bulletins(BULLETIN)])

    assert carried() == {"secretland", "secretname"}
    table.st("strike text SECRETland")
    table.st("strike text SECRETname")
    assert carried() == set()


async def test_a_backup_holds_the_private_record_and_nothing_that_signs_in(table, tmp_path):
    site, st = Site(table.campaigns, table.campaign), table.campaign.storyteller
    table.st("mob add SECRETmob")
    (api, _), browser, link = programs_of(table, site, st), await site.signed_in(st), site.link_for(table.wren)
    signin = await api.post("/api/v1/c/ford/lines", json={"line": "invite Ivo"}, headers={"idempotency-key": "1"})
    keys = [api.headers["authorization"].split()[1], *browser.cookies.values()]
    links = re.findall(r"enter/([\w-]+)", f"{link} {signin.text}")
    back_up(table.campaigns.database, "ford", tmp_path / "backup")
    held = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    assert (marks(held), len(links)) == ({"secretmob"}, 2)
    assert [each for each in (*keys, *links) if each in held] == []
