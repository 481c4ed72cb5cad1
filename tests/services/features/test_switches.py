"""Each feature, on and off, in every rule system that has it."""

import asyncio
import subprocess
import sys

import pytest

from services.api.ordering import allowed
from services.commands.completion import complete_line
from services.registry import SYSTEMS
from tests.support.discord_server import discord_server
from tests.support.table import Table
from tests.support.web_client import Site

FEATURES = [
    pytest.param(name, feature, id=f"{name}-{feature.name}")
    for name in ("kodranni", "crawler")
    for feature in SYSTEMS[name].rulebook.hooks.features
    if any(spec.needs is feature for spec in SYSTEMS[name].catalogue.values())
]


def listed_for(table, actor):
    helped = {each.name for chapter in table.take(actor, "help").result.chapters for each in chapter.commands}
    assert helped == {spec.name for spec in allowed(table.campaign, actor)}
    return helped


@pytest.mark.parametrize(("system", "feature"), FEATURES)
def test_a_feature_that_is_off_is_not_listed_and_refuses_plainly(database, system, feature):
    table = Table(database, system=system)
    catalogue, st = table.campaign.system.catalogue, table.campaign.storyteller
    names = {name for name, spec in catalogue.items() if spec.needs is feature}
    for name in names:
        assert (
            f"is off at this table. The Storyteller switches it on with “feature {feature.name} on”"
            in table.refusal("st", name)
        )
        assert name not in [each.label for each in complete_line(name[:-1], catalogue, table.campaign.context(st))]
    assert not names & listed_for(table, st)
    table.st(f"feature {feature.name} on")
    assert names <= listed_for(table, st)
    table.st(f"feature {feature.name} off")
    assert not names & listed_for(table, st)


def test_only_the_storyteller_switches_a_feature(table):
    assert "Only the Storyteller" in table.refusal("Mara", "feature map on")


async def test_a_kodranni_table_that_uses_none_sees_none_on_the_site(table):
    site = Site(table.campaigns, table.campaign)
    for actor in (table.wren, table.campaign.storyteller):
        client = await site.signed_in(actor)
        page = (await client.get("play")).text
        assert [
            word for word in ("voice.js", "Read aloud", 'href="./map"', "Pictures", "Meanwhile") if word in page
        ] == []
        assert [(await client.get(path)).status_code for path in ("map", "pictures")] == [403, 403]


def test_a_host_that_plays_only_kodranni_loads_no_other_game_and_no_service_library():
    program = "import sys, adapters.cli.main, adapters.cli.serving; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "domain.games.kodranni" in loaded
    assert not {
        "domain.games.crawler",
        "domain.games.chaos",
        "openai",
        "textual",
        "icalendar",
        "rich",
        "yaml",
        "snowballstemmer",
    } & set(loaded)


async def test_discord_offers_a_features_commands_and_the_ai_only_while_they_are_on(database):
    async def offered():
        await asyncio.gather(*server.env.bot.listing.tasks)
        lines = [
            each["value"]
            for start in ("map", "ai")
            for each in await server.st.autocomplete(server.channel, "type", "line", start)
        ]
        names = (*server.st.available_commands(server.channel), *(each.split()[0] for each in lines))
        return {"map", "ai", "roll"}.intersection(names)

    async with discord_server(database) as server:
        await server.bind()
        server.campaigns.has_model = True
        assert await offered() == {"roll"}
        await server.st.slash(server.channel, "feature", name="map", on="yes")
        assert await offered() == {"roll", "map"}
        await server.st.slash(server.channel, "feature", name="map", on="no")
        await server.st.slash(server.channel, "settings", ai="copilot")
        assert await offered() == {"roll", "ai"}
        assert "ai" in server.st.available_commands(server.channel)
