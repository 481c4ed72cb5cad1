import pytest

HARDY = {"Resolve": 2, "Constitution": 2, "Charisma": 2}


def weary(rules, name="Mara", left=1, **sheet):
    rules.character(name, foundations=HARDY, exertion={"current": left}, **sheet)


def exertion(rules, name="Mara"):
    return rules.sheet(name).exertion.current


@pytest.mark.parametrize(("amount", "after"), [("+1", 4), ("+3", 6), ("+9", 6), ("-2", 1), ("-9", 0)])
def test_the_storyteller_awards_or_drains_within_nothing_and_the_maximum(rules, amount, after):
    weary(rules, left=3)
    rules.st(f"exertion Mara {amount}")
    assert exertion(rules) == after


@pytest.mark.parametrize("line", ["exertion Mara +1", "rest long"])
def test_a_player_cannot_restore_exertion(rules, line):
    weary(rules)
    assert "Storyteller" in rules.refusal("Mara", line)


@pytest.mark.parametrize(
    ("rest", "gain"),
    [
        ("short", 1),
        ("long", 2),
        ("short meal:Mara", 2),
        ("long meal:Mara", 3),
        ("short lacking:Mara", 0),
        ("long lacking:Mara", 1),
        ("long lacking:Mara,Mara", 1),
        ("long meal:Mara lacking:Mara", 2),
    ],
)
def test_a_rest_gives_one_or_two_with_one_more_for_a_meal_and_one_less_for_want(rules, rest, gain):
    weary(rules)
    rules.st(f"rest {rest}")
    assert exertion(rules) == 1 + gain


def test_a_rest_stops_at_the_maximum(rules):
    weary(rules, left=5)
    rules.st("rest long meal:Mara")
    assert exertion(rules) == 6


def test_one_rest_covers_the_party_with_exceptions(rules):
    party = ("Mara", "Bran", "Ysolde", "Ulf")
    for name in party:
        weary(rules, name)
    rules.st("rest long meal:Mara lacking:Bran absent:Ysolde")
    assert [exertion(rules, name) for name in party] == [4, 2, 1, 3]


def test_a_rest_uses_no_supplies_and_heals_no_harm(rules):
    weary(rules, food=2, water=3, harm={"Bleeding": 2})
    rules.st("rest long meal:Mara")
    mara = rules.sheet("Mara")
    assert (mara.food, mara.water, mara.harm) == (2, 3, {"Bleeding": 2})


def test_healing_restores_no_exertion(rules):
    weary(rules, harm={"Fever": 2})
    rules.st("heal Mara Fever 2")
    assert exertion(rules) == 1


def test_exertion_falls_with_its_maximum_and_does_not_rise_with_it(rules):
    weary(rules, left=6)
    rules.st("correct foundation Mara res 1")
    assert exertion(rules) == 5
    rules.st("correct foundation Mara res 3")
    assert exertion(rules) == 5
