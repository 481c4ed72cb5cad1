"""Ongoing effects. They work at each clean-up, ignore DR, and end with the fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, Named, Refusal
from domain.core.fields import Number, Pick, among
from domain.core.wording import Option, counted
from domain.games.crawler.core.bands import MOB_HB, Band, band_attended
from domain.games.crawler.core.sheets import is_standing
from domain.games.crawler.core.stats import Ailment
from domain.games.crawler.core.wounds import heal, hurt, hurt_mob

AILMENT_NAMES = {
    Ailment.POISONED: ("poison", "poisons"),
    Ailment.BURNING: ("fire", "burn", "burns"),
    Ailment.BLEEDING: ("blood loss", "bleed", "bleeds"),
    Ailment.STUNNED: ("stun", "stuns"),
    Ailment.MENDING: ("regeneration", "regen"),
}
AILMENT = Pick("ongoing effect", among(Ailment, AILMENT_NAMES), bare=True)


class Effect(Frozen):
    ailment: Ailment
    rounds: int
    """The clean-ups that it will still see."""
    points: int
    by: Named | None = None

    def __str__(self) -> str:
        strength = f"{self.points} a round, " if self.points else ""
        return f"{self.ailment} ({strength}{counted(self.rounds, 'round')})"


USUAL = {
    Ailment.POISONED: Effect(ailment=Ailment.POISONED, rounds=3, points=1),
    Ailment.BURNING: Effect(ailment=Ailment.BURNING, rounds=1, points=2),
    Ailment.BLEEDING: Effect(ailment=Ailment.BLEEDING, rounds=2, points=1),
    Ailment.STUNNED: Effect(ailment=Ailment.STUNNED, rounds=1, points=0),
    Ailment.MENDING: Effect(ailment=Ailment.MENDING, rounds=3, points=1),
}

EFFECTS = Collection("crawler-effects", Ailment, Effect)


class EffectSet(Event, topic="crawler.effect-set.1"):
    """It takes the place of one of its kind. With no rounds left, it is over."""

    bearer: Named
    effect: Effect
    is_new: bool

    def evolve(self, game: Game) -> None:
        if self.effect.rounds:
            game[EFFECTS.of(self.bearer)][self.effect.ailment] = self.effect
        else:
            del game[EFFECTS.of(self.bearer)][self.effect.ailment]

    def told(self) -> str:
        if self.is_new:
            return f"{self.bearer} is {self.effect}."
        return "" if self.effect.rounds else f"{self.bearer} is no longer {self.effect.ailment}."


def is_stunned(game: Game, bearer: Named) -> bool:
    return Ailment.STUNNED in game[EFFECTS.of(bearer)]


def afflicted(bearer: Named, ailment: Ailment, by: Named | None = None) -> EffectSet:
    """A mob has had its turn by the time that a crawler stuns it, so that lasts into the next round."""
    rounds = USUAL[ailment].rounds + (ailment is Ailment.STUNNED and by is not None)
    return EffectSet(bearer=bearer, effect=USUAL[ailment].model_copy(update={"by": by, "rounds": rounds}), is_new=True)


def _shortened(bearer: Named, effect: Effect, rounds: int) -> EffectSet:
    return EffectSet(bearer=bearer, effect=effect.model_copy(update={"rounds": rounds}), is_new=False)


def cure(game: Game, bearer: Named) -> Events:
    ills = [each for each in game[EFFECTS.of(bearer)].values() if each.ailment is not Ailment.MENDING]
    return (_shortened(bearer, each, 0) for each in ills)


def clean_up(band: Band) -> Events:
    for bearer in (*band.living, *band.crawlers):
        for effect in list(band.game[EFFECTS.of(bearer)].values()):
            yield from _work(band, bearer, effect) if effect.points else ()
            if bearer in band.living or bearer not in band.mobs:
                yield _shortened(bearer, effect, effect.rounds - 1)


def _work(band: Band, bearer: Named, effect: Effect) -> Events:
    game, is_mending, cause = band.game, effect.ailment is Ailment.MENDING, AILMENT_NAMES[effect.ailment][0]
    if bearer in band.living:
        if points := -min(effect.points, game[MOB_HB][bearer.id].lack) if is_mending else effect.points:
            yield from hurt_mob(band, bearer, points, effect.by, cause)
    elif bearer not in band.mobs and is_mending:
        yield from heal(game, bearer, effect.points)
    elif bearer not in band.mobs and is_standing(game, bearer):
        yield hurt(game, bearer, effect.points, cause=cause)


def _combatants(context: Context) -> Sequence[Option[Named]]:
    band = band_attended(context)
    return [Option(each, each.name) for each in (*band.living, *band.crawlers)]


class SetEffect(Command, command="effect", who=Who.STORYTELLER, example="effect Mara poisoned rounds:2"):
    """Put an ongoing effect on a crawler or a mob. With rounds:0, end it."""

    button = "Ongoing effect"
    bearer: Annotated[Named, Pick("crawler or mob", _combatants, bare=True, key="on")]
    ailment: Annotated[Ailment, replace(AILMENT, key="kind")]
    rounds: Annotated[int | None, Number("Rounds", 0, 99, usual=lambda context: range(6))] = None
    points: Annotated[int | None, Number("Points a round", 1, 99, usual=lambda context: range(1, 6))] = None

    def decide(self, context: Context) -> Events:
        band_attended(context).the_fight()
        usual, held = USUAL[self.ailment], context.game[EFFECTS.of(self.bearer)].get(self.ailment)
        if self.rounds != 0:
            figures = {"rounds": self.rounds or usual.rounds, "points": usual.points and (self.points or usual.points)}
            yield EffectSet(bearer=self.bearer, effect=usual.model_copy(update=figures), is_new=True)
        elif held:
            yield _shortened(self.bearer, held, 0)
        else:
            raise Refusal(f"{self.bearer} is not {self.ailment}.")
