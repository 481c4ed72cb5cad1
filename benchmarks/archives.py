"""The archive of a campaign with a large cast and many game sessions, and publishing beside a remote that hangs."""

import json
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from benchmarks.campaigns import SLUG, long_campaign, new_campaign, roll
from benchmarks.measure import Result, ratio, seconds
from domain.core.cast import party
from services.chat import console
from services.commands.founding import import_snapshot
from services.features.world.passages import update_index
from services.jobs.archive_jobs import ArchiveJobs
from services.registry import SYSTEMS
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import Settings
from services.site.publishing import TARGET, build, target_of
from services.store.database import Database
from services.store.sqlite import open_sqlite
from tests.support.hung_remote import HungRemote
from tests.support.process import Program

CAST = 60
SESSIONS = 300
AT_THE_TABLE = 5
ROLLS_A_SESSION = 30


def archive(home: Path) -> Iterator[Result]:
    program = Program(long_campaign(home).parent)
    with closing(open_sqlite(long_campaign(home))) as database:
        took = seconds(lambda: update_index(OpenCampaigns(database, SYSTEMS).open(SLUG)))
    yield Result("Indexing 100,000 events for search, as is done once after an upgrade", took, " s", None, "")
    took = seconds(lambda: program.out("archive", SLUG, "site"))
    written = len(list((program.home / "site").rglob("*.html")))
    yield Result("An archive of 100 game sessions and 100,000 events", took, " s", 30, f"{written} pages")


def _play_sessions(campaign: Campaign, sessions: int) -> None:
    for _ in range(sessions):
        console.speak(campaign, "st: session start On the road")
        present = random.sample(cast := party(campaign.game), min(len(cast), AT_THE_TABLE))
        for _ in range(ROLLS_A_SESSION):
            roll(campaign, present)
        for line in ("journal add We crossed at dawn, and paid for it by dusk.", "session end"):
            console.speak(campaign, f"st: {line}")


def _built(database: Database, folder: Path) -> float:
    """As a worker does it: with nothing in memory, and the history saved."""
    OpenCampaigns(database, SYSTEMS).open(SLUG).history()
    return seconds(lambda: build(OpenCampaigns(database, SYSTEMS).open(SLUG), folder, ""))


def _files(folder: Path) -> list[Path]:
    return [each for each in folder.rglob("*") if each.is_file()]


def large_cast(home: Path) -> Iterator[Result]:
    random.seed(0)
    with closing(open_sqlite(home / "cast.db")) as database:
        campaign, half, whole = new_campaign(database), home / "half", home / "whole"
        model = json.loads(files("services.games.kodranni").joinpath("demo.json").read_bytes())["characters"][0]
        sheet = {key: model[key] for key in ("concept", "foundations", "skills")}
        more = [sheet | {"name": f"Rider {n}"} for n in range(CAST - len(party(campaign.game)))]
        import_snapshot(campaign, json.dumps({"characters": more}).encode())
        _play_sessions(campaign, SESSIONS // 2)
        at_half = _built(database, half)
        _play_sessions(campaign, SESSIONS // 2)
        at_once, written = _built(database, whole), _files(whole)
        detail = f"{len(written):,} files, {sum(each.stat().st_size for each in written) / 1e6:.0f} MB"
        work = f"{CAST} characters, {SESSIONS} game sessions: files for each game session, of {AT_THE_TABLE} players"
        yield Result(work, len(written) / SESSIONS, "", AT_THE_TABLE + 3, detail)
        yield ratio(f"Building it, against its first {SESSIONS // 2} game sessions", at_once, at_half, 2.2)
        rebuilds = []
        for _ in range(5):
            _play_sessions(campaign, 1)
            rebuilds.append(_built(database, whole))
        again = statistics.median(rebuilds)
        work, detail = "Rebuilding it after one more, against building it", f"{again:.2f} s against {at_once:.1f} s"
        yield Result(work, 100 * again / at_once, "%", 10, detail)


def hung_remote(home: Path) -> Iterator[Result]:
    settings = Settings(home=home / "hung", _env_file=None)
    with closing(open_sqlite(home / "hung.db")) as database:
        campaigns = OpenCampaigns(database, SYSTEMS)
        stuck, other = (campaigns.open(new_campaign(database, slug).slug) for slug in ("stuck", "other"))

        def session_end(campaign: Campaign, until: str) -> float:
            before, start = set(settings.home.glob(until)), time.perf_counter()
            _play_sessions(campaign, 1)
            jobs.wake(campaign.slug)
            while set(settings.home.glob(until)) <= before:
                time.sleep(0.002)
            return time.perf_counter() - start

        def median_of(campaign: Campaign, until: str) -> float:
            return statistics.median(session_end(campaign, until) for _ in range(9))

        waits = {
            "Another campaign’s archive": lambda: median_of(other, "archives/other/sessions/*"),
            "The same campaign’s backup": lambda: median_of(stuck, "backups/stuck/*.kodranni"),
        }
        with closing(ArchiveJobs(campaigns, settings)) as jobs:
            usual = [wait() for wait in waits.values()]
        with closing(ArchiveJobs(campaigns, settings)) as jobs, HungRemote() as remote:
            stuck.store.put(TARGET, "", target_of(None, remote.url, "gh-pages", ""))
            session_end(stuck, "backups/stuck/*.kodranni")
            remote.wait_for_a_caller()
            for (name, wait), baseline in zip(waits.items(), usual, strict=True):
                yield ratio(f"{name} while a git remote hangs, against none", wait(), baseline, 1.5)
