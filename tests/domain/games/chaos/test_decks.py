"""The four decks, and a table's own cards."""

from importlib.resources import files

import pytest

from domain.core.fields import NAME_LENGTH
from domain.games.chaos.core.cards import Tag, read_card
from domain.games.chaos.core.tables import DECKS, Table, built_in, lines_of

BUILT_IN = {table: lines for deck in DECKS for table, lines in built_in(deck).items()}


def test_they_hold_300_different_cards_and_30_creatures_in_every_table_that_the_rules_draw_on():
    lines = [line for each in BUILT_IN.values() for line in each]
    assert (set(BUILT_IN), len(set(lines)) == len(lines) >= 300) == (set(Table), True)
    assert len(BUILT_IN[Table.CREATURES]) >= 30


@pytest.mark.parametrize("name", [Table.JOBS, Table.RUMOURS, Table.OBSTACLES, Table.HAZARDS, Table.CREATURES])
def test_each_card_has_the_parts_that_its_table_needs(name):
    for card in map(read_card, BUILT_IN[name]):
        assert card.text
        assert len(card.name) < NAME_LENGTH
        if name in (Table.JOBS, Table.RUMOURS):
            assert ("{site}" in card.text, len(card.more)) == (True, 1)
        elif name is Table.CREATURES:
            assert {Tag.HEALTH, Tag.DAMAGE} <= card.tags.keys()
        else:
            assert (len(card.tags), len(card.more)) == (2, 2)


def test_no_card_comes_twice_until_its_table_has_run_out(table):
    drawn = [table.mara("card Weather").action.lead.text for _ in range(2 * len(BUILT_IN[Table.WEATHER]))]
    assert sorted(drawn[:16]) == sorted(drawn[16:]) == sorted(BUILT_IN[Table.WEATHER])


def test_a_table_replaces_the_cards_of_its_name_and_one_called_more_adds_to_them(table):
    table.stack("more creatures", "Grue (health 8)", "Wumpus")
    assert len(lines_of(table.game, Table.CREATURES)) == len(BUILT_IN[Table.CREATURES]) + 2
    table.stack("Creatures", "Rat", "Bat")
    assert lines_of(table.game, Table.CREATURES) == ("Rat", "Bat", "Grue (health 8)", "Wumpus")
    table.st("table remove Creatures")
    table.st("encounter grue")
    assert table.foe.health == 8


@pytest.mark.parametrize(
    "line",
    ["Grue (health 8, armour 1): Dark.", "Grue (HP: 8; Armor +1) — Dark.", " Grue  (8 hp, armour=1) : Dark."],
)
def test_a_card_reads_the_same_however_it_is_typed(line):
    card = read_card(line)
    assert (card.name, card.text, card.tags) == ("Grue", "Dark.", {Tag.HEALTH: 8, Tag.ARMOUR: 1})


def test_brackets_with_no_tag_are_words():
    assert read_card("Grue (a small one): Dark.")[:2] == ("Grue (a small one)", "Dark.")


@pytest.mark.parametrize(
    ("card", "cause"), [("Grue (helth 8, armour 1)", "“helth 8” is no tag"), ("Grue (health 800)", "from -5 to 99")]
)
def test_a_bad_card_is_refused_when_its_table_is_added(table, card, cause):
    assert cause in table.refusal("st", f"table add Creatures\n- Rat\n- {card}")


@pytest.mark.parametrize("deck", DECKS)
def test_a_copy_of_a_decks_own_file_can_be_added_as_it_is(table, deck):
    text = files("domain.games.chaos").joinpath("decks", f"{deck.lower()}.md").read_text(encoding="utf-8")
    assert len(table.st(f"table add {deck} which:all\n{text}").action.events) == len(built_in(deck))
    assert {name: lines_of(table.game, name) for name in built_in(deck)} == built_in(deck)
