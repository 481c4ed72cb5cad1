"""The history is a function of the record, however it was folded and wherever it was saved."""

import gzip

import pytest

from domain.core.revert import REVERTED
from projections.story.history import History
from services.jobs.backup import back_up
from services.registry import SYSTEMS
from services.store import historian, saved_history
from services.store.saved_history import CHAPTERS
from tests.support.random_play import RandomPlay
from tests.support.table import SLUG, Table, campaigns_on


@pytest.fixture(autouse=True)
def saved_often(monkeypatch):
    monkeypatch.setattr(historian, "CHECKPOINT_EVERY", 5)
    monkeypatch.setattr(historian, "_LONGEST_TAIL", 10)


def at_once(table):
    system = table.campaign.system
    unwritten = History(system.rulebook, system.telling, system.rulebook.new_game())
    return unwritten.continued((action for _, action in table.campaign.ledger.read()), table.game[REVERTED])


def after_a_restart(table):
    return campaigns_on(table.campaign.store.database).open(SLUG)


@pytest.fixture
def played(table):
    table.character("Mara")
    for _ in range(3):
        table.st("session start")
        for _ in range(20):
            table.say("Mara", "roll str")
        table.st("session end")
    table.campaign.history()
    return table


@pytest.mark.parametrize("system", SYSTEMS)
def test_it_is_the_same_at_once_in_steps_and_from_the_private_store(database, system):
    table = Table(database, system=system)
    play = RandomPlay(table, seed=2, favouring={"revert"})
    for step in range(1, 301):
        play.step()
        if step % 60 == 0:
            table.take(table.campaign.storyteller, "session end")
            table.st("session start")
        if step % 20 == 0:
            table.campaign.history()
        if step % 150 == 0:
            assert table.campaign.history() == after_a_restart(table).history() == at_once(table)
    assert (len(table.game[REVERTED]) > 5, len(at_once(table).chapters) > 2) == (True, True)


def test_a_restart_reads_only_the_end_of_the_record(played, monkeypatch):
    campaign, read_from = after_a_restart(played), []
    read = campaign.ledger.read
    monkeypatch.setattr(campaign.ledger, "read", lambda after, through: read_from.append(after) or read(after, through))
    assert campaign.history() == at_once(played)
    assert min(read_from) == saved_history.position_saved(campaign.store) > played.position - 15


def test_a_revert_of_what_was_saved_takes_it_out_of_the_story(played):
    oath = played.act("st", "trait add Mara Oathbreaker")
    for day in range(30):
        played.st(f"journal add Day {day}")
    assert "Oathbreaker" in repr(played.campaign.history().changes)
    played.st(f"revert {oath}")
    assert "Oathbreaker" not in repr(after_a_restart(played).history().changes)
    assert played.campaign.history() == at_once(played)


def test_a_damaged_chapter_is_folded_again(played, database):
    with database.writing() as statements:
        statements.run(
            "UPDATE kodranni_vault SET value = replace(value, 'Mara', 'Mira') WHERE drawer = ?", CHAPTERS.name
        )
    assert after_a_restart(played).history() == at_once(played)
    assert "Mira" not in "".join(played.campaign.store.texts(CHAPTERS).values())


def test_a_backup_leaves_it_out(played, database, tmp_path):
    assert played.campaign.store.texts(CHAPTERS)
    back_up(database, SLUG, tmp_path / "ford.kodranni")
    assert b'"drawer": "history' not in gzip.decompress((tmp_path / "ford.kodranni").read_bytes())
