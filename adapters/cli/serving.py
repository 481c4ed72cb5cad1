"""`kodranni serve` and `kodranni demo`: the site and the bots in one event loop, until Ctrl-C."""

import asyncio
import socket
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import NamedTuple

from prometheus_client import start_http_server

from adapters.cli import addresses
from adapters.cli.assisting import assistant_job
from adapters.cli.http_server import HttpServer, allow_many_connections
from adapters.cli.tunnel import Tunnel, tunnel_to
from adapters.model.media import painter_in, speech_in
from adapters.web.app import build_app
from domain.core.campaign import PREFERENCES, SESSION
from domain.core.engine import Refusal
from services.jobs.archive_jobs import ArchiveJobs
from services.jobs.history_job import HistoryJob
from services.jobs.painting import PaintingJob
from services.jobs.restoring import is_cut_off
from services.jobs.timers import keep_firing
from services.log import log
from services.members.access import pass_for
from services.registry import open_alone
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.local_address import note_port
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.settings import Settings, Way, is_loopback
from services.runtime.supervisor import Job, JobFailed, Supervisor
from services.runtime.threads import favour_short_work, keep_heap_trimmed, share_one_heap
from services.runtime.watch import keep_watch
from services.runtime.workers import WorkerProcesses
from services.store.ledger import slugs

CAMPAIGNS_LISTED = 10
PUBLIC_ADDRESS = "public address"
BRIEF_PATIENCE = 15
"""Seconds for a tunnel that was not asked for this time. The table then begins without it."""


class Options(NamedTuple):
    host: str
    port: int
    lan: bool = False
    way: Way | None = None
    needs_its_way: bool = True
    site: bool = True
    bots: bool = True
    shard: int = 0
    shards: int = 1
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    links: bool = True


def serve_demo(campaigns: OpenCampaigns, settings: Settings, campaign: Campaign, port: int, *, browser: bool) -> None:
    listener, site = addresses.listen("127.0.0.1", port)
    door = site + campaign.access.sign_in_link(pass_for(campaign.storyteller, campaign.game, roaming=True))
    greeting = [
        f"{campaign.game[PREFERENCES].name} is ready. Stop it with Ctrl-C; what you play is kept.",
        f"  Play:  {door}",
        f"  Watch: {site}{campaign.share_link()}",
    ]

    async def open_browser() -> None:
        await asyncio.to_thread(webbrowser.open, door)

    with listener:
        _run(campaigns, settings, listener, greeting, Supervisor(), [open_browser] if browser else [])


def serve_all(campaigns: OpenCampaigns, settings: Settings, options: Options) -> None:
    def move(address: str | None) -> None:
        campaigns.site = address
        if address:
            supervisor.down.discard(PUBLIC_ADDRESS)
            log.info("the site can be reached", address=address)
        else:
            supervisor.down.add(PUBLIC_ADDRESS)

    supervisor, jobs = Supervisor(), list[Job]()
    campaigns.workers = WorkerProcesses(partial(open_alone, settings.database, settings.home))
    with ExitStack() as stack:
        nearby = addresses.lan_address() if options.lan else None
        listener, local = addresses.listen("0.0.0.0" if nearby else options.host, options.port)
        stack.enter_context(listener)
        by_a_proxy = None if settings.serve_with else settings.site
        site = f"http://{nearby}:{listener.getsockname()[1]}" if nearby else by_a_proxy or local
        if options.way:
            tunnel = stack.enter_context(tunnel_to(local, options.way, settings))
            move(address := _first_address(tunnel, is_needed=options.needs_its_way))
            site = address or local
            jobs.append(partial(supervisor.run, "tunnel", partial(tunnel.keep_open, move)))
        campaigns.site = None if is_loopback(site) else site
        if options.metrics_port is not None:
            _serve_metrics(options.metrics_host, options.metrics_port)
        greeting = [f"Kodranni is serving at {site}. Stop it with Ctrl-C."]
        if options.site and options.links:
            greeting += _doors(campaigns, site, jobs)
        elif options.site:
            greeting.append("Links are printed only to a terminal. “kodranni signin SLUG” prints a Storyteller’s.")
        if options.bots:
            bots = _bots(campaigns, settings, options)
            jobs.append(partial(keep_bots, [partial(supervisor.run, name, bot) for name, bot in bots.items()]))
        _run(campaigns, settings, listener, greeting, supervisor, jobs, with_site=options.site)


def _first_address(tunnel: Tunnel, *, is_needed: bool) -> str | None:
    log.info("waiting for the tunnel to connect")
    try:
        return asyncio.run(tunnel.connect(None if is_needed else BRIEF_PATIENCE))
    except JobFailed as failure:
        if is_needed:
            raise Refusal(str(failure)) from None
        log.warning("only this machine can reach the site until the tunnel connects", cause=str(failure))
        return None


