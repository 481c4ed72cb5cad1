"""An export of the reference implementation, in its shape, of a community of our own."""

import json

import pytest

from domain.core.engine import Refusal
from services.commands.founding import import_snapshot

MARA = {
    "id": "5d1c",
    "name": "Mara",
    "kind": "pc",
    "status": "active",
    "communityTie": "Keeps the ford",
    "player": {"platform": "discord", "displayName": "Wren", "accountId": "900913371337"},
    "foundations": {"Strength": 3, "Resolve": 2},
    "skills": [{"name": "Slash", "rating": 1, "practice": 7, "threshold": 999}],
    "traits": [{"name": "Lame", "note": "Since the flood."}],
    "exertion": {"current": 9, "max": 9},
    "echoes": [
        {"title": "Hold the ford", "weight": 3, "invokeWhen": "At the ford.", "resolved": {"narrative": "Held."}}
    ],
    "harm": {"Fever": 3, "Fog": 0},
    "dying": True,
    "hierarchy": [{"axis": "Arms", "tier": "Trusted"}],
    "inventory": {"foodDays": 2, "items": [{"name": "Boat hook"}]},
}
EFFECTS = [
    {"kind": "tide_mod", "label": "Tide start −1 on ice"},
    {"kind": "omen_faces", "label": "Omen 4 = a thaw", "faces": [4]},
    {"kind": "trait_grant", "label": "All are hardy"},
]
EXPORT = {
    "schemaVersion": 2,
    "community": {
        "fortunes": {"surplus": 0},
        "myths": [{"title": "The Long Winter", "effects": EFFECTS}],
        "hierarchyAxes": ["Arms", "Coin"],
        "placements": [
            {"name": "Mara", "axis": "Coin", "tier": "Outcast"},
            {"name": "Old Hob", "axis": "Coin", "tier": "Honoured", "note": "Deaf."},
        ],
    },
    "characters": [MARA, {"name": "Ysolde", "status": "draft"}],
}


def test_it_recomputes_what_is_derived_drops_accounts_and_reports_what_it_left(table):
    action, left = import_snapshot(table.campaign, json.dumps(EXPORT).encode())
    mara, snapshot = table.sheet("Mara"), table.snapshot()
    assert (mara.skills["Slash"].threshold, mara.exertion.current, mara.status) == (24, 4, "dying")
    assert (mara.standing, mara.echoes[0].fact) == ({"Arms": "Trusted", "Coin": "Outcast"}, "Held.")
    assert [each.wording for each in snapshot.myths[0].effects] == ["A Tide starts −1", "On Omen 4: a thaw"]
    assert (snapshot.fortunes["Surplus"], snapshot.diagram.people[0].name) == (0, "Old Hob")
    assert "900913371337" not in action.model_dump_json()
    assert [part for part in ("account ids", "Ysolde", "1 person", "All are hardy") if part not in " ".join(left)] == []


@pytest.mark.parametrize(
    ("change", "why"),
    [({"schemaVersion": 3}, "schemaVersion 3"), ({"characters": [{"skills": []}]}, r"characters\[0\].name")],
)
def test_a_newer_or_malformed_export_is_refused(table, change, why):
    with pytest.raises(Refusal, match=why):
        import_snapshot(table.campaign, json.dumps(EXPORT | change).encode())
