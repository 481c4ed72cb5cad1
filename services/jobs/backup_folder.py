"""A campaign's automatic backups. Each is named for its position in the record, which no wrong clock can reorder."""

import hashlib
import re
from collections.abc import Callable, Hashable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from services.delivery.bindings import CURSORS
from services.delivery.notices import RECEIPTS
from services.delivery.posted import MESSAGES, POSTED
from services.jobs.backup import back_up, private_entries
from services.site.publishing import LAST_ATTEMPT
from services.store.database import Database
from services.store.ledger import head, stored_rows
from services.store.portrait_files import PICTURES

_NAME = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})-.*-(\w+)-at-([0-9]+)\.kodranni")

_OLDER_ONES_KEPT: tuple[tuple[int, Callable[[date], Hashable]], ...] = (
    (35, lambda day: day.isocalendar()[:2]),
    (366, lambda day: (day.year, day.month)),
)
"""For so many days, the first backup of each week, and of each month."""


class Backup(NamedTuple):
    position: int
    file: Path
    day: date
    fingerprint: str


def folder_of(home: Path, slug: str) -> Path:
    return home / "backups" / slug


def backups_in(folder: Path, up_to: int) -> list[Backup]:
    """Oldest first. One that is further on dates from before a restore, and may be the only copy of what followed."""
    names = ((file, _NAME.fullmatch(file.name)) for file in folder.glob("*"))
    found = (Backup(int(name[3]), file, date.fromisoformat(name[1]), name[2]) for file, name in names if name)
    return sorted(each for each in found if each.position <= up_to)


def back_up_and_rotate(database: Database, slug: str, folder: Path, kept: int) -> None:
    """Does nothing if the campaign is as its latest backup has it. The caller must be the folder's only writer."""
    for left_by_a_kill in folder.glob("*.part"):
        left_by_a_kill.unlink()
    if not kept:
        return
    now, position = database.clock(), head(database, slug)
    fingerprint = _fingerprint(database, slug, position)
    peers = [each for each in backups_in(folder, position) if each.position == position]
    if fingerprint in (each.fingerprint for each in peers):
        return
    back_up(database, slug, folder / f"{now:%Y-%m-%d-%H%M%S}-{fingerprint}-at-{position}.kodranni")
    for superseded in peers:
        superseded.file.unlink()
    backups = backups_in(folder, position)
    for old in set(backups[:-kept]) - _older_ones_to_keep(backups, now.date()):
        old.file.unlink()


def _older_ones_to_keep(backups: list[Backup], today: date) -> set[Backup]:
    kept = set[Backup]()
    for days, period_of in _OLDER_ONES_KEPT:
        in_reach = (each for each in reversed(backups) if 0 < (today - each.day).days <= days)
        kept.update({period_of(each.day): each for each in in_reach}.values())
    return kept


def _fingerprint(database: Database, slug: str, position: int) -> str:
    """Of the last action, and of what lasts and can change with no action, such as a member's name or a legend."""
    follow_actions = (PICTURES, POSTED, MESSAGES, RECEIPTS, CURSORS, LAST_ATTEMPT)
    lasting = [entry for entry in private_entries(database, slug, sparing=follow_actions) if entry.expires is None]
    return hashlib.sha256(repr([*stored_rows(database, slug, position - 1, position), *lasting]).encode()).hexdigest()[
        :8
    ]
