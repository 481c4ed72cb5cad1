"""A member who is away is neither pinged nor waited for."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated

from domain.core.cast import REMOVED, is_abandoned, player_of
from domain.core.commands import Command
from domain.core.engine import (
    AboutAMember,
    Code,
    Collection,
    Context,
    Events,
    Game,
    MemberId,
    Named,
    RawCommand,
    Refusal,
    RevertPolicy,
    order,
)
from domain.core.fields import never
from domain.core.members import Registrant
from domain.core.timers import TIMERS, set_timer
from domain.core.times import When
from domain.core.wording import Option

AWAY = Collection("away", MemberId, bool, False)
_BACK = "back"


def is_played_by_an_absentee(game: Game, who: Named) -> bool:
    """By someone who is away, or who has left the table."""
    player = player_of(game, who)
    return is_abandoned(game, who) if player is None else game[AWAY][player]


def present(game: Game, characters: Iterable[Named]) -> tuple[Named, ...]:
    return tuple(who for who in characters if not is_played_by_an_absentee(game, who))


def _return_of(member: MemberId) -> RawCommand:
    return order(_BACK, player=member)


class AbsenceSet(AboutAMember, topic="table.absence-set.1"):
    revert_policy = RevertPolicy.PERMANENT
    is_away: bool
    until: datetime | None = None

    def evolve(self, game: Game) -> None:
        game[AWAY][self.member] = self.is_away
        game[TIMERS].remove_where(lambda timer: timer.order == _return_of(self.member))

    def told_of(self, name: str) -> str:
        return f"{name} is away, and nobody waits for them." if self.is_away else f"{name} is back."


def _members(context: Context) -> Sequence[Option[MemberId]]:
    return [Option(member, name) for member, name in context.people.items() if not context.game[REMOVED][member]]


class _Absence(Command):
    for_people_only = True
    player: Annotated[MemberId, Registrant("member", _members, suggest=lambda t: t.actor.member, when=never)]


class GoAway(_Absence, command="away", example="away until:monday"):
    """Say that you are away. You are not pinged, and your turns are passed, until you are back."""

    button = verb = "I am away"
    until: Annotated[datetime | None, When("Until", 60, example="monday", usual_hour=0)] = None

    def decide(self, context: Context) -> Events:
        yield AbsenceSet(member=self.player, is_away=True, until=self.until)
        if self.until:
            yield set_timer(context.game, "return", self.until, _return_of(self.player))


class ComeBack(_Absence, command=_BACK):
    """Say that you are no longer away."""

    button = verb = "I am back"

    def decide(self, context: Context) -> Events:
        if not context.game[AWAY][self.player]:
            raise Refusal("You are not marked as away.", code=Code.STALE)
        yield AbsenceSet(member=self.player, is_away=False)
