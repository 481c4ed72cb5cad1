import pytest

from tests.domain.games.kodranni.faces import npc, number, showing


def mara(table, **sheet):
    table.character("Mara", foundations={"Strength": 3}, skills={"Slash": {"rank": 3}}, **sheet)


def slashes(table, marks, line=""):
    return number(table.roll("Mara", f"slash {line}", faces=showing(marks, 6 - marks)))


def lost_by(table, margin):
    return number(npc(table, margin, f"to:{slashes(table, 0)}"))


def harm(table):
    return table.sheet("Mara").harm


@pytest.mark.parametrize(
    ("margin", "protection", "points"),
    [(1, 1, 1), (3, 1, 3), (1, 2, 0), (2, 2, 1), (3, 2, 1), (4, 2, 2), (2, 3, 0), (3, 3, 1), (5, 3, 1), (6, 3, 2)],
)
def test_a_lost_exchange_harms_by_its_margin_over_protection(rules, margin, protection, points):
    mara(rules)
    rules.st(f"harm Mara Bleeding from:{lost_by(rules, margin)} protection:{protection}")
    assert harm(rules).get("Bleeding", 0) == points


@pytest.mark.parametrize(
    ("marks", "protection", "points"), [(2, 1, 2), (2, 2, 1), (2, 3, 0), (1, 3, 1), (0, 3, 2), (3, 1, 0), (5, 1, 0)]
)
def test_an_unopposed_roll_of_six_dice_harms_by_failures_less_marks_over_protection(rules, marks, protection, points):
    mara(rules)
    rules.st(f"harm Mara Bleeding from:{slashes(rules, marks)} protection:{protection}")
    assert harm(rules).get("Bleeding", 0) == points


@pytest.mark.parametrize("against", [0, 1])
def test_a_win_or_a_tie_brings_no_harm_however_many_dice_failed(rules, against):
    mara(rules)
    reply = npc(rules, against, f"to:{slashes(rules, 1)}")
    rules.st(f"harm Mara Bleeding from:{number(reply)} protection:1")
    assert harm(rules) == {}


def test_harm_is_worked_out_from_either_roll_of_an_exchange(rules):
    mara(rules)
    bite = number(npc(rules, 3))
    parry = slashes(rules, 1, f"to:{bite}")
    rules.st(f"revert {rules.act('st', f'harm Mara Bleeding from:{bite} protection:1')}")
    rules.st(f"harm Mara Fever from:{parry} protection:1")
    assert harm(rules) == {"Fever": 2}


def test_harm_from_one_exchange_is_dealt_again_only_after_a_warning(table):
    mara(table)
    bite = number(npc(table, 3))
    parry = slashes(table, 1, f"to:{bite}")
    first = table.act("st", f"harm Mara Bleeding from:{bite}")
    warning = table.take(table.campaign.storyteller, f"harm Mara Fever from:{parry}")
    assert f"already taken Harm from that roll, in #{first}" in warning.objection
    presses = [table.press(table.campaign.storyteller, warning.card, "Deal it again") for _ in range(2)]
    assert ([bool(each.action) for each in presses], harm(table)) == ([True, False], {"Bleeding": 2, "Fever": 2})


@pytest.mark.parametrize(("track", "depends"), [("Bleeding", True), ("Shock", False)])
def test_reverting_armour_names_the_harm_that_it_reduced(table, track, depends):
    mara(table)
    armour = table.act("st", "armour light as:Mara")
    parry = slashes(table, 1, f"to:{number(npc(table, 3))}")
    wound = table.act("st", f"harm Mara {track} from:{parry} protection:2")
    answer = table.take(table.campaign.storyteller, f"revert {armour}")
    assert (f"#{wound} (Mara takes 1 Harm" in answer.objection) == depends


def test_with_several_replies_harm_comes_from_the_one_named(rules):
    mara(rules)
    roll = slashes(rules, 1)
    first, second = (number(npc(rules, marks, f"to:{roll}")) for marks in (2, 3))
    assert f"#{first} or #{second}" in rules.refusal("st", f"harm Mara Bleeding from:{roll}")
    rules.st(f"harm Mara Bleeding from:{second} protection:1")
    assert harm(rules) == {"Bleeding": 2}


@pytest.mark.parametrize(
    ("kind", "donned", "line", "points"),
    [
        ("none", False, "Bleeding", 3),
        ("light", True, "Bleeding", 2),
        ("heavy", True, "Bleeding", 1),
        ("heavy", False, "Bleeding", 3),
        ("heavy", True, "Bleeding protection:2", 2),
        ("heavy", True, "Shock", 3),
        ("heavy", True, "Disgrace", 3),
        ("none", False, "Disgrace protection:3", 1),
    ],
)
def test_donned_armour_prefills_protection_from_physical_harm_alone(rules, kind, donned, line, points):
    mara(rules, armour={"kind": kind, "donned": donned})
    rules.st(f"harm Mara {line} from:{lost_by(rules, 4)}")
    assert list(harm(rules).values()) == [points]


@pytest.mark.parametrize("protection", [0, 4])
def test_protection_is_one_two_or_three(rules, protection):
    mara(rules)
    line = f"harm Mara Bleeding from:{lost_by(rules, 4)} protection:{protection}"
    assert "protection" in rules.refusal("st", line)


def test_no_harm_happens_until_the_storyteller_says_so(rules):
    mara(rules)
    loss = lost_by(rules, 5)
    assert "Storyteller" in rules.refusal("Mara", f"harm Mara Bleeding from:{loss}")
    assert harm(rules) == {}


@pytest.mark.parametrize(("points", "after"), [(1, 2), (2, 3), (9, 3)])
def test_points_named_outright_pass_armour_and_stop_at_three(rules, points, after):
    mara(rules, harm={"Crushed": 1}, armour={"kind": "heavy", "donned": True})
    rules.st(f"harm Mara Crushed {points}")
    assert harm(rules) == {"Crushed": after}


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("Bleeding 3 split:Crushed", {"Bleeding": 2, "Crushed": 1}),
        ("Bleeding 3 split:Crushed,Fever", {"Bleeding": 1, "Crushed": 1, "Fever": 1}),
        ("Shock 3 split:Disgrace share:2", {"Shock": 1, "Disgrace": 2}),
    ],
)
def test_points_may_be_split_over_tracks(rules, line, after):
    mara(rules)
    rules.st(f"harm Mara {line}")
    assert harm(rules) == after


@pytest.mark.parametrize("line", ["Bleeding 2 split:Shock", "Disgrace 2 split:Fever"])
def test_physical_harm_is_never_split_with_the_other_families(rules, line):
    mara(rules)
    assert "between physical tracks" in rules.refusal("st", f"harm Mara {line}")


@pytest.mark.parametrize(("points", "after"), [(1, {"Fog": 1, "Fever": 1}), (2, {"Fever": 1}), (5, {"Fever": 1})])
def test_the_storyteller_heals_named_points_from_a_named_track(rules, points, after):
    mara(rules, harm={"Fog": 2, "Fever": 1})
    assert "Storyteller" in rules.refusal("Mara", f"heal Mara Fog {points}")
    rules.st(f"heal Mara Fog {points}")
    assert harm(rules) == after
