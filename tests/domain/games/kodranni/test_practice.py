import pytest

from tests.domain.games.kodranni.faces import npc, number, showing


def mara(rules, rank=0, practice=0, **foundations):
    """Strength rules Slash. She rolls it with Dexterity 3."""
    ratings = {"Strength": 2, "Dexterity": 3} | foundations
    rules.character("Mara", foundations=ratings, skills={"Slash": {"rank": rank, "practice": practice}})


def slash(rules, who="Mara"):
    line = rules.sheet(who).skills.get("Slash")
    return (line.rank, line.practice) if line else (0, 0)


def fumble(rules, rank=0):
    """Earns 2."""
    return rules.roll("Mara", "dex slash", faces=showing(0, 3 + rank))


@pytest.mark.parametrize(
    ("marks", "failures", "exertion", "award"),
    [
        (0, 4, 0, 2),
        (1, 3, 0, 2),
        (2, 2, 0, 0),
        (4, 0, 0, 0),
        (1, 4, 1, 2),
        (2, 3, 1, 3),
        (3, 2, 1, 1),
        (4, 1, 1, 2),
        (5, 0, 1, 2),
    ],
)
def test_unopposed_gives_two_for_more_failures_and_half_the_marks_for_exertion(rules, marks, failures, exertion, award):
    mara(rules, rank=1)
    rules.roll("Mara", f"dex slash exertion:{exertion}", faces=showing(marks, failures))
    assert slash(rules) == (1, award)


EXCHANGES = pytest.mark.parametrize(
    ("own", "other", "exertion", "award"),
    [(2, 4, 1, 4), (2, 4, 0, 2), (4, 1, 0, 0), (4, 1, 1, 3), (1, 0, 0, 0), (1, 1, 0, 0), (2, 2, 1, 0)],
)


@EXCHANGES
def test_a_reply_gives_two_for_a_loss_and_the_margin_for_exertion(rules, own, other, exertion, award):
    mara(rules, rank=1)
    wolf = number(npc(rules, other))
    rules.roll("Mara", f"dex slash exertion:{exertion} to:{wolf}", faces=showing(own, 4 + exertion - own))
    assert slash(rules) == (1, award)


@EXCHANGES
def test_the_first_reply_rescores_a_roll_as_opposed(rules, own, other, exertion, award):
    mara(rules, rank=1, practice=10)
    roll = rules.roll("Mara", f"dex slash exertion:{exertion}", faces=showing(own, 4 + exertion - own))
    npc(rules, other, f"to:{number(roll)}")
    assert slash(rules) == (1, 10 + award)


def test_both_characters_in_an_exchange_are_scored(rules):
    mara(rules)
    rules.character("Bran")
    roll = rules.roll("Mara", "dex slash exertion:1", faces=showing(4))
    rules.roll("Bran", f"slash exertion:1 to:{number(roll)}", faces=showing(1, 1))
    assert (slash(rules), slash(rules, "Bran")) == ((0, 3), (0, 5))


def test_later_replies_rescore_nothing(rules):
    mara(rules)
    roll = number(rules.roll("Mara", "dex slash exertion:1", faces=showing(2, 2)))
    npc(rules, 4, f"to:{roll}")
    npc(rules, 9, f"to:{roll}")
    assert slash(rules) == (0, 4)


def test_a_reply_to_a_reply_rescores_nothing(rules):
    mara(rules)
    reply = rules.roll("Mara", f"dex slash exertion:1 to:{number(npc(rules, 1))}", faces=showing(2, 2))
    npc(rules, 9, f"to:{number(reply)}")
    assert slash(rules) == (0, 1)


def test_rescoring_leaves_a_gained_rank_and_stops_at_no_practice(rules):
    mara(rules, practice=23)
    roll = rules.roll("Mara", "dex slash", faces=showing(1, 2))
    assert slash(rules) == (1, 1)
    npc(rules, 0, f"to:{number(roll)}")
    assert slash(rules) == (1, 0)


def test_rescoring_can_bring_a_rank(rules):
    mara(rules, practice=22)
    roll = rules.roll("Mara", "dex slash", faces=showing(2, 1))
    assert "rank 1" in npc(rules, 3, f"to:{number(roll)}").text
    assert slash(rules) == (1, 0)


def test_a_primitive_roll_earns_nothing(rules):
    mara(rules)
    roll = rules.roll("Mara", "dex exertion:1", faces=showing(0, 4))
    npc(rules, 3, f"to:{number(roll)}")
    assert rules.sheet("Mara").skills == {}


def test_rank_three_earns_nothing(rules):
    mara(rules, rank=3)
    fumble(rules, rank=3)
    assert slash(rules) == (3, 0)


@pytest.mark.parametrize(
    ("strength", "rank", "threshold"),
    [
        (strength, rank, threshold)
        for strength, thresholds in {
            0: (48, 96, 144),
            1: (48, 96, 144),
            2: (24, 48, 72),
            3: (12, 24, 36),
            4: (12, 24, 36),
        }.items()
        for rank, threshold in enumerate(thresholds)
    ],
)
def test_the_ruling_foundation_and_not_the_one_rolled_sets_the_threshold(rules, strength, rank, threshold):
    mara(rules, rank, threshold - 4, Strength=strength)
    fumble(rules, rank)
    assert slash(rules) == (rank, threshold - 2)
    assert rules.sheet("Mara").skills["Slash"].threshold == threshold
    fumble(rules, rank)
    assert slash(rules) == (rank + 1, 0)


@pytest.mark.parametrize(("rank", "practice", "after"), [(0, 23, (1, 1)), (1, 47, (2, 1)), (2, 71, (3, 0))])
def test_overflow_carries_into_the_next_rank_but_not_into_the_last(rules, rank, practice, after):
    mara(rules, rank, practice)
    fumble(rules, rank)
    assert slash(rules) == after


def test_when_a_threshold_falls_the_rank_comes_with_the_next_award(rules):
    mara(rules, practice=20)
    rules.st("correct foundation Mara str 3")
    rules.roll("Mara", "dex slash", faces=showing(3))
    assert slash(rules) == (0, 20)
    fumble(rules)
    assert slash(rules) == (1, 10)


def test_chat_tells_of_a_new_rank_and_of_no_amounts(rules):
    mara(rules, practice=20)
    quiet, ranked = fumble(rules).text, fumble(rules).text
    assert "rank" not in quiet
    assert "rank 1 in Slash" in ranked
    assert "practice" not in (quiet + ranked).lower()
