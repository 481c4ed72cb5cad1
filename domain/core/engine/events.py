"""Events: what happened, recorded as outcomes so that replay rolls and decides nothing."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, SerializeAsAny, ValidationInfo, computed_field

from domain.core.engine.state import Game, RevertPolicy
from domain.core.engine.values import Audience, Frozen, MemberId, Named

Upcaster = Callable[[dict[str, Any]], dict[str, Any] | None]
"""Turns an event as an older topic stored it into today's fields, or gives None if it belongs to another class."""


class Erasure(NamedTuple):
    ids: tuple[str, ...]
    author: MemberId | None = None
    """Everything that this member has written goes too."""


class Event(Frozen):
    """Declared with the versioned `topic` that it is stored under, which no move or rename may change."""

    stored_as: ClassVar[str] = ""
    upcasters: ClassVar[Mapping[str, Upcaster]] = {}
    """By the older topics that it replaces."""
    revert_policy: ClassVar[RevertPolicy] = RevertPolicy.CHANGE
    is_chatter: ClassVar[bool] = False
    """There may be any number of such actions, so they do not age the rolls and calls that can still be answered."""
    leads_on: ClassVar[bool] = True
    """If its action gets no card of its own, its actor is still offered that card's buttons."""
    receipt: ClassVar[str] = "Done. Only the Storyteller sees how it went."
    """All that is said to an actor who may not see what their own action did."""

    def __init_subclass__(cls, topic: str = "", replaces: Mapping[str, Upcaster] | None = None, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.stored_as, cls.upcasters = topic, replaces or {}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def topic(self) -> str:
        return self.stored_as

    @abstractmethod
    def evolve(self, game: Game) -> None:
        """Brings the game up to date with this event."""

    def told(self) -> str:
        """A sentence for the card, or nothing if the event passes in silence."""
        return ""

    def as_it_reads(self, game: Game) -> Self:
        """The event without any words that have since been taken back. It is for showing, and never for replay."""
        held = {name: part for name, part in vars(self).items() if type(part) is tuple and part}
        inner = {name: part for name, part in held.items() if isinstance(part[0], Event)}
        if not inner:
            return self
        return self.model_copy(update={name: tuple(e.as_it_reads(game) for e in part) for name, part in inner.items()})

    def audience(self, game: Game) -> Audience:
        """Who sees an action whose first event this is."""
        return None

    def is_withheld(self, game: Game) -> bool:
        """Whether it is kept from the table when it is a later part of a public action."""
        return False

    def is_for_its_thread(self) -> bool:
        """Whether an action with this first event, though secret, is shown in the private thread where it was given."""
        return False

    def follows(self) -> Iterable[int]:
        """The earlier actions that this event answers, and so depends on."""
        return ()

    def redraws(self) -> Iterable[int]:
        """The earlier actions whose cards may now read differently."""
        return self.follows()

    def folds_into(self) -> int | None:
        """The earlier action whose card shows all that an action with this first event did, so it needs no card."""
        return None

    def overtakes(self) -> int | None:
        """The earlier action whose message only called on someone, and can now leave the channel."""
        return None

    def is_overtaken(self, game: Game) -> bool:
        """Whether a letter that holds it would now mislead, and so is not shown."""
        return False

    def member_named(self) -> MemberId | None:
        """Whom `told_of` speaks of. The record holds no member's name, so a card supplies it."""
        return None

    def told_of(self, name: str) -> str:
        return self.told()

    def sums_up(self) -> Iterable[int]:
        """The earlier actions whose cards its own card repeats, so that a page need not show both."""
        return ()

    def concerns(self, game: Game) -> Iterable[MemberId]:
        """Members who would want a ping about it, if they are away from the table."""
        return ()

    def transforms(self) -> Iterable[Named]:
        """Things that it changes so much that every later action which mentions them depends on this one."""
        return ()

    def erases(self) -> Erasure | None:
        """The words that are destroyed in the transaction that stores it."""
        return None

    def mentions(self) -> Iterator[int]:
        for value in self.__dict__.values():
            if type(value) is Named:
                yield value.id
            elif type(value) is tuple:
                yield from (each.id for each in value if type(each) is Named)


def _revive(stored: Any, info: ValidationInfo) -> Any:
    """Whoever reads stored events passes their rulebook as the validation context."""
    return info.context.revive(stored) if isinstance(stored, dict) and info.context else stored


AnyEvent = Annotated[SerializeAsAny[Event], BeforeValidator(_revive)]
"""An event of any kind, as a field of something stored."""

Events = Iterator[Event]


def tell(events: Iterable[Event], names: Mapping[MemberId, str] | None = None) -> list[str]:
    def told(event: Event) -> str:
        name = names.get(member) if names is not None and (member := event.member_named()) else None
        return event.told_of(name) if name else event.told()

    return list(filter(None, map(told, events)))
