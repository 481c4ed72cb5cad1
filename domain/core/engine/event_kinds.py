"""What many events have in common. An event takes as many of these bases as fit it."""

from domain.core.engine.events import Erasure, Event
from domain.core.engine.state import Game, RevertPolicy
from domain.core.engine.values import Audience, MemberId


class Inert(Event):
    def evolve(self, game: Game) -> None:
        """It changes nothing itself. Whatever comes of it follows, in events of its own."""


class Backstage(Event):
    def audience(self, game: Game) -> Audience:
        """The Storyteller alone."""
        return ()


class Personal(Event):
    member: MemberId

    def audience(self, game: Game) -> Audience:
        return (self.member,)


class AboutAMember(Event):
    member: MemberId

    def member_named(self) -> MemberId:
        return self.member

    def told(self) -> str:
        return self.told_of("A member")


class Erasing(Event):
    revert_policy = RevertPolicy.PERMANENT
    erased: tuple[str, ...] = ()

    def erases(self) -> Erasure:
        return Erasure(self.erased)
