"""Everything that a command may consult."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from domain.core.engine.events import Event, Events
from domain.core.engine.features import Feature
from domain.core.engine.state import Game
from domain.core.engine.values import MemberId, Named, Principal, RawCommand
from domain.core.engine.words import Pen
from domain.dice.source import Dice

if TYPE_CHECKING:
    from domain.core.actions import Action

Gate = Callable[[Any, "Context"], None]
"""Sees each command before it decides, and raises a Refusal if this is not the time for it."""
Reaction = Callable[[Event, "Context"], Events]
"""Sees each new event, and yields what else the rules make of it, as part of the same action."""
ReadBulletins = Callable[[str], Mapping[str, str]]
"""Those of one kind, as JSON, by slug."""
Sideline = Callable[[Game, str], bool]
"""Says whether whoever has this name is out of the fight, and so gets no turn."""


class Wait(NamedTuple):
    """Something for which the table waits."""

    number: int
    """The action that asks for it."""
    what: str
    who: tuple[Named, ...] = ()
    """Empty for the Storyteller."""


class LooseEnd(NamedTuple):
    """A kind of thing that may still be open when a game session ends."""

    name: str
    describe: Callable[[Game], str]
    """For the Storyteller. Empty if none is open."""
    clear: Callable[[Context], Events] | None = None
    """None for what only the story can settle."""
    waits: Callable[[Game], Iterable[Wait]] = lambda game: ()


class Hooks(NamedTuple):
    gates: tuple[Gate, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    loose_ends: tuple[LooseEnd, ...] = ()
    features: tuple[Feature, ...] = ()
    sidelines: tuple[Sideline, ...] = ()


class Rehearsal(NamedTuple):
    events: tuple[Event, ...]
    rolls: bool
    """It stopped where dice are needed, so more will follow."""


class Decision(Protocol):
    """A command with every field read."""

    def decide_if_allowed(self, context: Context) -> Events: ...

    def rehearse(self, context: Context) -> Rehearsal: ...


class Commands(Protocol):
    """Turns a stored order back into a command, for requests and timers."""

    def command_for(self, order: RawCommand, context: Context) -> Decision: ...

    def __contains__(self, name: object) -> bool: ...


class NeedsDice(Exception):
    """A rehearsal reached the point where only real dice can go on."""


def no_dice(sides: int) -> int:
    raise NeedsDice


@dataclass(slots=True)
class Discretion:
    needed: bool = False


@dataclass(frozen=True, slots=True)
class Context:
    game: Game
    actor: Principal
    commands: Commands
    hooks: Hooks
    now: datetime
    people: Mapping[MemberId, str] = field(default_factory=dict)
    """Members' display names. They come from private storage, and no event may hold one."""
    dice: Dice = no_dice
    given: dict[str, Any] = field(default_factory=dict)
    """The fields read so far, by attribute, on which a later field's choices may depend."""
    stated: Mapping[str, str] = field(default_factory=dict)
    """What the person gave, by key. It leaves out what the game suggested."""
    discretion: Discretion = field(default_factory=Discretion)
    """Whether the answer must be kept private. Every copy of this context shares it."""
    has_model: bool = False
    """Whether the host has named a language model."""
    has_painter: bool = False
    """Whether the host has named an image service."""
    bulletins: ReadBulletins = lambda kind: {}
    """What the host's other campaigns have posted of one kind, as JSON, by their slugs."""
    texts_ever_public: Callable[[], Iterable[str] | None] = lambda: None
    """Every text that a public page has shown, or None if finding out would take too long."""
    action_numbered: Callable[[int], Action | None] = lambda number: None
    """Looks an action up in the record, for the few commands that reach further back than the game does."""
    pen: Pen = field(default_factory=Pen)
    is_granted: bool = False
    """A request is being approved, so whatever its rehearsal shows is about to happen."""

    @property
    def is_tentative(self) -> bool:
        """Whether this is a rehearsal for a panel or a waiting request, which must give no surprise away."""
        return self.dice is no_dice and not self.is_granted

    def confide(self, is_secret: bool = True) -> None:
        """Notes that the answer, be it a menu or a refusal, may now draw on something secret."""
        self.discretion.needed |= is_secret
