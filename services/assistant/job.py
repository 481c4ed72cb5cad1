"""Takes each campaign's open turns in order, off the path of every roll, in whichever process holds its lock."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from typing import NoReturn

from eventsourcing.persistence import PersistenceError

from domain.core.actions import Action
from domain.core.engine import Frozen
from domain.tools.ai.turns import OPEN_TURNS, Failure, Reply, Turn
from services.assistant.model import Model
from services.assistant.turn import AiTurn, Limits, ending_key
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.open_campaigns import Listener, OpenCampaigns
from services.store.private_store import Bucket

LOOK_SECONDS = 5
_POLL_SECONDS = 0.2


class Underway(Frozen):
    """Its key is a campaign with a turn in hand. After a crash, that finds it though nobody has opened it."""


_UNDERWAY = Bucket("ai-underway", Underway, timedelta(days=30))


def _next_turn(campaign: Campaign) -> tuple[int, Turn] | None:
    """A turn whose reply was reverted is back on the collection, but it has had its answer."""
    turns = sorted(campaign.ledger.catch_up().game[OPEN_TURNS].items(), key=lambda each: each[1].since)
    return next(
        ((n, each.turn) for n, each in turns if not campaign.ledger.stored_under(ending_key(campaign, n))), None
    )


class AssistantJob(Listener):
    def __init__(self, campaigns: OpenCampaigns, model: Model, limits: Limits) -> None:
        self._campaigns, self._model, self._limits = campaigns, model, limits
        self._wanted: set[str] = set()
        self._stirred = asyncio.Event()

    def wake(self, slug: str) -> None:
        if (campaign := self._campaigns.if_open(slug)) and campaign.game[OPEN_TURNS]:
            self._wanted.add(slug)
            self._stirred.set()

    async def keep_answering(self) -> NoReturn:
        tasks: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                self._stirred.clear()
                tasks = {slug: task for slug, task in tasks.items() if not task.done()}
                for slug in (self._wanted | await self._left_underway()) - tasks.keys():
                    self._wanted.discard(slug)
                    tasks[slug] = group.create_task(self._attend(slug))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS if self._wanted else LOOK_SECONDS):
                        await self._stirred.wait()

    async def reply_to(self, slug: str, prompt: int) -> Action | None:
        """Waits until a turn has ended, here or in another process. None if its prompt was reverted."""
        while True:
            await self.take_turns(slug)
            campaign = self._campaigns.open(slug)
            is_open = prompt in campaign.ledger.catch_up().game[OPEN_TURNS]
            if (reply := campaign.ledger.stored_under(ending_key(campaign, prompt))) or not is_open:
                campaign.ledger.catch_up()
                return reply
            await asyncio.sleep(_POLL_SECONDS)

    async def take_turns(self, slug: str) -> None:
        """Returns at once if another process is taking them."""
        store, locks, name = self._campaigns.store, self._campaigns.database.locks, f"ai {slug}"
        if not await asyncio.to_thread(locks.take, name):
            return
        try:
            while upcoming := await self._campaigns.visit(slug, _next_turn):
                await asyncio.to_thread(store.put, _UNDERWAY, slug, Underway())
                await self._take(AiTurn(self._campaigns, slug, *upcoming, self._model, self._limits), slug)
            await asyncio.to_thread(store.discard, _UNDERWAY, slug)
        finally:
            locks.release(name)

    async def _take(self, turn: AiTurn, slug: str) -> None:
        try:
            await turn.take()
        except PersistenceError:
            raise
        except Exception as error:
            # A fault in one move must not hold up the turns behind it.
            explain(error, slug)
            await turn.end(Reply(failure=Failure.NONSENSE))

    async def _attend(self, slug: str) -> None:
        try:
            await self.take_turns(slug)
        except Exception as error:
            explain(error, slug)
            await asyncio.sleep(LOOK_SECONDS)
            self.wake(slug)

    async def _left_underway(self) -> set[str]:
        try:
            return set(await asyncio.to_thread(self._campaigns.store.all, _UNDERWAY))
        except PersistenceError as error:
            explain(error)
            return set()
