"""Many campaigns on PostgreSQL, written to by two processes."""

import secrets
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder

from benchmarks.campaigns import new_campaign, roll
from benchmarks.measure import Result
from services.runtime.threads import favour_short_work
from services.store.ledger import stored_rows
from services.store.postgres import open_postgres
from tests.support.postgres import running_postgres

CAMPAIGNS = 1000
PROCESSES = 2
SPELL_SECONDS = 3
SPELLS = 6


def throughput(home: Path) -> Iterator[Result]:
    with running_postgres() as server, ProcessPoolExecutor(PROCESSES, get_context("spawn")) as processes:
        url, start = server.new_database(), time.time() + 30
        counts = list(processes.map(_write, [url] * PROCESSES, range(PROCESSES), [start] * PROCESSES))
    ours, bare = (sum(column) / (SPELL_SECONDS * SPELLS / 2) for column in zip(*counts, strict=True))
    work = f"PostgreSQL, {CAMPAIGNS:,} campaigns, {PROCESSES} processes: rolls, against the bare recorder’s appends"
    yield Result(work, ours / bare, "×", 0.5, f"{ours:,.0f} against {bare:,.0f} a second", at_least=True)


def _write(url: str, process: int, start: float) -> tuple[int, int]:
    """Both processes roll for a spell, then both append for one, by the clock."""
    with closing(open_postgres(url)) as database:
        campaigns = [new_campaign(database, f"c{n}") for n in range(process, CAMPAIGNS, PROCESSES)]
        roll(campaigns[0])
        *_, (_, row) = stored_rows(database, campaigns[0].slug)
        bare = PostgresAggregateRecorder(database.datastore, events_table_name="bare")
        while not database.locks.take("creating"):
            time.sleep(0.1)
        bare.create_table()
        database.locks.release("creating")
        favour_short_work()
        time.sleep(start - time.time())
        counts = [0, 0]
        while (spell := int((time.time() - start) / SPELL_SECONDS)) < SPELLS:
            if spell % 2:
                bare.insert_events([StoredEvent(secrets.token_hex(8), 1, "roll", row)])
            else:
                roll(campaigns[counts[0] % len(campaigns)])
            counts[spell % 2] += 1
        return counts[0], counts[1]
