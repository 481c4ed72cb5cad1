"""The community's five Fortunes. They never touch dice."""

from enum import StrEnum
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Event, Events, Game
from domain.core.fields import Pick, among
from domain.core.wording import Option


class Fortune(StrEnum):
    VITALITY = "Vitality"
    COHESION = "Cohesion"
    SURPLUS = "Surplus"
    STANDING = "Standing"
    TRADITION = "Tradition"


LEVELS = ("Crisis", "Strained", "Steady", "Abundance")
FORTUNES = Collection("fortunes", Fortune, int, 2)


class FortuneSet(Event, topic="kodranni.fortune-set.1"):
    fortune: Fortune
    before: int
    after: int

    def evolve(self, game: Game) -> None:
        game[FORTUNES][self.fortune] = self.after

    def told(self) -> str:
        now = f"{LEVELS[self.after]} ({self.after})"
        if self.before == self.after:
            return f"{self.fortune} stays at {now}."
        return f"{self.fortune} goes from {LEVELS[self.before]} ({self.before}) to {now}."


def set_fortune(game: Game, fortune: Fortune, level: int) -> FortuneSet:
    return FortuneSet(fortune=fortune, before=game[FORTUNES][fortune], after=max(0, min(3, level)))


_LEVELS = [Option(level, name, note=str(level)) for level, name in enumerate(LEVELS)]


def _level_of(fortune: Fortune) -> Pick:
    return Pick(fortune, lambda context: _LEVELS, suggest=lambda context: context.game[FORTUNES][fortune], buttons=True)


class SetFortunes(Command, command="fortunes", who=Who.STORYTELLER, example="fortunes cohesion:1 surplus:0"):
    """Set several Fortunes at once."""

    button = verb = "Set the Fortunes"
    vitality: Annotated[int, _level_of(Fortune.VITALITY)]
    cohesion: Annotated[int, _level_of(Fortune.COHESION)]
    surplus: Annotated[int, _level_of(Fortune.SURPLUS)]
    standing: Annotated[int, _level_of(Fortune.STANDING)]
    tradition: Annotated[int, _level_of(Fortune.TRADITION)]

    def decide(self, context: Context) -> Events:
        events = [set_fortune(context.game, each, getattr(self, each.lower())) for each in Fortune]
        yield from [each for each in events if each.before != each.after] or events


class SetFortune(Command, command="fortune", who=Who.STORYTELLER, example="fortune Surplus 1"):
    """Set a Fortune: 0 Crisis, 1 Strained, 2 Steady or 3 Abundance."""

    fortune: Annotated[Fortune, Pick("Fortune", among(Fortune), bare=True)]
    level: Annotated[int, Pick("level from 0 to 3", lambda context: _LEVELS, bare=True)]

    def decide(self, context: Context) -> Events:
        yield set_fortune(context.game, self.fortune, self.level)
