"""When each campaign's timers are due, kept in the private store so that they can be found without opening it."""

from collections.abc import Iterable
from datetime import datetime

from domain.core.engine import Frozen
from domain.core.timers import TimerSet
from services.store.database import Database
from services.store.private_store import EVERY_CAMPAIGN, Bucket, PrivateStore


class DueTime(Frozen):
    """Noted before its timer is stored, so there may be one with no timer, but never a timer without one."""

    slug: str
    timer: int
    due: datetime
    noted_at: datetime


DUE_TIMES = Bucket("due-time", DueTime)


def note_timers(database: Database, slug: str, timers: Iterable[TimerSet]) -> None:
    notes = [DueTime(slug=slug, timer=each.timer.id, due=each.due, noted_at=database.clock()) for each in timers]
    if notes:
        PrivateStore(database, EVERY_CAMPAIGN).put_together(DUE_TIMES.item(key_of(each), each) for each in notes)


def key_of(note: DueTime) -> str:
    return f"{note.slug} {note.timer}"
