import gzip
import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from domain.core.cast import party
from domain.core.engine import Refusal
from services.delivery.bindings import BINDINGS, CURSORS, Binding, Channel, Cursor
from services.jobs.archive_jobs import ArchiveJobs
from services.jobs.backup import back_up, restore
from services.jobs.restoring import reconnect
from services.members.people import Account
from services.registry import SYSTEMS
from services.runtime.settings import Settings
from services.site.portraits import set_portrait
from services.store.ledger import slugs
from services.store.private_store import Item, PrivateStore
from tests.support.pictures import png
from tests.support.process import Program
from tests.support.public import archive_of
from tests.support.random_play import RandomPlay
from tests.support.table import SLUG, campaigns_on, verified

CHANNEL = Channel(platform="discord", server="1", id="2")


@pytest.fixture
def file(table, database, tmp_path):
    table.character("Mara")
    table.roll("Mara", faces=[6])
    back_up(database, SLUG, tmp_path / "ford.kodranni")
    return tmp_path / "ford.kodranni"


@pytest.fixture
def empty(opened, tmp_path):
    return opened(f"sqlite:///{tmp_path}/empty.db")


def bind(campaigns, slug, position):
    campaigns.store.put(BINDINGS, CHANNEL.key, Binding(channel=CHANNEL, slug=slug, system="kodranni", role="3"))
    campaigns.open(SLUG).store.put(CURSORS, CHANNEL.key, Cursor(channel=CHANNEL, position=position))


def test_a_campaign_goes_from_sqlite_to_postgresql_and_back_unchanged(
    table, database, postgres, opened, empty, tmp_path
):
    play, campaign = RandomPlay(table, seed=8), table.campaign
    set_portrait(campaign, campaign.storyteller, party(table.game)[0], png())
    member = campaign.people.member_for(Account(platform="discord", id="900", name="Wren"))
    for _ in range(400):
        play.step()
    bind(table.campaigns, SLUG, table.position)
    archive, hosted = archive_of(table), opened(postgres.new_database())
    files = [tmp_path / name for name in "abc"]
    for source, target, file in zip((database, hosted, empty), (hosted, empty, None), files, strict=True):
        back_up(source, SLUG, file)
        if target:
            reconnect(PrivateStore(target, restore(target, file, SYSTEMS)))
    assert files[0].read_bytes() == files[1].read_bytes() == files[2].read_bytes()
    table.campaign = campaigns_on(empty).open(SLUG)
    assert (archive_of(table), [(e.member, e.account.id) for e in table.campaign.people.on("discord")]) == (
        archive,
        [(member, "900")],
    )
    last = table.campaign.ledger.view.recent[-1]
    assert (table.campaign.ledger.stored_under(last.idempotency_key), "is sound" in verified(empty, SLUG)) == (
        last,
        True,
    )


def test_a_backup_made_during_play_is_whole(table, database, file, opened, tmp_path):
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(lambda: [table.say("Mara", "roll str") for _ in range(300)])
        counts = [back_up(database, SLUG, tmp_path / f"{n}.kodranni") for n in range(5)]
        playing.result()
    for n, count in enumerate(counts):
        restore(target := opened(f"sqlite:///{tmp_path}/{n}.db"), tmp_path / f"{n}.kodranni", SYSTEMS)
        assert f"{count} actions" in verified(target, SLUG)


def test_restore_never_overwrites_a_campaign_nor_backup_another_file(table, database, file):
    table.roll("Mara", faces=[2])
    with pytest.raises(Refusal, match="never overwrites"):
        restore(database, file, SYSTEMS)
    file.write_text("A diary")
    with pytest.raises(Refusal, match="not a backup of “ford”"):
        back_up(database, SLUG, file)
    assert file.read_text() == "A diary"


def edited(old, new):
    return lambda packed: gzip.compress(gzip.decompress(packed).replace(old, new))


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda packed: packed[:-40], "not a whole Kodranni backup"),
        (lambda packed: b"", "not a whole Kodranni backup"),
        (lambda packed: b'{"characters": []}', "goes to “import”"),
        (lambda packed: gzip.compress(gzip.decompress(packed).rpartition(b'{"sha')[0]), "not a whole"),
        (edited(b'"faces":[6]', b'"faces":[8]'), "altered at position 3, after #1: #2, kodranni.rolled.2"),
        (edited(b"The host", b"A rogue"), "not a whole"),
        (edited(b'"kodranni-backup": 2', b'"kodranni-backup": 3'), "format 3.*Upgrade"),
    ],
)
def test_a_damaged_or_newer_backup_restores_nothing(file, empty, damage, why):
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(Refusal, match=why):
        restore(empty, file, SYSTEMS)
    assert (slugs(empty), list(empty.read("SELECT * FROM kodranni_vault"))) == ([], [])


