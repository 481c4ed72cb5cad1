"""The archive between game sessions, with jobs whose clock the test moves."""

import shutil
from datetime import UTC, datetime

import pytest

from services.jobs import archive_jobs
from services.jobs.lanes import Lanes
from services.runtime.settings import Settings
from services.site import publishing
from services.site.archive_status import archive_status
from services.site.desk import desk
from services.site.publishing import TARGET, target_of
from tests.support.table import SLUG


class AtOnce(Lanes):
    def submit(self, lane, work):
        work()


class Host:
    def __init__(self, table, home):
        self.table, self.home, self.seconds = table, home, 0
        table.now = datetime(2026, 6, 1, 12, tzinfo=UTC)
        self.archiving = archive_jobs.ArchiveJobs(
            table.campaigns, Settings(home=home, _env_file=None), lambda: self.seconds
        )

    def play(self, *lines):
        for line in lines:
            self.table.st(line)
            self.archiving.wake(SLUG)

    def wait(self, seconds):
        self.archiving.wake(SLUG)
        self.seconds += seconds
        self.archiving.retry()

    def page(self, path="chronicle.html"):
        return (self.home / "www" / path).read_text(encoding="utf-8")

    @property
    def cards(self):
        topics = (action.events[0].topic for _, action in self.table.campaign.ledger.read())
        return [topic.split(".")[1] for topic in topics if "publish" in topic]

    @property
    def backups(self):
        return len(list((self.home / "backups" / SLUG).iterdir()))

    @property
    def desk(self):
        return "\n".join(map(str, archive_status(self.table.campaign)))


@pytest.fixture
def host(table, tmp_path, monkeypatch):
    monkeypatch.setattr(archive_jobs, "Lanes", AtOnce)
    table.campaign.store.put(TARGET, "", target_of(tmp_path / "www", "", "", "https://ford.example/"))
    table.character("Mara")
    host = Host(table, tmp_path)
    host.play("session start")
    # The day's own backup is tested elsewhere.
    shutil.rmtree(tmp_path / "backups")
    return host


def test_what_is_written_up_or_reverted_after_the_end_reaches_the_archive_with_no_card_and_no_backup(table, host):
    slip = table.act("st", "trait add Mara Cursed")
    host.play("session end", "journal add We crossed at dawn", f"revert {slip}")
    assert "Cursed" in host.page("sessions/1/sheets/mara.html")
    host.wait(10)
    assert ("We crossed at dawn" in host.page(), "Cursed" in host.page("sessions/1/sheets/mara.html")) == (True, False)
    assert (host.cards, host.backups) == (["published"], 1)


def test_a_strike_or_a_removal_reaches_the_archive_at_once_with_no_card_and_no_backup(host):
    host.play(
        "journal add At Mill Lane", "journal add A slip", "session end", "strike text Mill", "journal remove A slip"
    )
    assert ("Mill" in host.page(), "A slip" in host.page(), host.cards, host.backups) == (
        False,
        False,
        ["published"],
        1,
    )


def test_a_run_of_changes_is_built_at_most_once_a_minute_and_stopping_builds_the_rest(host):
    host.play("session end", "journal add First")
    host.wait(10)
    host.play("journal add Second")
    host.wait(59)
    assert ("First" in host.page(), "Second" in host.page()) == (True, False)
    host.wait(1)
    assert "Second" in host.page()
    host.play("journal add Third")
    host.archiving.close()
    assert "Third" in host.page()


def test_a_change_that_a_kill_left_unbuilt_is_built_after_the_next_start(table, host):
    host.play("session end", "journal add We crossed at dawn")
    Host(table, host.home).wait(10)
    assert "We crossed at dawn" in host.page()


@pytest.mark.parametrize("mishap", ["kill", "failure", None])
def test_a_strike_left_unpublished_is_published_at_the_next_start_though_nobody_opens_the_campaign(table, host, mishap):
    host.play("journal add At Mill Lane", "session end")
    table.st("strike text Mill")
    if mishap != "kill":
        with pytest.MonkeyPatch.context() as offline:
            offline.setattr(publishing, "_send", None if mishap else publishing._send)
            host.play("dice d6")
    assert ("Mill" in host.page()) == bool(mishap)
    table.campaigns.close_idle(0)
    Host(table, host.home).archiving.wake(SLUG)
    assert ("Mill" in host.page(), bool(table.campaigns.if_open(SLUG))) == (False, bool(mishap))


def test_play_in_an_open_game_session_waits_for_its_end(host):
    host.play("session end")
    host.wait(100)
    host.play("session start", "journal add We crossed at dawn")
    host.wait(1000)
    assert "We crossed at dawn" not in host.page()


def test_a_change_that_the_archive_does_not_show_is_not_sent(host, monkeypatch):
    pushes = []
    monkeypatch.setattr(publishing, "push_archive", lambda *arguments: pushes.append(arguments))
    host.table.campaign.store.put(TARGET, "", target_of(None, "git@ford.example:ford.git", "pages", ""))
    for line in ("session end", "note add A plot title:Plot", "journal add We crossed at dawn"):
        host.play(line)
        host.wait(100)
    assert len(pushes) == 2


def test_a_failure_is_told_once_and_publishing_and_backups_recover_by_themselves(host):
    for name in ("www", "backups"):
        (host.home / name).write_text("in the way")
    host.play("session end", "journal add We crossed at dawn")
    host.wait(600)
    assert (host.cards, "The last try failed" in host.desk) == (["publishing-failed"], True)
    for name in ("www", "backups"):
        (host.home / name).unlink()
    host.wait(600)
    assert (host.cards, host.backups) == (["publishing-failed", "published"], 1)
    assert ("We crossed at dawn" in host.page(), "failed" in host.desk) == (True, False)


def test_the_desk_says_when_and_where_the_archive_was_built_and_whether_it_is_behind(table, host):
    assert "Not built yet" in host.desk
    host.play("settings time-zone:Oslo", "session end")
    assert f"Built: 1 June 2026 at 14:00 CEST, in {host.home / 'archives' / SLUG}" in host.desk
    assert (
        f"Published: 1 June 2026 at 14:00 CEST, to {host.home / 'www'}" in host.desk,
        "up to date" in host.desk,
    ) == (
        True,
        True,
    )
    host.play("journal add We crossed at dawn")
    assert "up to date" not in host.desk
    table.now = table.now.replace(day=2)
    shutil.rmtree(host.home / "www")
    (host.home / "www").write_text("in the way")
    host.wait(10)
    assert ("Built: 2 June" in host.desk, "Published: 1 June" in host.desk) == (True, True)


def test_the_desk_shows_the_archives_status(table, host):
    host.play("session end")
    assert "1 June 2026 at 12:00 UTC" in str(desk(table.campaign, table.campaign.storyteller).context)
