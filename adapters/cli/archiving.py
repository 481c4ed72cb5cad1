"""`kodranni archive` and `kodranni publish`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.common import Slug, opened_campaigns
from domain.core.engine import Refusal
from services.runtime.settings import read_settings
from services.site import publishing

Url = Annotated[str, typer.Option(help="Where it will be read, for link previews and links in chat.")]


def _progress(sessions: Sequence[int]) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(sessions, "Writing pages", console=console, disable=not console.is_terminal)


def archive(slug: Slug, folder: Annotated[Path, typer.Argument(metavar="DIR")], url: Url = "") -> None:
    """Write a campaign's public site as static files."""
    with opened_campaigns() as campaigns:
        publishing.build(campaigns.open(slug), folder, publishing.checked_address(url), _progress)
    print(f"The archive is written. Open {folder / 'index.html'}")


def publish(
    slug: Slug,
    folder: Annotated[Path | None, typer.Option(help="From now on, publish to this folder.")] = None,
    git: Annotated[str, typer.Option(help="From now on, publish to this git remote.", metavar="REMOTE")] = "",
    branch: Annotated[str, typer.Option(help="The remote’s branch, which is replaced each time.")] = "gh-pages",
    url: Url = "",
    stop: Annotated[bool, typer.Option("--stop", help="Forget the target, and publish no more.")] = False,
    replace_newer: Annotated[
        bool, typer.Option("--replace-newer", help="Replace an archive of play that this record lacks.")
    ] = False,
) -> None:
    """Publish the archive now, whenever a game session ends, and as things change between them."""
    with opened_campaigns() as campaigns:
        campaign = campaigns.open(slug)
        if stop:
            campaign.store.take(publishing.TARGET, "")
            print("Nothing more will be published. What is already there stays.")
            return
        if folder or git or url:
            campaign.store.put(publishing.TARGET, "", publishing.target_of(folder, git, branch, url))
        if (target := campaign.store.get(publishing.TARGET, "")) is None:
            raise Refusal("Say where the archive goes, with --folder or --git, and where it is read, with --url.")
        with campaigns.database.locks.holding(publishing.lock_name(slug)) as is_ours:
            if not is_ours:
                raise Refusal("The archive is being published just now. Try again in a moment.")
            if failure := publishing.publish(campaign, read_settings().home, _progress, replaces_newer=replace_newer):
                raise Refusal(failure)
    print(f"The archive is published to {target}.")
