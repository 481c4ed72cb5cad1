"""A campaign that is mostly words."""

import random
import re
import statistics
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from benchmarks.campaigns import SLUG, give, new_campaign, roll
from benchmarks.measure import Result, medians, ratio, seconds
from domain.core.cast import party, seat_of
from domain.core.engine import Principal
from domain.tools.story.talk import Say
from domain.tools.world.entries import MOST_ENTRIES, Kind
from services.commands.gateway import Gateway
from services.features.world.notes import Note
from services.features.world.notes_folder import ImportNotes
from services.features.world.passages import update_index
from services.features.world.recall import hits_for
from services.jobs.backup import back_up, restore
from services.registry import SYSTEMS
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.site.publishing import build
from services.store.database import Database
from services.store.ledger import Ledger
from services.store.postgres import open_postgres
from services.store.sqlite import open_sqlite
from tests.support.postgres import running_postgres
from tests.support.table import RULES

LINES = 200_000
LINES_TO_A_ROLL = 40
_WORDS = 5000
_TYPICAL_LINE = 30


def sentence(chance: random.Random) -> str:
    """Of made-up words, a few of them common and most of them rare, as in any language."""
    ranks = (int(_WORDS ** chance.random()) for _ in range(chance.randint(3, 2 * _TYPICAL_LINE)))
    return " ".join(f"w{rank}x" for rank in ranks)


def talk(campaign: Campaign, lines: int, rolls: int, sessions: int) -> None:
    chance = random.Random(lines)
    for _ in range(sessions):
        give(campaign, "session start")
        for _ in range(rolls // sessions):
            for _ in range(lines // rolls):
                seat = chance.choice([None, *party(campaign.game)])
                actor = Principal(seat_of(seat), seat=seat.id) if seat else campaign.storyteller
                Gateway(campaign).require(actor, Say(text=sentence(chance), character=seat))
            roll(campaign)
        give(campaign, "session end")


@cache
def wordy_campaign(home: Path, lines: int) -> Path:
    """Whatever its lines, it has the same rolls."""
    with closing(open_sqlite(file := home / f"story{lines}" / "kodranni.sqlite3")) as database:
        talk(new_campaign(database), lines, LINES // LINES_TO_A_ROLL, sessions=100)
    return file


def _held_by_opening(database: Database) -> int:
    tracemalloc.start()
    ledger = Ledger(database, SLUG, RULES)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert ledger.view.position
    return held


def _each_side(average: Callable[[list[float]], float], pairs: list[list[float]]) -> tuple[float, float]:
    return average([each[0] for each in pairs]), average([each[1] for each in pairs])


def lines(home: Path) -> Iterator[Result]:
    with (
        closing(open_sqlite(wordy_campaign(home, LINES))) as wordy,
        closing(open_sqlite(wordy_campaign(home, 0))) as mute,
    ):
        long, short = (OpenCampaigns(each, SYSTEMS).open(SLUG) for each in (wordy, mute))
        # What an opening replays depends on how long ago the last checkpoint was, so each is tried all through a cycle.
        openings: list[list[float]] = []
        for _ in range(25):
            talk(long, LINES_TO_A_ROLL, 1, sessions=1)
            talk(short, 0, 18, sessions=1)
            openings.append(medians(3, lambda: Ledger(wordy, SLUG, RULES), lambda: Ledger(mute, SLUG, RULES)))
        yield ratio(f"Opening with {LINES:,} lines, against none", *_each_side(statistics.mean, openings), 1.2)
        with_lines, without = _held_by_opening(wordy), _held_by_opening(mute)
        detail = f"{with_lines / 1e6:.1f} MB against {without / 1e6:.1f} MB"
        yield Result(f"Memory held open with {LINES:,} lines, against none", with_lines / without, "×", 1.2, detail)
        times: list[list[float]] = []
        for _ in range(10):
            talk(long, 10 * LINES_TO_A_ROLL, 10, sessions=1)
            times.append(medians(20, lambda: roll(long), lambda: roll(short)))
        yield ratio(f"A roll with {LINES:,} lines, against none", *_each_side(statistics.median, times), 1.1)


def _with_a_world(campaign: Campaign) -> None:
    chance = random.Random(0)
    notes = {f"Name{n}": Note(f"Name{n}", Kind.PERSON, text=sentence(chance)) for n in range(MOST_ENTRIES - 100)}
    notes |= {f"W{n}x": Note(f"W{n}x", Kind.PLACE, text=sentence(chance)) for n in range(100, 200)}
    Gateway(campaign).require(campaign.storyteller, ImportNotes(notes=notes, pictures={}))


def _recalled(database: Database, name: str) -> Result:
    campaign, chance = OpenCampaigns(database, SYSTEMS).open(SLUG), random.Random(1)
    _with_a_world(campaign)
    update_index(campaign)
    # A server that has run for a minute has done this by itself.
    with database.writing() as statements:
        statements.run("ANALYZE")
    index, times = campaign.ledger.words.index, list[list[float]]()
    for _ in range(40):
        terms = sentence(chance).split()[: chance.randint(1, 3)]
        ours = partial(hits_for, " ".join(terms), campaign, campaign.storyteller)
        times.append(medians(3, ours, partial(index.find, [[each] for each in terms], ["members"], 10)))
    ours_took, bare = _each_side(statistics.median, times)
    work = f"Recall among {LINES:,} lines and {MOST_ENTRIES:,} entries, on {name}"
    detail = f"a bare query takes {1000 * bare:.2g} ms; the slowest of 40 took {1000 * max(times)[0]:.0f} ms"
    return Result(work, 1000 * ours_took, " ms", max(50, 3000 * bare), detail)


def recall(home: Path) -> Iterator[Result]:
    with closing(open_sqlite(wordy_campaign(home, LINES))) as wordy:
        back_up(wordy, SLUG, backup := home / "wordy.kodranni")
    with running_postgres() as server:
        opened = {"SQLite": open_sqlite(home / "recall.db"), "PostgreSQL": open_postgres(server.new_database())}
        for name, database in opened.items():
            with closing(database):
                restore(database, backup, SYSTEMS)
                yield _recalled(database, name)


def book(home: Path) -> Iterator[Result]:
    took, sizes = [], []
    for sessions in (20, 40):
        with closing(open_sqlite(home / f"book{sessions}.db")) as database:
            talk(campaign := new_campaign(database), 500 * sessions, 25 * sessions, sessions)
            took.append(seconds(partial(build, campaign, folder := home / f"book{sessions}", "")))
        sizes.append(sum(each.stat().st_size for each in folder.rglob("*.*") if each.parent.name != "assets"))
    yield ratio("The archive of 20,000 lines, against that of 10,000", took[1], took[0], 2.2)
    yield Result("Its size, against the same", sizes[1] / sizes[0], "×", 2.2, f"{sizes[1] / 1e6:.0f} MB")
    page = (folder / "index.html").read_text(encoding="utf-8")
    loaded = ["index.html", *re.findall(r'"\./(assets/[^"]+)"', page), *folder.glob("assets/*.woff2")]
    weight = sum((folder / each).stat().st_size for each in loaded) / 1000
    yield Result("Its first page, with styles and fonts, uncompressed", weight, " kB", 300, f"{len(loaded)} files")
