import random
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from domain.dice.evaluation import Fate
from domain.dice.tree import MOST_DICE
from domain.tools.free_dice.expressions import Misread, outcome_of, worded


def total(expression, *faces):
    return outcome_of(expression, lambda sides: pytest.fail("no die should be thrown"), faces).total


def misread(expression, *faces):
    with pytest.raises(Misread) as raised:
        outcome_of(expression, lambda sides: sides, faces)
    return raised.value


MEANINGS = [
    ("1d20 + 3", [11], 14),
    ("2d6 + 1", [3, 5], 9),
    ("4d6kh3", [6, 1, 5, 3], 14),
    ("2d20kl1", [17, 4], 4),
    ("1d6!", [6, 6, 2], 14),
    ("1d6r1", [1, 1], 1),
    ("4dF", [-1, 0, 1, 1], 1),
    ("8d10 >= 8", [8, 7, 10, 1, 9, 2, 3, 4], 3),
    ("1d6!=5", [5, 5, 6], 16),
    ("1d6 != 5", [5], 0),
    ("1d6 != 5", [4], 1),
    ("2d6!>=5", [5, 2, 6, 1], 14),
    ("2d6! >= 5", [6, 5, 2], 2),
    ("1d20", [7], 7),
    ("d20", [7], 7),
    ("2df", [1, 1], 2),
    ("4d6kh", [2, 5, 3, 1], 5),
    ("4d6dl", [2, 5, 3, 1], 10),
    ("4d6dh2", [2, 5, 3, 1], 3),
    ("2d6kh5", [2, 5], 7),
    ("1d6!o", [6, 6], 12),
    ("1d6!o<3", [1, 2], 3),
    ("1d1!o", [1, 1], 2),
    ("1d6rr1", [1, 1, 4], 4),
    ("1d6rr<=2", [2, 1, 3], 3),
    ("1d6r!=3", [2, 6], 6),
    ("2d6r=1", [1, 4, 2], 6),
    ("1dFr-1", [-1, 1], 1),
    ("1dF!", [1, 0], 1),
    ("2d6kh1!", [6, 6, 3], 9),
    ("2d6!kh1", [6, 6, 3, 2], 6),
    ("3d6dl1r1", [1, 1, 5, 4], 9),
    ("1d6r1!", [1, 6, 2], 8),
    ("1d6! - 1d4", [6, 1, 4], 3),
    ("4d6kh2 > 3", [4, 5, 6, 1], 2),
    ("((3d6)) == 2 * 3", [6, 6, 1], 2),
    ("(3d6 < 3) * 10", [1, 2, 3], 20),
    ("2d6!==6", [6, 6, 1, 2], 2),
    ("d20 > 10.5", [11], 1),
    ("2 + 3 * 4 - 6 / 2", [], 11),
    ("8 - 2 - 1", [], 5),
    ("8 / 2 / 2", [], 2),
    ("-(-3) + +2 * -1", [], 1),
    ("7 / 2", [], Fraction(7, 2)),
    ("1 / 3 * 3", [], 1),
    ("0.1 + .2", [], Fraction(3, 10)),
    ("floor(-1.5) + ceil(1.2) * 10", [], 18),
    ("round(-1.5)", [], -1),
    ("round(2.5)", [], 3),
    ("abs(1d4 - 9)", [2], 7),
    ("min(1d6, 1d8, 4)", [6, 5], 4),
    ("max(1d6, 2)", [1], 2),
    ("clamp(1d20, 5, 15)", [19], 15),
    ("2 × 1d6 − 1", [4], 7),
    ("3d6 ≥ 5", [5, 6, 1], 2),
]


@pytest.mark.parametrize(("expression", "faces", "expected"), MEANINGS)
def test_each_expression_has_its_meaning(expression, faces, expected):
    result = total(expression, *faces)
    assert (result, isinstance(result, bool)) == (expected, False)


def test_any_other_comparison_is_true_or_false():
    assert total("1d20 + 3 >= 15", 12) is True
    assert total("15 <= 2d10", 8, 6) is False
    assert total("+2d6 > 1d6", 2, 2, 3) is True


def test_each_die_keeps_what_befell_it():
    (handful,) = outcome_of("3d6r1!kh2", None, [1, 6, 2, 4, 3]).handfuls
    assert [(die.face, die.fate, die.exploded) for die in handful.dice] == [
        (1, Fate.REROLLED, False),
        (6, Fate.KEPT, True),
        (2, Fate.DROPPED, False),
        (4, Fate.KEPT, False),
        (3, Fate.DROPPED, False),
    ]


