"""A database of format 1 is brought up to date, on either store, whole or not at all."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from services.chat.console import speak
from services.store import migrations
from services.store.opening import open_database
from tests.support.table import campaigns_on


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    file = tmp_path / "old.sqlite3"
    file.write_bytes(gzip.decompress((Path(__file__).parent / "legends" / "kodranni.sqlite3.gz").read_bytes()))
    if request.param == "sqlite":
        return f"sqlite:///{file}"
    url = request.getfixturevalue("postgres").new_database()
    with closing(sqlite3.connect(file)) as old, closing(open_database(url, tmp_path)) as new, new.writing() as copy:
        copy.run("DELETE FROM kodranni_format")
        for table in ("kodranni_format", "kodranni_vault", "kodranni_ledger"):
            for row in old.execute(f"SELECT * FROM {table}"):
                copy.run(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
    return url


def test_a_saved_legend_survives_an_upgrade_that_is_cut_short_and_is_then_erased_with_its_player(url, monkeypatch):
    def cut_short(statements, step=migrations._STEPS[1]):
        step(statements)
        raise KeyboardInterrupt

    with monkeypatch.context() as killed:
        killed.setitem(migrations._STEPS, 1, cut_short)
        with pytest.raises(KeyboardInterrupt):
            open_database(url, Path())
    with closing(open_database(url, Path())) as database:
        campaign = campaigns_on(database).open("crawler")
        assert [each.sheet.name for each in speak(campaign, "Mara: legend list").result.saved] == ["Mara"]
        for line in ("handover The host", "member erase Wren confirm:yes"):
            speak(campaign, f"st: {line}")
        assert speak(campaign, "st: legend list").result.saved == ()
