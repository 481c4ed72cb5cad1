"""What the ledger promises, on SQLite and on PostgreSQL alike."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from eventsourcing.persistence import ConnectionPoolClosedError, IntegrityError, StoredEvent

from domain.core.actions import REVERT_REACH
from domain.core.engine import Frozen, Refusal
from domain.games.kodranni.community.fortunes import FORTUNES, Fortune, set_fortune
from services.commands.intents import Caller, Typed
from services.panels import dispatch
from services.store import checkpoints, ledger
from services.store.database import LEDGER_TABLE
from services.store.ledger import Ledger, slugs
from services.store.opening import open_database
from services.store.private_store import Bucket, PrivateStore, sweep
from services.store.sqlite import open_sqlite
from tests.support.table import RULES, SLUG, Table, campaigns_on


@pytest.fixture(params=["sqlite", "postgres"])
def connect(request, tmp_path):
    """Each call opens the same database afresh, as another process would."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(open_database(url or "", tmp_path)))


@pytest.fixture
def database(connect):
    return connect()


def npc_roll(campaign, delivery):
    return dispatch.take(campaign, Caller(campaign.storyteller, delivery), Typed("npc Wolf foundation:3"))


def test_a_reopened_campaign_is_the_game_that_was_left(table, connect):
    table.character("Mara")
    table.say("Mara", "roll slash exertion:1")
    assert Ledger(connect(), SLUG, RULES).view == table.campaign.ledger.view


def test_an_action_is_stored_as_readable_json_under_versioned_names(table, database):
    table.roll("st", "npc Wolf foundation:2", faces=[5, 2], omen=13)
    stored = json.loads(database.recorder.select_events(SLUG)[-1].state)
    assert [(e["topic"], e["faces"], e["omen"]) for e in stored["events"]] == [("kodranni.rolled.2", [5, 2], 13)]


def test_a_refusal_after_the_first_event_stores_and_shows_none_of_them(table):
    def decide(game):
        yield set_fortune(game, Fortune.SURPLUS, 0)
        raise Refusal("On second thoughts, no.")

    before = table.position
    with pytest.raises(Refusal):
        table.campaign.ledger.append("claim", table.campaign.storyteller, decide)
    assert (table.position, table.game[FORTUNES][Fortune.SURPLUS]) == (before, 2)
    assert table.campaign.ledger.stored_under("claim") is None


def test_an_action_whose_claim_is_taken_is_not_stored_either(table):
    first = table.campaign.ledger.append(
        "claim", table.campaign.storyteller, lambda game: [set_fortune(game, Fortune.SURPLUS, 0)]
    )
    second = table.campaign.ledger.append(
        "claim", table.campaign.storyteller, lambda game: [set_fortune(game, Fortune.SURPLUS, 3)]
    )
    assert (second, table.game[FORTUNES][Fortune.SURPLUS]) == (first, 0)


def test_a_redelivery_gets_the_first_answer_and_rolls_nothing(table, connect):
    first = npc_roll(table.campaign, "tap")
    elsewhere = campaigns_on(connect(), table.dice).open(SLUG)
    thrown = table.dice.thrown
    assert npc_roll(elsewhere, "tap") == first
    assert table.dice.thrown == thrown


def test_thirty_deliveries_across_three_processes_make_one_roll(table, connect):
    campaigns = [campaigns_on(connect()).open(SLUG) for _ in range(3)]
    before = table.position
    with ThreadPoolExecutor(30) as threads:
        answers = list(threads.map(lambda n: npc_roll(campaigns[n % 3], "tap"), range(30)))
    assert table.position == before + 1
    assert len({answer.text for answer in answers}) == 1


def test_processes_that_write_at_once_lose_nothing_and_leave_no_gap(table, connect):
    campaigns = [campaigns_on(connect()).open(SLUG) for _ in range(2)]
    with ThreadPoolExecutor(2) as threads:
        answers = list(threads.map(lambda n: npc_roll(campaigns[n % 2], f"tap {n}"), range(40)))
    assert sorted(answer.action.number for answer in answers) == list(range(1, 41))


def test_secret_actions_leave_no_gap_in_the_public_numbers(table):
    lines = ("fortune surplus 1", "omen set 4 Wolves hidden:yes", "fortune surplus 3")
    assert [max(0, table.act("st", line)) for line in lines] == [1, 0, 2]


