"""Foes: the Storyteller's private roster. A foe is no character, so it has no Exertion, Echoes, standing or page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from domain.core.engine import Audience, Backstage, Collection, Context, Event, Frozen, Game, Named, numbered
from domain.core.fields import Pick, Several
from domain.core.wording import Fit, Option, fold, listed
from domain.games.kodranni.rolls.pool import Reason, Source, Tier
from domain.games.kodranni.sheet.foundations import FULL_TRACK, HARM, TRACK_OF, Foundation, Track, harm_of
from domain.games.kodranni.sheet.inventory import Armour, ArmourKind
from domain.games.kodranni.sheet.skills import RULING, Skill

MOST_FOES = 200
NO_FOES = "There is no foe yet. Prepare one with “foe add”."


class Foe(Frozen):
    named: Named
    kind: str
    """Its name without the number that tells several of a kind apart."""
    foundations: dict[Foundation, int] = Field(default_factory=dict)
    skills: dict[Skill, int] = Field(default_factory=dict)
    rating: int = 1
    """Of every Foundation that is not listed."""
    rank: int = 0
    """Of every Skill that is not listed."""
    armour: ArmourKind = ArmourKind.NONE
    traits: tuple[str, ...] = ()
    tier: Tier = Tier.D8

    @property
    def protection(self) -> int:
        return Armour(kind=self.armour, donned=True).protection

    @property
    def best_attempt(self) -> tuple[Foundation | None, Skill | None]:
        """What it rolls when nothing is named. Of equals, the first that was listed."""
        if skill := max(self.skills, key=lambda s: self.skills[s] + self.rating_in(RULING[s]), default=None):
            return RULING[skill], skill
        return max(self.foundations, key=self.rating_in, default=None), None

    def rating_in(self, foundation: Foundation | None) -> int:
        return self.foundations.get(foundation, self.rating) if foundation else self.rating


FOES = Collection("foes", int, Foe, is_prose=False)


def is_down(game: Game, foe: Named) -> bool:
    """With no Exertion to hold on by, a foe is out of the fight where a character would be Dying."""
    return FULL_TRACK in game[HARM.of(foe)].values()


def is_a_downed_foe(game: Game, name: str) -> bool:
    """The name of a kind stands for all of them."""
    meant = [foe for foe in game[FOES].values() if fold(name) in (fold(foe.named.name), fold(foe.kind))]
    return bool(meant) and all(is_down(game, foe.named) for foe in meant)


def foe_dice(game: Game, foe: Foe, foundation: Foundation | None, skill: Skill | None) -> tuple[Reason, ...]:
    rating = foe.rating_in(foundation)
    # One kept from a quick NPC roll may name no Foundation, and then its worst track counts.
    harm = harm_of(game, foe.named)
    track = TRACK_OF[foundation] if foundation else max(harm, key=harm.__getitem__, default=None)
    rank = foe.skills.get(skill, foe.rank) if skill else 0 if foundation else foe.rank
    return (
        Reason(Source.FOUNDATION, rating, foundation or ""),
        *([Reason(Source.HARM, -min(rating, harm[track]), track)] if track in harm else []),
        *([Reason(Source.SKILL, rank, skill or "")] if skill or rank else []),
    )


def foes(context: Context) -> Sequence[Option[Named]]:
    """Menus offer those who still stand."""
    game, roster = context.game, context.game[FOES].values() if context.actor.storyteller else ()
    context.confide(bool(roster))
    return [Option(foe.named, foe.named.name, "Foe", offered=not is_down(game, foe.named)) for foe in roster]


def of_the_kind(context: Context, text: str) -> tuple[Named, ...]:
    return tuple(each.value for each in foes(context) if fold(context.game[FOES][each.value.id].kind) == fold(text))


@dataclass(frozen=True)
class AnyOfAKind(Pick):
    """One foe. The name of a kind means the first of them who still stands."""

    def read(self, text: str, context: Context) -> Any:
        if super().fits(text, context) < Fit.NAME and (kin := of_the_kind(context, text)):
            return min(kin, key=lambda each: is_down(context.game, each))
        return super().read(text, context)

    def fits(self, text: str, context: Context) -> Fit:
        return max(super().fits(text, context), Fit.ALIAS if of_the_kind(context, text) else Fit.NONE)


@dataclass(frozen=True)
class AllOfAKind(Several):
    """Any number of foes, standing or not. The name of a kind means all of them."""

    def read(self, text: str, context: Context) -> tuple[Any, ...]:
        return of_the_kind(context, text) or super().read(text, context)


def whole_roster(context: Context) -> Sequence[Option[Named]]:
    return [Option(each.value, each.label, "" if each.offered else "Down") for each in foes(context)]


class FoesPrepared(Backstage, topic="kodranni.foes-prepared.1"):
    named: tuple[Named, ...]
    foes: tuple[Foe, ...]
    are_new: bool = True

    def evolve(self, game: Game) -> None:
        game[FOES].update({foe.named.id: foe for foe in self.foes})

    def told(self) -> str:
        return f"{'On' if self.are_new else 'Changed on'} your roster of foes: {listed(self.named)}."


class FoesRemoved(Backstage, topic="kodranni.foes-removed.1"):
    named: tuple[Named, ...]

    def evolve(self, game: Game) -> None:
        for foe in self.named:
            del game[FOES][foe.id]
            game[HARM.of(foe)].clear()

    def told(self) -> str:
        return f"Off your roster of foes: {listed(self.named)}."

    def transforms(self) -> Iterable[Named]:
        return self.named


class FoeHarmed(Event, topic="kodranni.foe-harmed.1"):
    """The table sees Harm from a roll that it saw. So this holds the change, and neither the total nor the armour."""

    foe: Named
    points: dict[Track, int]
    """Below 0 for healing."""
    rolls: tuple[int, ...] = ()
    falls: bool = False

    def evolve(self, game: Game) -> None:
        harm = game[HARM.of(self.foe)]
        for track, points in self.points.items():
            harm[track] = max(0, min(FULL_TRACK, harm[track] + points))

    def told(self) -> str:
        verb = "heals" if min(self.points.values(), default=0) < 0 else "takes"
        harm = listed(f"{abs(points)} {track}" for track, points in self.points.items()) or "no Harm"
        source = f" from {listed(map(numbered, self.rolls))}" if self.rolls else ""
        return f"{self.foe} {verb} {harm}{source}{', and is down' if self.falls else ''}."

    def audience(self, game: Game) -> Audience:
        return None if self.rolls else ()

    def follows(self) -> Iterable[int]:
        return self.rolls
