"""Adds pictures to cards that are already posted, while their channel has nothing better to do."""

import asyncio
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from domain.core.publicity.striking import STRUCK_PICTURES
from services.cards.pictures.plate import digests_in, png_of
from services.delivery.bindings import Channel
from services.delivery.outlet import Gone, Outlet, Parcel, Unreachable, Unsendable
from services.delivery.posted import Posted, picture_of
from services.log import log
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import OpenCampaigns
from services.runtime.threads import in_thread
from services.store.portrait_files import jpeg_of

MOST_WAITING = 4
"""Older cards have scrolled out of sight, and each picture uses up an edit of the platform's rate limit."""
UPLOAD_SECONDS = 5
PAUSE_AFTER_FAILURE, PAUSE_AFTER_REFUSAL = 60, 600
LANDING_SECONDS = 15
"""How long an upload that was given up may still take effect."""

_DRAWING = ThreadPoolExecutor(1, "picture")
"""One thread, since the fonts are shared, and each thread would keep memory of its own."""


class _Wanted(NamedTuple):
    posted: Posted
    parcel: Parcel


class _Abandoned(NamedTuple):
    posted: Posted
    at: float


@dataclass
class Pictures:
    """One channel's. It runs between that channel's rounds, so no edit of ours crosses another."""

    campaigns: OpenCampaigns
    outlet: Outlet
    slug: str
    channel: Channel
    _wanted: dict[int, _Wanted] = field(default_factory=dict)
    _abandoned: list[_Abandoned] = field(default_factory=list)
    _paused_until: float = float("-inf")
    _attempt: asyncio.Task[bool] | None = None

    def note(self, posted: Posted, parcel: Parcel) -> None:
        """The message now shows this parcel's card."""
        if picture_of(parcel.card) != posted.picture and time.monotonic() >= self._paused_until:
            self._wanted[posted.number] = _Wanted(posted, parcel)
        if len(self._wanted) > MOST_WAITING:
            del self._wanted[next(iter(self._wanted))]

    def forget(self, number: int) -> None:
        self._wanted.pop(number, None)

    @property
    def are_wanted(self) -> bool:
        return bool(self._wanted)

    def make_way(self) -> None:
        """Something has been played. The picture in hand is tried again after it."""
        if self._attempt:
            self._attempt.cancel()

    async def add_one(self) -> None:
        number, wanted = next(reversed(self._wanted.items()))
        self._attempt = attempt = asyncio.create_task(self._try(wanted))
        try:
            await asyncio.wait([attempt])
        finally:
            attempt.cancel()
            self._attempt = None
        if attempt.cancelled():
            return
        self.forget(number)
        if attempt.result():
            pictured = wanted.posted.model_copy(update={"picture": picture_of(wanted.parcel.card)})
            store = self.campaigns.store_of(self.slug)
            await asyncio.to_thread(store.put_together, [pictured.item(self.channel)])

    @property
    def may_have_landed(self) -> bool:
        return bool(self._abandoned) and time.monotonic() - self._abandoned[0].at >= LANDING_SECONDS

    def take_landed(self) -> list[Posted]:
        """An upload carries its card's text, so one that was given up may have undone a later edit."""
        landed = []
        while self.may_have_landed:
            landed.append(self._abandoned.pop(0).posted)
        return landed

    async def _try(self, wanted: _Wanted) -> bool:
        try:
            await self._upload(*await self._drawn(wanted))
        except Gone:
            return False
        except Exception as error:
            pause = PAUSE_AFTER_REFUSAL if isinstance(error, Unreachable | Unsendable) else PAUSE_AFTER_FAILURE
            self._paused_until = time.monotonic() + pause
            self._wanted.clear()
            cause = repr(error.__cause__ or error)
            log.info("pictures are paused", channel=self.channel.key, seconds=pause, cause=cause)
            return False
        return True

    async def _drawn(self, wanted: _Wanted) -> tuple[_Wanted, bytes]:
        picture = wanted.parcel.card.picture
        assert picture
        digests = digests_in(picture)
        jpegs = await self.campaigns.visit(self.slug, partial(_jpegs, digests)) if digests else {}
        if picture.dice and self.outlet.sets_a_portrait_apart:
            wanted = wanted._replace(parcel=wanted.parcel._replace(portrait=jpegs.pop(picture.dice.portrait, b"")))
        return wanted, await in_thread(_DRAWING, lambda: png_of(picture, jpegs))

    async def _upload(self, wanted: _Wanted, png: bytes) -> None:
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                await self.outlet.add_picture(wanted.parcel, wanted.posted.message, png)
        except (Gone, Unreachable, Unsendable):
            raise
        except BaseException:
            self._abandoned.append(_Abandoned(wanted.posted, time.monotonic()))
            raise


def _jpegs(digests: Iterable[str], campaign: Campaign) -> dict[str, bytes]:
    unstruck = (each for each in digests if each not in campaign.game[STRUCK_PICTURES])
    return {each: jpeg for each in unstruck if (jpeg := jpeg_of(campaign.store, each))}
