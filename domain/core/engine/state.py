"""The state of a game: frozen values on named collections, with a note of what each action changed.

Revert tells from those notes which later actions depend on an earlier one. Rules therefore keep each thing that can
change alone (one Skill, one Harm track) in a cell of its own, so that unrelated actions never meet in one.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, overload

from domain.core.engine.values import Named

if TYPE_CHECKING:
    from domain.core.actions import Action

K = TypeVar("K")
V = TypeVar("V")

Address = tuple[str, int]
"""A collection's name and the id of its owner, which is 0 for the campaign."""
Cell = tuple[Address, Any]


REPLY_REACH = 500
"""How many public actions other than talk, and how many secret ones, can still be answered."""

_EMPTY: Mapping[Any, Any] = MappingProxyType({})


@dataclass(frozen=True, slots=True, eq=False)
class Collection(Generic[K, V]):
    """One kind of keyed value in the game."""

    name: str
    key_type: type[K]
    value_type: type[V]
    default: V | None = None
    fleeting: Callable[[V], bool] | None = None
    """For collections keyed by action number: which values may be forgotten once they are old."""
    lapsed: Callable[[Mapping[K, V], Container[int]], Iterable[K]] | None = None
    """For collections with other keys: which keys to forget, given the action numbers that are old."""
    is_prose: bool = True
    """False where its strings are keys, or never public, so that striking leaves them alone."""
    owner: int = 0

    def of(self, owner: Named) -> Collection[K, V]:
        return _owned(self, owner.id)


@lru_cache(maxsize=4096)
def _owned(collection: Collection[K, V], owner: int) -> Collection[K, V]:
    return Collection(collection.name, collection.key_type, collection.value_type, collection.default, owner=owner)


class Slot(Generic[V]):
    """A value that a game has just one of."""

    def __init__(self, name: str, value_type: type[V], default: V, *, is_prose: bool = True) -> None:
        self.collection = Collection(name, int, value_type, default, is_prose=is_prose)


class RevertPolicy(IntEnum):
    """Whether and how an event can be reverted. An action takes the highest policy among its events."""

    PAPERWORK = 0
    """Can be reverted, but does not count toward how far back revert reaches."""
    CHANGE = 1
    ROLL = 2
    PERMANENT = 3
    BINDING = 4
    """Cannot be reverted. Nor can the actions that it depends on."""


class Effect(NamedTuple):
    """One thing that an event did. If it would do otherwise without an earlier action, it depends on that action."""

    cell: Cell
    outcome: object
    """What the cell held before and after, or the amount that was added, or what was read."""
    is_a_write: bool = True


class Revertible(NamedTuple):
    """An action that revert still reaches."""

    action: Action
    before: Game
    effects: tuple[Effect, ...]

    @property
    def number(self) -> int:
        return self.action.number


