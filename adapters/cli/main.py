"""`kodranni`: results go to standard output, logs and failures to standard error."""

import asyncio
import json
import ssl
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import truststore
import typer

from adapters.cli import archiving, doctor, keeping, programs, setting_up, tools
from adapters.cli.assisting import assistant_job, once_it_has_answered
from adapters.cli.common import Port, Slug, contents_of, keeping_up, opened_campaigns
from domain.core.campaign import PREFERENCES
from domain.core.engine import Refusal
from services.api.input_lines import lines_in
from services.api.reports import report_of
from services.chat import console
from services.commands.founding import LARGEST_SNAPSHOT, found, import_snapshot
from services.delivery.bindings import issue_code
from services.demo import open_demo
from services.log import start_logging
from services.members.access import pass_for
from services.panels.dispatch import refused
from services.registry import SYSTEMS
from services.runtime.failures import explain
from services.runtime.local_address import local_address
from services.runtime.settings import DEFAULT_PORT, Way, read_settings, stray_settings

app = typer.Typer(
    help="The ledger and dice engine for Kodranni. Start with: kodranni demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def demo(
    port: Port = DEFAULT_PORT,
    browser: Annotated[bool, typer.Option(help="Open the table in your browser.")] = True,
    system: Annotated[str, typer.Option(help="Its rule system.")] = SYSTEMS.default.name,
) -> None:
    """Serve a ready campaign, with no token and no set-up."""
    # Imported late, so that the other commands start without the web and chat libraries.
    from adapters.cli.serving import serve_demo

    rules = SYSTEMS.named(system)
    with opened_campaigns() as campaigns:
        serve_demo(campaigns, read_settings(), open_demo(campaigns, rules), port, browser=browser)


app.command()(setting_up.setup)
app.command()(doctor.doctor)


