"""A rule system that the product has never heard of, on every surface."""

import asyncio
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import timedelta

import pytest

from domain.core.cast import CHARACTERS
from domain.core.commands import Command
from domain.core.engine import Collection, Event
from domain.core.engine.rulebook import Collision
from domain.core.engine.values import Agency
from domain.core.timers import TIMERS
from services.cards.card_set import CardSet
from services.commands.due_times import DUE_TIMES
from services.features.core.part import TABLE
from services.features.tools.part import TOOLS
from services.jobs.backup import back_up, restore
from services.jobs.timers import fire_due_timers
from services.runtime.open_campaigns import OpenCampaigns
from services.site.audit import audit
from services.store.sqlite import open_sqlite
from services.systems.system import Part, System
from tests.support import discord_server as on_discord
from tests.support import ferry
from tests.support import fluxer_server as on_fluxer
from tests.support.ferry import EXPERIENCE, IS_NIGHT, RULES, WITH_FERRY
from tests.support.public import archive_of, broken_links
from tests.support.table import Table
from tests.support.web_client import WebDriver


@pytest.fixture
def table(database):
    return Table(database, system="ferry", systems=WITH_FERRY)


@pytest.fixture
def wren(table):
    wren = table.player("Wren")
    table.take(wren, "create Mara")
    return wren


def an_hour_passes(table):
    table.now = table.campaign.clock() + timedelta(hours=1)


def another_process(table):
    return OpenCampaigns(table.campaigns.database, WITH_FERRY)


@asynccontextmanager
async def in_the_browser(table):
    yield await WebDriver.seat(table, ["Wren"]), lambda: asyncio.sleep(0)


@asynccontextmanager
async def in_discord(table):
    async with on_discord.discord_server(table.campaigns.database, table.dice, table.campaigns) as server:
        await server.bind(system="ferry")

        async def settle():
            await server.env.bot.chat.outbox.finish(patience=10)

        yield on_discord.DiscordDriver(server, ["Wren"]), settle


@asynccontextmanager
async def in_fluxer(table):
    async with on_fluxer.fluxer_server(table.campaigns.database, campaigns=table.campaigns) as server:
        await server.bind("ferry")
        yield on_fluxer.ReactingFluxerDriver(server, ["Wren"]), server.settle


@pytest.mark.parametrize("surface", [in_the_browser, in_discord, in_fluxer])
async def test_a_gate_a_reaction_a_request_that_rolls_and_a_timer_work_by_taps(table, surface):
    async with surface(table) as (t, settle):
        await t.do("Wren", "create", name="Mara")
        asked = await t.do("Wren", "row", oars=2)
        assert (table.dice.thrown, "Dice are rolled" in t.card(asked)) == (0, True)
        table.dice.load(3, 4)
        rowed = await t.do("st", "approve", card=(asked, "Approve"))
        assert all(words in t.card(rowed) for words in ("Mara rows 7 strokes", "Mara gains 7 experience"))
        dusk = await t.do("st", "dusk")
        an_hour_passes(table)
        await fire_due_timers(table.campaigns)
        await settle()
        assert "Nobody rows at night" in await t.look("Wren", "row")
        assert "Night falls" in t.card(dusk + 1)


def test_a_gate_stops_an_approval_too(table, wren):
    asked = table.take(wren, "row").action.number
    table.st("nightfall")
    assert "Nobody rows at night" in table.refusal("st", f"approve {asked}")


def test_a_reaction_does_not_tie_actions_together_for_revert(table, wren):
    table.dice.load(1, 2, 4)
    first, *_ = (table.act("st", "row as:Mara") for _ in range(3))
    table.st(f"revert {first}")
    assert (list(table.game[EXPERIENCE].values()), another_process(table).open("ford").game) == ([6], table.game)


def test_a_system_can_replace_a_table_tool(table):
    assert "The bow goes first" in table.st("initiative").text


