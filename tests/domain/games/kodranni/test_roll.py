import pytest

from tests.domain.games.kodranni.faces import npc, number, showing, shown

SWORDSWOMAN = {"foundations": {"Strength": 3}, "skills": {"Slash": {"rank": 3}}}
AT_CAPACITY = [{"title": "Spring", "weight": 3}, {"title": "Oath", "weight": 2}]
OVER_CAPACITY = [*AT_CAPACITY, {"title": "Debt", "weight": 1}]


@pytest.mark.parametrize(
    ("sheet", "line", "pool"),
    [
        pytest.param({}, "str slash", 6, id="Foundation and Skill"),
        pytest.param({}, "str", 3, id="Primitive"),
        pytest.param({}, "str slash exertion:1", 7, id="one Exertion"),
        pytest.param({}, "str slash exertion:2 echo:Mara", 8, id="two Exertion with an Echo"),
        pytest.param({}, "str slash echo:Mara", 6, id="an Echo is no die"),
        pytest.param({"harm": {"Crushed": 2}}, "str slash", 4, id="harmed"),
        pytest.param({"exertion": {"current": 0}}, "str slash", 4, id="no Exertion left"),
        pytest.param({"echoes": []}, "str slash", 5, id="Decadence"),
        pytest.param({"echoes": [], "exertion": {"current": 0}}, "str slash", 3, id="penalties add up"),
        pytest.param({"echoes": OVER_CAPACITY}, "str slash echo:Oath", 5, id="invoked over capacity"),
        pytest.param({"echoes": OVER_CAPACITY}, "str slash echo:Oath exertion:2", 7, id="spent over capacity"),
        pytest.param({"echoes": OVER_CAPACITY}, "str slash exertion:1", 7, id="over capacity but not invoked"),
        pytest.param({"echoes": AT_CAPACITY}, "str slash echo:Oath", 6, id="invoked at capacity"),
        pytest.param({"echoes": [], "exertion": {"current": 0}}, "dex", 1, id="never fewer than one"),
        pytest.param({"echoes": [], "harm": {"Bleeding": 1}}, "dex exertion:1", 1, id="the floor comes last"),
    ],
)
def test_the_pool_is_foundation_skill_and_exertion_less_penalties(rules, sheet, line, pool):
    rules.character("Mara", **SWORDSWOMAN, **sheet)
    assert shown(rules.say("Mara", f"roll {line}"))["pool"] == pool


def test_the_last_point_of_exertion_is_spent_without_penalty(rules):
    rules.character("Mara", **SWORDSWOMAN, exertion={"current": 1})
    assert shown(rules.say("Mara", "roll slash exertion:1"))["pool"] == 7
    assert shown(rules.say("Mara", "roll slash"))["pool"] == 4


@pytest.mark.parametrize(("line", "left"), [("", 3), ("echo:Mara", 3), ("exertion:1", 2), ("exertion:2 echo:Mara", 1)])
def test_a_roll_costs_the_exertion_that_it_spends(rules, line, left):
    rules.character("Mara")
    rules.say("Mara", f"roll str {line}")
    assert rules.sheet("Mara").exertion.current == left


@pytest.mark.parametrize(
    ("left", "line", "why"),
    [
        (3, "exertion:2", "Echo"),
        (3, "exertion:3 echo:Mara", "2"),
        (1, "exertion:2 echo:Mara", "1 Exertion left"),
        (0, "exertion:1", "0 Exertion left"),
    ],
)
def test_a_roll_spends_one_or_two_with_an_echo_and_never_more_than_is_left(rules, left, line, why):
    rules.character("Mara", exertion={"current": left})
    assert why in rules.refusal("Mara", f"roll str {line}")


@pytest.mark.parametrize(("word", "sides"), [("", 8), ("d6", 6), ("disadvantage", 6), ("d12", 12), ("advantage", 12)])
def test_the_tier_is_d8_unless_there_is_advantage_or_disadvantage(rules, word, sides):
    rules.character("Mara")
    assert shown(rules.roll("Mara", f"str {word}", faces=[sides]))["tier"] == sides
    assert str(sides) in rules.refusal("st", f"roll as:Mara str {word} faces:{sides + 1}")


@pytest.mark.parametrize(("sides", "marks"), [(6, 2), (8, 4), (12, 8)])
def test_a_face_of_five_or_more_is_a_mark(rules, sides, marks):
    every_face = range(1, sides + 1)
    assert shown(rules.roll("st", f"npc Wolf foundation:{sides} d{sides}", faces=every_face))["marks"] == marks


@pytest.mark.parametrize("marks", [0, 3])
def test_no_card_calls_a_roll_a_success_or_a_failure(rules, marks):
    rules.character("Mara", **SWORDSWOMAN)
    roll = rules.roll("Mara", faces=showing(marks, 3 - marks))
    cards = (roll.text + npc(rules, 1, f"to:{number(roll)}").text).lower()
    assert "succe" not in cards
    assert "fail" not in cards


@pytest.mark.parametrize(
    ("line", "pool"), [("foundation:2", 2), ("foundation:3 skill:2 exertion:2", 7), ("foundation:0", 1)]
)
def test_an_npc_rolls_the_stated_sum_with_no_sheet_and_no_penalties(rules, line, pool):
    assert shown(rules.st(f"npc Wolf {line}"))["pool"] == pool
    assert rules.snapshot().characters == []


@pytest.mark.parametrize(("own", "other", "margin"), [(4, 1, 3), (2, 4, -2), (2, 2, 0)])
def test_the_margin_is_own_marks_less_the_others(rules, own, other, margin):
    rules.character("Mara", **SWORDSWOMAN)
    wolf = npc(rules, other)
    assert shown(wolf)["margin"] is None
    assert shown(rules.roll("Mara", f"slash to:{number(wolf)}", faces=showing(own, 6 - own)))["margin"] == margin


def test_the_pairs_of_an_exchange_need_not_match(rules):
    rules.character("Mara", **SWORDSWOMAN)
    rules.character("Bran")
    blow = rules.roll("Mara", "str slash d12", faces=showing(4, 2))
    assert shown(rules.roll("Bran", f"gui deception d6 to:{number(blow)}", faces=[6]))["margin"] == -3


def test_each_reply_to_a_roll_is_an_exchange_of_its_own(rules):
    howl = number(npc(rules, 2))
    replies = [npc(rules, marks, f"to:{howl}", name="Hound") for marks in (3, 0, 2)]
    assert [shown(reply)["margin"] for reply in replies] == [1, -2, 0]


def test_no_character_opposes_their_own_roll(rules):
    rules.character("Mara")
    own = rules.act("Mara", "roll str")
    assert "own roll" in rules.refusal("Mara", f"roll dex to:{own}")
    assert "own roll" in rules.refusal("st", f"roll as:Mara dex to:{own}")


def test_a_roll_can_be_answered_500_actions_later(rules):
    howl = number(npc(rules, 2))
    for each in range(499):
        rules.st(f"fortune Surplus {each % 2}")
    reply = npc(rules, 3, f"to:{howl}", name="Hound")
    assert (number(reply), shown(reply)["margin"]) == (howl + 500, 1)
