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


def kit(rules):
    return rules.sheet("Mara").model_dump(mode="json", include=set(KIT))


@CHANGES
def test_every_change_by_a_player_waits_for_approval(rules, line, change):
    rules.character("Mara", **KIT)
    request = rules.act("Mara", line)
    assert kit(rules) == KIT
    rules.st(f"approve {request}")
    assert kit(rules) == KIT | change


@CHANGES
def test_the_storytellers_change_applies_at_once(rules, line, change):
    rules.character("Mara", **KIT)
    rules.st(f"{line} as:Mara")
    assert kit(rules) == KIT | change


def test_a_denied_request_changes_nothing_and_stays_denied(rules):
    rules.character("Mara", **KIT)
    request = rules.act("Mara", "restock food:9")
    assert "Storyteller" in rules.refusal("Mara", f"approve {request}")
    rules.st(f"deny {request}")
    assert "denied" in rules.refusal("st", f"approve {request}")
    assert kit(rules) == KIT


@pytest.mark.parametrize("line", ["restock water:-2", "item remove Spear count:2"])
def test_nobody_gives_up_more_than_they_have(rules, line):
    rules.character("Mara", **KIT)
    assert "has 1" in rules.refusal("st", f"{line} as:Mara")


def test_there_is_no_encumbrance(rules):
    burden = {"armour": {"kind": "heavy", "donned": True}, "food": 99, "items": [{"name": "Anvil", "count": 40}]}
    rules.character("Mara", foundations={"Dexterity": 3}, **burden)
    roll = shown(rules.say("Mara", "roll dex swimming"))
    assert (roll["pool"], roll["tier"]) == (3, 8)
