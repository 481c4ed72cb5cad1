"""`kodranni doctor`: checks each thing that serving needs, and says how to mend it."""

import shutil
import urllib.request
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from http.client import HTTPException
from pathlib import Path
from typing import Annotated
from urllib.error import HTTPError

import typer

from adapters.cli import addresses
from adapters.cli.assisting import check_model
from adapters.cli.common import Port, opened_campaigns
from adapters.cli.live_doctor import try_live
from adapters.cli.platforms import PLATFORMS, check_token
from adapters.cli.tunnel import address_by
from domain.core.engine import Refusal
from domain.core.wording import counted, listed
from services.chat.story_places import places_of
from services.delivery.bindings import BINDINGS, Binding
from services.jobs.backup import restore
from services.jobs.backup_folder import Backup, backups_in, folder_of
from services.jobs.restoring import is_cut_off
from services.registry import SYSTEMS
from services.runtime.failures import explain
from services.runtime.settings import DEFAULT_PORT, Settings, is_loopback, read_settings, stray_settings
from services.store import rows
from services.store.ledger import head, heads, slugs, stored_rows
from services.store.opening import scratch_database
from services.store.private_store import PrivateStore

LEAST_FREE_BYTES = 200_000_000
LONGEST_WITHOUT_BACKUP = timedelta(hours=26)
"""A day, and the hour that it takes a serving process to notice that the day has changed."""


def doctor(
    port: Port = DEFAULT_PORT,
    live: Annotated[bool, typer.Option("--live", help="Try all that the bot does, in a real channel.")] = False,
) -> None:
    """Check the settings, store, backups, tokens, channel permissions, language model, jobs and addresses."""
    if live:
        if _readiness(f"http://127.0.0.1:{port}"):
            raise Refusal("Stop “kodranni serve” first. Its bot would answer the buttons of the trial.")
        try_live(read_settings())
        return
    settings, bindings, is_well = read_settings(), list[Binding](), True
    checks: dict[str, Callable[[], Iterator[str | Refusal]]] = {
        "Settings": _settings,
        "Store": partial(_store, settings, bindings),
        "Backups": partial(_backups, settings),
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


def _settings() -> Iterator[str | Refusal]:
    yield from (Refusal(str(stray)) for stray in stray_settings())


def _backups(settings: Settings) -> Iterator[str | Refusal]:
    if not settings.backups_kept:
        yield "none are made, as KODRANNI_BACKUPS_KEPT is 0."
        return
    with opened_campaigns() as campaigns:
        database = campaigns.database
        for slug, position in heads(database).items():
            latest = backups_in(folder_of(settings.home, slug), position)[-1:]
            saved = latest[0].position if latest else 0
            since = next((rows.time_of(row) for _, row in stored_rows(database, slug, saved, saved + 1)), None)
            if since and database.clock() - since > LONGEST_WITHOUT_BACKUP:
                advice = "“kodranni serve” makes one as it starts, and its log says why if it cannot."
                yield Refusal(f"no backup of “{slug}” holds the play since {since:%Y-%m-%d}. {advice}")
            elif latest:
                yield f"“{slug}” was last backed up on {latest[0].day}."
                yield from _copy_and_proof(PrivateStore(database, slug), latest[0], settings)
            else:
                yield f"“{slug}” is new, and is backed up when it is first served."
            if is_cut_off(PrivateStore(database, slug)):
                yield f"“{slug}” is a restored copy. Chat and publishing wait for “kodranni reconnect {slug}”."


def _copy_and_proof(store: PrivateStore, backup: Backup, settings: Settings) -> Iterator[str | Refusal]:
    slug, elsewhere = store.scope, settings.backup_copy
    copy = elsewhere / slug / backup.file.name if elsewhere else None
    if copy is None:
        yield f"“{slug}” has no copy on another disk. “kodranni setup” adds one."
    elif copy.exists():
        copied_at = datetime.fromtimestamp(copy.stat().st_mtime, UTC)
        yield f"“{slug}” was last copied on {copied_at:%Y-%m-%d}, to {elsewhere}."
    else:
        yield Refusal(
            f"the last backup of “{slug}” is not in {elsewhere}. Connect that folder, and run “kodranni serve”."
        )
    for file in filter(Path.exists, filter(None, [backup.file, copy])):
        with scratch_database() as empty:
            try:
                restore(empty, file, SYSTEMS)
            except Refusal as refusal:
                yield Refusal(f"{refusal.text} Delete that file, and run “kodranni serve” to make it again.")
            else:
                yield f"{file} restores, with {counted(head(empty, slug), 'action')}."


def _store(settings: Settings, bindings: list[Binding]) -> Iterator[str | Refusal]:
    with opened_campaigns() as campaigns:
        bindings += campaigns.store.all(BINDINGS).values()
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
    if checkup.why_deaf:
        with opened_campaigns() as campaigns:
            is_wanted = any(place.is_on for each in bound for place in places_of(campaigns.store, each.channel))
        yield Refusal(checkup.why_deaf) if is_wanted else f"“story on” needs one more switch. {checkup.why_deaf}"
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
    if settings.serve_with and not _readiness(f"http://127.0.0.1:{port}"):
        yield f"{address_by(settings.serve_with, settings, port)} connects, and “kodranni serve” opens it."
    elif settings.site is None:
        yield "none is set, so chat gets links only if you serve with --lan or --tunnel. “kodranni setup” gets one."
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
