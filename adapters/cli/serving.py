"""Runs the site and the bots in one event loop, until Ctrl-C."""

import asyncio
import errno
import signal
import socket
import webbrowser
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import structlog
import uvicorn

from adapters.cli.addresses import lan_address
from adapters.web.app import build_app
from domain.table.campaign import PREFERENCES
from domain.table.refusal import Refusal
from services.access import pass_for
from services.campaign import Campaign
from services.failures import explain
from services.hall import Hall
from services.settings import Settings, is_loopback
from services.steward import Steward
from services.store.ledger import slugs

Job = Callable[[], Coroutine[Any, Any, None]]

log = structlog.get_logger()

CAMPAIGNS_LISTED = 10


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again as it stops, and cut short the bots' last deliveries."""
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, self.handle_exit)
        yield


def serve_demo(hall: Hall, settings: Settings, campaign: Campaign, port: int, *, browser: bool) -> None:
    listener, site = _listen("127.0.0.1", port)
    door = site + campaign.access.sign_in_link(pass_for(campaign.storyteller, campaign.game, roaming=True))
    print(f"{campaign.game[PREFERENCES].name} is ready. Stop it with Ctrl-C; what you play is kept.")
    print(f"  Play:  {door}\n  Watch: {site}{campaign.access.share_link()}", flush=True)

    async def open_browser() -> None:
        await asyncio.to_thread(webbrowser.open, door)

    _run(hall, settings, listener, [open_browser] if browser else [])


def serve_all(hall: Hall, settings: Settings, host: str, port: int, *, lan: bool) -> None:
    nearby = lan_address() if lan else None
    listener, local = _listen("0.0.0.0" if lan else host, port)
    site = f"http://{nearby}:{listener.getsockname()[1]}" if lan else settings.site or local
    hall.site = None if is_loopback(site) else site
    print(f"Kodranni is serving at {site}. Stop it with Ctrl-C.")
    known = slugs(hall.database)
    for campaign in map(hall.open, known[:CAMPAIGNS_LISTED]):
        door = campaign.access.sign_in_link(pass_for(campaign.storyteller, campaign.game))
        print(f"{campaign.game[PREFERENCES].name}\n  Storyteller (works once): {site}{door}")
        print(f"  Watch: {site}{campaign.access.share_link()}")
    if not known:
        print("There is no campaign yet. Found one with “kodranni new”, or with “bind” in chat.")
    print(end="", flush=True)
    _run(hall, settings, listener, [lambda: keep_bots(_bots(hall, settings))])


def _bots(hall: Hall, settings: Settings) -> list[Job]:
    bots: list[Job] = []
    if discord_token := settings.discord_token:
        from adapters.discord.bot import play_on_discord

        bots.append(lambda: play_on_discord(hall, discord_token.get_secret_value().strip()))
    if fluxer_token := settings.fluxer_token:
        from adapters.fluxer.bot import play_on_fluxer

        api_url = str(settings.fluxer_api_url) if settings.fluxer_api_url else None
        bots.append(lambda: play_on_fluxer(hall, fluxer_token.get_secret_value().strip(), api_url))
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


def _listen(host: str, port: int) -> tuple[socket.socket, str]:
    """Binds before anything is printed or started, so that a taken port is the only thing said."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is already in use. Stop what is using it, or choose another with --port."
            ) from None
        raise Refusal(f"Kodranni cannot listen on {host}, port {port}: {error.strerror}.") from None
    # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return listener, f"http://{reachable}:{listener.getsockname()[1]}"


def _run(hall: Hall, settings: Settings, listener: socket.socket, jobs: list[Job]) -> None:
    with listener, suppress(KeyboardInterrupt), closing(Steward(hall, settings.home)) as steward:
        hall.listeners.add(steward)
        asyncio.run(_serve(hall, listener, [hall.keep_watch, *jobs]))


async def _serve(hall: Hall, listener: socket.socket, jobs: list[Job]) -> None:
    # The access log is off because sign-in links and share keys are in URLs.
    config = uvicorn.Config(build_app(hall), log_config=None, access_log=False, timeout_graceful_shutdown=3)
    server = _Server(config)

    def stop_on_failure(task: asyncio.Task[None]) -> None:
        server.should_exit |= not task.cancelled() and task.exception() is not None

    tasks = [asyncio.create_task(job()) for job in jobs]
    for task in tasks:
        task.add_done_callback(stop_on_failure)
    try:
        await server.serve([listener])
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
