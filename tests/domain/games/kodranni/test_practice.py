import pytest

from tests.domain.games.kodranni.faces import npc, number, showing


def mara(table, rank=0, practice=0, **foundations):
    """Strength rules Slash. She rolls it with Dexterity 3."""
    ratings = {"Strength": 2, "Dexterity": 3} | foundations
    table.character("Mara", foundations=ratings, skills={"Slash": {"rank": rank, "practice": practice}})


def slash(table, who="Mara"):
    line = table.sheet(who).skills.get("Slash")
    return (line.rank, line.practice) if line else (0, 0)


def fumble(table, rank=0):
    """Earns 2."""
    return table.roll("Mara", "dex slash", faces=showing(0, 3 + rank))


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
def test_unopposed_gives_two_for_more_failures_and_half_the_marks_for_exertion(table, marks, failures, exertion, award):
    mara(table, rank=1)
    table.roll("Mara", f"dex slash exertion:{exertion}", faces=showing(marks, failures))
    assert slash(table) == (1, award)


EXCHANGES = pytest.mark.parametrize(
    ("own", "other", "exertion", "award"),
    [(2, 4, 1, 4), (2, 4, 0, 2), (4, 1, 0, 0), (4, 1, 1, 3), (1, 0, 0, 0), (1, 1, 0, 0), (2, 2, 1, 0)],
)


@EXCHANGES
def test_a_reply_gives_two_for_a_loss_and_the_margin_for_exertion(table, own, other, exertion, award):
    mara(table, rank=1)
    wolf = number(npc(table, other))
    table.roll("Mara", f"dex slash exertion:{exertion} to:{wolf}", faces=showing(own, 4 + exertion - own))
    assert slash(table) == (1, award)


@EXCHANGES
def test_the_first_reply_rescores_a_roll_as_opposed(table, own, other, exertion, award):
    mara(table, rank=1, practice=10)
    roll = table.roll("Mara", f"dex slash exertion:{exertion}", faces=showing(own, 4 + exertion - own))
    npc(table, other, f"to:{number(roll)}")
    assert slash(table) == (1, 10 + award)


def test_both_characters_in_an_exchange_are_scored(table):
    mara(table)
    table.character("Bran")
    roll = table.roll("Mara", "dex slash exertion:1", faces=showing(4))
    table.roll("Bran", f"slash exertion:1 to:{number(roll)}", faces=showing(1, 1))
    assert (slash(table), slash(table, "Bran")) == ((0, 3), (0, 5))


def test_later_replies_rescore_nothing(table):
    mara(table)
    roll = number(table.roll("Mara", "dex slash exertion:1", faces=showing(2, 2)))
    npc(table, 4, f"to:{roll}")
    npc(table, 9, f"to:{roll}")
    assert slash(table) == (0, 4)


def test_a_reply_to_a_reply_rescores_nothing(table):
    mara(table)
    reply = table.roll("Mara", f"dex slash exertion:1 to:{number(npc(table, 1))}", faces=showing(2, 2))
    npc(table, 9, f"to:{number(reply)}")
    assert slash(table) == (0, 1)


def test_rescoring_leaves_a_gained_rank_and_stops_at_no_practice(table):
    mara(table, practice=23)
    roll = table.roll("Mara", "dex slash", faces=showing(1, 2))
    assert slash(table) == (1, 1)
    npc(table, 0, f"to:{number(roll)}")
    assert slash(table) == (1, 0)


def test_rescoring_can_bring_a_rank(table):
    mara(table, practice=22)
    roll = table.roll("Mara", "dex slash", faces=showing(2, 1))
    assert "rank 1" in npc(table, 3, f"to:{number(roll)}").text
    assert slash(table) == (1, 0)


def test_a_primitive_roll_earns_nothing(table):
    mara(table)
    roll = table.roll("Mara", "dex exertion:1", faces=showing(0, 4))
    npc(table, 3, f"to:{number(roll)}")
    assert table.sheet("Mara").skills == {}


def test_rank_three_earns_nothing(table):
    mara(table, rank=3)
    fumble(table, rank=3)
    assert slash(table) == (3, 0)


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
def test_the_ruling_foundation_and_not_the_one_rolled_sets_the_threshold(table, strength, rank, threshold):
    mara(table, rank, threshold - 4, Strength=strength)
    fumble(table, rank)
    assert slash(table) == (rank, threshold - 2)
    assert table.sheet("Mara").skills["Slash"].threshold == threshold
    fumble(table, rank)
    assert slash(table) == (rank + 1, 0)


@pytest.mark.parametrize(("rank", "practice", "after"), [(0, 23, (1, 1)), (1, 47, (2, 1)), (2, 71, (3, 0))])
def test_overflow_carries_into_the_next_rank_but_not_into_the_last(table, rank, practice, after):
    mara(table, rank, practice)
    fumble(table, rank)
    assert slash(table) == after


def test_when_a_threshold_falls_the_rank_comes_with_the_next_award(table):
    mara(table, practice=20)
    table.st("correct foundation Mara str 3")
    table.roll("Mara", "dex slash", faces=showing(3))
    assert slash(table) == (0, 20)
    fumble(table)
    assert slash(table) == (1, 10)


def test_chat_tells_of_a_new_rank_and_of_no_amounts(table):
    mara(table, practice=20)
    quiet, ranked = fumble(table).text, fumble(table).text
    assert "rank" not in quiet
    assert "rank 1 in Slash" in ranked
    assert "practice" not in (quiet + ranked).lower()