@pytest.mark.parametrize(
    ("expression", "place", "mends"),
    [
        ("4d6 kh3", "4d6 ▸kh3", ("4d6kh3",)),
        ("2 d6", "2 ▸d6", ("2d6",)),
        ("4d6k3", "4d6▸k3", ("4d6kh3",)),
        ("4d6d1", "4d6▸d1", ("4d6dl1",)),
        ("d%", "▸d%", ("d100",)),
        ("2d6 x 2", "2d6 ▸x", ("2d6 * 2",)),
        ("3d6 = 6", "3d6 ▸=", ("3d6 == 6",)),
        ("3d6 => 5", "3d6 ▸=", ("3d6 >= 5",)),
        ("1d6!!", "1d6!▸!", ("1d6!",)),
        ("1d6!5", "1d6!▸5", ("1d6!=5", "1d6!>=5")),
        ("1d6!= 5", "1d6!▸=", ("1d6!=5", "1d6 != 5")),
        ("2d6!>= 5", "2d6!▸>", ("2d6!>=5", "2d6! >= 5")),
    ],
)
def test_a_slip_is_pointed_at_and_mended(expression, place, mends):
    error = misread(expression)
    assert (place in error.text, error.mends) == (True, mends)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "belong here"),
        ("0d6", "from 1 to 512 dice"),
        ("1d0", "from 1 to 1,000 faces"),
        ("4d6kh0", "at least 1 die"),
        ("1d1!", "never end"),
        ("1d6!>=1", "never end"),
        ("1d6rr<7", "never end"),
        ("1d6!", "512 dice in all"),
        ("sqrt(4)", "The functions are"),
        ("1 < 2 < 3", "chained"),
        ("(1 < 2) + 1", "true or false"),
        ("abs(1 < 2)", "true or false"),
        ("2d6 >= 1d6", "no dice in it"),
        ("1d6 / (1d4 - 4)", "divides by zero"),
        ("min(1)", "two or more"),
        ("floor(1, 2)", "one argument"),
        ("clamp(1, 5, 2)", "reversed"),
        ("(1d6", "closing bracket"),
        ("٣d6", "belong here"),
        ("9" * 16, "15 digits"),
    ],
)
def test_what_has_no_meaning_is_refused_with_its_cause(expression, cause):
    assert cause in misread(expression).text


@pytest.mark.parametrize(
    ("within", "beyond", "limit"),
    [
        ("1" + "+1" * 255 + " ", "1" + "+1" * 256, "512 characters"),
        ("(" * 32 + "1" + ")" * 32, "(" * 33 + "1" + ")" * 33, "32 levels"),
        ("-" * 32 + "1", "-" * 33 + "1", "32 levels"),
        ("1d1000", "1d1001", "1,000 faces"),
        ("256d2 + 256d2", "256d2 + 257d2", "512 dice"),
    ],
    ids=lambda text: text[:14],
)
def test_each_limit_falls_where_it_is_stated(within, beyond, limit):
    assert outcome_of(within, lambda sides: 1).total >= 1
    assert limit in misread(beyond).text


@pytest.mark.parametrize(("faces", "cause"), [([6], "another face"), ([1, 2], "uses 1 of the 2"), ([7], "no face")])
def test_given_faces_must_fit_exactly(faces, cause):
    assert cause in misread("1d6!", *faces).text.replace("No die of 1d6! has a face", "no face")


def test_a_total_is_said_exactly_or_as_about():
    totals = (Fraction(7, 2), Fraction(-1, 3), 100, 0, True)
    assert list(map(worded, totals)) == ["3.5", "about −0.3333", "100", "0", "true"]


PIECES = [*"0123456789dF!or<>=+-*/(),. ", "d6", "2d20", "kh", "dl", "rr", "max(", "clamp(", "999", ">=", "!="]
TERMS = st.from_regex(r"[1-9]?d([1-9][0-9]?|F)([kd][hl][1-3]?|!o?(>[2-5])?|rr?[1-3]){0,3}", fullmatch=True)
SOUND = st.recursive(
    TERMS | st.integers(0, 20).map(str),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from([*"+-*/", ">="]), inner),
    max_leaves=8,
)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=600) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | SOUND)
@example("1/" + "9" * 500)
@example("²")
def test_any_text_gives_a_result_or_a_typed_error_within_the_limits(text):
    chance, thrown = random.Random(text), []

    def dice(sides):
        thrown.append(sides)
        return chance.randint(1, sides)

    try:
        outcome = outcome_of(text, dice)
    except Misread as error:
        assert len(error.text) < 1300  # noqa: PT017
    else:
        faces = [die.face for handful in outcome.handfuls for die in handful.dice]
        assert len(worded(outcome.total)) < 30
        assert not faces or outcome_of(text, None, faces) == outcome
    assert len(thrown) <= MOST_DICE
    assert max(thrown, default=0) <= 1000
