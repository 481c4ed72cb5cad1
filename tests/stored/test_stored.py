"""What any release stored opens, whole, in this one. The folders beside this file are never changed."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest

from domain.table.events import EVENTS
from services.jobs.backup import restore
from services.registry import SYSTEMS
from services.site.archiving import archive_files
from services.store.ledger import stored_rows
from services.store.sqlite import open_sqlite
from services.store.verifying import verify
from tests.support.table import campaigns_on

BACKUPS = sorted(Path(__file__).parent.glob("*/*.kodranni"))


def from_its_backup(backup, file):
    database = open_sqlite(file)
    restore(database, backup)
    return database


def from_its_database(backup, file):
    file.write_bytes(gzip.decompress(backup.with_name("kodranni.sqlite3.gz").read_bytes()))
    return open_sqlite(file)


def holds(now, then):
    """A later release may add keys, and nothing else."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("opened", [from_its_backup, from_its_database])
@pytest.mark.parametrize("backup", BACKUPS, ids=lambda backup: f"{backup.parent.name}/{backup.stem}")
def test_a_stored_campaign_opens_whole_and_gives_its_known_snapshot(backup, opened, tmp_path):
    with closing(opened(backup, tmp_path / "kodranni.sqlite3")) as database:
        campaign = campaigns_on(database).open(backup.stem)
        verify(database, campaign.slug)
        for (_, row), (_, action) in zip(stored_rows(database, campaign.slug), campaign.ledger.read(), strict=True):
            stored = json.loads(row)
            assert holds(json.loads(action.model_dump_json()) | {"seal": stored["seal"]}, stored)
            assert str(campaign.card_for(action))
        archive = dict(archive_files(campaign))
        assert holds(json.loads(archive["campaign.json"]), json.loads(backup.with_suffix(".json").read_bytes()))
        assert "Wren" in campaign.people.names().values()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_kind_of_event_is_in_a_stored_campaign(system):
    lines = (
        line for each in BACKUPS if each.stem == system for line in gzip.decompress(each.read_bytes()).splitlines()
    )
    stored = {event["topic"] for line in lines for event in json.loads(line).get("events", ())}
    others = tuple(f"{name}." for name in SYSTEMS if name != system)
    missing = {topic for topic in EVENTS if not topic.startswith(others)} - stored
    assert not missing, f"Play {sorted(missing)} in tests/stored/, and run its make.py."
