"""The shop, the notice board, and rumours that are true."""

import pytest

from domain.core.engine import order
from domain.games.crawler.combat.encounters import FightBegan
from domain.games.crawler.combat.loot import LootDropped
from domain.games.crawler.play.town import TOWNS, board_of, stock_of
from tests.support.bare_game import HOST
from tests.support.crawler_players import Crawl, sensible
from tests.support.crawler_table import BRAN, solo_table


@pytest.fixture
def table(database):
    table = solo_table(database, BRAN, gold=500)
    assert "Visit the town" not in table.choices
    table.st("feature town on")
    table.town = table.mara("town").posted
    return table


def test_gear_is_sold_once_and_supplies_without_end(table):
    stock = list(stock_of(table.game, 1).values())
    supply, gear = stock[0], stock[-1]
    for ware in (supply, supply, gear):
        table.mara(f"buy {ware.item.name}")
    assert (table.sheet("Mara").gold, len(table.items())) == (500 - 2 * supply.price - gear.price, 3)
    assert "No ware" in table.refusal("Mara", f"buy {gear.item.name}")


def test_nobody_buys_what_they_cannot_pay_for(table):
    table.st("gold Bran -25")
    assert "has 0 gold" in table.refusal("Bran", f"buy {next(iter(stock_of(table.game, 1)))}")


def test_it_pays_half_and_takes_only_clutter_unless_told(table):
    for line in ("Season Ticket", "Hi-Vis Vest", "Nettle Tea"):
        table.st(f"item add {line} as:Mara")
    table.mara("sell")
    assert (table.sheet("Mara").gold, table.items()) == (506, ["Hi-Vis Vest", "Nettle Tea"])


def test_a_second_visit_finds_the_same_town_and_it_is_only_at_the_stairs(table):
    assert table.mara("town").posted.body == table.town.body
    table.mara("explore")
    table.st("endcombat")
    assert "at the stairs" in table.refusal("Mara", "town")
    assert not [each for each in table.card(table.town.number).buttons if each.label.startswith("Buy")]


def test_any_member_takes_a_notice_and_it_pays_the_party_when_the_deed_is_done(database):
    table = solo_table(database, BRAN)
    table.stack("Notices", "Vermin (kills 1): Kill them.", "Nothing")
    table.st("feature town on")
    table.mara("town")
    table.say("Bran", "accept Vermin")
    assert board_of(table.game, 1) == {}
    table.fight("Rat hb:1 gold:0 count:2", phase=3)
    table.mara("phase")
    assert ["“Vermin” is done" in table.mara("attack faces:19,1").text for _ in range(2)] == [False, True]
    assert [each.gold for each in table.snapshot().characters] == [37, 37]


@pytest.mark.parametrize("seed", range(5))
def test_the_rumours_are_true_of_the_floor_below(seed):
    crawl = Crawl(seed, size=2)
    crawl.give(order("feature", name="town", on=True), HOST)
    for floor in (1, 2):
        crawl.give(order("town visit"), HOST)
        crawl.events.clear()
        while (crawl.band.spot.floor, crawl.band.spot.is_cleared) != (floor, True):
            crawl.turn(sensible)
        fights, drops = (
            [each for each in crawl.events if isinstance(each, kind)] for kind in (FightBegan, LootDropped)
        )
        facts = fights[0].mobs[0].kind, fights[-1].mobs[0].name, drops[-1].items[0].name
        assert [
            fact.removeprefix("The ") in rumour
            for fact, rumour in zip(facts, crawl.game[TOWNS][floor].rumours, strict=True)
        ] == [True] * 3
