import pytest

from tests.support.two_players import with_two_players


@pytest.fixture
def table(table):
    return with_two_players(table)


def test_one_card_shows_everyone(table):
    for line in ("restock for:all food:3 water:1", "harm Bran Fever 3", "armour light as:Mara", "exertion all -1"):
        table.st(line)
    assert list(map(str, table.say("Mara", "party").card.body)) == [
        "Mara: Exertion 2 of 3 · unharmed · light armour, donned · food 3, water 1",
        "Bran: Exertion 2 of 3 · Dying: Fever 3 · no armour · food 3, water 1",
    ]


def test_a_days_march_is_one_action_and_those_without_supplies_are_lacking(table):
    for line in ("restock for:all food:3", "restock as:Mara water:1", "exertion Mara, Bran -3"):
        table.st(line)
    st = table.campaign.storyteller
    march = table.press(st, table.press(st, table.st("party").card, "A day’s march").card, "Rest")
    assert "Bran goes without water, and has 2 days of food left." in march.posted.body
    figures = [(each.food, each.water, each.exertion.current) for each in table.snapshot().characters]
    assert figures == [(2, 0, 2), (2, 0, 1)]
    table.st(f"revert {march.action.number}")
    assert [(each.food, each.exertion.current) for each in table.snapshot().characters] == [(3, 0), (3, 0)]


def test_a_plain_rest_uses_nothing_and_a_restock_that_fails_for_one_fails_for_all(table):
    table.st("restock as:Mara food:2")
    table.st("rest long")
    assert "Bran has 0 days" in table.refusal("st", "restock for:all food:-1")
    assert table.sheet("Mara").food == 2


def test_a_healing_roll_offers_stabilise_only_while_someone_is_dying(table):
    assert "Stabilise" not in [each.label for each in table.say("Mara", "roll healing").posted.all_buttons]
    table.st("harm Bran Fever 3")
    st, roll = table.campaign.storyteller, table.say("Mara", "roll healing").posted
    assert "Bran is stabilised" in table.press(st, table.press(st, roll, "Stabilise").card, "Confirm").text


def test_degrade_shows_what_is_at_stake_before_it_rolls(table):
    panel = table.take(table.campaign.storyteller, "degrade long")
    assert (panel.action, table.dice.thrown) == (None, 0)
    for words in ("At risk for Mara: Slash 1", "At risk for Bran: nothing", "none 25% · 1 Skill 25% · 2 Skills 25%"):
        assert words in panel.text
    assert table.press(table.campaign.storyteller, panel.card, "Let time pass").action
