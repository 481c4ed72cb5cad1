"""How many dice a roll has, of which tier, and why."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from domain.kodranni.echoes import is_decadent, is_overburdened
from domain.kodranni.exertion import exertion_left
from domain.kodranni.foundations import RATINGS, TRACK_OF, Foundation, effective
from domain.kodranni.myths import ON_ROLLS, Kind, in_force
from domain.kodranni.skills import TRAINING, Skill
from domain.table.fields import Pick, among
from domain.table.state import Game
from domain.table.values import Frozen, Named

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


tiers = among(Tier, {Tier.D6: ("disadvantage",), Tier.D12: ("advantage",)})
TIER = Pick("die tier", tiers, bare=True)


class Reason(NamedTuple):
    why: str
    dice: int


class Pool(Frozen):
    reasons: tuple[Reason, ...]
    declared: Tier
    tier: Tier
    remarks: tuple[str, ...] = ()
    """What tagged Myths do besides adding dice."""

    @property
    def size(self) -> int:
        return max(1, sum(reason.dice for reason in self.reasons))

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
        remarks=tuple(f"Myth “{myth}”: {effect}" for myth, effect in others),
    )


def _reasons(game: Game, attempt: Attempt) -> Iterator[Reason]:
    who, foundation = attempt.character, attempt.foundation
    rating = game[RATINGS.of(who)][foundation]
    yield Reason(foundation, rating)
    if harmed := effective(game, who, foundation) - rating:
        yield Reason(f"Harm ({TRACK_OF[foundation]})", harmed)
    if attempt.skill:
        yield Reason(attempt.skill, game[TRAINING.of(who)][attempt.skill].rank)
    if attempt.exertion:
        yield Reason("Exertion", attempt.exertion)
    for myth, _ in in_force(game, attempt.myths, [Kind.FREE_DIE]):
        yield Reason(f"Myth “{myth}”", 1)
    if exertion_left(game, who) == 0:
        yield Reason("No Exertion left", -2)
    if is_decadent(game, who):
        yield Reason("Decadence (no Echo carried)", -1)
    if attempt.echo and is_overburdened(game, who):
        yield Reason("Echo invoked over capacity", -1)
