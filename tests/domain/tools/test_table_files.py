"""Each kind of file that game masters keep, with its right reading."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.core.engine import Refusal
from domain.tools.random_tables.adding_tables import AddTable
from domain.tools.random_tables.listings import totals_of
from domain.tools.random_tables.table_files.found import Answers
from domain.tools.random_tables.table_files.reading import tables_in
from services.commands.text_files import text_of

WEATHER = "1d6: 1-3 Rain, and cold / 4 Fog / 5-6 2 days of sun"
DIGITS = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


def found_in(text, numbered=None, header=None):
    return tables_in(AddTable.parameters[0].field.tidied(text), Answers(numbered, header))


def told(listing):
    entries = (f"{low}{f'-{high}' * (high > low)} {text}" for low, high, text in listing.entries)
    return f"{listing.die}: {' / '.join(entries)}"


def read(text, numbered=None, header=None):
    (table,) = found_in(text, numbered, header)
    return told(table.read().listing)


def foundry(*results, **table):
    return json.dumps({"name": "Sky", **table, "results": results}, indent=2)


def short(text):
    return str(text)[:24]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Rain, and cold\n4 Fog\n5-6 2 days of sun",
        "1-3 Rain, and cold | 4 Fog | 5-6 2 days of sun",
        "\ufeff1–3:  Rain, and cold \r\n\r\n04. Fog\r\n5 - 6) 2 days of sun\r\n",
        "Weather\nd6\tResult\n5-6\t2 days of sun\n1 to 3\tRain, and cold\n4\tFog",
        "d6\n3 or less Rain,\nand cold\n(4) Fog\n5+ 2 days\n   of sun",
        'Roll,Result\n1-3,"Rain, and cold",\n,,\n"4","Fog"\n5-6,2 days of sun',
        "# Exported in spring\nRoll,Sky\n1-3,Rain, and cold\n4,Fog\n5-6,2 days of sun",
        "Made by,Sol\nDate,Spring\n\nRoll,Sky\n1-3,Rain, and cold\n4,Fog\n5-6,2 days of sun",
        "```csv\nRoll,Sky\n1-3,Rain, and cold\n4,Fog\n5-6,2 days of sun\n```",
        "1-3,Rain, and cold\n4,Fog\n5-6,2 days of sun",
        'sep=;\n;Weather;\n;Roll;Sky\n;="1-3";Rain, and cold\n;4;Fog\n;5-6;2 days of sun',
        "Sky;Roll\nRain, and cold;1-3\nFog;4\n2 days of sun;5-6",
        "Min\tMax\tSky\n1\t3\tRain, and cold\n4\t\tFog\n5\t6\t2 days of sun",
        "Sky\tChance\nRain, and cold\t3\nFog\t1\n2 days of sun\t2",
        "| d6 | Sky |\n|---|:-:|\n| 1-3 | Rain, and cold |\n| 4 | Fog |\n| 5-6 | 2 days of sun |",
        "**d6** | **Sky**\n-|-\n**1, 2, 3** | *Rain*, and cold\n**4** | [Fog](fog.md)\n**5-6** | 2 days of sun",
        "| 1-3 | Rain, and cold |\n|-|-|\n| 4 | Fog |\n| 5-6 | 2 days of sun |",
        "| 1-3 | Rain, and cold |\n| 4 | Fog |\n| 5-6 | 2 days of sun |",
        "|d6|Sky|d6|Sky|\n|-|-|-|-|\n|1-3|Rain, and cold|5-6|2 days of sun|\n|4|Fog|||",
        "> [!note]\n>\n> |dice: 1d6|Sky|\n> |-|-|\n> |1-3|Rain, and cold|\n> |4|Fog|\n> |5-6|2 days of sun|",
        "---\ntags: [a]\n---\n# Sky\nDaily.\n\n|d6|Sky|\n|-|-|\n|1-3|Rain, and cold|\n|4|Fog|\n|5-6|2 days of sun|",
        "- 1-3 - Rain, and cold\n- 4 - Fog\n- 5-6 - 2 days of sun",
        "# Sky\n**1-3.** Rain, and cold\n\n**4.** Fog\n\n**5-6.** 2 days of sun",
        "## Sky\n1-3. Rain, and cold\n\n4. Fog\n5-6. 2 days of sun",
        foundry(
            {"text": "Rain, and cold", "range": [1, 3], "weight": 3, "type": 0},
            {"name": "", "description": "<p>2 days of <b>sun</b></p>", "range": [5, 6]},
            {"name": "Fog", "range": [4, 4]},
            formula="d6",
        ),
        foundry({"text": "Rain, and cold", "weight": 3}, {"text": "Fog"}, {"text": "2 days of sun", "weight": 2}),
    ],
    ids=short,
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert read(text) == WEATHER


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("# Hounds\n- Ash\n- Bell", "1d2: 1 Ash / 2 Bell"),
        ("# Hounds\nAsh\nBell", "1d2: 1 Ash / 2 Bell"),
        ("# Hounds\n1. Ash\n1. Bell\n   - lame", "1d2: 1 Ash / 2 Bell\nlame"),
        ("| Hound |\n|---|\n| Ash |\n| Bell |", "1d2: 1 Ash / 2 Bell"),
        ('["Ash", "Bell"]', "1d2: 1 Ash / 2 Bell"),
        ("Name,Coat\nAsh,Grey\nBell,Red", "1d2: 1 Name: Ash · Coat: Grey / 2 Name: Bell · Coat: Red"),
        ("Ash, the grey\nBell, the red", "1d2: 1 Ash, the grey / 2 Bell, the red"),
        (
            "|d4|Beast|Temper|\n|-|-|-|\n|1-3|Boar|Angry|\n|4|Owl||",
            "1d4: 1-3 Beast: Boar · Temper: Angry / 4 Beast: Owl",
        ),
        ('Roll,Find\n1,500 nails\n2,"A box,\nand its key"', "1d2: 1 500 nails / 2 A box,\nand its key"),
        ('1\t"Halt!" cries a guard\n2\tA 5" nail', '1d2: 1 "Halt!" cries a guard / 2 A 5" nail'),
        (
            "|d2|Find|\n|-|-|\n|1|2d6*10 gp<br>1d4*5 sp|\n|2|`dice: 1d4` <eels>|",
            "1d2: 1 2d6*10 gp\n1d4*5 sp / 2 [[1d4]] <eels>",
        ),
        ("Herb;Use;Cost\nRue;-;2\nSage;Tea;5", "1d2: 1 Herb: Rue · Cost: 2 / 2 Herb: Sage · Use: Tea · Cost: 5"),
        ("Herb,Cost,Tale\nRue,2,Bitter\nSage,5", "1d2: 1 Herb: Rue · Cost: 2 · Tale: Bitter / 2 Herb: Sage · Cost: 5"),
        ("|1W4+1W6|Fund|\n|-|-|\n|2-4|Nichts|\n|5-10|Gold|", "1d4+1d6: 2-4 Nichts / 5-10 Gold"),
        ("1. Fog.\n2. They talk:\n- Well?\n- No.\n3. Rain.", "1d3: 1 Fog. / 2 They talk: Well? No. / 3 Rain."),
        ("# A\n1. Fog.\n2. They talk:\n- Well?\n- No.\n\n3. Rain.", "1d3: 1 Fog. / 2 They talk: Well? No. / 3 Rain."),
        ("d100,Find\n00-79,Mud\n80-99,Tin", "1d100-1: 0-79 Mud / 80-99 Tin"),
        ("|d2|Sky|\n|-|-|\n|1|Rain|\n|2|Fog|\n^sky-table", "1d2: 1 Rain / 2 Fog"),
        ("Bandits\n1-2 wolves\nA storm", "1d3: 1 Bandits / 2 1-2 wolves / 3 A storm"),
        ("1-2 wolves\nBandits", "1d2: 1 1-2 wolves / 2 Bandits"),
        ("# To do\n- Draw the map\n# Sky\n- Rain\n- Fog", "1d2: 1 Rain / 2 Fog"),
        ("01-95 Nothing\n96-00 A dragon", "1d100: 1-95 Nothing / 96-100 A dragon"),
        ("d10\n1-9 Nothing\n0 A dragon", "1d10: 1-9 Nothing / 10 A dragon"),
        ("2d6\n2-6 Cold\n7+ Warm", "2d6: 2-6 Cold / 7-12 Warm"),
        ("3-10 Cold\n11-18 Warm", "3d6: 3-10 Cold / 11-18 Warm"),
        ("1dF\n-1 Ebb\n0 Slack\n+1 Flood", "1dF: -1 Ebb / 0 Slack / 1 Flood"),
        ("d66\n1-33 Low\n34-66 High", "1d66: 1-33 Low / 34-66 High"),
        ("d3 Winds\nNorth\nEast\nWest", "1d3: 1 North / 2 East / 3 West"),
        ("Winds (2d2)\nNorth\nEast\nWest", "2d2: 2 North / 3 East / 4 West"),
        (
            "Curios\nd3 Thing\n1 A horn that sounds\nat dusk.\n2 A nail.\n3 A tooth.",
            "1d3: 1 A horn that sounds at dusk. / 2 A nail. / 3 A tooth.",
        ),
        ("Winds\n1 North\n2 East", "1d2: 1 North / 2 East"),
        ("1 north\n2 east", "1d2: 1 north / 2 east"),
        ("2 wolves\n5 bandits", "1d2: 1 2 wolves / 2 5 bandits"),
        ("+1 sword\n+2 axe", "1d2: 1 +1 sword / 2 +2 axe"),
        ("1,000 crows\n5,000 ants", "1d2: 1 1,000 crows / 2 5,000 ants"),
        (
            "1d4 wolves\n1,000 crows\nA 10-foot pole\n3 pedlars\n1.5 days of rain",
            "1d5: 1 1d4 wolves / 2 1,000 crows / 3 A 10-foot pole / 4 3 pedlars / 5 1.5 days of rain",
        ),
        (
            foundry(
                {"text": "[[/r 2d6]] coins &amp; @UUID[Item.x]{a ring}", "range": [1, 1]},
                {"text": "A map", "range": [1, 1]},
                {"text": "Gems", "documentCollection": "RollTable", "range": [2, 2]},
            ),
            "1d2: 1 [[2d6]] coins & a ring\nA map / 2 [[Gems]]",
        ),
    ],
    ids=short,
)
def test_each_layout_has_its_right_reading(text, reading):
    assert read(text) == reading


@pytest.mark.parametrize("heading", ["d66\n", ""])
def test_a_d66_is_a_tens_die_and_a_units_die(heading):
    (table,) = found_in(heading + "\n".join(f"{n} Sign {n}" for n in DIGITS))
    listing = table.read().listing
    assert (listing.die, list(totals_of(listing.die)), listing.at(41)) == ("d66", DIGITS, "Sign 41")
    assert table.read().is_die_assumed == (not heading)


def test_a_long_entry_is_read_whole():
    assert read(f"1 {'Woe. ' * 280}End\n2 Peace").endswith("Woe. End / 2 Peace")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_what_notepad_and_excel_save_is_decoded(encoding):
    assert read(text_of("1\tA reeve’s café\r\n2\tTwine\r\n".encode(encoding))) == "1d2: 1 A reeve’s café / 2 Twine"


@pytest.mark.parametrize(
    ("encoding", "finds"), [("cp1250", "Żółty płaszcz;Křesadlo;Szőlő"), ("cp1251", "Ржавый меч;Верёвка;Старая карта")]
)
def test_so_are_the_other_windows_code_pages(encoding, finds):
    assert text_of(finds.encode(encoding)) == finds


@pytest.mark.parametrize("file", [b"PK\x03\x04\x14\x00\x00\x00", "Rain\nFog".encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused(file):
    with pytest.raises(Refusal, match="not text"):
        read(text_of(file))


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Hounds:\nAsh\nBell", ["Hounds:"]),
        ("Winds\nd2 Wind\n1 North\n2 East", ["Winds", "d2 Wind"]),
        ("Winds,\nRoll,Wind\n1,North\n2,East", ["Winds", "Roll | Wind"]),
        (
            "# Hounds\nThey hunt in pairs.\n\n- Ash\n- Bell\n\nFrom the kennel book.",
            ["Hounds", "They hunt in pairs.", "From the kennel book."],
        ),
    ],
    ids=short,
)
def test_every_line_that_is_left_out_is_named(text, headings):
    assert list(found_in(text)[0].read().headings) == headings


@pytest.mark.parametrize(
    "text",
    [
        "# Book\n## Winds\n- North\n- East\n## Hounds\n|d2|Hound|\n|-|-|\n|1|Ash|\n|2|Bell|",
        "Winds\n1. North\n2. East\n\nHounds\n1. Ash\n2. Bell",
        "Winds:\nNorth\nEast\n\nHounds:\nAsh\nBell",
        "Roll,Winds\n1,North\n2,East\n,\nRoll,Hounds\n1,Ash\n2,Bell",
        "d2,Winds,,d2,Hounds\n1,North,,1,Ash\n2,East,,2,Bell",
        f"[{foundry({'text': 'North'}, {'text': 'East'}, name='Winds')},"
        f" {foundry({'text': 'Ash'}, {'text': 'Bell'}, name='Hounds')}]",
    ],
    ids=short,
)
def test_a_file_may_hold_several_tables(text):
    tables = {each.title: told(each.read().listing) for each in found_in(text)}
    assert tables == {"Winds": "1d2: 1 North / 2 East", "Hounds": "1d2: 1 Ash / 2 Bell"}


@pytest.mark.parametrize(
    ("text", "if_yes", "if_no"),
    [
        ("A tinker\n1 troll\n2 crows", "1d2: 1 troll / 2 crows", "1d3: 1 A tinker / 2 1 troll / 3 2 crows"),
        ("Rope,2\nLamp,1", "1d3: 1-2 Rope / 3 Lamp", "1d2: 1 Rope,2 / 2 Lamp,1"),
        ("1 troll\n2 crows", "1d2: 1 troll / 2 crows", "1d2: 1 1 troll / 2 2 crows"),
        ("1,500 nails\n2,250 pins", "1d2: 1 500 nails / 2 250 pins", "1d2: 1 1,500 nails / 2 2,250 pins"),
        (
            "Find,Weight\nRope,2\nLamp,1",
            "1d3: 1-2 Rope / 3 Lamp",
            "1d2: 1 Find: Rope · Weight: 2 / 2 Find: Lamp · Weight: 1",
        ),
    ],
    ids=short,
)
def test_numbers_that_could_be_either_are_asked_about(text, if_yes, if_no):
    with pytest.raises(Refusal, match=f"Say numbered:yes for {if_yes[:4]}.*\nSay numbered:no for {if_no[:4]}"):
        read(text)
    assert (read(text, numbered=True), read(text, numbered=False)) == (if_yes, if_no)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-2 Rain\n4 Fog", "leave out 3"),
        ("1 Rain\n2 Fog\n4 Sun", "leave out 3"),
        ("1-2 Rain\n2-4 Fog", "both cover 2"),
        ("1-2 Rain\nFog\n3 Sun", "“Fog” has no number"),
        ("1-2 Rain\n3:", "no entry after"),
        ("3-1 Rain\n4 Fog", "backwards"),
        ("d8\n1-3 Rain\n4-6 Fog", "1d8 gives 1 to 8"),
        ("1-3 Rain\n4+ Fog", "open end"),
        ("2d6\nRain\nFog", "11 totals"),
        ("Roll,Sky\n01-Feb,Rain\n03-Apr,Fog", "is a date"),
        ("1/2/2024\tRain\n3\tFog", "is a date"),
        ("|d2|Sky|\n|-|-|\n|1|Rain | hail|\n|2|Fog|", "more cells than its header"),
        ("Roll,Sky\nN/A,Rain\n2,Fog\n3,Sun", "“N/A” stands among the rolls"),
        ("Roll,Sky\n1E+00,Rain\n2E+00,Fog", "stands among the rolls"),
        ('// mine\n{"results": []}', "Invalid JSON"),
        ('{"name": "Sky"}', "At “results”"),
        ('{"results": [', "Invalid JSON"),
        (foundry({"text": "Rain", "range": [1, 2]}, {"text": "Fog", "range": [3, 6]}, formula="2d6kh1"), "plain dice"),
        ("Rain Fog Sun", "one to a line"),
        ("Rain\n" * 1002, "1,000 entries"),
        ("Rain\n" * 5002, "5,000 lines"),
        ("1-5000 Rain\n5001 Fog", "1,000 faces"),
        ("Rain\n" + "x" * 1501, "1,500 characters"),
        ("# A\n- x\n- y\n" * 101, "100 tables"),
    ],
    ids=short,
)
def test_a_faulty_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_a_first_row_that_could_be_a_header_is_asked_about_with_both_readings():
    with pytest.raises(Refusal, match=r"header:yes for 1d2: 1 “Beast: Owl · Mood: Calm”.*\n.*header:no for 1d3"):
        read(sheet := "Beast,Mood\nOwl,Calm\nBoar,Angry")
    assert read(sheet, header=False) == "1d3: 1 Beast,Mood / 2 Owl,Calm / 3 Boar,Angry"


@pytest.mark.parametrize(
    "text", ["Beast,Fen,Peak\nEel,1-3,—\nOwl,4,1\nYak,-,2-4", "Fen\nEel,3\nOwl,1\n\nPeak\nOwl,1\nYak,3"], ids=short
)
def test_each_terrain_is_a_table(text):
    tables = {each.title: told(each.read().listing) for each in found_in(text, numbered=True)}
    assert tables == {"Fen": "1d4: 1-3 Eel / 4 Owl", "Peak": "1d4: 1 Owl / 2-4 Yak"}


PIECES = ["1", "2", "3", "1-2", "3+", "d6", "2d6", "Roll", "Rain", "wolves", "Weight", "# ", "- ", "|-|-|", '"', "**"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, *"\n\n\n\n  ,;|\t."]), max_size=40), st.sampled_from([None, True, False]))
def test_any_text_gives_a_refusal_or_a_table_with_an_entry_for_every_roll(pieces, numbered):
    try:
        listings = [each.read().listing for each in found_in("".join(pieces), numbered)]
    except Refusal:
        return
    assert all(listing.at(total) for listing in listings for total in totals_of(listing.die))
