"""`kodranni backup`, `restore`, `reconnect` and `verify`."""

from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.common import Slug, opened_campaigns
from domain.core.engine import Refusal
from domain.core.wording import counted
from services.jobs import backup as backups
from services.jobs import restoring
from services.jobs.backup_folder import latest_in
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


OldLinks = Annotated[
    bool, typer.Option("--old-links", help="Let in the share link and the sign-ins that the backup holds.")
]


def restore(
    file: Path,
    reconnecting: Annotated[
        bool, typer.Option("--reconnect", help="Take up its chat channels and publishing.")
    ] = False,
    old_links: OldLinks = False,
) -> None:
    """Bring a campaign in from a backup, or each one from a folder of backups. It never overwrites one."""
    folders = [file, *sorted(each for each in file.iterdir() if each.is_dir())] if file.is_dir() else []
    latest = [each.file for each in map(latest_in, folders) if each]
    if folders and not latest:
        raise Refusal(f"{file} holds no automatic backups. Name the folder of your copies, or one backup’s file.")
    refusals = []
    for each in latest or [file]:
        try:
            _restore(each, reconnecting=reconnecting, old_links=old_links)
        except Refusal as refusal:
            refusals.append(refusal.text)
    if refusals:
        raise Refusal("\n".join(refusals))


def _restore(file: Path, *, reconnecting: bool, old_links: bool) -> None:
    with opened_campaigns() as campaigns:
        slug = backups.restore(campaigns.database, file, campaigns.systems)
        print(f"“{slug}” is restored.")
        if old_links:
            restoring.reopen_doors(campaigns.store_of(slug))
    if reconnecting:
        reconnect(slug)
    else:
        print(f"It posts to no channel and publishes nothing. If this copy is to play on: kodranni reconnect {slug}")
    if not old_links:
        print("Its old share link and sign-ins do not work. “kodranni serve” prints new links.")


def reconnect(slug: Slug, old_links: OldLinks = False) -> None:
    """Let a restored campaign take up its chat channels and its publishing again."""
    with opened_campaigns() as campaigns:
        if not system_of(campaigns.database, slug):
            raise UnknownCampaign(slug)
        store = campaigns.store_of(slug)
        channels, target = restoring.reconnect(store)
        if old_links:
            restoring.reopen_doors(store)
    publishing = f"publishes to {target}" if target else "publishes nowhere"
    print(f"“{slug}” has taken up {counted(channels, 'channel')}, and {publishing}.")
    if old_links:
        print("The backup’s share link and sign-ins work again. “member signins” lists who is signed in.")


def verify(
    slug: Annotated[str, typer.Argument(help="Every campaign, unless one is named.", parser=str.lower)] = "",
) -> None:
    """Check that a record is as it was written, and name the first action that is not."""
    faults = []
    with opened_campaigns() as campaigns:
        for each in [slug] if slug else slugs(campaigns.database):
            try:
                print(verifying.verify(campaigns.database, each, campaigns.system_of(each).rulebook), flush=True)
            except Refusal as fault:
                faults.append(fault.text)
    if faults:
        raise Refusal("\n".join(faults))
