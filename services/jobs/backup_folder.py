"""A campaign's automatic backups. Each is named for its position in the record, which no wrong clock can reorder."""

import re
from datetime import datetime
from pathlib import Path

from services.jobs.backup import back_up
from services.store.database import Database
from services.store.ledger import head

_NAME = re.compile(r".*-at-([0-9]+)\.kodranni")


def back_up_and_rotate(database: Database, slug: str, folder: Path, kept: int, now: datetime) -> None:
    """The caller must be the folder's only writer."""
    for left_by_a_kill in folder.glob("*.part"):
        left_by_a_kill.unlink()
    if not kept:
        return
    position = head(database, slug)
    if position not in _positions(folder).values():
        back_up(database, slug, folder / f"{now:%Y-%m-%d-%H%M%S-%f}-at-{position}.kodranni")
    # One that is ahead of the record dates from before a restore, and may be the only copy of what followed.
    reached = sorted((at, file) for file, at in _positions(folder).items() if at <= position)
    for _, old in reached[:-kept]:
        old.unlink()


def _positions(folder: Path) -> dict[Path, int]:
    return {file: int(name[1]) for file in folder.glob("*") if (name := _NAME.fullmatch(file.name))}