def _doors(campaigns: OpenCampaigns, site: str, jobs: list[Job]) -> Iterator[str]:
    """Those of a campaign that must be replayed are left to a job."""
    known = slugs(campaigns.database)
    if not known:
        yield "There is no campaign yet. Found one with “kodranni setup”, or with “bind” in chat."
    if len(known) > CAMPAIGNS_LISTED:
        yield f"There are {len(known)} campaigns. “kodranni signin SLUG” prints a Storyteller’s link."
        return
    for slug in known:
        try:
            if campaigns.needs_replay(slug):
                yield f"“{slug}” is being replayed, as it is once after an upgrade. Its links follow when it is ready."
                jobs.append(partial(_print_doors_later, campaigns, slug, site))
            else:
                yield _doors_of(campaigns.open(slug), site)
        except Refusal as damaged:
            yield damaged.text


async def _print_doors_later(campaigns: OpenCampaigns, slug: str, site: str) -> None:
    try:
        print(await campaigns.visit(slug, lambda campaign: _doors_of(campaign, site)), flush=True)
    except Exception as error:
        print(explain(error, slug).text, flush=True)


def _doors_of(campaign: Campaign, site: str) -> str:
    lines = [campaign.game[PREFERENCES].name]
    if campaign.game[SESSION].open:
        lines.append(f"  {campaign.game[SESSION]} was left open. Play on, or close it with “session end”.")
    if is_cut_off(campaign.store):
        lines.append(f"  It is a restored copy, cut off from chat and publishing: kodranni reconnect {campaign.slug}")
    door = campaign.access.sign_in_link(pass_for(campaign.storyteller, campaign.game))
    links = [f"  Storyteller (works once): {site}{door}", f"  Watch: {site}{campaign.share_link()}"]
    return "\n".join(lines + links)


def _serve_metrics(host: str, port: int) -> None:
    try:
        start_http_server(port, host)
    except OSError as error:
        raise Refusal(f"Metrics cannot be served on {host}, port {port}: {error.strerror}.") from None


def _bots(campaigns: OpenCampaigns, settings: Settings, options: Options) -> dict[str, Job]:
    bots: dict[str, Job] = {}
    if discord_token := settings.token_for("discord"):
        from adapters.discord.bot import play_on_discord

        bots["Discord bot"] = partial(play_on_discord, campaigns, discord_token, options.shard, options.shards)
    if fluxer_token := settings.token_for("fluxer"):
        from adapters.fluxer.bot import play_on_fluxer

        bots["Fluxer bot"] = partial(play_on_fluxer, campaigns, fluxer_token, settings.fluxer_api)
    return bots


async def keep_bots(bots: list[Job]) -> None:
    """One bot's end stops neither the other nor the site. Only when every token is refused does serving fail."""

    async def keep(bot: Job) -> str:
        try:
            await bot()
        except Exception as error:
            cause = explain(error).text
            log.error("a bot has stopped", cause=cause)
            return cause
        return ""

    causes = await asyncio.gather(*map(keep, bots))
    if causes and all(causes):
        raise Refusal(" ".join(causes))


def _run(
    campaigns: OpenCampaigns,
    settings: Settings,
    listener: socket.socket,
    greeting: list[str],
    supervisor: Supervisor,
    jobs: list[Job],
    with_site: bool = True,
) -> None:
    app = build_app(campaigns, supervisor, with_site=with_site, audio=settings.ambience, speech=speech_in(settings))
    server = HttpServer(app, listener, supervisor)
    if with_site:
        note_port(campaigns.store, listener.getsockname()[1])
    watch = partial(supervisor.run, "database watcher", partial(keep_watch, campaigns))
    timers = partial(supervisor.run, "timers", partial(keep_firing, campaigns))
    with suppress(KeyboardInterrupt), closing(ArchiveJobs(campaigns, settings)) as archiving, server.capture_signals():
        campaigns.listeners |= {archiving, HistoryJob(campaigns)}
        if assistant := assistant_job(campaigns, settings):
            campaigns.listeners.add(assistant)
            jobs = [*jobs, partial(supervisor.run, "assistant", assistant.keep_answering)]
        if painter := painter_in(settings):
            campaigns.listeners.add(PaintingJob(campaigns, painter))
        favour_short_work()
        share_one_heap()
        allow_many_connections()
        print(*greeting, sep="\n", flush=True)
        try:
            asyncio.run(_serve(server, [watch, timers, keep_heap_trimmed, *jobs]))
        finally:
            archiving.back_up_all()
            archiving.bring_up_to_date()


async def _serve(server: HttpServer, jobs: list[Job]) -> None:
    def stop_on_failure(task: asyncio.Task[None]) -> None:
        server.should_exit |= not task.cancelled() and task.exception() is not None

    tasks = [asyncio.create_task(job()) for job in jobs]
    for task in tasks:
        task.add_done_callback(stop_on_failure)
    try:
        await server.serve()
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
