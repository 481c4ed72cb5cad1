"""How many dice a roll has, of which tier, and why."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from domain.core.engine import Frozen, Game, Named
from domain.core.engine.values import stored_by_name
from domain.core.fields import Pick, among
from domain.core.wording import Worded
from domain.games.kodranni.community.myths import ON_ROLLS, Effect, Kind, in_force
from domain.games.kodranni.sheet.echoes import is_decadent, is_overburdened
from domain.games.kodranni.sheet.exertion import exertion_left
from domain.games.kodranni.sheet.foundations import RATINGS, TRACK_OF, Foundation, effective
from domain.games.kodranni.sheet.skills import TRAINING, Skill

LEAST_MARK = 5


class Tier(StrEnum):
    D6 = "d6"
    D8 = "d8"
    D12 = "d12"

    @property
    def sides(self) -> int:
        return int(self[1:])

    @property
    def chance_of_a_mark(self) -> Fraction:
        return Fraction(self.sides - LEAST_MARK + 1, self.sides)

    def stepped(self, steps: int) -> "Tier":
        tiers = list(Tier)
        return tiers[max(0, min(len(tiers) - 1, tiers.index(self) + steps))]


tiers = among(Tier, {Tier.D6: ("disadvantage", "dis", "disadv"), Tier.D12: ("advantage", "adv")})
TIER = Pick("die tier", tiers, bare=True)


class Source(Worded):
    """Where some of a pool's dice came from, or went."""

    FOUNDATION = "foundation", "Foundation"
    HARM = "harm", "Harm ({})"
    SKILL = "skill", "Skill"
    EXERTION = "exertion", "Exertion"
    MYTH = "myth", "Myth “{}”"
    EXHAUSTION = "exhaustion", "No Exertion left"
    DECADENCE = "decadence", "Decadence (no Echo carried)"
    OVER_CAPACITY = "over-capacity", "Echo invoked over capacity"
    FOE = "foe", "The foe’s own dice"
    """The whole of a foe's pool, as its parts are secret."""


@stored_by_name
class Reason(NamedTuple):
    source: Source
    dice: int
    name: str = ""
    """The name of the Foundation, Harm track, Skill or Myth. It is empty on an NPC's roll."""

    @property
    def why(self) -> str:
        is_enough = self.name and self.source in (Source.FOUNDATION, Source.SKILL)
        return self.name if is_enough else self.source.wording.format(self.name)


class Remark(Frozen):
    """What a tagged Myth does besides adding dice."""

    myth: str
    effect: Effect

    def __str__(self) -> str:
        return f"Myth “{self.myth}”: {self.effect}"


class Pool(Frozen):
    reasons: tuple[Reason, ...]
    declared: Tier
    tier: Tier
    remarks: tuple[Remark, ...] = ()

    @property
    def size(self) -> int:
        return max(1, sum(reason.dice for reason in self.reasons))

    def without_its_parts(self) -> "Pool":
        """As the table sees the pool of someone whose numbers are the Storyteller's."""
        return Pool(reasons=(Reason(Source.FOE, self.size),), declared=self.tier, tier=self.tier)

    def __str__(self) -> str:
        return f"{self.size}{self.tier}"


class Attempt(NamedTuple):
    character: Named
    foundation: Foundation
    skill: Skill | None
    tier: Tier
    exertion: int
    echo: Named | None
    myths: tuple[Named, ...]


def pool_for(game: Game, attempt: Attempt) -> Pool:
    steps = len(in_force(game, attempt.myths, [Kind.ADVANTAGE])) - len(
        in_force(game, attempt.myths, [Kind.DISADVANTAGE])
    )
    others = in_force(game, attempt.myths, ON_ROLLS - {Kind.FREE_DIE})
    return Pool(
        reasons=tuple(_reasons(game, attempt)),
        declared=attempt.tier,
        tier=attempt.tier.stepped(steps),
        remarks=tuple(Remark(myth=myth.name, effect=effect) for myth, effect in others),
    )


def _reasons(game: Game, attempt: Attempt) -> Iterator[Reason]:
    who, foundation = attempt.character, attempt.foundation
    rating = game[RATINGS.of(who)][foundation]
    yield Reason(Source.FOUNDATION, rating, foundation)
    if harmed := effective(game, who, foundation) - rating:
        yield Reason(Source.HARM, harmed, TRACK_OF[foundation])
    if attempt.skill:
        yield Reason(Source.SKILL, game[TRAINING.of(who)][attempt.skill].rank, attempt.skill)
    if attempt.exertion:
        yield Reason(Source.EXERTION, attempt.exertion)
    for myth, _ in in_force(game, attempt.myths, [Kind.FREE_DIE]):
        yield Reason(Source.MYTH, 1, myth.name)
    if exertion_left(game, who) == 0:
        yield Reason(Source.EXHAUSTION, -2)
    if is_decadent(game, who):
        yield Reason(Source.DECADENCE, -1)
    if attempt.echo and is_overburdened(game, who):
        yield Reason(Source.OVER_CAPACITY, -1)
