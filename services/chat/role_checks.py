"""Asks a chat platform whether those signed in to the site through the Storyteller's role still hold it."""

import asyncio
import time
from collections import defaultdict

from services.delivery.bindings import BINDINGS, Binding
from services.delivery.outlet import Outlet, in_time
from services.log import log
from services.members.access import LINKS, SIGN_INS
from services.members.people import Mapped, People, Role
from services.runtime.failures import explain
from services.runtime.open_campaigns import Listener, OpenCampaigns

OPEN_CAMPAIGN_SECONDS = 30
EVERY_CAMPAIGN_SECONDS = 600


class RoleChecks(Listener):
    def __init__(self, campaigns: OpenCampaigns, platform: str, outlet: Outlet) -> None:
        self._campaigns, self._platform, self._outlet = campaigns, platform, outlet
        self._checked_at = self._swept_at = float("-inf")
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._campaigns.listeners.add(self)

    def stop(self) -> None:
        self._campaigns.listeners.discard(self)
        if self._task:
            self._task.cancel()

    def retry(self) -> None:
        if time.monotonic() - self._checked_at >= OPEN_CAMPAIGN_SECONDS and (not self._task or self._task.done()):
            self._checked_at = time.monotonic()
            self._task = asyncio.create_task(self.check())

    async def check(self) -> None:
        is_sweep = time.monotonic() - self._swept_at >= EVERY_CAMPAIGN_SECONDS
        try:
            await _check_roles(self._campaigns, self._platform, self._outlet, only_open=not is_sweep)
        except Exception as error:
            log.warning("roles were not checked", platform=self._platform, cause=explain(error).text)
        else:
            self._swept_at = time.monotonic() if is_sweep else self._swept_at


async def _check_roles(campaigns: OpenCampaigns, platform: str, outlet: Outlet, *, only_open: bool) -> None:
    bindings: dict[str, list[Binding]] = defaultdict(list)
    for binding in (await asyncio.to_thread(campaigns.store.all, BINDINGS)).values():
        if binding.channel.platform == platform and (campaigns.if_open(binding.slug) or not only_open):
            bindings[binding.slug].append(binding)
    for slug, bound in bindings.items():
        people = People(campaigns.store_of(slug))
        for deputy in await asyncio.to_thread(_deputies, people, platform):
            for binding in bound:
                await _check(people, outlet, deputy, binding)


def _deputies(people: People, platform: str) -> list[Mapped]:
    passes = (each for bucket in (SIGN_INS, LINKS) for each in people.store.all(bucket).values())
    members = {each.member for each in passes if each.is_deputy}
    return [each for each in people.on(platform) if each.member in members] if members else []


async def _check(people: People, outlet: Outlet, deputy: Mapped, binding: Binding) -> None:
    try:
        is_held = await in_time(outlet.holds_role(deputy.account, binding))
    except Exception as error:
        # The last answer is trusted for a day, so a Storyteller keeps their access through a platform's outage.
        log.info("a role was not checked", campaign=binding.slug, cause=type(error).__name__)
    else:
        await asyncio.to_thread(people.note_role, deputy.account, Role(binding.channel.key, is_held))
