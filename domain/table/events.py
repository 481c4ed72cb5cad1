"""Events: what happened, recorded as outcomes so that replay rolls and decides nothing."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, SerializeAsAny, computed_field

from domain.table.refusal import Refusal
from domain.table.state import Game, RevertPolicy
from domain.table.values import Audience, Frozen, Named

EVENTS: dict[str, type["Event"]] = {}


class Event(Frozen):
    """Declared with the versioned `topic` that it is stored under, which no move or rename may change."""

    _topic: ClassVar[str]
    revert_policy: ClassVar[RevertPolicy] = RevertPolicy.CHANGE
    receipt: ClassVar[str] = "Done. Only the Storyteller sees how it went."
    """All that is said to an actor who may not see what their own action did."""

    def __init_subclass__(cls, topic: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if topic:
            cls._topic = topic
            EVENTS[topic] = cls

    @computed_field  # type: ignore[prop-decorator]
    @property
    def topic(self) -> str:
        return self._topic

    @abstractmethod
    def evolve(self, game: Game) -> None:
        """Brings the game up to date with this event."""

    def told(self) -> str:
        """A sentence for the card, or nothing if the event passes in silence."""
        return ""

    def audience(self, game: Game) -> Audience:
        """Who sees an action that opens with this event."""
        return None

    def follows(self) -> Iterable[int]:
        """The earlier actions that this event answers, and so depends on."""
        return ()

    def redraws(self) -> Iterable[int]:
        """The earlier actions whose cards may now read differently."""
        return self.follows()

    def transforms(self) -> Iterable[Named]:
        """What this event so changes that any later use of it depends on the change."""
        return ()

    def mentions(self) -> Iterator[int]:
        for value in self.__dict__.values():
            if type(value) is Named:
                yield value.id
            elif type(value) is tuple:
                yield from (each.id for each in value if type(each) is Named)


def _revive(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    if stored["topic"] not in EVENTS:
        raise Refusal(
            f"The record holds “{stored['topic']}”, an event from a newer release. Upgrade Kodranni to open it."
        )
    return EVENTS[stored["topic"]].model_validate(stored)


AnyEvent = Annotated[SerializeAsAny[Event], BeforeValidator(_revive)]
"""An event of any kind, as a field of something stored."""

Events = Iterator[Event]
