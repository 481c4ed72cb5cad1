"""The secret part of an action. The action's card and the public pages show nothing of what an aside holds."""

from collections.abc import Iterable, Iterator

from domain.core.engine import AnyEvent, Audience, Event, Game, MemberId
from domain.core.letters import post


class Aside(Event, topic="table.aside.1"):
    events: tuple[AnyEvent, ...]
    to: tuple[MemberId, ...] = ()
    """The members who get it as a letter. The Storyteller can always read it in the audit trail."""

    def evolve(self, game: Game) -> None:
        for event in self.events:
            event.evolve(game)
        for reader in self.to:
            post(game, reader, self)

    def audience(self, game: Game) -> Audience:
        return self.to

    def is_overtaken(self, game: Game) -> bool:
        return all(event.is_overtaken(game) for event in self.events)

    def follows(self) -> Iterable[int]:
        return (number for event in self.events for number in event.follows())

    def mentions(self) -> Iterator[int]:
        return (thing for event in self.events for thing in event.mentions())


def in_the_open(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Aside)]


def with_asides_opened(events: Iterable[Event]) -> list[Event]:
    return [part for event in events for part in (event.events if isinstance(event, Aside) else (event,))]
