import pytest

from domain.table.refusal import Refusal
from domain.tools.listings import read_listing
from domain.tools.tables import TABLES

WEATHER = (1, 6, ((1, 3, "Rain, and cold"), (4, 4, "Fog"), (5, 6, "2 days of sun")))


def kept(table, text):
    table.st(f"table add Weather\n{text}")
    return next(iter(table.game[TABLES].values())).listing


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rain, and cold\n4 Fog\n5-6 2 days of sun",
        "\ufeff1–3:  Rain, and cold \r\n\r\n04. Fog\r\n5 - 6) 2 days of sun\r\n",
        "Weather\nd6\tResult\n5-6\t2 days of sun\n1 to 3\tRain, and cold\n4\tFog",
        'Roll,Result\n1-3,"Rain, and cold",\n,,\n"4","Fog"\n5-6,2 days of sun',
        "| d6 | Sky |\n|---|:-:|\n| 1-3 | Rain, and cold |\n| 4 | Fog |\n| 5-6 | 2 days of sun |",
        "- 1-3 - Rain, and cold\n- 4 - Fog\n- 5-6 - 2 days of sun",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(table, text):
    assert kept(table, text) == WEATHER


def test_numbers_that_are_part_of_an_entry_stay_in_it():
    lines = ["1d4 wolves", "1,000 crows", "A 10-foot pole", "3 pedlars", "1.5 days of rain"]
    assert [entry.text for entry in read_listing("\n".join(lines)).entries] == lines


def test_percentile_and_bell_shaped_tables():
    assert read_listing("01-95 Nothing\n96-00 A dragon").at(100) == "A dragon"
    assert read_listing("2d6\n2-6 Hostile\n7-12 Friendly").die == "2d6"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 Rain\n4 Fog", "leave out 3"),
        ("1-2 Rain\n2-4 Fog", "both cover 2"),
        ("1-2 Rain\nFog\n3 Sun", "“Fog” has no number"),
        ("1-2 Rain\n3:", "no entry after"),
        ("3-1 Rain\n4 Fog", "backwards"),
        ("2 wolves\n3 bandits", "part of the entries"),
        ("d8\n1-3 Rain\n4-6 Fog", "1d8 gives 1 to 8"),
        ("Sky,Roll\nRain,1-3\nFog,4", "A range comes first"),
        ("Roll,Sky,Page\n1-3,Rain,12\n4,Fog,13", "too many columns"),
        ("Rain Fog Sun", "one to a line"),
        ("Rain\n" * 1002, "1,000 entries"),
        ("Rain\n" + "x" * 501, "500 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_doubtful_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_listing(text)


def test_anyone_rolls_on_a_table_that_only_the_storyteller_reads(table):
    assert "Fog" not in table.st("table add Weather entries:2d6 | 2-8 Rain | 9-12 Fog").text
    table.dice.load(4, 5)
    assert table.say("Mara", "table roll weather").posted.body[0] == "Fog"
    assert "Only the Storyteller" in table.refusal("Mara", "table show Weather")
    assert "9–12: Fog" in table.st("table show Weather").text


def test_a_deck_draws_without_replacement_until_it_is_shuffled(table):
    table.st("deck add Fates entries:1-2 Blank | 3 Crow | 4 Well")
    drawn = [text for count in (1, 2) for text in table.say("Mara", f"draw Fates {count}").action.events[0].texts]
    assert "has 1 card left" in table.refusal("Mara", "draw Fates 2")
    assert "asks the Storyteller" in table.say("Mara", "shuffle Fates").text
    last = table.say("Mara", "draw Fates").action
    assert sorted([*drawn, *last.events[0].texts]) == ["Blank", "Blank", "Crow", "Well"]
    table.st(f"revert {last.number}")
    assert table.say("Mara", "draw Fates").action.events[0].texts == last.events[0].texts
    table.say("Bran", "shuffle Fates")
    assert "4 of 4 cards" in table.st("decks").text


def test_revert_never_leaves_two_tables_of_one_name(table):
    table.st("table add Weather entries:Rain | Fog")
    removal = table.act("st", "table remove Weather")
    table.st("table add weather entries:Sun | Hail")
    assert "later actions depend on it" in table.refusal("st", f"revert {removal}")
