"""Trouble with storage gives a clear refusal, or heals itself."""

import sqlite3
from contextlib import closing

import pytest

from domain.core.engine import Refusal
from domain.games.kodranni.community.fortunes import FORTUNES, Fortune
from services.chat import console
from services.store import checkpoints, sqlite
from services.store.database import LEDGER_TABLE
from services.store.ledger import Ledger
from tests.support.table import RULES, SLUG, Table, verified
from tests.support.web_client import Site

ROLL = "npc Wolf foundation:3"


@pytest.fixture
def tamper(table, database):
    for face in (4, 5, 6):
        table.roll("st", "npc Wolf foundation:1", faces=[face])
    checkpoints.save(table.campaign.store, table.game)

    def run(statement):
        with database.writing() as statements:
            for step in ("DROP TRIGGER no_update", "DROP TRIGGER no_delete", statement.format(LEDGER_TABLE)):
                statements.run(step)

    return run


@pytest.mark.parametrize(
    ("statement", "why"),
    [
        (
            "UPDATE {} SET state = CAST(replace(state, '[5]', '[8]') AS BLOB)",
            "position 3, after #1: #2, kodranni.rolled",
        ),
        (
            "UPDATE {} SET state = x'00' WHERE originator_version = 2",
            r"position 2, after #s\d+: the row cannot be read",
        ),
        ("DELETE FROM {} WHERE originator_version = 3", "lacks the action at position 3"),
        ("DELETE FROM {} WHERE originator_version = 4", "ends at position 3, and once reached at least 4"),
    ],
)
def test_verify_names_the_first_bad_action(database, tamper, statement, why):
    assert "4 actions" in verified(database, SLUG)
    tamper(statement)
    with pytest.raises(Refusal, match=why):
        verified(database, SLUG)


def test_an_unreadable_action_is_named_on_opening(database, tamper):
    tamper("UPDATE {} SET state = x'00' WHERE originator_version = 2")
    with pytest.raises(Refusal, match=r"damaged at position 2.*restore"):
        Ledger(database, SLUG, RULES)


def test_verify_drops_a_checkpoint_that_disagrees_with_replay(table, database):
    wrong = table.game.settled.fork()
    wrong[FORTUNES][Fortune.SURPLUS] = 0
    checkpoints.save(table.campaign.store, wrong)
    with pytest.raises(Refusal, match="disagreed with the record"):
        verified(database, SLUG)
    assert ("is sound" in verified(database, SLUG), Ledger(database, SLUG, RULES).view.game) == (True, table.game)


def test_a_full_disk_refuses_stores_no_half_and_heals_when_there_is_room(table, database):
    def limit(pages):
        database.read(f"PRAGMA max_page_count = {pages}")

    limit(1)
    answers = [console.speak(table.campaign, f"st: {ROLL}") for _ in range(20)]
    assert "disk is full" in answers[-1].objection
    limit(1_000_000)
    stored = sum(answer.action is not None for answer in answers)
    assert (table.act("st", ROLL), f"{stored + 2} actions" in verified(database, SLUG)) == (stored + 1, True)


def test_a_locked_database_refuses_and_heals_when_it_is_free(monkeypatch, opened, tmp_path):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    table = Table(opened(f"sqlite:///{tmp_path}/locked.db"))
    with closing(sqlite3.connect(tmp_path / "locked.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "has the database locked" in table.refusal("st", ROLL)
    assert table.act("st", ROLL) == 1


async def test_while_postgresql_is_down_play_is_refused_and_after_its_restart_goes_on(postgres, opened):
    table = Table(database := opened(postgres.new_database()))
    stranger = Site(table.campaigns, table.campaign).stranger()
    assert (table.act("st", ROLL), database.locks.take("a lock")) == (1, True)
    database.datastore.pool.timeout = 0.2
    postgres.stop()
    try:
        assert (await stranger.get("http://localhost/readyz")).status_code == 503
        assert "cannot be reached" in console.speak(table.campaign, f"st: {ROLL}").objection
    finally:
        postgres.start()
    database.datastore.pool.timeout = 30
    assert (table.act("st", ROLL), database.locks.holds("a lock"), database.locks.take("a lock")) == (2, False, True)
    assert (await stranger.get("http://localhost/readyz")).status_code == 200
