"""Reading a long campaign's past, just after a restart and just after a strike."""

import shutil
import statistics
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.campaigns import SLUG, give, long_campaign, new_campaign, play, replay_seconds
from benchmarks.measure import Result, ratio, seconds, turns
from projections.site import draw
from services.chat import console
from services.jobs.history_job import FURTHEST_BEHIND
from services.registry import SYSTEMS
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.site.edition import Edition
from services.store.sqlite import open_sqlite


def _page(path: str, campaign: Campaign) -> None:
    draw(Edition(campaign, Campaign.history_at_hand).page(path), path)


def _ask(line: str, campaign: Campaign) -> None:
    assert not console.speak(campaign, f"st: {line}").objection


def restart(home: Path) -> Iterator[Result]:
    with closing(open_sqlite(shutil.copy(long_campaign(home), home / "restart.db"))) as database:
        campaign = OpenCampaigns(database, SYSTEMS).open(SLUG)
        campaign.history()
        play(campaign, FURTHEST_BEHIND, sessions=1)
        behind, whole = database.read("SELECT * FROM kodranni_vault"), replay_seconds(campaign)

        def first(read: Callable[[Campaign], None]) -> float:
            with database.writing() as statements:
                statements.run("DELETE FROM kodranni_vault")
                for row in behind:
                    statements.run("INSERT INTO kodranni_vault VALUES (?, ?, ?, ?, ?)", *row)
            reopened = OpenCampaigns(database, SYSTEMS).open(SLUG)
            return seconds(lambda: read(reopened))

        for name, read in {
            "chronicle": partial(_page, "chronicle.html"),
            "recap": partial(_ask, "recap"),
            "fairness": partial(_ask, "fairness"),
        }.items():
            taken = statistics.median(first(read) for _ in range(5))
            detail = f"{taken * 1000:.0f} ms against {whole:.1f} s"
            yield Result(f"The first {name} after a restart, against a replay", 100 * taken / whole, "%", 5, detail)


def strikes(home: Path) -> Iterator[Result]:
    with closing(open_sqlite(home / "strikes.db")) as database:
        campaigns, taken, numbers = [new_campaign(database, slug) for slug in ("many", "one")], ([], []), count()
        for campaign in campaigns:
            play(campaign, 2000, sessions=2)
        for _ in range(199):
            give(campaigns[0], "strike text", text=f"{next(numbers)} Mill Lane")
        for side in turns(30, len(campaigns)):
            strike = give(campaigns[side], "strike text", text=f"{next(numbers)} Mill Lane").action
            taken[side].append(seconds(partial(_page, "index.html", campaigns[side])))
            give(campaigns[side], "revert", id=strike.number)
    yield ratio("The first page after a strike, with 200 strikes against one", *map(statistics.median, taken), 3)
