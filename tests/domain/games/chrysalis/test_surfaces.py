import re
from contextlib import closing

import pytest

from services.delivery.bindings import issue_code, slug_behind
from services.jobs.backup import back_up, restore
from services.registry import SYSTEMS
from services.site.desk import desk
from services.store.ledger import slugs
from services.store.sqlite import open_sqlite
from tests.support import discord_server as on_discord
from tests.support import fluxer_server as on_fluxer
from tests.support.chrysalis_evening import PLAYERS, play_the_evening
from tests.support.drivers import TypingDriver
from tests.support.public import all_that_is_said, all_that_is_shown, archive_of, broken_links
from tests.support.table import Table, campaigns_on
from tests.support.web_client import Site, WebDriver

SUSPICION = "You feel Kael is being deceptive."


@pytest.fixture
async def as_typed(database):
    return await play_the_evening(TypingDriver(Table(database, "typed", "chrysalis"), PLAYERS))


async def test_the_evening_in_the_browser_with_its_backup_and_archive(database, as_typed, tmp_path):
    table = Table(database, system="chrysalis")
    driver = await WebDriver.seat(table, PLAYERS)
    assert await play_the_evening(driver) == as_typed
    assert [SUSPICION in (await driver.clients[who].get("play")).text for who in PLAYERS] == [True, False]
    archive = archive_of(table)
    assert (broken_links(archive), "sessions/1/sheets/mara.html" in archive, "owes" in str(archive)) == (
        [],
        True,
        False,
    )
    back_up(database, table.campaign.slug, tmp_path / "evening.kodranni")
    with closing(open_sqlite(tmp_path / "elsewhere.sqlite3")) as elsewhere:
        restore(elsewhere, tmp_path / "evening.kodranni", SYSTEMS)
        game, table.campaign = table.game, campaigns_on(elsewhere).open(table.campaign.slug)
        assert (table.game, archive_of(table)) == (game, archive)


async def test_the_evening_on_discord(database, as_typed):
    async with on_discord.discord_server(database) as server:
        await server.bind(system="chrysalis")
        driver = on_discord.DiscordDriver(server, PLAYERS)
        assert await play_the_evening(driver) == as_typed
        direct = [" ".join(map(on_discord.text, driver.people[who].user.dm_channel.history())) for who in PLAYERS]
        assert [SUSPICION in each for each in direct] == [True, False]
        assert not re.search("decept|lies|ecord", " ".join(map(on_discord.text, server.cards())))


@pytest.mark.parametrize("driver", [on_fluxer.ReactingFluxerDriver, on_fluxer.TypedFluxerDriver])
async def test_the_evening_on_fluxer(database, as_typed, driver):
    async with on_fluxer.fluxer_server(database) as server:
        await server.bind("chrysalis")
        driver = driver(server, PLAYERS)
        assert await play_the_evening(driver) == as_typed
        direct = [" ".join(map(on_fluxer.text, server.direct(driver.people[who]))) for who in PLAYERS]
        assert [SUSPICION in each for each in direct] == [True, False]
        assert not re.search(
            "deceptive|lies to|Attempt recorded|owes", " ".join(map(on_fluxer.text, server.fluxer.cards()))
        )


async def test_a_discord_server_takes_one_system_and_shows_only_its_commands(database):
    other = Table(database, "other")
    async with on_discord.discord_server(database) as server:
        await server.bind(system="chrysalis")
        names = {
            each["name"]
            for each in await server.env.bot.http.get_guild_commands(server.env.bot.application_id, server.guild.id)
        }
        assert ("attack" in names, "tide" in names) == (True, False)
        second, code = server.guild.create_text_channel("second"), issue_code(database, other.campaign.slug)
        for how in ({"name": "Fen", "system": "kodranni"}, {"code": code}):
            answer = await server.manager.slash(second, "bind", role=server.role, **how)
            assert "This server plays chrysalis" in on_discord.text(answer.response)
        assert (slug_behind(database, code), slugs(database)) == ("other", ["other", "the-ford"])
        await server.manager.slash(second, "bind", role=server.role, name="Fen")
        assert server.campaigns.open("fen").system.name == "chrysalis"


async def test_a_kodranni_table_sees_nothing_of_chrysalis(database):
    table = Table(database)
    table.character("Mara")
    table.switch_everything_on()
    table.st("settings ai:copilot")
    site, st = Site(table.campaigns, table.campaign), table.campaign.storyteller
    shown = (await all_that_is_shown(site, await site.signed_in(st))).rpartition('{"openapi"')[0]
    helped = " ".join(table.st(f"help {title}").text for title in table.campaign.system.catalogue.chapters)
    pages = " ".join(
        f"{path} {text.decode()}" for path, text in archive_of(table).items() if path.endswith((".html", ".css"))
    )
    everything = shown + helped + pages + all_that_is_said(table, st)
    assert re.findall("chrysalis|composure|essence|intranet|secure record|overrule", everything, re.I) == []
    for name in SYSTEMS["chrysalis"].catalogue.keys() - table.campaign.system.catalogue.keys():
        assert re.match("There is no command|Which do you mean", table.refusal("st", name))


def test_the_desk_lists_the_characters_and_each_of_its_buttons_opens_a_form(table):
    gm = table.campaign.storyteller
    roster, handbook = desk(table.campaign, gm).context["sections"]["The game"]
    assert sorted(each.label for each in roster.body) == ["Kael", "Mara"]
    answers = [table.press(gm, card, each.label) for card in (roster, handbook) for each in card.buttons]
    assert [(each.action, each.is_refusal, each.card is not None) for each in answers] == [(None, False, True)] * 10
