"""The Dungeon AI and the companion, with no model."""

import pytest

from domain.core.engine import order
from domain.games.crawler.play.voices import Remarked
from tests.support.bare_game import HOST
from tests.support.crawler_players import Crawl, sensible


def remarks_in_300_turns(**dials):
    crawl = Crawl(1)
    crawl.give(order("tune", **dials), HOST)
    for _ in range(300):
        crawl.turn(sensible)
    return [event for event in crawl.events if isinstance(event, Remarked)]


def test_at_its_most_talkative_it_speaks_on_fewer_than_one_message_in_twenty():
    assert 8 <= len(remarks_in_300_turns(verbosity=10)) < 300 / 20


def test_with_no_verbosity_it_is_silent():
    assert remarks_in_300_turns(verbosity=0) == []


@pytest.mark.parametrize("line", ["@ai hello", "@AI, hello", "ai hello"])
def test_it_answers_when_addressed(table, line):
    assert "The Dungeon AI: “" in table.mara(line).text


@pytest.mark.parametrize("line", ["@companion hello", "@Pet hello"])
def test_the_companion_answers_by_the_name_that_it_is_given(table, line):
    table.st("tune companion:Moth")
    assert "Moth: “" in table.mara(line).text


def test_the_dials_choose_its_words(table):
    table.stack("Answers", "Sneer. (snark) // More.", "Cheer. (enthusiasm) // More.", "Gloat. (cruelty) // More.")
    table.st("tune snark:0 enthusiasm:9 cruelty:0 verbosity:1")
    assert {table.mara("ai hello").posted.body[-1] for _ in range(6)} == {"The Dungeon AI: “Cheer.”"}
    table.st("tune enthusiasm:0 cruelty:9 verbosity:8")
    assert table.mara("ai hello").posted.body[-1] == "The Dungeon AI: “Gloat. More.”"
