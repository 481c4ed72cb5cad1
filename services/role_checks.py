"""Asks a chat platform whether those signed in to the site through the Storyteller's role still hold it."""

import asyncio
import time
from collections import defaultdict

import structlog

from services.access import LINKS, SIGN_INS
from services.bindings import BINDINGS, Binding
from services.hall import Hall
from services.outlet import Outlet
from services.people import Mapped, People, Role
from services.store.vault import Vault

log = structlog.get_logger()

OPEN_CAMPAIGN_SECONDS = 30
EVERY_CAMPAIGN_SECONDS = 600


async def keep_checking_roles(hall: Hall, platform: str, outlet: Outlet) -> None:
    swept_at = float("-inf")
    while True:
        is_sweep = time.monotonic() - swept_at >= EVERY_CAMPAIGN_SECONDS
        try:
            await check_roles(hall, platform, outlet, only_open=not is_sweep)
            swept_at = time.monotonic() if is_sweep else swept_at
        except Exception as error:
            log.warning("roles were not checked", platform=platform, cause=repr(error))
        await asyncio.sleep(OPEN_CAMPAIGN_SECONDS)


async def check_roles(hall: Hall, platform: str, outlet: Outlet, *, only_open: bool = False) -> None:
    bindings: dict[str, list[Binding]] = defaultdict(list)
    for binding in (await asyncio.to_thread(hall.vault.all, BINDINGS)).values():
        if binding.channel.platform == platform and (hall.if_open(binding.slug) or not only_open):
            bindings[binding.slug].append(binding)
    for slug, bound in bindings.items():
        people = People(Vault(hall.database, slug))
        for deputy in await asyncio.to_thread(_deputies, people, platform):
            for binding in bound:
                await _check(people, outlet, deputy, binding)


def _deputies(people: People, platform: str) -> list[Mapped]:
    passes = (each for drawer in (SIGN_INS, LINKS) for each in people.vault.all(drawer).values())
    members = {each.member for each in passes if each.is_deputy}
    return [each for each in people.on(platform) if each.member in members] if members else []


async def _check(people: People, outlet: Outlet, deputy: Mapped, binding: Binding) -> None:
    try:
        is_held = await outlet.holds_role(deputy.account, binding)
    except Exception as error:
        # What was last seen stands until it lapses, so a platform's outage takes nobody's desk away.
        log.info("a role was not checked", campaign=binding.slug, cause=type(error).__name__)
    else:
        await asyncio.to_thread(people.note_role, deputy.account, Role(binding.channel.key, is_held))
