"""Campaigns of The Crawler that meet on one host."""

from contextlib import closing
from datetime import UTC, datetime

from services.jobs.archive_jobs import ArchiveJobs
from services.runtime.settings import Settings
from tests.support.crawler_table import BRAN, MARA, CrawlerTable

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
HERO = MARA | {"hb": {"max": 500}, "attacks": [{"name": "Doom", "ranks": 20, "damage": "200"}]}


def campaign(database, slug, *features, sheet=HERO):
    table = CrawlerTable(database, slug, "crawler")
    table.now = NOON
    table.load(characters=[sheet])
    table.st(f"settings name:{slug.title()} physical-dice:on")
    for feature in features:
        table.st(f"feature {feature} on")
    return table


def ghost_of_zanzibar(database, slug="home"):
    home = campaign(database, slug, "arena", sheet=BRAN | {"name": "Zanzibar", "hb": {"max": 500}})
    home.st("arena enter as:Zanzibar")
    return home


def run_the_jobs(campaigns, slug, folder):
    """As a process does that has just played in this campaign, and then ends."""
    campaigns.open(slug)
    with closing(ArchiveJobs(campaigns, Settings(home=folder, _env_file=None))) as jobs:
        jobs.wake(slug)
