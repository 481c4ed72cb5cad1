import pytest

from domain.core.wording.cues import Known, hinted_at, restarted

CUES = {"Pierce": "stab,spear", "Slash": "cut,sword,cut down", "Help": "^how,?"}


@pytest.mark.parametrize("words", ["Mara stabs him", "He STABBED it", "stabbing wildly", "two spears"])
def test_a_cue_is_found_in_any_of_its_forms(words):
    assert hinted_at(words, CUES) == ["Pierce"]


def test_a_cue_is_a_whole_word():
    assert hinted_at("the stable is cutlery-free", CUES) == []


def test_a_phrase_outweighs_a_word():
    assert hinted_at("she cuts down the man with the spear", CUES) == ["Slash"]


def test_a_cue_may_have_to_come_first():
    assert (hinted_at("How far is it", CUES), hinted_at("tell me how far", CUES)) == (["Help"], [])


def test_a_tie_gives_two_hints_at_most():
    assert hinted_at("sword or spear?", CUES) == ["Pierce", "Slash"]


def test_a_cue_after_a_semicolon_gives_way_to_one_before_it():
    cues = {"Slash": "hack; her axe", "Thrown": "throw; stone"}
    assert (hinted_at("she throws her axe", cues), hinted_at("with her axe", cues)) == (["Thrown"], ["Slash"])


@pytest.mark.parametrize(
    ("cue", "fits", "does_not"),
    [
        ("pick/lift … purse", "lifts the fat man's purse", "the purse is lifted"),
        ("^@ finds", "ok, so mara finds it", "the Reeve finds it"),
        ("^@", "she runs", "the dog runs"),
        ("^# men", "can you, please: twelve men", "some men"),
        ("^who ~", "who burned it?", "who needs it?"),
        ("what is §", "what is an echo, and what is exertion", "what is Withy"),
    ],
)
def test_a_cue_may_give_the_shape_of_a_sentence(cue, fits, does_not):
    known = Known(party=["Mara the Red"], terms=["Exertion"])
    assert [hinted_at(restarted(words), {"it": cue}, known) for words in (fits, does_not)] == [["it"], []]
