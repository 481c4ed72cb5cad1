"""A quest may be a promise made to or by someone, and is then shown on their entry."""

from dataclasses import replace
from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Context, Event, Events, Game, MemberId, Named, Principal
from domain.tools.journal import AddQuest, Written
from domain.tools.world.entries import PROMISES
from domain.tools.world.knowing import ENTRY, World


class Promised(Event, topic="world.promised.1"):
    """Its quest's card does not name the entry, which may be hidden."""

    quest: int
    entry: int
    """Below zero if the entry was hidden."""

    def evolve(self, game: Game) -> None:
        game[PROMISES][self.quest] = self.entry


class AddPromise(AddQuest, command="quest add", who=Who.BY_REQUEST, example="quest add Find the ferryman"):
    """Open a quest. It may be a promise made to or by someone."""

    entry: Annotated[Named | None, replace(ENTRY, label="Promised to or by", key="with", bare=False)] = None

    def decide(self, context: Context) -> Events:
        for event in self.opening(context):
            yield event
            if self.entry and isinstance(event, Written):
                # A player's request is for the name that they know, whatever the Storyteller has hidden under it.
                is_known = self.entry.id in World(context.game, Principal(MemberId(""))).entries
                yield Promised(quest=event.writing.id, entry=self.entry.id if is_known else -self.entry.id)

    def opening(self, context: Context) -> Events:
        return super().decide(context)
