"""States that could collide, and words that must stay true."""

from dataclasses import replace

import pytest

from domain.core.cast import party
from domain.games.crawler.combat.arena import BlowTraded
from domain.games.crawler.combat.endings import Ending
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.bestiary import generated_loot
from domain.games.crawler.core.spots import ROOMS
from domain.games.crawler.dungeon.floors import RoomEntered
from services.commands.intents import Pressed
from tests.support.crawler_players import Crawl, sensible
from tests.support.crawler_table import solo_table
from tests.support.table import Table
from tests.support.web_client import Site


@pytest.fixture
def table(database):
    table = Table(database, system="crawler")
    table.switch_everything_on()
    for name in ("Mara", "Bran"):
        table.st(f"create {name} build:Brawler")
    return table


def hand(table, name="Mara"):
    who = next(each for each in party(table.game) if each.name == name)
    return [each.button for each in table.system.screen.hand(table.game, who).chips]


def for_the_storyteller(table):
    return [
        each.label for each in table.system.screen.groups(table.campaign.context(table.campaign.storyteller))[0].buttons
    ]


def test_a_duel_goes_on_in_the_daily_dungeon(table):
    table.say("Mara", "duel Gary")
    table.st("daily start")
    assert any(isinstance(each, BlowTraded) for each in table.say("Mara", "arena strike aim").action.events)


def test_ending_a_fight_that_the_whole_party_has_lost_is_a_defeat_with_a_way_on(table):
    for line in ("feature death saves off", "encounter generate boss:yes", "damage 99 as:Mara", "damage 99 as:Bran"):
        table.st(line)
    assert table.st("endcombat").action.lead.ending is Ending.LOST
    assert (table.snapshot().loot, for_the_storyteller(table)[0]) == ([], "Wake at the stairs")
    assert "floor restart" in table.refusal("st", "rest")


def test_a_daily_run_holds_up_only_its_own_scene(table):
    for line in ("split off Cellar who:Bran", "daily start scene:Cellar"):
        table.st(line)
    table.say("Mara", "town")
    assert "is scored" in table.refusal("st", "heal 1 as:Bran")


def test_a_player_is_told_whom_the_fight_waits_for_and_the_mobs_attacks_are_headed_so(table):
    for line in ("mob add Rat hb:50", "encounter start"):
        table.st(line)
    assert [each.label for each in hand(table)] == ["Waiting for the Storyteller"]
    assert "actions left" not in str(table.system.screen.vitals(table.game, party(table.game)[0]))
    waiting = table.st("phase auto:yes").posted
    assert waiting.title == "Round 1: the mobs’ turn."
    assert [each.label for each in waiting.buttons if each.label.startswith("Cover")] == ["Cover an ally"]


def test_the_town_is_not_offered_in_the_town_and_a_side_quest_counts_down(table):
    table.st("table add Notices entries:Cull (kills 2) | Purge (kills 9)")
    table.st("town")
    assert "Visit the town" not in [each.label for each in hand(table)]
    assert "gold in all and" in table.st("accept Cull").text
    for line in ("mob add Rat hb:1 evade:1", "encounter start crawlers"):
        table.st(line)
    table.dice.load(15)
    table.say("Mara", "attack")
    assert "Kills to go: 3. It pays" in table.st("quests").text


def test_one_drop_holds_no_piece_of_gear_twice(table):
    context, band = (
        replace(table.campaign.context(table.campaign.storyteller), dice=lambda sides: 1),
        Band(table.game, 0),
    )
    assert len({each.name for each in generated_loot(context, band, 4)}) == 4


async def test_the_ladders_have_a_page(table):
    client = await Site(table.campaigns, table.campaign).signed_in(table.campaign.storyteller)
    page = (await client.get("ladders")).text
    assert ("The daily dungeon of" in page, "The arena’s ladder" in page) == (True, True)


def test_a_reaction_can_be_made_a_habit_in_the_tap_that_makes_it(database):
    table = solo_table(database, hb={"max": 500})
    table.st("mob add Ox hb:500")
    table.st("encounter start")
    assert hand(table)[3].label == "Always dodge"
    table.take(table.campaign.storyteller, Pressed(hand(table)[3].control))
    for _ in range(3):
        assert hand(table)[0].label == "Attack Ox"
        table.mara("pass")


def test_crawlers_who_had_the_surprise_are_told_why_the_mobs_come_twice(database):
    table = solo_table(database, hb={"max": 500})
    table.st("mob add Ox hb:500")
    table.st("encounter start crawlers")
    table.mara("pass")
    assert ["went on the surprise" in table.mara("react dodge").text for _ in range(2)] == [True, False]


@pytest.mark.parametrize("seed", range(8))
def test_no_room_comes_twice_on_a_floor(seed):
    crawl = Crawl(seed)
    while not crawl.band.spot.is_cleared:
        crawl.turn(sensible)
    rooms = [each.spot.text for each in crawl.events if isinstance(each, RoomEntered)][-ROOMS:]
    assert len(set(rooms)) == ROOMS