@dataclass(slots=True)
class Game:
    """Other threads may be reading a game, so it is never changed: each action is played on a `fork`."""

    layout: Mapping[str, Collection[Any, Any]] = field(compare=False, repr=False)
    """The collections that its rule system lists, by name."""
    collections: dict[Address, dict[Any, Any]] = field(default_factory=dict)
    public_actions: int = 0
    secret_actions: int = 0
    last_id: int = 0
    recent_secrets: tuple[int, ...] = ()
    """The numbers of the latest secret actions, newest first. A secret's own number says nothing of its age."""
    chatter: int = 0
    """How many of the public actions were only talk."""
    milestones: tuple[int, ...] = ()
    """The number of every hundredth public action that was more than talk, as far back as REPLY_REACH."""
    skipped: frozenset[int] = frozenset()
    """The reverted actions that a replay has left out, and whose revert is still to come."""
    revertible: tuple[Revertible, ...] = field(default=(), compare=False, repr=False)
    """Oldest first."""
    trail: tuple[Action, ...] = field(default=(), compare=False, repr=False)
    """Every action since the oldest that is revertible, which is what a revert plays again."""
    number: int = field(default=0, compare=False)
    """The action being played."""
    played: list[Any] = field(default_factory=list, compare=False)
    """Its events so far."""
    effects: list[Effect] = field(default_factory=list, compare=False)
    """What the event being played has done so far."""
    _last_named: int = field(default=0, compare=False)
    _copied: set[Address] = field(default_factory=set, compare=False)

    def fork(self) -> Game:
        """A copy that shares each collection until it first writes there."""
        self._copied.clear()
        counts = self.public_actions, self.secret_actions, self.last_id
        ages = self.recent_secrets, self.chatter, self.milestones
        return Game(
            self.layout, dict(self.collections), *counts, *ages, self.skipped, self.revertible, self.trail, self.number
        )

    def go_on_from(self, other: Game) -> None:
        """Takes the state that another replay of the same actions came to."""
        self.collections, self.skipped, self._copied = other.collections, other.skipped, set()
        self.revertible, self.trail = other.revertible, other.trail

    @property
    def settled(self) -> Game:
        """The latest state that no revert can change."""
        return self.revertible[0].before if self.revertible else self

    def begin(self, number: int) -> None:
        self.number, self.played = number, []
        if number > 0:
            self.public_actions = number
        else:
            self.secret_actions += 1
            self.recent_secrets = (number, *self.recent_secrets[:REPLY_REACH])

    def in_order(self, numbers: Iterable[int]) -> list[int]:
        """The secret actions among them, newest first, and then the public ones, oldest first."""
        ordered = sorted(numbers)
        if len(ordered) > 1 and ordered[1] < 0:
            ages = {number: age for age, number in enumerate(self.recent_secrets)}
            ordered.sort(key=lambda number: (number > 0, ages.get(number, len(ages))))
        return ordered

    @property
    def actions(self) -> int:
        """How many have been played, which is also the position of the latest in the record."""
        return self.public_actions + self.secret_actions

    def new(self, name: str) -> Named:
        """Names a new thing. Its id is taken for good once an event mentions it."""
        self._last_named = max(self._last_named, self.last_id) + 1
        return Named(self._last_named, name)

    @overload
    def __getitem__(self, place: Collection[K, V]) -> Records[K, V]: ...
    @overload
    def __getitem__(self, place: Slot[V]) -> V: ...
    def __getitem__(self, place: Collection[Any, Any] | Slot[Any]) -> Any:
        return Records(self, place.collection)[0] if isinstance(place, Slot) else Records(self, place)

    def __setitem__(self, slot: Slot[V], value: V) -> None:
        Records(self, slot.collection)[0] = value

    def write(self, cell: Cell, value: object) -> Any:
        """Sets a cell, or empties it if `value` is None. Returns what it held."""
        address, key = cell
        if address not in self._copied or address not in self.collections:
            if address[0] not in self.layout:
                raise LookupError(f"The rule system does not list the collection “{address[0]}”.")
            self.collections[address] = dict(self.collections.get(address, ()))
            self._copied.add(address)
        collection = self.collections[address]
        before = collection.get(key)
        if value is not None:
            collection[key] = value
            return before
        collection.pop(key, None)
        if not collection:
            del self.collections[address]
        return before


class Records(MutableMapping[K, V]):
    """One collection of one game, in key order, so that the order in which values were set makes no difference."""

    __slots__ = ("_address", "_default", "_game", "_is_by_action")

    def __init__(self, game: Game, collection: Collection[K, V]) -> None:
        self._game = game
        self._address = (collection.name, collection.owner)
        self._default = collection.default
        self._is_by_action = collection.fleeting is not None

    @property
    def _held(self) -> Mapping[Any, V]:
        return self._game.collections.get(self._address, _EMPTY)

    def snapshot(self) -> Mapping[K, V]:
        """Its contents. On a fresh fork, a write replaces this object, so `is` tells whether it has changed."""
        return self._held

    def __getitem__(self, key: K) -> V:
        value: V | None = self._game.collections.get(self._address, _EMPTY).get(key, self._default)
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        return key in self._held

    def __iter__(self) -> Iterator[K]:
        keys: list[Any] = self._game.in_order(self._held) if self._is_by_action else sorted(self._held)
        return iter(keys)

    def __len__(self) -> int:
        return len(self._held)

    def __setitem__(self, key: K, value: V) -> None:
        self._set(key, value)

    def __delitem__(self, key: K) -> None:
        self._set(key, None)

    def _set(self, key: K, value: V | None) -> None:
        cell = (self._address, key)
        self._game.effects.append(Effect(cell, (self._game.write(cell, value), value)))

    def clear(self) -> None:
        self.remove_where(lambda value: True)

    def remove_where(self, goes: Callable[[V], bool]) -> None:
        for key in sorted(key for key, value in self._held.items() if goes(value)):
            del self[key]

    def shift(self, key: K, value: V | None, by: object) -> None:
        """Sets a value that was worked out from the last one. The action depends on no other while `by` is the same."""
        self._game.write((self._address, key), value)
        self._game.effects.append(Effect((self._address, key), by))

    def note(self, key: K, value: V | None) -> None:
        """Sets or clears a value on which no rule rests, so that it ties no actions together."""
        self._game.write((self._address, key), value)

    def add(self: Records[K, int], key: K, amount: int) -> None:
        """For a count that starts at 0. Additions do not depend on one another, so each can be reverted alone."""
        self.shift(key, self._held.get(key, 0) + amount or None, by=amount)

    def set_count(self: Records[K, int], key: K, count: int) -> None:
        """Sets a count that `add` also changes. At 0 its cell is empty, as it is when the additions cancel out."""
        self._set(key, count or None)

    def depends_on(self, key: K) -> None:
        """For a rule that rests on a value which the event leaves alone, as Harm rests on armour."""
        self._game.effects.append(Effect((self._address, key), self._held.get(key), is_a_write=False))
