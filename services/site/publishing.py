"""Builds the archive in the data folder, and sends it wherever the host has said."""

import hashlib
import re
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

from domain.core.engine import Frozen, Refusal
from domain.core.publicity.publication import Published, PublishingFailed, ReportPublishing, announcement, occasion
from services.commands.gateway import Gateway
from services.log import log
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.settings import is_loopback
from services.site.archive_folder import Files, Lineage, read_archive, write_archive
from services.site.archiving import Progress, archive_files
from services.site.git_branch import push_archive
from services.store.ledger import stored_rows
from services.store.private_store import Bucket, PrivateStore, digest
from services.store.restored import RESTORED


class Target(Frozen):
    folder: str = ""
    remote: str = ""
    branch: str = ""
    address: str = ""

    def __str__(self) -> str:
        return self.folder or f"the branch {self.branch} of {self.remote}"


class Copy(Frozen):
    """Where the archive was last put, and when."""

    place: str
    at: datetime
    checksum: str = ""


class Attempt(Frozen):
    occasion: str
    failure: str = ""
    position: int = 0
    announcement: tuple[int, int] | None = None
    built: Copy | None = None
    published: Copy | None = None


TARGET = Bucket("publishing-target", Target)
LAST_ATTEMPT = Bucket("publishing-attempt", Attempt)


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


def lock_name(slug: str) -> str:
    return f"publishing {slug}"


def is_due(campaign: Campaign) -> bool:
    game, last = campaign.game, campaign.store.get(LAST_ATTEMPT, "")
    return last.occasion != digest(occasion(game)) if last else any(announcement(game))


def is_announcement_due(campaign: Campaign) -> bool:
    due, last = announcement(campaign.game), campaign.store.get(LAST_ATTEMPT, "")
    return is_due(campaign) and any(due) and (last is None or last.announcement != due)


def is_behind(store: PrivateStore) -> bool:
    """Whether anything has happened since the last attempt, other than the news of it."""
    if (last := store.get(LAST_ATTEMPT, "")) is None:
        return False
    news = [f'"topic":"{each.stored_as}"'.encode() for each in (Published, PublishingFailed)]
    since = stored_rows(store.database, store.scope, after=last.position)
    return any(not any(mark in row for mark in news) for _, row in since)


def has_failed(store: PrivateStore) -> bool:
    last = store.get(LAST_ATTEMPT, "")
    return bool(last and last.failure)


def was_left_unfinished(store: PrivateStore) -> bool:
    """Whether what is published may be out of date. It does not open the campaign."""
    return store.get(TARGET, "") is not None and (has_failed(store) or is_behind(store))


def publish(campaign: Campaign, home: Path, progress: Progress = iter, *, replaces_newer: bool = False) -> str:
    """Returns why it failed, if it did. Either way the table is told, unless there is nowhere to publish."""
    target = campaign.store.get(TARGET, "")
    failure = _attempt(campaign, target, home, progress, always_sends=True, replaces_newer=replaces_newer)
    _tell(campaign, target, failure)
    return failure


def refresh(campaign: Campaign, home: Path) -> None:
    """Brings the archive up to date. The table is told only when that starts to fail, and when it works again."""
    target, had_failed = campaign.store.get(TARGET, ""), has_failed(campaign.store)
    failure = _attempt(campaign, target, home, iter, always_sends=had_failed)
    if bool(failure) != had_failed:
        _tell(campaign, target, failure)


def _attempt(
    campaign: Campaign,
    target: Target | None,
    home: Path,
    progress: Progress,
    *,
    always_sends: bool,
    replaces_newer: bool = False,
) -> str:
    slug, (position, game, _) = campaign.slug, campaign.ledger.view
    last = campaign.store.get(LAST_ATTEMPT, "") or Attempt(occasion="")
    folder, built, published, failure = home / "archives" / slug, last.built, last.published, ""
    try:
        checksum = campaign.run_apart(build, folder, target.address if target else "", progress)
        built = Copy(place=str(folder), at=campaign.clock())
        if target:
            copy = Copy(place=str(target), at=built.at, checksum=checksum)
            if always_sends or not published or (published.place, published.checksum) != (copy.place, copy.checksum):
                _send(target, slug, read_archive(folder, slug), _lineage(campaign, replaces_newer))
                published = copy
    except Exception as error:
        failure = explain(error, slug).text
        log.warning("the archive is not published", campaign=slug, cause=failure)
    attempt = Attempt(
        occasion=digest(occasion(game)),
        failure=failure,
        position=position,
        announcement=announcement(game),
        built=built,
        published=published,
    )
    campaign.store.put(LAST_ATTEMPT, "", attempt)
    return failure


def build(campaign: Campaign, folder: Path, address: str, progress: Progress = iter) -> str:
    """Returns a checksum of the whole archive."""
    checksums: dict[str, str] = {}

    def summed() -> Files:
        for path, content in archive_files(campaign, address, progress, earlier=folder):
            checksums[path] = hashlib.sha256(content).hexdigest()
            yield path, content

    write_archive(folder, campaign.slug, summed())
    return digest(repr(sorted(checksums.items())))


def _lineage(campaign: Campaign, replaces_newer: bool) -> Lineage:
    def may_replace(mark: str) -> bool:
        if replaces_newer:
            return True
        # For a campaign that came from a backup, an archive that does not say what it was made from may be a later one.
        return campaign.ledger.has_passed(mark) if mark else campaign.store.get(RESTORED, "") is None

    # The worker that built the archive may have read further than this process has.
    campaign.ledger.catch_up()
    return Lineage(campaign.ledger.mark(), may_replace)


def _send(target: Target, slug: str, files: Files, lineage: Lineage) -> None:
    if target.folder:
        write_archive(Path(target.folder), slug, files, lineage)
    else:
        push_archive(target.remote, target.branch, slug, files, lineage)


def _tell(campaign: Campaign, target: Target | None, failure: str) -> None:
    if target or failure:
        report = ReportPublishing(address=target.address if target and not failure else None)
        Gateway(campaign).require(campaign.system_principal, report)