@pytest.mark.parametrize("statement", [f"UPDATE {LEDGER_TABLE} SET topic = 'x'", f"DELETE FROM {LEDGER_TABLE}", None])
def test_the_database_itself_refuses_to_rewrite_the_record(table, database, statement):
    other = {
        "?": f"INSERT OR REPLACE INTO {LEDGER_TABLE} VALUES ('{SLUG}', 1, 'x', 'x')",
        "%s": f"TRUNCATE {LEDGER_TABLE}",
    }
    with pytest.raises(IntegrityError, match="append-only"), database.writing() as statements:
        statements.run(statement or other[database.placeholder])


def test_opening_from_a_checkpoint_gives_the_same_game_as_replay(table, connect, monkeypatch):
    monkeypatch.setattr(ledger, "CHECKPOINT_EVERY", 5)
    table.character("Mara")
    for _ in range(11 + REVERT_REACH):
        table.say("Mara", "roll slash")
    assert checkpoints.load(table.campaign.store, RULES)[0] == 10
    assert Ledger(connect(), SLUG, RULES).view == table.campaign.ledger.view


@pytest.mark.parametrize("damage", ["'not json'", "replace(value, 'The Ford', 'The Fort')"])
def test_a_damaged_checkpoint_is_ignored(table, database, damage):
    checkpoints.save(table.campaign.store, table.game)
    assert checkpoints.load(table.campaign.store, RULES)[0] == 1
    with database.writing() as statements:
        statements.run(f"UPDATE kodranni_vault SET value = {damage} WHERE drawer = 'checkpoint'")
    assert checkpoints.load(table.campaign.store, RULES)[0] == 0
    assert Ledger(database, SLUG, RULES).view.game == table.game


def test_campaigns_in_one_database_are_apart(table, database):
    other = Table(database, "fell")
    other.character("Bran")
    assert (slugs(database), table.snapshot().characters) == (["fell", "ford"], [])
    assert npc_roll(table.campaign, "tap").action != npc_roll(other.campaign, "tap").action


def test_a_database_from_a_newer_release_is_refused(database, connect):
    with database.writing() as statements:
        statements.run("UPDATE kodranni_format SET version = 99")
    with pytest.raises(Refusal, match=r"format 99.*Upgrade"):
        connect()


def test_an_event_from_a_newer_release_is_refused(table, database):
    row = database.recorder.select_events(SLUG)[0]
    database.recorder.insert_events([StoredEvent(SLUG, 2, row.topic, row.state.replace(b"founded.1", b"founded.9"))])
    with pytest.raises(Refusal, match=r"table\.founded\.9.*newer release"):
        Ledger(database, SLUG, RULES)


def test_several_processes_can_create_the_tables_at_once(connect):
    with ThreadPoolExecutor(4) as threads:
        assert [slugs(database) for database in threads.map(lambda _: connect(), range(4))] == [[]] * 4


class Note(Frozen):
    text: str


def test_the_private_store_keeps_the_first_value_gives_one_up_once_and_forgets_the_expired(database):
    store, notes, stale = (
        PrivateStore(database, SLUG),
        Bucket("note", Note),
        Bucket("stale", Note, timedelta(seconds=-1)),
    )
    assert [store.put_if_absent(notes, "k", Note(text=text)).text for text in ("100% a", "b")] == ["100% a"] * 2
    assert PrivateStore(database, "fell").get(notes, "k") is None
    assert [store.take(notes, "k"), store.take(notes, "k")] == [Note(text="100% a"), None]
    store.put(stale, "k", Note(text="old"))
    assert (store.get(stale, "k"), store.all(stale)) == (None, {})
    sweep(database)
    assert not database.read("SELECT * FROM kodranni_vault")


def test_closing_sqlite_spares_a_connection_that_a_thread_is_still_using(tmp_path):
    database = open_sqlite(tmp_path / "kodranni.sqlite3")
    with pytest.raises(ConnectionPoolClosedError), database.reading() as cursor:  # noqa: PT012
        database.close()
        cursor.execute("SELECT 7 AS answer")
        answers = cursor.fetchall()
    assert [each["answer"] for each in answers] == [7]


def test_on_sqlite_no_other_process_can_write_between_a_transactions_reading_and_its_writing(tmp_path):
    file = tmp_path / "kodranni.sqlite3"
    with closing(open_sqlite(file)) as database, closing(sqlite3.connect(file, timeout=0)) as other:
        with database.writing() as statements:
            statements.rows("SELECT * FROM kodranni_format")
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("DELETE FROM kodranni_vault")
        other.execute("DELETE FROM kodranni_vault")
