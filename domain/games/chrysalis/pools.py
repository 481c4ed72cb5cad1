"""Health and Composure, and what lowers and restores them outside an attack."""

from dataclasses import replace
from typing import Annotated

from domain.core.cast import CHARACTERS, CharacterEvent, Presence, acting, is_storyteller, require, require_own, target
from domain.core.commands import Command
from domain.core.engine import Collection, Context, Events, Game, Named
from domain.core.fields import Number, Pick, Text, among, never
from domain.games.chrysalis.characters import STATS
from domain.games.chrysalis.handbook import Pool, Stat

AT_ZERO = {Pool.HEALTH: "Incapacitated", Pool.COMPOSURE: "Conscious surrender"}

LOST = Collection("chrysalis-lost", Pool, int, 0)


def full_pool(game: Game, character: Named) -> int:
    return 10 + 2 * game[STATS.of(character)][Stat.ENDURANCE]


def left_in(game: Game, character: Named, pool: Pool) -> int:
    return max(0, full_pool(game, character) - game[LOST.of(character)][pool])


def conditions(game: Game, character: Named) -> list[str]:
    return [condition for pool, condition in AT_ZERO.items() if left_in(game, character, pool) == 0]


def is_incapacitated(game: Game, name: str) -> bool:
    return any(who.name == name and left_in(game, who, Pool.HEALTH) == 0 for who in game[CHARACTERS].values())


class PoolChanged(CharacterEvent, topic="chrysalis.pool-changed.1"):
    pool: Pool
    before: int
    after: int
    full: int
    note: str = ""

    @property
    def fells(self) -> bool:
        return self.after == 0 < self.before

    @property
    def condition(self) -> str:
        return f"{self.character} is {'in ' if self.pool is Pool.COMPOSURE else ''}{AT_ZERO[self.pool]}."

    def evolve(self, game: Game) -> None:
        game[LOST.of(self.character)][self.pool] = self.full - self.after

    def told(self) -> str:
        change = f"goes from {self.before} to" if self.before != self.after else "stays at"
        condition = f" {self.condition}" if self.fells else ""
        return f"{self.character}’s {self.pool} {change} {self.after} of {self.full}.{condition}"


class Healed(PoolChanged, topic="chrysalis.healed.1"):
    healer: Named | None

    def told(self) -> str:
        return (f"{self.healer} heals {self.character}. " if self.healer else "A heal: ") + super().told()


def shift(game: Game, character: Named, pool: Pool, amount: int, note: str = "") -> PoolChanged:
    before, full = left_in(game, character, pool), full_pool(game, character)
    return PoolChanged(
        character=character, pool=pool, before=before, after=max(0, min(full, before + amount)), full=full, note=note
    )


def _the_actor(context: Context) -> Named | None:
    return context.given.get("character")


POOL = Pick("pool", among(Pool), bare=True)
_POINTS = Number("Points", 1, 99, bare=True, usual=lambda context: range(1, 11))
_ACTOR = replace(acting(Presence.PLAYING), when=never)
_TARGET = replace(target(Presence.PLAYING), suggest=_the_actor)


class Damage(Command, command="damage", example="damage health 3"):
    """Lower your own pool, for a fall, fear or exhaustion. The Storyteller can name anyone."""

    character: Annotated[Named | None, _ACTOR] = None
    pool: Annotated[Pool, POOL]
    points: Annotated[int, _POINTS]
    target: Annotated[Named, replace(_TARGET, when=is_storyteller)]
    note: Annotated[str, Text("Note")] = ""

    def decide(self, context: Context) -> Events:
        require_own(context, self.target)
        require(context.game, self.target, Presence.PLAYING)
        yield shift(context.game, self.target, self.pool, -self.points, self.note)


class Heal(Command, command="heal", example="heal health 4"):
    """Restore your own pool, or a target's. It needs no approval, and every heal is logged."""

    verb = "Heal"
    character: Annotated[Named | None, _ACTOR] = None
    pool: Annotated[Pool, POOL]
    points: Annotated[int, _POINTS]
    target: Annotated[Named, _TARGET]
    note: Annotated[str, Text("Note")] = ""

    def decide(self, context: Context) -> Events:
        require(context.game, self.target, Presence.PLAYING)
        healer = self.character if self.character != self.target else None
        yield Healed(**dict(shift(context.game, self.target, self.pool, self.points, self.note)), healer=healer)
