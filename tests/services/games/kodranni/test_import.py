"""Importing a snapshot: all or nothing."""

import json

import pytest

from domain.core.engine import Refusal
from services.commands.founding import import_snapshot
from tests.support.table import Table


def party(**sheet):
    return json.dumps({"characters": [{"name": "Bran"}, {"name": "Mara", **sheet}]})


def test_a_name_is_enough(table):
    table.load(characters=[{"name": "Mara"}])
    mara = table.sheet("Mara")
    assert (set(mara.foundations.values()), mara.exertion.current, mara.status) == ({1}, 3, "active")
    assert mara.standing == dict.fromkeys(("Arms", "Faith", "Coin", "Blood"), "Outcast")


def test_derived_values_are_recomputed(table):
    table.character("Mara", exertion={"current": 2, "max": 9}, echo_capacity=9, flags=["Decadence"])
    mara = table.sheet("Mara")
    assert (mara.exertion.max, mara.echo_capacity, mara.flags) == (3, 3, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_gives_the_same_sheet(table, database, encoding):
    clean = {"foundations": {"Strength": 2}, "skills": {"Debate & Rhetoric": {"rank": 1}}, "armour": {"kind": "light"}}
    rough = {
        "Foundations": {"str": "2"},
        "skills": {"debate and rhetoric": {"Rank": 1.0}},
        "Armor": {"kind": "Light"},
        "food": None,
    }
    other = Table(database, "other")
    import_snapshot(table.campaign, party(**clean).encode())
    import_snapshot(other.campaign, party(**rough).encode(encoding))
    assert other.sheet("Mara") == table.sheet("Mara")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"characters": [', "not JSON"),
        ("[]", "is a JSON object"),
        ("{}", "holds no characters"),
        ("[" * 100_000, "nested"),
        (" " * 5_000_001, "at most 5 MB"),
        ('{"format": 2}', "format “2”"),
        ('{"system": "chess"}', "for “chess”"),
        ('{"characters": [{}]}', "characters[0].name: this is required"),
        ('{"characters": [{"name": "A", "name": "B"}]}', "appears twice"),
        (party(foundation={}), "characters[1].foundation: a snapshot has no such key"),
        (party(foundations={"Strength": 5}), "less than or equal to 4"),
        (party(foundations={"Strength": 1, "str": 2}), "given twice"),
        (party(skills={"Slosh": {}}), "In Mara: No Skill answers to “Slosh”. Did you mean Slash"),
        (party(exertion={"current": 1.5}), "exertion.current"),
        (party(exertion={"current": 9}), "at most 3"),
        (party(status="dying"), "track at 3"),
        (party(standing={"Lore": "Trusted"}), "No axis answers"),
        (party(name="Bran"), "already a character called Bran"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_snapshot_names_its_cause_and_stores_nothing(table, text, cause):
    with pytest.raises(Refusal) as refused:
        import_snapshot(table.campaign, text.encode())
    assert cause in refused.value.text
    assert table.position == 1


def test_a_myth_may_share_its_title_with_one_that_is_no_longer_active(table):
    table.load(myths=[{"title": "The Winter", "active": False, "retired": True}, {"title": "The Winter"}])
    assert [each.active for each in table.snapshot().myths] == [False, True]
