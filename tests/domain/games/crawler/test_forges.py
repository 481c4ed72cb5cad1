"""Nothing forged beats the budget, and the budget beats nothing standard."""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.core.cast import party
from domain.core.engine import Principal, Refusal, order
from domain.games.crawler.character.making import builds, kit_of
from domain.games.crawler.core import budgets
from domain.games.crawler.core.combat_stats import boons_of
from domain.games.crawler.core.decks import Table, boons_on, cards_of, floor_of, item_on
from domain.games.crawler.core.sheets import ATTACKS
from tests.support.bare_game import HOST
from tests.support.crawler_players import Crawl

PLAYER = Principal("player0")

dice = st.builds(
    lambda count, sides, bonus: f"{count}d{sides}{bonus:+d}",
    st.integers(1, 4),
    st.sampled_from([2, 4, 6, 12, 20]),
    st.integers(-30, 12),
)
boons = st.dictionaries(st.sampled_from(["DR", "Evade", "hit", "damage"]), st.integers(-3, 4), max_size=3).map(
    lambda figures: ", ".join(f"{name} {amount:+d}" for name, amount in figures.items())
)
spells = st.builds(
    lambda name, damage, mana, reach, leaves: order(
        "forge spell", name=name, damage=damage, mana=mana, all=reach, leaves=leaves
    ),
    st.sampled_from("ABCDEF"),
    dice,
    st.integers(0, 4),
    st.booleans(),
    st.sampled_from([None, "burning", "stunned"]),
)
classes = st.builds(lambda a, b, c: order("forge class", name="Mine", first=a, second=b, third=c), boons, boons, boons)
races = st.builds(lambda traits: order("forge race", name="Mine", traits=traits), boons)


def forging(level):
    crawl = Crawl(2)
    for forge in ("spell", "class", "race"):
        crawl.give(order("feature", name=f"{forge} forge", on=True), HOST)
    if level > 1:
        crawl.give(order("set", figure="Level", value=level), HOST)
    return crawl


def true_average(damage):
    """Counted out, and not by the engine's own arithmetic."""
    count, _, rest = damage.partition("d")
    sides, _, bonus = rest.partition("+")
    totals = [sum(faces) + int(bonus or 0) for faces in product(range(1, int(sides) + 1), repeat=int(count))]
    return sum(totals) / len(totals)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 12), st.lists(spells | classes | races, max_size=10))
def test_whatever_is_forged_in_whatever_order_stays_within_the_budget(level, orders):
    crawl = forging(level)
    for wanted in orders:
        with suppress(Refusal):
            crawl.give(wanted, PLAYER)
    (who,) = party(crawl.game)
    forged = [each for each in crawl.game[ATTACKS.of(who)].values() if len(each.name) == 1]
    for spell in forged:
        harm = (true_average(spell.damage) + 3 * bool(spell.leaves)) * (2 if spell.is_area else 1)
        assert (1 <= spell.mana <= 3, harm - 3 * spell.mana <= max(7, 4 + min(level, 10))) == (True, True)
    gained = boons_of(crawl.game, who)
    assert len(forged) <= 1 + level // 3
    assert 2 * (gained.dr + gained.evade + gained.damage) + gained.hit <= 2 * min(3, level // 3)


def test_the_budgets_are_no_more_than_the_standard_options_cost(table):
    for level in range(1, 11):
        cards = (each for each in cards_of(table.game, Table.ITEMS) if floor_of(each) <= level)
        attacks = [
            *filter(None, (item_on(each).attack for each in cards)),
            *kit_of(builds(table.game)["Caster"].more)[0],
        ]
        assert budgets.budget_for_a_spell(level) <= max(map(budgets.price_of_a_spell, attacks)), level
        assert budgets.ranks_of_a_spell(level) <= max(each.ranks for each in attacks)
    prices = [
        {budgets.price_of_boons(boons_on(each)) for each in cards_of(table.game, t)}
        for t in (Table.CLASSES, Table.RACES)
    ]
    assert prices == [{budgets.FOR_A_CLASS_LEVEL}, {budgets.FOR_AN_ANCESTRY}]


def test_a_refusal_gives_the_price_and_the_budget():
    with pytest.raises(Refusal, match="At level 1, Doom costs 11, and the budget is 7"):
        forging(1).give(order("forge spell", name="Doom", damage="4d6"), PLAYER)


def test_a_forged_class_unlocks_with_the_levels(table):
    table.st("feature class forge on")
    table.mara("forge class Plumber first:+1 DR second:Evade 1 third:“to hit +2”")
    assert (table.sheet("Mara").dr, table.sheet("Mara").evade, table.sheet("Mara").story["class"]) == (2, 13, "Plumber")
    table.fight()
    assert table.thrown("attack faces:2")["modifier"] == 4


def test_a_spell_that_reaches_all_hits_each_mob_whose_evade_its_roll_meets(table):
    table.st("feature spell forge on")
    table.mara("set max mana 3")
    table.mara("forge spell Hail damage:1d6 all:yes")
    table.fight("Rat hb:9 evade:10", "Crab hb:9 evade:10 dr:1", "Bat hb:9 evade:20")
    table.mara("cast Hail Rat faces:10,4")
    assert [table.hb(each) for each in ("Rat", "Crab", "Bat")] == [5, 6, 9]