@app.command()
def serve(
    port: Port = DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")] = False,
    tunnel: Annotated[
        bool | None,
        typer.Option(
            help="Get a public address from cloudflared, or go without the one that setup chose.", show_default=False
        ),
    ] = None,
    funnel: Annotated[bool, typer.Option("--funnel", help="Get a lasting address from Tailscale Funnel.")] = False,
    site: Annotated[bool, typer.Option(help="Serve the site, and not only /healthz and /readyz.")] = True,
    bots: Annotated[bool, typer.Option(help="Run each bot that has a token.")] = True,
    shard: Annotated[int, typer.Option(min=0, help="This process’s Discord shard.")] = 0,
    shards: Annotated[int, typer.Option(min=1, help="How many Discord shards there are.")] = 1,
    metrics_port: Annotated[int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics here.")] = None,
    metrics_host: Annotated[str, typer.Option(help="The address for metrics.")] = "127.0.0.1",
    links: Annotated[
        bool | None, typer.Option(help="Print sign-in links. By default, only to a terminal.", show_default=False)
    ] = None,
) -> None:
    """Run the site, and each bot that has a token."""
    from adapters.cli.serving import Options, serve_all

    if shard >= shards:
        raise Refusal(f"With --shards {shards}, --shard goes from 0 to {shards - 1}.")
    links = sys.stdout.isatty() if links is None else links
    if tunnel and funnel:
        raise Refusal("Choose --tunnel or --funnel.")
    settings, asked = read_settings(), Way.FUNNEL if funnel else Way.TUNNEL if tunnel else None
    way = asked or (settings.serve_with if tunnel is None and site and not lan else None)
    options = Options(host, port, lan, way, bool(asked), site, bots, shard, shards, metrics_port, metrics_host, links)
    with opened_campaigns() as campaigns:
        serve_all(campaigns, settings, options)


@app.command()
def new(
    slug: Slug,
    name: Annotated[str, typer.Option(help="The campaign’s full name.")] = "",
    system: Annotated[str, typer.Option(help="Its rule system.")] = SYSTEMS.default.name,
) -> None:
    """Found a campaign."""
    rules = SYSTEMS.named(system)
    with opened_campaigns() as campaigns:
        found(campaigns.database, slug, name, rules)
        print(f"{campaigns.open(slug).game[PREFERENCES].name} is founded, as “{slug}”.")
        print(f"“kodranni serve” prints your sign-in link, and “kodranni code {slug}” lets a chat channel join.")


@app.command()
def code(slug: Slug) -> None:
    """Print a one-time code that binds a chat channel to a campaign."""
    with opened_campaigns() as campaigns:
        print(issue_code(campaigns.database, campaigns.open(slug).slug))


@app.command()
def signin(
    slug: Slug, port: Annotated[int, typer.Option(min=0, max=65535, help="0 is the port that was last served.")] = 0
) -> None:
    """Print a link that signs a campaign's Storyteller in. It works once."""
    with opened_campaigns() as campaigns:
        campaign = campaigns.open(slug)
        link = campaign.access.sign_in_link(pass_for(campaign.storyteller, campaign.game))
        print((read_settings().site or local_address(campaigns.store, port)) + link)


@app.command()
def show(slug: Slug) -> None:
    """Print a campaign's public snapshot."""
    with opened_campaigns() as campaigns:
        campaign = campaigns.open(slug)
        print(campaign.system.snapshot(campaign.public_game()).model_dump_json(indent=2))


@app.command("import")
def import_(slug: Slug, file: Path) -> None:
    """Add a snapshot's characters and community to a campaign, all or nothing."""
    data = contents_of(file, LARGEST_SNAPSHOT)
    with opened_campaigns() as campaigns:
        action, left_behind = import_snapshot(campaigns.open(slug), data)
    print(action.lead.told())
    if left_behind:
        print("These could not be carried over:", *left_behind, sep="\n- ")


@app.command()
def play(
    slug: Slug,
    as_json: Annotated[bool, typer.Option("--json", help="Answer each line with one line of JSON.")] = False,
) -> None:
    """The table in a terminal: reads lines of “WHO: command”."""
    settings = read_settings()
    with (
        opened_campaigns() as campaigns,
        keeping_up(campaigns, settings) as archiving,
        asyncio.Runner() as runner,
    ):
        campaign, assistant = campaigns.open(slug), assistant_job(campaigns, settings)
        site = settings.site or local_address(campaigns.store)
        if sys.stdin.isatty():
            print("Type lines such as “st: help”. End with Ctrl-C.", file=sys.stderr)
        for line in lines_in(TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")):
            if not (as_json or str(line).strip()):
                continue
            answer = refused(line) if isinstance(line, Refusal) else console.speak(campaign, line, site)
            if assistant:
                answer = runner.run(once_it_has_answered(answer, assistant, campaigns, slug))
            print(json.dumps(report_of(answer).as_json()) if as_json else f"{answer.text}\n", flush=True)
            archiving.wake(slug)


# An expression may start with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(tools.dice)
for command in (
    tools.table,
    tools.book,
    tools.world,
    programs.token,
    programs.mcp,
    programs.tui,
    archiving.archive,
    archiving.publish,
    keeping.backup,
    keeping.restore,
    keeping.reconnect,
    keeping.verify,
):
    app.command()(command)


def _print_the_version(is_asked: bool) -> None:
    if is_asked:
        print(f"kodranni {version('kodranni')}")
        raise typer.Exit


@app.callback()
def before_any_command(
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_the_version)] = False,
) -> None:
    for stray in stray_settings():
        print(stray, file=sys.stderr)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A redirected stream on Windows would otherwise refuse the first curly quote.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    start_logging()
    # python.org's Python for macOS has no certificates. This must precede aiohttp, which makes its context on import.
    # truststore.inject_into_ssl() does the same, and loads 6 MB of `requests` wherever that is installed.
    ssl.SSLContext = truststore.SSLContext  # type: ignore[misc, assignment]
    try:
        app()
    except Exception as error:
        sys.exit(explain(error).text)
