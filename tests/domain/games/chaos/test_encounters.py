"""Distance, surprise, Grit, initiative and rounds."""

import pytest

PRESSES_ON = "1,1"


def test_distance_is_2d6_times_10_and_grit_is_2d6(table):
    table.meet(distance="2,5", grit="3,6")
    assert (table.foe.distance, table.foe.grit) == (70, 9)


@pytest.mark.parametrize(
    ("face", "surprised"),
    [(1, "characters"), (2, "characters"), (3, "creature"), (4, "creature"), (5, "both"), (6, "neither")],
)
def test_the_surprise_die(table, face, surprised):
    assert table.meet(surprise=face).action.lead.surprised == surprised


@pytest.mark.parametrize(
    ("surprise", "initiative", "edge", "distance"),
    [(6, "4,3", 1, 60), (6, "3,4", -1, 0), (5, "3,3", 0, 60), (1, "6,1", -1, 0), (3, "1,6", 1, 60)],
)
def test_the_higher_initiative_acts_first_unless_only_one_side_is_surprised(
    table, surprise, initiative, edge, distance
):
    table.meet(surprise=surprise, initiative=initiative)
    assert table.foe.distance == distance
    assert [table.thrown(f"attack faces:5,1,{PRESSES_ON}")["modifier"] for _ in range(2)] == [edge, 0]


def test_on_4_an_attack_deals_1d6_and_the_weapon_less_armour(table):
    table.meet(figures="health:9 armour:2")
    table.mara(f"attack faces:4,5,{PRESSES_ON}")
    assert (table.foe.health, table.health) == (5, (7, 7))


def test_on_3_the_attacker_takes_the_creatures_hit_likewise(table):
    table.meet(figures="health:9 damage:2")
    table.mara(f"attack faces:3,2,{PRESSES_ON}")
    assert (table.foe.health, table.health) == (9, (4, 7))


def test_damage_is_never_below_0(table):
    table.meet(figures="health:9 armour:5 damage:-3")
    table.mara(f"attack faces:6,1,{PRESSES_ON}")
    table.mara(f"attack faces:1,1,{PRESSES_ON}")
    assert (table.foe.health, table.health) == (9, (7, 7))


def test_a_slain_creature_ends_the_encounter_and_leaves_a_little_silver(table):
    table.meet(figures="health:3")
    table.mara("attack faces:4,2")
    assert (table.foe, 41 <= table.sheet("Mara").silver <= 46) == (None, True)


@pytest.mark.parametrize(("face", "health", "next_edge"), [(3, 7, 1), (2, 4, 0)])
def test_a_dodge_is_1d6_plus_1(table, face, health, next_edge):
    table.meet()
    table.mara(f"dodge faces:{face}{',4' * (face == 2)},{PRESSES_ON}")
    assert (table.health[0], table.thrown("attack faces:6,1")["modifier"]) == (health, next_edge)


@pytest.mark.parametrize(("faces", "wavers"), [("4,3", False), ("4,4", True)])
def test_above_its_grit_a_creature_seeks_a_way_out(table, faces, wavers):
    table.meet(grit="3,4")
    table.mara(f"dodge faces:6,{faces}")
    assert (table.foe.is_wavering, table.choices[0]) == (wavers, "Let it go" if wavers else "Attack")


def test_a_wavering_creature_is_gone_after_one_more_round(table):
    table.meet(grit="1,1")
    table.mara("dodge faces:6,6,6")
    assert (table.thrown("attack faces:3,1")["success"], table.foe) == (True, None)


def test_a_failed_run_lets_it_close_in_and_a_second_takes_its_hit(table):
    table.meet()
    table.mara(f"run faces:3,{PRESSES_ON}")
    assert (table.foe.distance, table.health) == (0, (7, 7))
    table.mara(f"run faces:3,4,{PRESSES_ON}")
    table.mara("run faces:4")
    assert (table.foe, table.health) == (None, (4, 7))


def test_parley_is_a_roll_of_wil_and_is_desperate_with_what_has_no_speech(table):
    table.st("encounter Bog Hound faces:3,3,6,6,6,3,3")
    assert (
        table.thrown(f"parley faces:4,4,4,1,{PRESSES_ON}") | {"target": 12, "success": False}
        == table.card(table.game.public_actions).data["roll"]
    )
    table.mara("parley faces:4,4,3")
    assert table.foe is None


def test_only_a_creature_that_wavers_or_is_unaware_can_be_left_alone(table):
    table.meet()
    assert "will not be left alone" in table.refusal("Mara", "spare")
    table.st("encounter end")
    table.meet(surprise=3)
    assert "never knows" in table.mara("spare").text


@pytest.mark.parametrize("line", ["rest short", "work", "buy lantern", "encounter", "home"])
def test_nothing_else_can_be_done_with_a_creature_there(table, line):
    table.meet()
    assert "Not with the Wolf here" in table.refusal("Mara", line)


def test_there_is_no_attack_without_a_creature(table):
    assert "There is no creature here" in table.refusal("Mara", "attack")
