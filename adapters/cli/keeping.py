"""`kodranni backup`, `restore` and `verify`."""

from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.common import Slug, opened_campaigns
from domain.table.refusal import Refusal
from services.jobs import backup as backups
from services.runtime.open_campaigns import UnknownCampaign
from services.store import verifying
from services.store.ledger import slugs, system_of


def backup(slug: Slug, file: Path) -> None:
    """Write a campaign's whole private record to a file. It is safe during play."""
    with opened_campaigns() as campaigns:
        if not system_of(campaigns.database, slug):
            raise UnknownCampaign(slug)
        actions = backups.back_up(campaigns.database, slug, file)
    print(f"{file} holds “{slug}”, with {actions:,} actions. It names accounts and secrets, so keep it private.")


def restore(file: Path) -> None:
    """Bring a campaign in from a backup, all or nothing. It never overwrites one."""
    with opened_campaigns() as campaigns:
        print(f"“{backups.restore(campaigns.database, file, campaigns.systems)}” is restored.")


def verify(
    slug: Annotated[str, typer.Argument(help="Every campaign, unless one is named.", parser=str.lower)] = "",
) -> None:
    """Check that a record is as it was written, and name the first action that is not."""
    faults = []
    with opened_campaigns() as campaigns:
        if slug and not system_of(campaigns.database, slug):
            raise UnknownCampaign(slug)
        for each in [slug] if slug else slugs(campaigns.database):
            try:
                print(verifying.verify(campaigns.database, each, campaigns.system_of(each).rulebook), flush=True)
            except Refusal as fault:
                faults.append(fault.text)
    if faults:
        raise Refusal("\n".join(faults))
