import pytest

FIVE = {name: {"rank": 1} for name in ("Bash", "Dodge", "Muse", "Slash", "Sneak")}


def ranks(rules, who="Mara"):
    return {skill: line.rank for skill, line in rules.sheet(who).skills.items()}


def at_risk(rules):
    """Every Skill that some draw can pick, found by trying each draw and taking it back."""
    before, picked = rules.sheet("Mara").skills, []
    for draw in range(1, 6):
        rules.dice.load(6, draw)
        leap = rules.act("st", "degrade long Mara")
        after = rules.sheet("Mara").skills
        picked += [skill for skill in before if after.get(skill) != before[skill]]
        rules.st(f"revert {leap}")
    return sorted(picked)


@pytest.mark.parametrize(
    ("leap", "omen", "lost"),
    [
        ("long", 1, 0),
        ("long", 5, 0),
        ("long", 6, 1),
        ("long", 10, 1),
        ("long", 11, 2),
        ("long", 15, 2),
        ("long", 16, 3),
        ("long", 20, 3),
        ("short", 1, 0),
        ("short", 10, 0),
        ("short", 11, 1),
        ("short", 20, 1),
    ],
)
def test_one_omen_says_how_many_skills_fade(rules, leap, omen, lost):
    rules.character("Mara", skills=FIVE)
    rules.dice.load(omen)
    rules.st(f"degrade {leap} Mara")
    assert sum(ranks(rules).values()) == 5 - lost


@pytest.mark.parametrize(("rank", "practice", "after"), [(3, 0, 2), (2, 30, 1), (1, 5, 0), (0, 9, 0)])
def test_a_pick_loses_its_practice_and_one_rank_if_it_has_one(rules, rank, practice, after):
    rules.character("Mara", skills={"Slash": {"rank": rank, "practice": practice}})
    rules.st("degrade long Mara omen:20")
    left = [(line.rank, line.practice) for line in rules.sheet("Mara").skills.values()]
    assert left == ([(after, 0)] if after else [])


def test_the_five_with_least_practice_for_their_threshold_are_at_risk(rules):
    rules.character(
        "Mara",
        foundations={"Strength": 3},
        skills={
            "Slash": {"rank": 0, "practice": 6},  # of 12
            "Archery": {"rank": 3},
            "Dodge": {"rank": 0, "practice": 23},  # of 48
            "Muse": {"rank": 1, "practice": 40},  # of 96
            "Sneak": {"rank": 2, "practice": 60},  # of 144
            "Ritual": {"rank": 2},
            "Bash": {"rank": 1, "practice": 1},  # of 24
        },
    )
    assert at_risk(rules) == ["Bash", "Dodge", "Muse", "Ritual", "Sneak"]


def test_ties_in_progress_go_by_name(rules):
    rules.character("Mara", skills={"Tactics": {"rank": 1}, **FIVE, "Archery": {"rank": 2}})
    assert at_risk(rules) == ["Archery", "Bash", "Dodge", "Muse", "Slash"]


def test_a_leap_for_everyone_rolls_an_omen_for_each(rules):
    rules.character("Mara", skills=FIVE)
    rules.character("Bran", skills=FIVE)
    rules.dice.load(5, 16)
    rules.st("degrade long")
    assert sorted(len(ranks(rules, who)) for who in ("Mara", "Bran")) == [2, 5]


def test_a_leap_for_one_leaves_the_others_alone(rules):
    rules.character("Mara", skills=FIVE)
    rules.character("Bran", skills=FIVE)
    rules.st("degrade long Bran omen:20")
    assert (len(ranks(rules)), len(ranks(rules, "Bran"))) == (5, 2)


def test_skills_fade_only_when_the_storyteller_prompts_it(rules):
    rules.character("Mara", skills=FIVE)
    assert "Storyteller" in rules.refusal("Mara", "degrade long Mara")
    for line in ("session start", "rest long", "session end"):
        rules.st(line)
    assert ranks(rules) == dict.fromkeys(FIVE, 1)