async def test_a_secret_part_reaches_its_reader_and_nobody_else(table, wren):
    odo, searched = table.player("Odo"), table.st("search Mara").action
    assert len({each.item.id for each in searched.events[1].events}) == 2
    public = [str(table.card(searched.number, odo)), table.take(odo, "notices").text, str(archive_of(table))]
    assert (["pockets" in each for each in public], "searches the hold" in public[0]) == ([False] * 3, True)
    assert "pockets a key" in table.take(wren, "notices").text
    assert "pockets a key" in str(audit(table.campaign, table.campaign.storyteller, {}).context["lines"])
    assert "pockets" not in table.st(f"revert {searched.number}").text
    assert "No notice" in table.take(wren, "notices").text


def test_it_has_a_public_site_without_supplying_one(table, wren):
    archive = archive_of(table)
    assert (b"Mara" in archive["sheets/mara.html"], broken_links(archive)) == (True, [])


async def test_a_timer_fires_once_when_due_in_a_campaign_that_no_process_has_open(table):
    table.st("dusk")
    processes, before = [another_process(table) for _ in range(3)], table.position
    await fire_due_timers(processes[0])
    assert (table.position, processes[0].if_open("ford")) == (before, None)
    an_hour_passes(table)
    await asyncio.gather(*map(fire_due_timers, processes))
    assert (table.position - before, table.game[IS_NIGHT]) == (1, True)
    assert (table.campaign.ledger.view.recent[-1].agency, table.campaigns.store.all(DUE_TIMES)) == (Agency.SYSTEM, {})


@pytest.mark.parametrize("meanwhile", ["revert 1", "nightfall"])
async def test_a_timer_that_was_reverted_or_overtaken_does_nothing_and_is_forgotten(table, meanwhile):
    table.st("dusk")
    table.st(meanwhile)
    before = table.game.public_actions
    an_hour_passes(table)
    await fire_due_timers(table.campaigns)
    assert (table.game.public_actions, len(table.game[TIMERS]), table.campaigns.store.all(DUE_TIMES)) == (before, 0, {})


async def test_reverting_what_a_timer_did_does_not_fire_it_again(table):
    dusk = table.act("st", "dusk")
    an_hour_passes(table)
    await fire_due_timers(table.campaigns)
    table.st(f"revert {dusk + 1}")
    await fire_due_timers(table.campaigns)
    assert (table.game[IS_NIGHT], len(table.game[TIMERS])) == (False, 0)


async def test_a_restored_campaigns_timer_still_fires(table, tmp_path):
    table.st("dusk")
    back_up(table.campaigns.database, "ford", tmp_path / "ford.kodranni")
    an_hour_passes(table)
    with closing(replace(open_sqlite(tmp_path / "elsewhere.sqlite3"), clock=table.campaign.clock)) as elsewhere:
        restore(elsewhere, tmp_path / "ford.kodranni", WITH_FERRY)
        await fire_due_timers(campaigns := OpenCampaigns(elsewhere, WITH_FERRY))
        assert campaigns.open("ford").game[IS_NIGHT]


class Twin(Event, topic="ferry.rowed.1"):
    pass


class Namesake(Command, command="row"):
    pass


def two_cards_for_one_event():
    def decorate(cards):
        @cards.decorate_card.register
        def _rowed(event: ferry.Rowed, card, game): ...

        return cards

    return [decorate(CardSet()), decorate(CardSet())]


@pytest.mark.parametrize(
    "part",
    [
        Part([Collection(CHARACTERS.name, int, int)], {}),
        Part([Twin], {}),
        Part([], {"More": [Namesake]}),
        Part([], {"The ferry": []}),
        Part([], {}, cards=two_cards_for_one_event()),
    ],
    ids=["collection", "topic", "command", "chapter", "card"],
)
def test_a_name_that_is_taken_twice_raises(part):
    with pytest.raises(Collision):
        System("clash", (RULES, part, TOOLS, TABLE))


def test_a_collection_that_the_system_does_not_list_cannot_be_written(table):
    with pytest.raises(LookupError, match="does not list"):
        table.game.fork()[Collection("unlisted", int, int)][0] = 1
