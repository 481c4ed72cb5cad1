"""Foundation Myths. The newest three are active, and apart from Traits an effect applies only when tagged."""

from collections.abc import Iterable, Sequence

from domain.core.cast import IN_STORY, NPCS, PRESENCE
from domain.core.engine import Collection, Context, Event, Frozen, Game, Named
from domain.core.fields import Options
from domain.core.wording import Option, Worded, fold, listed, signed
from domain.games.kodranni.sheet.skills import Skill
from domain.games.kodranni.sheet.traits import TRAITS

ACTIVE_AT_ONCE = 3
MOST_EFFECTS = 12


class Kind(Worded):
    FREE_DIE = "free-die", "A free Exertion die"
    FORCED_COST = "forced-cost", "A forced cost of 1 Exertion"
    ADVANTAGE = "advantage", "Advantage"
    DISADVANTAGE = "disadvantage", "Disadvantage"
    OMEN_FACES = "omen-faces", "On Omen {faces}: {text}"
    PRACTICE = "practice", "Practice {amount} in {skills}"
    GIFTED = "gifted", "Practice in {skills} as if the Foundation were 3"
    TIDE_START = "tide-start", "A Tide starts {amount}"
    TIDE_STEP = "tide-step", "A Tide’s margin per step is {amount}"
    GRANT_TRAIT = "grant-trait", "Everyone has the Trait “{text}”"
    DENY_TRAIT = "deny-trait", "Nobody has the Trait “{text}”"


ON_TIDES = frozenset({Kind.TIDE_START, Kind.TIDE_STEP})
ON_TRAITS = frozenset({Kind.GRANT_TRAIT, Kind.DENY_TRAIT})
ON_ROLLS = frozenset(Kind) - ON_TIDES - ON_TRAITS


class Effect(Frozen):
    kind: Kind
    amount: int = 0
    faces: tuple[int, ...] = ()
    text: str = ""
    skills: tuple[Skill, ...] = ()
    """The Skills that a Practice effect applies to. Empty means every Skill."""
    on: bool = True

    def __str__(self) -> str:
        skills = listed(self.skills, most=4) or "every Skill"
        faces = listed(self.faces, "or", most=20)
        return self.kind.wording.format(amount=signed(self.amount), faces=faces, text=self.text, skills=skills)


class Myth(Frozen):
    named: Named
    summary: str = ""
    trigger: str = ""
    """When a roll may be tagged with it."""
    is_corrupted: bool = False


MYTHS = Collection("myths", int, Myth)
EFFECTS = Collection("myth-effects", int, Effect)
RETIRED_MYTHS = Collection("retired-myths", int, bool, False)


def active_myths(game: Game) -> list[Myth]:
    return [myth for myth in game[MYTHS].values() if not game[RETIRED_MYTHS][myth.named.id]][-ACTIVE_AT_ONCE:]


def in_force(game: Game, myths: Iterable[Named], kinds: Iterable[Kind]) -> list[tuple[Named, Effect]]:
    return [(myth, e) for myth in myths for e in game[EFFECTS.of(myth)].values() if e.on and e.kind in kinds]


def traits_of(game: Game, character: Named) -> list[str]:
    """A sheet's Traits, with those that active Myths grant or deny. Where two Myths differ, the newer wins."""
    traits = dict(game[TRAITS.of(character)])
    if game[PRESENCE][character.id] in IN_STORY and not game[NPCS][character.id]:
        for _, effect in in_force(game, (myth.named for myth in active_myths(game)), ON_TRAITS):
            if effect.kind is Kind.GRANT_TRAIT:
                traits.setdefault(fold(effect.text), effect.text)
            else:
                traits.pop(fold(effect.text), None)
    return list(traits.values())


def taggable(kinds: frozenset[Kind]) -> Options:
    """The active Myths. Menus offer those with an effect of these kinds switched on."""

    def options(context: Context) -> Sequence[Option[Named]]:
        return [option(context.game, myth) for myth in active_myths(context.game)]

    def option(game: Game, myth: Myth) -> Option[Named]:
        effects = "; ".join(str(effect) for _, effect in in_force(game, [myth.named], kinds))
        return Option(
            myth.named, myth.named.name, " · ".join(filter(None, [myth.trigger, effects])), offered=bool(effects)
        )

    return options


class MythCrafted(Event, topic="kodranni.myth-crafted.1"):
    myth: Named
    summary: str = ""
    displaces: str = ""
    trigger: str = ""

    def evolve(self, game: Game) -> None:
        game[MYTHS][self.myth.id] = Myth(named=self.myth, summary=self.summary, trigger=self.trigger)

    def told(self) -> str:
        fading = f" “{self.displaces}” fades into history." if self.displaces else ""
        return f"“{self.myth}” becomes a Foundation Myth.{fading}"


class EffectSet(Event, topic="kodranni.myth-effect-set.1"):
    myth: Named
    place: int
    effect: Effect

    def evolve(self, game: Game) -> None:
        game[EFFECTS.of(self.myth)][self.place] = self.effect

    def told(self) -> str:
        return f"“{self.myth}”: {self.effect} (switched {'on' if self.effect.on else 'off'})."

    def transforms(self) -> Iterable[Named]:
        return (self.myth,)


def craft(game: Game, title: str, summary: str, trigger: str = "") -> MythCrafted:
    active = active_myths(game)
    displaces = active[0].named.name if len(active) == ACTIVE_AT_ONCE else ""
    return MythCrafted(myth=game.new(title), summary=summary, displaces=displaces, trigger=trigger)
