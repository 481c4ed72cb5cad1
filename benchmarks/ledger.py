"""Storing, reverting and opening, on SQLite with full durability."""

import shutil
import sqlite3
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from benchmarks.campaigns import SLUG, give, long_campaign, new_campaign, play, replay_seconds, roll
from benchmarks.measure import Result, medians, ratio
from domain.core.actions import REVERT_REACH
from domain.core.dependents import with_dependents
from domain.core.revert import REVERTED
from services.registry import SYSTEMS
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.ledger import Ledger, stored_rows
from services.store.sqlite import open_sqlite
from tests.support.table import RULES


def storing(home: Path) -> Iterator[Result]:
    with closing(open_sqlite(home / "rolls.db")) as database, closing(sqlite3.connect(home / "raw.db")) as raw:
        campaign, keys = new_campaign(database), count()
        roll(campaign)
        *_, (_, row) = stored_rows(database, SLUG)
        raw.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
        raw.execute("CREATE TABLE raw (id INTEGER PRIMARY KEY, state BLOB)")

        def insert() -> None:
            raw.execute("INSERT INTO raw VALUES (?, ?)", (next(keys), row))
            raw.commit()

        yield ratio("A stored roll, against a raw insert and commit", *medians(3000, lambda: roll(campaign), insert), 4)


def length(home: Path) -> Iterator[Result]:
    copy = shutil.copy(long_campaign(home), home / "copy.db")
    with closing(open_sqlite(copy)) as years, closing(open_sqlite(home / "short.db")) as weeks:
        long, short = OpenCampaigns(years, SYSTEMS).open(SLUG), new_campaign(weeks)
        play(short, 1000, sessions=1)
        (opening,), whole = medians(9, lambda: Ledger(years, SLUG, RULES)), replay_seconds(long)
        detail = f"{opening * 1000:.0f} ms against {whole:.1f} s"
        yield Result("Opening 100,000 events, against replaying them", 100 * opening / whole, "%", 5, detail)
        # Few rounds, since each lengthens the short campaign.
        times = medians(
            200, lambda: roll(long), lambda: roll(short), lambda: give(long, "revert"), lambda: give(short, "revert")
        )
        yield ratio("A roll at 100,000 events, against 1,000", *times[:2], 1.2)
        yield ratio("A revert at 100,000 events, against 1,000", *times[2:], 1.2)
        deep = statistics.median(_deepest_revert_seconds(long) for _ in range(9))
        detail = f"{deep * 1000:.0f} ms against {whole:.1f} s"
        yield Result(f"A revert {REVERT_REACH} actions back, against a replay", 100 * deep / whole, "%", 5, detail)


def _deepest_revert_seconds(campaign: Campaign) -> float:
    for _ in range(REVERT_REACH):
        roll(campaign)
    game = campaign.game
    chain = with_dependents(game, game.revertible[0], game[REVERTED])
    start = time.perf_counter()
    give(campaign, "revert", id=chain[0].number, through=chain[-1].number)
    return time.perf_counter() - start
