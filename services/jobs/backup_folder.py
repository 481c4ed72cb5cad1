"""A campaign's automatic backups. Each is named for its position in the record, which no wrong clock can reorder."""

import hashlib
import re
import shutil
import sys
from collections.abc import Callable, Hashable
from datetime import date
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from services.delivery.bindings import CURSORS
from services.delivery.notices import RECEIPTS
from services.delivery.posted import MESSAGES, POSTED
from services.jobs.backup import back_up, private_entries, replacing
from services.site.publishing import LAST_ATTEMPT
from services.site.safekeeping import SAFEKEEPING, note_safekeeping, safekeeping_of
from services.store.database import Database
from services.store.ledger import head, stored_rows
from services.store.portrait_files import PICTURES
from services.store.private_store import PrivateStore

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


def latest_in(folder: Path) -> Backup | None:
    return max(backups_in(folder, sys.maxsize), key=lambda each: (each.position, each.file.name), default=None)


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
    _rotate(backups_in(folder, position), kept, now.date())
    note_safekeeping(PrivateStore(database, slug), backed_up_at=now)


def _rotate(backups: list[Backup], kept: int, today: date) -> None:
    for old in set(backups[:-kept]) - _older_ones_to_keep(backups, today):
        old.file.unlink()


def copy_and_rotate(store: PrivateStore, folder: Path, elsewhere: Path, kept: int) -> bool:
    """Brings the second folder up to date, and says whether it could.

    It is rotated by the same rule, and never mirrored: a data folder that was lost must not empty it.
    """
    position, copies = head(store.database, store.scope), elsewhere / store.scope
    backups = backups_in(folder, position)
    try:
        # One that was there before is away, and making it would write to the disk under its mount point.
        if safekeeping_of(store).copied_to != str(elsewhere):
            elsewhere.mkdir(mode=0o700, exist_ok=True)
        copies.mkdir(mode=0o700, exist_ok=True)
        for each in (each.file for each in backups if not (copies / each.file.name).exists()):
            with each.open("rb") as original, replacing(copies / each.name) as copy:
                shutil.copyfileobj(original, copy)
            note_safekeeping(store, copied_at=store.now, copied_to=str(elsewhere))
        current = {each.position: each.file.name for each in backups}
        for copied in backups_in(copies, position):
            if copied.file.name < current.get(copied.position, ""):
                copied.file.unlink()
        _rotate(backups_in(copies, position), kept, store.now.date())
    except OSError as error:
        note_safekeeping(
            store,
            why_not_copied=f"{elsewhere} cannot be written to just now: {error.strerror}. It is caught up when it can.",
        )
        return False
    note_safekeeping(store, why_not_copied="")
    return True


def _older_ones_to_keep(backups: list[Backup], today: date) -> set[Backup]:
    kept = set[Backup]()
    for days, period_of in _OLDER_ONES_KEPT:
        in_reach = (each for each in reversed(backups) if 0 < (today - each.day).days <= days)
        kept.update({period_of(each.day): each for each in in_reach}.values())
    return kept


def _fingerprint(database: Database, slug: str, position: int) -> str:
    """Of the last action, and of what lasts and can change with no action, such as a member's name or a legend."""
    follow_actions = (PICTURES, POSTED, MESSAGES, RECEIPTS, CURSORS, LAST_ATTEMPT, SAFEKEEPING)
    lasting = (entry for entry in private_entries(database, slug, sparing=follow_actions) if entry.expires is None)
    checksum = hashlib.sha256()
    for part in chain(stored_rows(database, slug, position - 1, position), lasting):
        checksum.update(repr(part).encode())
    return checksum.hexdigest()[:8]
