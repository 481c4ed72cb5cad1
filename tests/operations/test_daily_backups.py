"""Backups that nobody asks for."""

import asyncio
import signal
from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest

from services.jobs.archive_jobs import ArchiveJobs
from services.jobs.backup_folder import latest_in
from services.runtime.settings import Settings
from tests.support.fluxer_server import until
from tests.support.process import Program
from tests.support.table import SLUG

START = datetime(2026, 1, 1, 20, tzinfo=UTC)


@pytest.fixture
def evening(table, tmp_path):
    """Plays some lines so many days on, and returns the day of each backup."""

    def play(day, *lines):
        table.now = START + timedelta(days=day)
        for line in lines:
            table.st(line)
        with closing(ArchiveJobs(table.campaigns, Settings(home=tmp_path, _env_file=None))) as jobs:
            jobs.wake(SLUG)
        names = sorted(file.name for file in (tmp_path / "backups" / SLUG).glob("*"))
        return [(date.fromisoformat(name[:10]) - START.date()).days for name in names]

    return play


def test_each_day_with_a_change_has_a_backup_though_no_game_session_ends(table, evening):
    assert evening(0, "dice d6") == evening(0, "dice d6") == [0]
    assert evening(1) == evening(2) == [0, 1]
    assert evening(3, "dice d6") == [0, 1, 3]
    table.campaign.people.add("A newcomer")
    assert evening(4) == [0, 1, 4]


def test_older_backups_are_kept_by_the_week_and_by_the_month(evening):
    for day in range(0, 120, 2):
        days = evening(day, "dice d6")
    assert days == [0, 32, 60, 88, 90, 96, *range(100, 120, 2)]


def test_a_process_that_serves_on_backs_up_the_next_day_unprompted(table, tmp_path):
    table.now = START
    jobs = ArchiveJobs(table.campaigns, Settings(home=tmp_path, _env_file=None))
    jobs.wake(SLUG)
    jobs.close()
    table.st("dice d6")
    table.now += timedelta(days=1)
    jobs.retry()
    jobs.close()
    assert len(list((tmp_path / "backups" / SLUG).iterdir())) == 2


def test_closing_the_terminal_backs_up(tmp_path):
    program = Program(tmp_path)
    program.out("new", SLUG)
    program.out("play", SLUG, stdin="st: dice d6")
    with program.start("serve", "--port", 0, "--links") as process:
        while "Watch:" not in process.stdout.readline():
            assert process.poll() is None
        program.out("play", SLUG, stdin="st: dice d6")
        process.send_signal(signal.SIGHUP)
        assert process.wait(30) == 0
    assert latest_in(tmp_path / "backups" / SLUG).file.name.endswith("-at-3.kodranni")


def test_doctor_names_play_that_no_backup_holds(table, tmp_path):
    table.now = START
    table.st("dice d6")
    program = Program(tmp_path)
    (folder := tmp_path / "backups" / SLUG).mkdir(parents=True)
    (folder / "2025-12-01-120000-000000-at-1.kodranni").touch()
    assert "MEND  Backups: no backup of “ford” holds the play since 2026-01-01" in program.run("doctor").stdout
    program.out("play", SLUG, stdin="st: help")
    assert "ok    Backups: “ford” was last backed up" in program.run("doctor").stdout


def test_a_stop_backs_up_what_another_process_played_and_that_process_knows_the_port(tmp_path):
    program = Program(tmp_path)
    program.out("new", "ford")
    with program.serving("serve", "--port", 0) as (_, share):
        program.out("new", "mill")
        asyncio.run(until(lambda: list(tmp_path.glob("backups/mill/*.kodranni"))))
        assert share.partition("/c/")[0] in program.out("play", "mill", stdin="st: dice d6\nst: share\n")
        program.out("new", "weir")
        # Its backup shows that the server has looked since.
        asyncio.run(until(lambda: list(tmp_path.glob("backups/weir/*.kodranni"))))
    assert list(tmp_path.glob("backups/mill/*-at-2.kodranni"))
