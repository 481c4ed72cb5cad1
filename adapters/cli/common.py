"""What the commands share."""

import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from domain.core.engine import Refusal
from services.jobs.archive_jobs import ArchiveJobs
from services.registry import SYSTEMS
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import Settings, read_settings
from services.store.opening import open_database

Slug = Annotated[str, typer.Argument(help="The campaign’s short name.", parser=str.lower, metavar="SLUG")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


@contextmanager
def opened_campaigns() -> Iterator[OpenCampaigns]:
    settings = read_settings()
    with closing(open_database(settings.database, settings.home)) as database:
        campaigns = OpenCampaigns(database, SYSTEMS)
        campaigns.has_model, campaigns.has_painter = bool(settings.ai_model), bool(settings.image_model)
        yield campaigns


def signals_to_stop() -> list[signal.Signals]:
    """Besides Ctrl-C: a service's stop, and a closed terminal. One that is ignored, as under nohup, stays so."""
    known = (signal.Signals[name] for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name))
    return [each for each in known if signal.getsignal(each) is not signal.SIG_IGN]


@contextmanager
def keeping_up(campaigns: OpenCampaigns, settings: Settings) -> Iterator[ArchiveJobs]:
    """Backups and the archive, for a table in a terminal. When a person stops, or closes it, play is backed up."""
    with closing(ArchiveJobs(campaigns, settings)) as jobs:
        if not sys.stdin.isatty():
            yield jobs
            return
        for each in signals_to_stop():
            signal.signal(each, signal.default_int_handler)
        try:
            yield jobs
        finally:
            jobs.back_up_all()


def contents_of(file: Path, largest: int) -> bytes:
    """At most one byte past `largest`, which is enough to refuse it by."""
    try:
        with file.open("rb") as source:
            return source.read(largest + 1)
    except OSError as error:
        raise Refusal(f"{file} could not be read: {error.strerror}.") from None
