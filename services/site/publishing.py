"""Builds the archive in the data folder, and sends it wherever the host has said."""

import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

import structlog

from domain.table.events import Event
from domain.table.publication import Published, PublishingFailed, occasion
from domain.table.refusal import Refusal
from domain.table.values import Frozen
from services.campaign import Campaign
from services.failures import explain
from services.settings import is_loopback
from services.site.archive_folder import read_archive, write_archive
from services.site.archiving import Progress, archive_files
from services.site.git_branch import push_archive
from services.store.vault import Drawer, digest

log = structlog.get_logger()


class Target(Frozen):
    folder: str = ""
    remote: str = ""
    branch: str = ""
    address: str = ""

    def __str__(self) -> str:
        return self.folder or f"the branch {self.branch} of {self.remote}"


class Attempt(Frozen):
    occasion: str
    failure: str = ""


TARGET = Drawer("publishing-target", Target)
LAST_ATTEMPT = Drawer("publishing-attempt", Attempt)


def checked_address(address: str) -> str:
    if address and (not re.fullmatch(r"https?://[^\s<>\"/@]+(/[^\s<>\"?#]*)?", address) or is_loopback(address)):
        raise Refusal("--url takes the web address where others will read the archive, starting with https://.")
    return address and address.rstrip("/") + "/"


def target_of(folder: Path | None, remote: str, branch: str, address: str) -> Target:
    if bool(folder) == bool(remote):
        raise Refusal("Name one target: --folder or --git.")
    if folder:
        return Target(folder=str(folder.resolve()), address=checked_address(address))
    if remote.startswith("http") and urlsplit(remote).username:
        raise Refusal("Kodranni stores no password or token. Leave it out of the address, and let git supply it.")
    if not re.fullmatch(r"\w[\w./-]*", branch):
        raise Refusal(f"“{branch}” cannot be a branch’s name.")
    # git runs in a folder of its own, where a relative path would mean something else.
    remote = str(Path(remote).resolve()) if Path(remote).exists() else remote
    return Target(remote=remote, branch=branch, address=checked_address(address))


def is_due(campaign: Campaign) -> bool:
    due, last = occasion(campaign.game), campaign.vault.get(LAST_ATTEMPT, "")
    return bool(due or last) and (last is None or last.occasion != digest(due))


def publish(campaign: Campaign, home: Path, progress: Progress = iter) -> str:
    """Returns why it failed, if it did. Either way the table is told, unless there is nowhere to publish."""
    due, target, failure = digest(occasion(campaign.game)), campaign.vault.get(TARGET, ""), ""
    built = home / "archives" / campaign.slug
    try:
        write_archive(built, campaign.slug, archive_files(campaign, target.address if target else "", progress))
        if target and target.folder:
            write_archive(Path(target.folder), campaign.slug, read_archive(built, campaign.slug))
        elif target:
            push_archive(target.remote, target.branch, campaign.slug, read_archive(built, campaign.slug))
    except Exception as error:
        failure = explain(error, campaign.slug).text
        log.warning("the archive is not published", campaign=campaign.slug, cause=failure)
    campaign.vault.put(LAST_ATTEMPT, "", Attempt(occasion=due, failure=failure))
    if target or failure:
        news: Event = Published(address=target.address) if target and not failure else PublishingFailed()
        campaign.ledger.append(secrets.token_hex(16), campaign.storyteller.member, lambda game: [news])
    return failure
