import pytest

from tests.domain.games.kodranni.faces import shown

KIT = {"armour": {"kind": "light", "donned": True}, "food": 2, "water": 1, "items": [{"name": "Spear"}]}
CHANGES = pytest.mark.parametrize(
    ("line", "change"),
    [
        ("item add Rope", {"items": [{"name": "Rope"}, {"name": "Spear"}]}),
        ("item add spear count:2", {"items": [{"name": "Spear", "count": 3}]}),
        ("item remove Spear", {"items": []}),
        ("armour heavy", {"armour": {"kind": "heavy", "donned": True}}),
        ("armour doffed", {"armour": {"kind": "light", "donned": False}}),
        ("armour none", {"armour": {"kind": "none", "donned": False}}),
        ("restock food:3 water:2", {"food": 5, "water": 3}),
        ("restock food:-2", {"food": 0}),
    ],
)


def kit(table):
    return table.sheet("Mara").model_dump(mode="json", include=set(KIT))


@CHANGES
def test_every_change_by_a_player_waits_for_approval(table, line, change):
    table.character("Mara", **KIT)
    request = table.act("Mara", line)
    assert kit(table) == KIT
    table.st(f"approve {request}")
    assert kit(table) == KIT | change


@CHANGES
def test_the_storytellers_change_applies_at_once(table, line, change):
    table.character("Mara", **KIT)
    table.st(f"{line} as:Mara")
    assert kit(table) == KIT | change


def test_a_denied_request_changes_nothing_and_stays_denied(table):
    table.character("Mara", **KIT)
    request = table.act("Mara", "restock food:9")
    assert "Storyteller" in table.refusal("Mara", f"approve {request}")
    table.st(f"deny {request}")
    assert "denied" in table.refusal("st", f"approve {request}")
    assert kit(table) == KIT


@pytest.mark.parametrize("line", ["restock water:-2", "item remove Spear count:2"])
def test_nobody_gives_up_more_than_they_have(table, line):
    table.character("Mara", **KIT)
    assert "has 1" in table.refusal("st", f"{line} as:Mara")


def test_there_is_no_encumbrance(table):
    burden = {"armour": {"kind": "heavy", "donned": True}, "food": 99, "items": [{"name": "Anvil", "count": 40}]}
    table.character("Mara", foundations={"Dexterity": 3}, **burden)
    roll = shown(table.say("Mara", "roll dex swimming"))
    assert (roll["pool"], roll["tier"]) == (3, 8)
