"""Where the bot was last spoken to in each channel and story thread, so that it can find what it has missed since."""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime

from domain.core.engine import Frozen
from services.chat.posts import FRESH_FOR
from services.chat.story_places import places_of
from services.delivery.bindings import Binding
from services.delivery.threads import latest_open_thread
from services.store.private_store import Bucket, PrivateStore

MOST_ANSWERED_LATE = 30
"""The latest commands and taps in one place."""


class LastHeard(Frozen):
    message: int


@dataclass(frozen=True)
class Missed:
    store: PrivateStore
    platform: str
    _started: set[str] = field(default_factory=set)

    @property
    def _bucket(self) -> Bucket[LastHeard]:
        return Bucket(f"{self.platform}-heard", LastHeard)

    async def note_heard(self, place: str, message: str | int) -> None:
        def advance() -> None:
            last = self.store.get(self._bucket, place)
            if last is None or last.message < int(message):
                self.store.put(self._bucket, place, LastHeard(message=int(message)))

        await asyncio.to_thread(advance)

    async def start_in(self, place: str, message: int) -> None:
        if place not in self._started:
            await asyncio.to_thread(self.store.put_if_absent, self._bucket, place, LastHeard(message=message))
            self._started.add(place)

    async def last_heard_in(self, binding: Binding) -> dict[str, int]:
        """By place."""

        def find() -> dict[str, int]:
            starts = {each.place: each.since for each in places_of(self.store, binding.channel) if each.is_on}
            thread = latest_open_thread(PrivateStore(self.store.database, binding.slug), binding.channel)
            places = filter(None, {binding.channel.id, thread, *starts})
            heard = ((place, self.store.get(self._bucket, place)) for place in places)
            return starts | {place: max(last.message, starts.get(place, 0)) for place, last in heard if last}

        return await asyncio.to_thread(find)

    def is_late(self, at: datetime) -> bool:
        return self.store.now - at > FRESH_FOR
