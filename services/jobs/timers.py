"""Fires timers as they come due, in any campaign, open or not. Any number of processes may try: one succeeds."""

import asyncio
from datetime import timedelta
from functools import partial
from typing import NoReturn

from eventsourcing.persistence import PersistenceError

from domain.core.engine import Code
from domain.core.timers import TIMERS, DropTimer, FireTimer
from services.commands.due_times import DUE_TIMES, DueTime, key_of
from services.commands.gateway import Gateway, Refused
from services.runtime.campaign import Campaign
from services.runtime.failures import explain
from services.runtime.open_campaigns import OpenCampaigns

LOOK_SECONDS = 1
_TIME_TO_STORE = timedelta(minutes=1)
"""A due time is noted just before its timer is stored, so one with no timer is kept for this long."""


async def keep_firing(campaigns: OpenCampaigns) -> NoReturn:
    while True:
        try:
            await fire_due_timers(campaigns)
        except PersistenceError as error:
            explain(error)
        await asyncio.sleep(LOOK_SECONDS)


async def fire_due_timers(campaigns: OpenCampaigns) -> None:
    notes, now = await asyncio.to_thread(campaigns.store.all, DUE_TIMES), campaigns.database.clock()
    due = sorted((each for each in notes.values() if each.due <= now), key=lambda each: each.due)
    await asyncio.gather(*(_attend(campaigns, each) for each in due))


async def _attend(campaigns: OpenCampaigns, note: DueTime) -> None:
    try:
        if await campaigns.in_turn(note.slug, partial(_fire, note)):
            await asyncio.to_thread(campaigns.store.take, DUE_TIMES, key_of(note))
    except Exception as error:
        explain(error, note.slug)


def _fire(note: DueTime, campaign: Campaign) -> bool:
    """Returns whether the note has served its purpose."""
    timer = campaign.ledger.catch_up().game[TIMERS].get(note.timer)
    if timer is None:
        return campaign.clock() - note.noted_at >= _TIME_TO_STORE
    if timer.due > campaign.clock():
        return False
    gateway, system = Gateway(campaign), campaign.system_principal
    outcome = gateway.execute(system, FireTimer(timer=timer.timer), f"fire timer {note.timer}")
    if isinstance(outcome, Refused) and outcome.code is Code.UNAVAILABLE:
        return False
    if note.timer in campaign.game[TIMERS]:
        gateway.execute(system, DropTimer(timer=timer.timer), f"drop timer {note.timer}")
    return True
