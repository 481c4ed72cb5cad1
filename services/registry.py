"""The one place where rule systems are registered."""

from pathlib import Path

from services.games.kodranni.system import KODRANNI
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.store.opening import open_database
from services.systems.system import System, Systems


def _chrysalis() -> System:
    from services.games.chrysalis.system import CHRYSALIS

    return CHRYSALIS


def _chaos() -> System:
    from services.games.chaos.system import CHAOS

    return CHAOS


def _crawler() -> System:
    from services.games.crawler.system import CRAWLER

    return CRAWLER


SYSTEMS = Systems(KODRANNI, chrysalis=_chrysalis, chaos=_chaos, crawler=_crawler)
"""A host that plays only Kodranni spends no time or memory on the others."""


def open_alone(url: str, home: Path, slug: str) -> Campaign:
    """For a worker process, which has one campaign and ends with its work."""
    return OpenCampaigns(open_database(url, home), SYSTEMS).open(slug)
