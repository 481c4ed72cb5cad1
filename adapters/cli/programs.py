"""`token`, `mcp` and `tui`: letting a program in."""

from contextlib import closing
from typing import Annotated

import typer

from adapters.cli.assisting import assistant_job
from adapters.cli.common import Slug, keeping_up, opened_campaigns
from domain.core.cast import CHARACTERS, REMOVED
from domain.core.engine import Code, Refusal
from services.chat.console import principal_called
from services.jobs.archive_jobs import ArchiveJobs
from services.members.access import TOKENS, Issued, Pass, pass_for
from services.runtime.campaign import Campaign
from services.runtime.extras import Extra
from services.runtime.settings import read_settings
from services.store.private_store import digest

_WHO = "“st”, a member, or a character’s name for its player."


def _pass_of(campaign: Campaign, who: str) -> Pass:
    actor = principal_called(campaign, who)
    actor = campaign.actor(actor.member) if actor.seat is None else actor
    if campaign.game[REMOVED][actor.member]:
        raise Refusal(f"{who} has been removed from this campaign.", code=Code.FORBIDDEN)
    seat = campaign.game[CHARACTERS].get(actor.seat or 0)
    return pass_for(actor, campaign.game).model_copy(update={"seat": seat})


def _described(issued: Issued, campaign: Campaign) -> str:
    holder = issued.holder
    actor = holder.actor(campaign.game)
    who = "st" if actor and actor.storyteller else holder.seat or campaign.people.names().get(holder.member, "a member")
    remarks = [
        f"{holder.since:%Y-%m-%d}",
        "read-only" if holder.is_read_only else "",
        "no longer works" if actor is None else "",
    ]
    return f"{issued.id}  {who} ({', '.join(filter(None, remarks))})"


def token(
    slug: Slug,
    who: Annotated[str, typer.Argument(help=_WHO)] = "",
    read_only: Annotated[bool, typer.Option("--read-only", help="It may read the actions, and do nothing.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the campaign’s tokens, by their ids.")] = False,
    revoke: Annotated[str, typer.Option(help="End a token, by its id or by itself.")] = "",
) -> None:
    """Print a new token for the HTTP API, which acts as one member. It is shown only this once."""
    if [bool(who), listing, bool(revoke)].count(True) != 1:
        raise Refusal("Give one of these: whom a new token is for, --list, or --revoke.", code=Code.INVALID)
    with opened_campaigns() as campaigns:
        campaign = campaigns.open(slug)
        issued = [Issued(TOKENS, *each) for each in campaign.store.all(TOKENS).items()]
        if who:
            print(campaign.access.new_token(_pass_of(campaign, who).model_copy(update={"is_read_only": read_only})))
        elif listing:
            print("\n".join(_described(each, campaign) for each in issued) or "There is no token.")
        elif ended := next(
            (e for e in issued if revoke.strip().lower() == e.id or digest(revoke.strip()) == e.key), None
        ):
            campaign.access.end(ended)
            print(f"Revoked: {_described(ended, campaign)}")
        else:
            raise Refusal("There is no such token. --list shows their ids.", code=Code.UNKNOWN)


def mcp(
    slug: Slug,
    who: Annotated[str, typer.Option("--as", help=_WHO)] = "st",
    apply: Annotated[bool, typer.Option("--apply", help="As the Storyteller, change the game without asking.")] = False,
) -> None:
    """Serve the Model Context Protocol on standard input and output, for an assistant of your own."""
    if advice := Extra.MCP.advice:
        raise Refusal(advice)
    from adapters.mcp.server import Seat, server_for

    with opened_campaigns() as campaigns, closing(ArchiveJobs(campaigns, read_settings())) as archiving:
        seat = Seat(campaigns, slug, _pass_of(campaigns.open(slug), who), may_apply=apply)
        campaigns.listeners.add(archiving)
        server_for(seat).run()


def tui(slug: Slug, who: Annotated[str, typer.Option("--as", help=_WHO)] = "st") -> None:
    """Play a solo game on a terminal screen, or follow one that is being played elsewhere."""
    if advice := Extra.TUI.advice:
        raise Refusal(advice)
    from adapters.tui.screen import GameScreen

    settings = read_settings()
    with opened_campaigns() as campaigns, keeping_up(campaigns, settings) as archiving:
        campaign = campaigns.open(slug)
        if campaign.system.annals is None:
            raise Refusal(f"“{slug}” keeps no book for the screen to show. Use “kodranni play {slug}”.")
        campaigns.listeners.add(archiving)
        GameScreen(campaigns, slug, principal_called(campaign, who), assistant_job(campaigns, settings)).run()
