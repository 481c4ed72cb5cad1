from contextlib import closing
from pathlib import Path

import pytest

from projections.story.terms import terms_in
from services.api.reports import report_of
from services.chat.console import principal_called
from services.demo import open_demo
from services.features.world.recall import hits_for
from services.store.postgres import open_postgres
from services.store.private_store import sweep
from tests.support.table import Table, campaigns_on


def found(table, words, reader=None):
    return [hit.name or hit.text for hit in hits_for(words, table.campaign, reader or table.campaign.storyteller)]


def test_nine_in_ten_questions_about_the_demo_are_answered_in_the_top_three(database):
    """The questions and their answers are model-labelled, and were written before the ranking was tuned."""
    campaign = open_demo(campaigns_on(database))
    lines = Path(__file__).with_name("demo_questions.txt").read_text(encoding="utf-8").splitlines()
    answers = dict(line.split(" | ") for line in lines)
    player = principal_called(campaign, "Hesk")
    tops = {question: [hit.text for hit in hits_for(question, campaign, player)[:3]] for question in answers}
    missed = {question: top for question, top in tops.items() if not any(answers[question] in each for each in top)}
    assert (len(answers), len(missed) <= 4) == (40, True), missed


def test_the_entry_comes_first_and_then_passages_with_their_neighbours_and_links(table):
    table.st("world add person Old Pask aka:ferryman note:Rows the boat hidden:no")
    for line in ("Who goes there?", "We promised Pask a goat.", "It was a mistake.", "A promise is a promise."):
        table.st(f"say {line}")
    entry, passage, *_ = report_of(table.st("recall ferryman promise")).as_json()["hits"]
    assert (entry["kind"], entry["name"], entry["page"]) == ("person", "Old Pask", "world?entry=old-pask")
    assert [passage[key] for key in ("id", "before", "text", "after")] == [
        3,
        "Who goes there?",
        "We promised Pask a goat.",
        "It was a mistake.",
    ]


@pytest.fixture(params=["sqlite", "postgres"])
def either(request, database):
    if request.param == "sqlite":
        yield Table(database)
        return
    with closing(open_postgres(request.getfixturevalue("postgres").new_database())) as own:
        yield Table(own)


def test_both_databases_find_words_as_people_type_them_and_take_any_text_as_a_query(either):
    pairs = {
        "The FERRYMEN came": "ferryman",
        "Søren’s café burned": "soren CAFE",
        "Two wolves and three knives": "wolf knife",
        "Пришёл перевозчик": "ПЕРЕВОЗЧИК",
        "渡し守は川を渡った": "渡し守",
        "नाविक आया": "नाविक",
    }
    for line in pairs:
        either.st(f"say {line}")
    assert [found(either, query) for query in pairs.values()] == [[line] for line in pairs]
    for query in (
        '"',
        "a AND OR NOT (",
        "x:* & !y",
        "'; DROP TABLE kodranni_search; --",
        "\\",
        "NEAR(",
        "💀",
        "w " * 200,
    ):
        assert set(found(either, query)) <= pairs.keys()


def test_search_follows_an_edit_a_deletion_a_revert_and_a_strike(either):
    numbers = [either.act("st", f"say The {herb} grows") for herb in ("sage", "rue", "dill", "mint")]
    assert len(found(either, "grows")) == 4
    for line in (
        f"story edit {numbers[0]} The thyme grows",
        f"story delete {numbers[1]}",
        f"revert {numbers[2]}",
        "strike text mint",
    ):
        either.st(line)
    assert found(either, "sage rue dill mint") == []
    assert found(either, "thyme") == ["The thyme grows"]


def test_secrets_do_not_crowd_out_what_a_reader_may_see(either, monkeypatch):
    monkeypatch.setattr("services.features.world.searching._LOOKED_AT", 5)
    either.character("Mara")
    wren = either.player("Wren", "Mara")
    either.st("say The key is under the mat")
    for number in range(8):
        either.st(f"note add Key {number}")
    either.st("whisper Mara The key is false")
    assert sorted(each[-12:] for each in found(either, "key", wren)) == ["key is false", "nder the mat"]


def test_dropped_rows_are_merged_out_of_the_index(table):
    number = table.act("st", "say zanzibarite")
    assert found(table, "zanzibarite")
    token = table.campaign.ledger.words.index._token(next(terms_in("zanzibarite")))[4:].encode()
    database = table.campaign.store.database

    def is_on_disk():
        return any(token in file.read_bytes() for file in database.folder.iterdir() if file.is_file())

    assert is_on_disk()
    table.st(f"story delete {number}")
    sweep(database)
    assert not is_on_disk()


def test_a_roll_that_is_opposed_after_it_was_indexed_is_found_as_if_indexed_afresh(database):
    table = Table(database, "opposed")
    table.character("Mara")
    roll = table.act("Mara", "roll str")
    assert table.st("recall wolf").result.hits == ()
    opposed = table.act("st", f"npc Wolf foundation:1 to:{roll}")
    assert {each.id for each in table.st("recall wolf").result.hits} >= {roll, opposed}
