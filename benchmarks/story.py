"""A campaign that is mostly words."""

import random
import statistics
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

from benchmarks.campaigns import SLUG, give, new_campaign, roll
from benchmarks.measure import Result, medians, ratio
from domain.core.cast import party, seat_of
from domain.core.engine import Principal
from domain.tools.story.talk import Say
from services.commands.gateway import Gateway
from services.registry import SYSTEMS
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.database import Database
from services.store.ledger import Ledger
from services.store.sqlite import open_sqlite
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
