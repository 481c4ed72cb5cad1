"""A copy of each backup in a second folder."""

import errno
import shutil
from contextlib import closing

import pytest

from domain.core.cast import party
from domain.core.publicity.portraits import PORTRAIT
from services.jobs.backup_folder import back_up_and_rotate, copy_and_rotate, latest_in
from services.site.desk import desk
from services.site.portraits import set_portrait
from services.site.safekeeping import safekeeping_of
from services.store.opening import open_database
from services.store.portrait_files import jpeg_of
from tests.support.pictures import png
from tests.support.process import Program
from tests.support.table import Table, campaigns_on


@pytest.fixture
def keeping(tmp_path):
    """Backs the table up and copies it, and says whether the copy was made."""

    def keep(table):
        folder = tmp_path / "backups"
        back_up_and_rotate(table.campaign.store.database, "ford", folder, 2)
        return copy_and_rotate(table.campaign.store, folder, tmp_path / "stick", 2)

    return keep


def copies(tmp_path):
    return sorted(int(each.stem.rpartition("-")[2]) for each in (tmp_path / "stick" / "ford").iterdir())


def test_a_folder_that_is_away_is_not_made_again_and_is_caught_up(table, keeping, tmp_path):
    assert keeping(table)
    (tmp_path / "stick").rename(tmp_path / "pocket")
    for _ in range(2):
        table.st("dice d6")
        assert (keeping(table), (tmp_path / "stick").exists()) == (False, False)
    assert "cannot be written to" in str(desk(table.campaign, table.campaign.storyteller).context)
    (tmp_path / "pocket").rename(tmp_path / "stick")
    assert (keeping(table), copies(tmp_path), safekeeping_of(table.campaign.store).why_not_copied) == (True, [2, 3], "")


def test_a_copy_that_fails_half_way_leaves_nothing(table, keeping, tmp_path, monkeypatch):
    def fill_the_disk(original, copy):
        copy.write(original.read(10))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill_the_disk)
    assert (keeping(table), copies(tmp_path)) == (False, [])


def test_a_campaign_is_recovered_from_the_copy_alone_which_doctor_proves(tmp_path):
    program = Program(tmp_path / "home", backup_copy=tmp_path / "stick")
    program.folder = tmp_path
    with closing(open_database("", program.home)) as database:
        table = Table(database)
        table.character("Mara")
        table.st("say The ice groans")
        set_portrait(table.campaign, table.campaign.storyteller, party(table.game)[0], png(0))
        portrait = jpeg_of(table.campaign.store, table.game[PORTRAIT][party(table.game)[0].id])
    program.out("play", "ford", stdin="st: dice d6\n")
    said = program.run("doctor", "--port", 0).stdout
    assert (said.count("restores, with 5 actions"), "was last copied" in said) == (2, True)
    shutil.rmtree(program.home)
    program.out("restore", tmp_path / "stick", "--reconnect", "--old-links")
    with closing(open_database("", program.home)) as database:
        campaign = campaigns_on(database).open("ford")
        assert jpeg_of(campaign.store, campaign.game[PORTRAIT][party(campaign.game)[0].id]) == portrait
    assert "The ice groans" in program.out("play", "ford", stdin="st: recall ice\n")
    latest = latest_in(tmp_path / "stick" / "ford").file
    latest.write_bytes(latest.read_bytes()[:-20])
    assert "MEND  Backups" in program.run("doctor", "--port", 0).stdout
