"""`kodranni doctor`: checks each thing that serving needs, and says how to mend it."""

import shutil
import urllib.request
from collections.abc import Callable, Iterator
from functools import partial
from http.client import HTTPException
from urllib.error import HTTPError

from adapters.cli import addresses
from adapters.cli.assisting import check_model
from adapters.cli.common import Port, opened_campaigns
from adapters.cli.platforms import PLATFORMS, check_token
from domain.table.prose import counted, listed
from domain.table.refusal import Refusal
from services.delivery.bindings import BINDINGS, Binding
from services.runtime.failures import explain
from services.runtime.settings import DEFAULT_PORT, Settings, is_loopback, read_settings
from services.store.ledger import slugs

LEAST_FREE_BYTES = 200_000_000


def doctor(port: Port = DEFAULT_PORT) -> None:
    """Check the tokens, channel permissions, store, language model, port, running jobs and public URL."""
    settings, bindings, is_well = read_settings(), list[Binding](), True
    checks: dict[str, Callable[[], Iterator[str | Refusal]]] = {
        "Store": partial(_store, settings, bindings),
        **{platform.capitalize(): partial(_platform, platform, settings, bindings) for platform in PLATFORMS},
        "AI": partial(_model, settings),
        "Port": partial(_port, port),
        "Public URL": partial(_public_url, settings, port),
    }
    for subject, check in checks.items():
        findings: list[str | Refusal] = []
        try:
            for finding in check():
                findings += [finding]
        except Exception as error:
            findings.append(explain(error))
        for finding in findings:
            is_well &= isinstance(finding, str)
            print(f"{'ok  ' if isinstance(finding, str) else 'MEND'}  {subject}: {finding}")
    if not is_well:
        raise Refusal("Something needs mending: see the lines marked MEND.")


def _store(settings: Settings, bindings: list[Binding]) -> Iterator[str | Refusal]:
    with opened_campaigns() as campaigns:
        bindings += campaigns.vault.all(BINDINGS).values()
        known = slugs(campaigns.database)
        yield f"it opens and takes writes, with {counted(len(known), 'campaign')}. “kodranni verify” checks each."
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if (free := shutil.disk_usage(settings.home).free) < LEAST_FREE_BYTES:
        yield Refusal(f"only {free // 10**6} MB are free under {settings.home}. Free some space.")


def _platform(platform: str, settings: Settings, bindings: list[Binding]) -> Iterator[str | Refusal]:
    bound = [binding for binding in bindings if binding.channel.platform == platform]
    if not (token := settings.token_for(platform)):
        advice = "there is no token. “kodranni setup” adds one."
        yield Refusal(f"a channel is bound, but {advice}") if bound else advice
        return
    checkup = check_token(platform, token, settings, [binding.channel for binding in bound])
    yield f"the token is {checkup.bot}’s."
    if not bound:
        yield f"no channel is bound yet. Invite the bot, then use “bind”: {checkup.invite}"
    for binding in bound:
        where = f"channel {binding.channel.id} (“{binding.slug}”)"
        if lacking := checkup.lacking[binding.channel.id]:
            yield Refusal(f"in {where}, grant the bot {listed(lacking)}. If it left the server: {checkup.invite}")
        else:
            yield f"the bot has all that it needs in {where}."


def _model(settings: Settings) -> Iterator[str | Refusal]:
    yield check_model(settings) if settings.ai_model else "no model is named, and none is needed."


def _port(port: int) -> Iterator[str | Refusal]:
    if readiness := _readiness(f"http://127.0.0.1:{port}"):
        yield f"Kodranni is serving on {port}."
        if readiness != "ready":
            advice = "Its log says why. It keeps trying, unless a bot was refused: mend that, and serve again."
            yield Refusal(f"it reports as {readiness}. {advice}")
    else:
        addresses.listen("127.0.0.1", port)[0].close()
        yield f"{port} is free."


def _public_url(settings: Settings, port: int) -> Iterator[str | Refusal]:
    if settings.site is None:
        tunnel = "--tunnel" if shutil.which("cloudflared") else "--tunnel once cloudflared is installed"
        yield f"none is set, so chat gets links only if you serve with --lan, or with {tunnel}."
    elif _readiness(settings.site):
        yield f"{settings.site} leads to Kodranni."
        if is_loopback(settings.site):
            yield Refusal("only this machine can reach it, so chat gets no links. Change KODRANNI_PUBLIC_URL.")
    else:
        advice = f"Start “kodranni serve”, and see that your proxy passes that address to port {port}."
        yield Refusal(f"{settings.site} does not lead to Kodranni. {advice}")


def _readiness(site: str) -> str | None:
    """What Kodranni says of itself at that address, if it is Kodranni that answers."""
    try:
        try:
            response = urllib.request.urlopen(f"{site}/readyz", timeout=5)
        except HTTPError as not_ready:
            response = not_ready
        with response:
            said: str = response.read(200).decode(errors="replace")
    except (OSError, HTTPException):
        return None
    return said if said == "ready" or said.startswith("down: ") else None
