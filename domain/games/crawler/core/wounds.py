"""Losing HB and getting it back, for crawlers and mobs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from domain.core.cast import CharacterEvent, Presence, persona, require, target
from domain.core.commands import Command
from domain.core.engine import Context, Event, Events, Game, Named, Refusal
from domain.core.fields import Number
from domain.games.crawler.core.bands import MOB_HB, Band
from domain.games.crawler.core.combat_stats import dr_of
from domain.games.crawler.core.levels import award_xp
from domain.games.crawler.core.sheets import HB, HIGHEST_POOL, MANA, Pool, full
from domain.tools.solo import HERO, hero


class Hurt(CharacterEvent, topic="crawler.hurt.1"):
    points: int
    """After DR."""
    absorbed: int = 0
    hb: Pool
    fells: bool
    cause: str = ""

    def evolve(self, game: Game) -> None:
        game[HB][self.character.id] = self.hb

    def told(self) -> str:
        taken = f"{self.character} takes {self.points}{self.cause and f' from {self.cause}'}"
        if self.absorbed:
            taken += f", after {self.absorbed} DR"
        return f"{taken}, and is incapacitated." if self.fells else f"{taken}: {self.hb} HB."


class Healed(CharacterEvent, topic="crawler.healed.1"):
    points: int
    hb: Pool
    by: Named | None = None

    def evolve(self, game: Game) -> None:
        game[HB][self.character.id] = self.hb

    def told(self) -> str:
        return (
            f"{self.character} {'gets up' if self.points == self.hb.current else f'heals {self.points}'}: {self.hb} HB."
        )


class ManaChanged(CharacterEvent, topic="crawler.mana-changed.1"):
    mana: Pool

    def evolve(self, game: Game) -> None:
        game[MANA][self.character.id] = self.mana

    def told(self) -> str:
        return f"{self.character} has {self.mana} mana."


class Restored(CharacterEvent, topic="crawler.restored.1"):
    hb: Pool
    mana: Pool

    def evolve(self, game: Game) -> None:
        game[HB][self.character.id], game[MANA][self.character.id] = self.hb, self.mana

    def told(self) -> str:
        mana = f" and {self.mana.most} mana" if self.mana.most else ""
        return f"{self.character} is back to {self.hb.most} HB{mana}."


class MobHurt(Event, topic="crawler.mob-hurt.1"):
    mob: Named
    points: int
    """Below 0 for healing."""
    hb: Pool
    by: Named | None = None
    cause: str = ""
    is_boss: bool = False

    def evolve(self, game: Game) -> None:
        game[MOB_HB][self.mob.id] = self.hb

    def told(self) -> str:
        if self.points < 0:
            return f"{self.mob} heals {-self.points}: {self.hb} HB."
        taken = f"{self.mob} takes {self.points}{self.cause and f' from {self.cause}'}"
        return f"{taken}: {self.hb} HB." if self.hb.current else f"{taken}, and falls."


def hurt(game: Game, who: Named, points: int, *, absorbed: int = 0, cause: str = "") -> Hurt:
    before = game[HB][who.id]
    after = before.plus(-points)
    fells = bool(before.current) and not after.current
    return Hurt(character=who, points=points, absorbed=absorbed, hb=after, fells=fells, cause=cause)


def heal(game: Game, who: Named, points: int, by: Named | None = None) -> Events:
    before = game[HB][who.id]
    if gained := min(max(0, points), before.lack):
        yield Healed(character=who, points=gained, hb=before.plus(gained), by=by)


def needs_rest(game: Game, who: Named) -> bool:
    return bool(game[HB][who.id].lack or game[MANA][who.id].lack)


def restore(game: Game, crawlers: Iterable[Named]) -> Events:
    for who in crawlers:
        if needs_rest(game, who):
            yield Restored(character=who, hb=full(game[HB][who.id].most), mana=full(game[MANA][who.id].most))


def hurt_mob(band: Band, named: Named, points: int, by: Named | None = None, cause: str = "") -> Events:
    """A kill's experience is shared at once. Its gold waits for the end of the fight."""
    mob, hb = band.mobs[named], band.game[MOB_HB][named.id].plus(-points)
    yield MobHurt(mob=named, points=points, hb=hb, by=by, cause=cause, is_boss=mob.is_boss)
    if not hb.current and (crawlers := band.crawlers):
        yield from award_xp(band.game, crawlers, -(-mob.xp // len(crawlers)))


POINTS = Number("Points", 1, HIGHEST_POOL, bare=True, usual=lambda context: range(1, 11))


class TakeDamage(Command, command="damage", example="damage 4"):
    """Take a hit. Your DR comes off it."""

    button = "Take damage"
    verb = "Take it"
    character: Annotated[Named, replace(HERO, bare=True)]
    points: Annotated[int, POINTS]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        absorbed = min(self.points, dr_of(context.game, self.character))
        yield hurt(context.game, self.character, self.points - absorbed, absorbed=absorbed)


class Heal(Command, command="heal", example="heal 4"):
    """Give HB back, to yourself unless you name another crawler."""

    verb = "Heal"
    patient: Annotated[Named, replace(target(Presence.PLAYING), key="as", suggest=hero)]
    points: Annotated[int, POINTS]

    def decide(self, context: Context) -> Events:
        require(context.game, self.patient, Presence.PLAYING)
        if not context.game[HB][self.patient.id].lack:
            raise Refusal(f"{self.patient} is unhurt.")
        yield from heal(context.game, self.patient, self.points, persona(context))
