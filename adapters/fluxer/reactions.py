"""Puts a card's reactions on it, and takes each tap off again. No message ever waits for this."""

import heapq
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Sequence
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

from adapters.fluxer.connection import Connection, NoAnswer, Rejected
from services.log import log

_REACTIONS = "/channels/{channel_id}/messages/{message_id}/reactions"
REACTION = _REACTIONS + "/{emoji}"
MOST_WAITING = 200
MESSAGES_REMEMBERED = 1000


class Urgency(IntEnum):
    TAP = 0
    """Until it is removed, it cannot be pressed again."""
    MENU = 1
    CARD = 2
    TIDYING = 3
    """Taking every reaction off a message that no longer has keys."""


class _Chore(NamedTuple):
    urgency: Urgency
    rank: int
    """Its place among one message's reactions. So every menu gets its first before any gets a second."""
    sequence: int
    message: str
    emoji: str
    user: str


class Reactions:
    def __init__(self, connection: Connection, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self._connection, self._spawn = connection, spawn
        self._chores: dict[str, list[_Chore]] = {}
        self._offered: OrderedDict[str, set[str]] = OrderedDict()
        self._sequence = count()

    def offer(self, place: str, message: str, emojis: Sequence[str], urgency: Urgency) -> None:
        offered = self._offered.setdefault(message, set())
        for rank, emoji in enumerate(emojis):
            # Past the limit a reaction is left for the player to add, which works just as well.
            if emoji not in offered and len(self._chores.get(place, ())) < MOST_WAITING:
                offered.add(emoji)
                self._queue(place, _Chore(urgency, rank, next(self._sequence), message, emoji, "@me"))
        if len(self._offered) > MESSAGES_REMEMBERED:
            self._offered.popitem(last=False)

    def lift(self, place: str, message: str, emoji: str, user: str) -> None:
        self._queue(place, _Chore(Urgency.TAP, 0, next(self._sequence), message, emoji, user))

    def clear(self, place: str, message: str) -> None:
        self._queue(place, _Chore(Urgency.TIDYING, 0, next(self._sequence), message, "", ""))

    def forget(self, place: str, message: str) -> None:
        if chores := self._chores.get(place):
            chores[:] = sorted(chore for chore in chores if chore.message != message)

    def _queue(self, place: str, chore: _Chore) -> None:
        if place not in self._chores:
            self._chores[place] = []
            self._spawn(self._work(place))
        heapq.heappush(self._chores[place], chore)

    async def _work(self, place: str) -> None:
        chores = self._chores[place]
        try:
            while chores:
                chore = heapq.heappop(chores)
                method = "DELETE" if chore.urgency in (Urgency.TAP, Urgency.TIDYING) else "PUT"
                path = _REACTIONS if chore.urgency is Urgency.TIDYING else REACTION + "/{user_id}"
                ids = {"channel_id": place, "message_id": chore.message, "emoji": chore.emoji, "user_id": chore.user}
                try:
                    await self._connection.call(method, path, None, None, **ids)
                except (Rejected, NoAnswer) as error:
                    log.info("reaction not changed", cause=str(error))
                    self.forget(place, chore.message)
        finally:
            del self._chores[place]
