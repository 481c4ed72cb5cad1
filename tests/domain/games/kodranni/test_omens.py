import pytest

from tests.domain.games.kodranni.faces import npc, shown


def test_seven_and_thirteen_alone_flag_a_consequence_and_no_omen_changes_marks(rules):
    rules.character("Mara", foundations={"Strength": 2})
    rolls = {omen: rules.roll("Mara", faces=[5, 4], omen=omen) for omen in range(1, 21)}
    assert [(shown(roll)["omen"], shown(roll)["marks"]) for roll in rolls.values()] == [(n, 1) for n in range(1, 21)]
    assert [omen for omen, roll in rolls.items() if "positive Consequence" in roll.text] == [7]
    assert [omen for omen, roll in rolls.items() if "negative Consequence" in roll.text] == [13]


def test_an_npc_rolls_an_omen_too(rules):
    assert "negative Consequence" in npc(rules, 1, omen=13).text


@pytest.mark.parametrize("face", [0, 21])
def test_the_omen_is_a_d20(rules, face):
    assert "20" in rules.refusal("st", f"omen set {face} The ice cracks")
    assert "20" in rules.refusal("st", f"npc Wolf foundation:1 omen:{face}")


def test_a_scene_face_is_flagged_whenever_it_comes_up(rules):
    rules.st("omen set 4 The ice cracks")
    assert ["The ice cracks" in npc(rules, 1, omen=omen).text for omen in (4, 5, 4)] == [True, False, True]


def test_all_that_apply_to_a_face_are_flagged_together(rules):
    rules.character("Mara")
    rules.st("omen set 7 The ice cracks")
    rules.st("omen set 7 A horn sounds")
    rules.st('myth craft Winter effect:omen-faces faces:7 text:"Snow falls"')
    card = rules.roll("Mara", "str myth:Winter", faces=[5], omen=7).text
    for meaning in ("positive Consequence", "The ice cracks", "A horn sounds", "Snow falls"):
        assert meaning in card


def test_the_storyteller_lists_faces_and_clears_one_or_all(table):
    for line in ("4 Ice", "5 Horn", "6 Smoke"):
        table.st(f"omen set {line}")

    def listed():
        return [meaning for meaning in ("Ice", "Horn", "Smoke") if meaning in table.st("omen list").text]

    assert listed() == ["Ice", "Horn", "Smoke"]
    table.st("omen clear 4")
    assert listed() == ["Horn", "Smoke"]
    assert "Ice" not in npc(table, 1, omen=4).text
    table.st("omen clear")
    assert listed() == []
    assert "positive Consequence" in npc(table, 1, omen=7).text


def test_a_hidden_face_is_known_to_players_only_once_it_fires(table):
    table.character("Mara")
    table.st("omen set 4 The ice cracks hidden:yes")
    assert "The ice cracks" not in table.say("Mara", "scene").text
    assert "The ice cracks" in table.roll("Mara", faces=[5], omen=4).text
    assert "The ice cracks" in table.say("Mara", "scene").text


@pytest.mark.parametrize("line", ["omen set 5 Luck", "omen list", "omen clear"])
def test_scene_faces_are_the_storytellers(rules, line):
    rules.character("Mara")
    assert "Storyteller" in rules.refusal("Mara", line)


def test_a_face_that_fired_twice_is_not_hidden_again_by_reverting_the_first_roll(rules):
    rules.character("Mara")
    rules.st("omen set 4 The ice cracks hidden:yes")
    first, second = (npc(rules, 1, omen=4).action.number for _ in range(2))
    assert f"later actions depend on it: #{second} " in rules.refusal("st", f"revert {first}")
