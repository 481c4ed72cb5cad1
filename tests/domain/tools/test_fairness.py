import random
from collections import Counter

import pytest

from domain.dice.luck import luck_of
from tests.support.public import words_on


def verdict(table):
    return table.say("Bran", "fairness").text.splitlines()[1]


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ([1, 2, 3, 4, 5, 6] * 10, "60 dice fell just at expectation, which is ordinary luck."),
        ([2, 3, 4, 5, 6] * 10 + [1, 6, 6, 6], "a run of high luck"),
        ([4, 5, 6] * 20, "42.9% above expectation, which fair dice do less than once"),
        ([1, 6] * 30, "favoured some faces"),
    ],
)
def test_one_sentence_says_how_the_dice_fell(table, faces, said):
    table.dice.load(*faces)
    table.say("Mara", f"dice {len(faces)}d6")
    assert said in verdict(table)
    assert verdict(table) in words_on(table, "dice.html").partition("Mara")[2]


def test_hidden_revealed_reverted_and_hand_entered_dice_are_left_out(table):
    table.roll("Mara", "str", faces=[1, 2])
    table.st("dice 9d6 audience:gm")
    table.reveal()
    for line in ("dice 9d6", "revert", "dice d6 faces:6", "dice 9d6 audience:gm"):
        table.st(line)
    table.st("npc Wolf foundation:1 faces:3")
    assert "has rolled 4." in verdict(table)


def test_fair_dice_raise_an_alarm_about_as_seldom_as_is_claimed():
    chance = random.Random(1)
    lucks = [luck_of(Counter((s, chance.randint(1, s)) for s in [8] * 120 + [20] * 100)) for _ in range(2000)]
    assert 60 < sum(abs(luck.deviations) > 2 for luck in lucks) < 125
    assert 70 < sum(luck.evenness < 0.05 for luck in lucks) < 130


def test_a_few_large_dice_do_not_hide_many_loaded_small_ones():
    assert luck_of({(6, 5): 15, (6, 6): 15, (100, 50): 2}).deviations > 5
