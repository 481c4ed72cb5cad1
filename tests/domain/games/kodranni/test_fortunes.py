import pytest

from tests.domain.games.kodranni.faces import shown

FORTUNES = ("Vitality", "Cohesion", "Surplus", "Standing", "Tradition")


def test_the_five_fortunes_start_steady(rules):
    assert rules.snapshot().fortunes == dict.fromkeys(FORTUNES, 2)


@pytest.mark.parametrize(("level", "word"), [(0, "Crisis"), (1, "Strained"), (2, "Steady"), (3, "Abundance")])
def test_the_storyteller_sets_one_fortune_to_a_named_level(table, level, word):
    table.st(f"fortune Cohesion {level}")
    assert table.snapshot().fortunes == dict.fromkeys(FORTUNES, 2) | {"Cohesion": level}
    assert f"Cohesion {word}" in table.st("tracker").text


@pytest.mark.parametrize(("who", "level"), [("st", 4), ("st", -1), ("Mara", 3)])
def test_no_fortune_leaves_its_range_and_no_player_sets_one(rules, who, level):
    rules.character("Mara")
    assert rules.refusal(who, f"fortune Cohesion {level}")


@pytest.mark.parametrize("level", [0, 3])
def test_fortunes_never_touch_dice(rules, level):
    rules.character("Mara", foundations={"Strength": 2})
    for fortune in FORTUNES:
        rules.st(f"fortune {fortune} {level}")
    roll = shown(rules.roll("Mara", faces=[5, 4]))
    assert (roll["pool"], roll["tier"], roll["marks"]) == (2, 8, 1)
