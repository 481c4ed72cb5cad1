import gc
import sys

import pytest

from domain.core.publicity.striking import Struck
from projections.censor import Censor


def struck(table, text):
    return Censor(table.game)(text)


@pytest.mark.parametrize(
    ("words", "text", "shown"),
    [
        ("Jose", "José and JOSE\u0301’s dog", "███ and ███’s dog"),
        ("José", "Jose", "███"),
        ("Soren", "Søren", "███"),
        ("Strasse", "Stra\u00adße", "███"),
        ("Mill Lane", "Mill-Lane, mill_lane and Mill\nLane", "███, ███ and ███"),
        ("14 Mill-Lane", "At 14, Mill Lane.", "At ███."),
        ("kor", "korán, ókor, kor", "korán, ókor, ███"),
        ("Ян", "Ян в январе", "██ в январе"),
        ("राम", "राम रामायण", "███ रामायण"),
        ("田中", "田中さんとAnn田中", "██さんとAnn██"),
        ("C++", "C and C++", "C and ███"),
        ("🐺", "a🐺b", "a█b"),
    ],
)
def test_a_strike_takes_whole_words_however_they_are_accented_or_joined(table, words, text, shown):
    table.st(f"strike text {words}")
    assert struck(table, text) == shown


def test_strikes_that_overlap_leave_no_part_of_either(table):
    for words in ("Old Mill", "Mill Lane"):
        table.st(f"strike text {words}")
    assert struck(table, "By Old Mill Lane, at the mill") == "By ███, at the mill"


def test_a_strike_says_how_many_places_it_blacks_out(table):
    table.character("José", concept="Jose of the mill, son of JOSE", echoes=[])
    assert "in 3 places" in table.st("strike text Jose").text


def test_a_strike_that_matches_nothing_public_says_so_and_holds_for_what_is_written_later(table):
    table.st("note add Mill Lane title:Plot")
    table.say("Ysolde", "create Ysolde concept:Of Mill Lane")
    said = table.st("strike text Mill Lane").text
    assert ("Nothing on the public pages matches" in said, "Struck from" in said) == (True, False)
    assert struck(table, "Mill Lane") == "███"


def test_another_spelling_of_a_strike_and_bare_punctuation_are_refused(table):
    table.st("strike text Mill Lane")
    assert "already struck" in table.refusal("st", "strike text mill-lane")
    assert "no word to strike" in table.refusal("st", "strike text ...")


def test_a_strike_stored_without_a_count_claims_none():
    assert Struck(text="Mill").told().startswith("Struck from every public page")


def test_matching_takes_the_same_steps_with_two_hundred_strikes_as_with_one(table):
    def steps():
        censor, taken = Censor(table.game), []

        def trace(frame, event, argument):
            taken.append(event)
            return trace

        censor("by mill lane at")
        # A collection would run other tests' finalisers under the trace.
        gc.collect()
        earlier = sys.gettrace()
        sys.settrace(trace)
        try:
            assert censor("at mill lane by") == "at ███ by"
        finally:
            sys.settrace(earlier)
        return len(taken)

    table.st("strike text Mill Lane")
    with_one = steps()
    strikes = [Struck(text=f"Mill Road {number}") for number in range(199)]
    table.campaign.ledger.append("many", table.campaign.storyteller, lambda game: strikes)
    assert steps() == with_one


def test_a_strike_counts_what_only_the_past_still_shows(table):
    table.character("Mara")
    table.st("session start")
    table.roll("Mara", "str note:Near Fell Road", faces=[6])
    table.st("session end")
    assert "Struck from" in table.st("strike text Fell Road").text
