"""Myths live: later events can retell one, corrupt it or lay it to rest."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Context, Event, Events, Game, Named, Refusal
from domain.core.fields import TITLE_LENGTH, Text
from domain.games.kodranni.community.mythcraft import ACTIVE_MYTH, TRIGGER, check_title
from domain.games.kodranni.community.myths import (
    EFFECTS,
    MYTHS,
    RETIRED_MYTHS,
    Effect,
    EffectSet,
    Kind,
    Myth,
    active_myths,
)

_PAIRS = ((Kind.FREE_DIE, Kind.FORCED_COST), (Kind.ADVANTAGE, Kind.DISADVANTAGE), (Kind.GRANT_TRAIT, Kind.DENY_TRAIT))
_OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}


def corrupted(effect: Effect) -> Effect:
    """Its opposite. Omen faces have none and stay, and a gift for Practice is switched off."""
    turned = {"kind": _OPPOSITES.get(effect.kind, effect.kind), "amount": -effect.amount}
    return effect.model_copy(update=turned | {"on": effect.on and effect.kind is not Kind.GIFTED})


class MythRetold(Event, topic="kodranni.myth-retold.1"):
    myth: Named
    now: Myth
    corrupts: bool = False

    def evolve(self, game: Game) -> None:
        game[MYTHS][self.myth.id] = self.now

    def told(self) -> str:
        renamed = f"is now called “{self.now.named}”" if self.now.named != self.myth else ""
        change = f"is corrupted{renamed and ', and ' + renamed}" if self.corrupts else renamed or "is retold"
        return f"The Myth “{self.myth}” {change}."

    def transforms(self) -> Iterable[Named]:
        return (self.myth,)


class MythRetired(Event, topic="kodranni.myth-retired.1"):
    myth: Named
    faded: tuple[Named, ...] = ()
    """Older Myths, which do not come back in its place."""

    def evolve(self, game: Game) -> None:
        game[RETIRED_MYTHS].update({each.id: True for each in (self.myth, *self.faded)})

    def told(self) -> str:
        return f"The Myth “{self.myth}” passes into history."


def retire(game: Game, myth: Named) -> MythRetired:
    unretired = [each for each in game[MYTHS].values() if not game[RETIRED_MYTHS][each.named.id]]
    return MythRetired(myth=myth, faded=tuple(each.named for each in unretired if each not in active_myths(game)))


def _as_it_is(part: Callable[[Myth], str]) -> Callable[[Context], object]:
    return lambda context: part(context.game[MYTHS][context.given["myth"].id]) if "myth" in context.given else None


_TITLE = Text("Title", TITLE_LENGTH, suggest=_as_it_is(lambda myth: myth.named.name))


class Retelling(Command):
    subjects = ("myth",)
    myth: Annotated[Named, ACTIVE_MYTH]
    title: Annotated[str, _TITLE]
    story: Annotated[
        str, Text("What is told of it", key="summary", is_long=True, suggest=_as_it_is(lambda myth: myth.summary))
    ] = ""
    trigger: Annotated[str, replace(TRIGGER, suggest=_as_it_is(lambda myth: myth.trigger))] = ""

    def retold(self, game: Game) -> Myth:
        check_title(game, self.title, self.myth)
        words = {"named": Named(self.myth.id, self.title), "summary": self.story, "trigger": self.trigger}
        return game[MYTHS][self.myth.id].model_copy(update=words)


class EditMyth(Retelling, command="myth edit", who=Who.STORYTELLER, example="myth edit Winter trigger:“In the snow”"):
    """Change a Myth's title, what is told of it, or when it applies."""

    button = "Retell a Myth"

    def decide(self, context: Context) -> Events:
        if (now := self.retold(context.game)) != context.game[MYTHS][self.myth.id]:
            yield MythRetold(myth=self.myth, now=now)


class RenameMyth(EditMyth, command="myth rename", who=Who.STORYTELLER, example="myth rename Winter The Hungry Year"):
    """Give a Myth a new title."""

    button = "Rename a Myth"
    title: Annotated[str, Text("New title", TITLE_LENGTH, bare=True)]


class CorruptMyth(Retelling, command="myth corrupt", who=Who.STORYTELLER, example="myth corrupt Winter"):
    """Turn a Myth against the community: each effect becomes its opposite. You may retell it too."""

    button = "Corrupt a Myth"
    verb = "Corrupt it"

    def decide(self, context: Context) -> Events:
        if (now := self.retold(context.game)).is_corrupted:
            raise Refusal(
                f"“{self.myth}” is already corrupted. Change its effects with “myth toggle” and “myth effect”."
            )
        yield MythRetold(myth=self.myth, now=now.model_copy(update={"is_corrupted": True}), corrupts=True)
        for place, effect in list(context.game[EFFECTS.of(self.myth)].items()):
            if corrupted(effect) != effect:
                yield EffectSet(myth=now.named, place=place, effect=corrupted(effect))


class RetireMyth(Command, command="myth retire", who=Who.STORYTELLER, example="myth retire Winter"):
    """End a Myth's hold on the community. Its place is free for the next one."""

    button = "Retire a Myth"
    verb = "Retire it"
    myth: Annotated[Named, ACTIVE_MYTH]

    def decide(self, context: Context) -> Events:
        yield retire(context.game, self.myth)