def test_each_game_sessions_end_is_backed_up_and_the_last_several_are_kept(table, tmp_path):
    for _ in range(4):
        table.st("session start")
        table.st("session end")
        with closing(
            ArchiveJobs(table.campaigns, Settings(home=tmp_path, backups_kept=3, _env_file=None))
        ) as archiving:
            archiving.wake(SLUG)
    kept = (tmp_path / "backups" / SLUG).iterdir()
    assert sorted(file.stem.rpartition("-")[2] for file in kept) == ["5", "7", "9"]


def end_a_game_session(table, home):
    """Returns the names in the campaign's folder of backups, less their dates."""
    table.st("session start")
    table.st("session end")
    with closing(ArchiveJobs(table.campaigns, Settings(home=home, backups_kept=2, _env_file=None))) as archiving:
        archiving.wake(SLUG)
    return {file.name.rpartition("-at-")[2] for file in (home / "backups" / SLUG).iterdir()}


@pytest.fixture
def backups(tmp_path):
    (tmp_path / "backups" / SLUG).mkdir(parents=True)
    return tmp_path / "backups" / SLUG


def test_backups_from_a_clock_that_was_ahead_are_rotated_out_by_their_position(table, backups, tmp_path):
    for position in (1, 2):
        (backups / f"2099-01-0{position}-120000-000000-at-{position}.kodranni").touch()
    assert end_a_game_session(table, tmp_path) == {"2.kodranni", "3.kodranni"}


def test_rotation_spares_the_new_backup_and_those_from_before_a_restore_to_an_earlier_point(table, backups, tmp_path):
    for position in (70, 80):
        (backups / f"2020-01-01-120000-000000-at-{position}.kodranni").touch()
    assert end_a_game_session(table, tmp_path) == {"3.kodranni", "70.kodranni", "80.kodranni"}


def test_a_part_left_by_a_kill_is_cleared_from_the_folder_of_backups(table, backups, tmp_path):
    (backups / "tmpk3x9_q2a.part").write_bytes(b"half")
    assert end_a_game_session(table, tmp_path) == {"3.kodranni"}


def test_a_backup_clears_the_parts_of_killed_backups_beside_it_and_no_other_file(table, database, backups, monkeypatch):
    def killed_while_writing(name):
        before = set(backups.iterdir())
        with monkeypatch.context() as killed:
            for step in ("replace", "unlink"):
                killed.setattr(Path, step, lambda *paths, **options: None)
            back_up(database, SLUG, backups / name)
        (part,) = set(backups.iterdir()) - before
        return part

    (download := backups / "film.part").touch()
    _, long_ago, perhaps_in_hand = map(killed_while_writing, ("today", "last-week", "another"))
    for file in (long_ago, download):
        os.utime(file, (0, 0))
    back_up(database, SLUG, backups / "today")
    assert set(backups.iterdir()) == {backups / "today", perhaps_in_hand, download}


def test_shutting_down_backs_up_and_the_next_start_points_out_an_open_game_session(tmp_path):
    (tmp_path / "new").mkdir()
    program, elsewhere = Program(tmp_path), Program(tmp_path / "new")
    program.out("new", "ford")
    program.out("play", "ford", stdin="st: session start The thaw")
    with program.serving("serve", "--port", 0):
        assert "“The thaw”, was left open" in program.printed
    (file,) = (tmp_path / "backups" / "ford").iterdir()
    assert "is restored" in elsewhere.out("restore", file)
    assert "2 actions" in elsewhere.out("backup", "ford", "copy.kodranni")
    assert "no campaign “fell”" in program.failure("verify", "fell")


def test_a_backup_holds_only_a_few_pictures_in_memory_at_a_time(table, database, empty, tmp_path):
    size, many = 20_000, 500
    table.campaign.store.put_together(Item("portrait", f"{n}", f'"{n:0{size}}"', None) for n in range(many))
    tracemalloc.start()
    back_up(database, SLUG, tmp_path / "ford.kodranni")
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < size * many / 4
    restored = PrivateStore(empty, restore(empty, tmp_path / "ford.kodranni", SYSTEMS))
    assert len(restored.entries_in("portrait")) == many
