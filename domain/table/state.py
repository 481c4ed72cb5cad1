"""The state of a game: frozen values on named shelves, with a note of what each action overwrote.

That note is all that revert needs. Rules therefore keep each thing that can change alone (one Skill, one
Harm track) in a cell of its own, so that unrelated actions never meet in one.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar, overload

from domain.table.values import Audience, MemberId, Named

K = TypeVar("K")
V = TypeVar("V")

Address = tuple[str, int]
"""A shelf's name and the id of its owner, which is 0 for the campaign."""
Cell = tuple[Address, Any]


REPLY_REACH = 500
"""How many public actions, and how many secret ones, can still be answered."""

_EMPTY: Mapping[Any, Any] = MappingProxyType({})


@dataclass(frozen=True, slots=True, eq=False)
class Shelf(Generic[K, V]):
    """One kind of keyed value in the game."""

    name: str
    key_type: type[K]
    value_type: type[V]
    default: V | None = None
    fleeting: Callable[[V], bool] | None = None
    """For shelves keyed by action number: which values may be forgotten once they are old."""
    lapsed: Callable[[Mapping[K, V], Container[int]], Iterable[K]] | None = None
    """For any other shelf that must not grow for ever: the keys to forget, given the action numbers that are old."""
    is_prose: bool = True
    """False where its strings are keys, or never public, so that striking leaves them alone."""
    owner: int = 0

    def of(self, owner: Named) -> Shelf[K, V]:
        return _owned(self, owner.id)


@lru_cache(maxsize=4096)
def _owned(shelf: Shelf[K, V], owner: int) -> Shelf[K, V]:
    return Shelf(shelf.name, shelf.key_type, shelf.value_type, shelf.default, owner=owner)


class Slot(Generic[V]):
    """A value that a game has just one of."""

    def __init__(self, name: str, value_type: type[V], default: V, *, is_prose: bool = True) -> None:
        self.shelf = Shelf(name, int, value_type, default, is_prose=is_prose)


class RevertPolicy(IntEnum):
    """Whether and how an event can be reverted. An action takes the highest policy among its events."""

    PAPERWORK = 0
    """Can be reverted, but does not count toward how far back revert reaches."""
    CHANGE = 1
    ROLL = 2
    PERMANENT = 3
    BINDING = 4
    """Cannot be reverted. Nor can the actions that it depends on."""


class UndoEntry(NamedTuple):
    """What revert knows of a recent action."""

    number: int
    actor: MemberId
    audience: Audience
    events: tuple[Any, ...]
    revert_policy: RevertPolicy
    overwrote: dict[Cell, Any]
    added: dict[Cell, int]
    created: frozenset[int]
    mentions: frozenset[int]
    follows: frozenset[int]
    relied_on: frozenset[Cell]


@dataclass(slots=True)
class Game:
    """Other threads may be reading a game, so it is never changed: each action is played on a `fork`."""

    layout: Mapping[str, Shelf[Any, Any]] = field(compare=False, repr=False)
    """The shelves that its rule system lists, by name."""
    shelves: dict[Address, dict[Any, Any]] = field(default_factory=dict)
    undo_log: tuple[UndoEntry, ...] = field(default=(), compare=False)
    public_actions: int = 0
    secret_actions: int = 0
    last_id: int = 0
    recent_secrets: tuple[int, ...] = ()
    """The numbers of the latest secret actions, newest first. A secret's own number says nothing of its age."""
    number: int = field(default=0, compare=False)
    """The action being played."""
    played: list[Any] = field(default_factory=list, compare=False)
    """Its events so far."""
    overwritten: dict[Cell, Any] = field(default_factory=dict, compare=False)
    added: dict[Cell, int] = field(default_factory=dict, compare=False)
    relied_on: frozenset[Cell] = field(default=frozenset(), compare=False)
    _last_named: int = field(default=0, compare=False)
    _copied: set[Address] = field(default_factory=set, compare=False)

    def fork(self) -> Game:
        """A copy that shares each shelf until it first writes there."""
        counts = self.public_actions, self.secret_actions, self.last_id
        return Game(self.layout, dict(self.shelves), self.undo_log, *counts, self.recent_secrets, self.number)

    def begin(self, number: int) -> None:
        self.number, self.played = number, []
        self.clear_notes()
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

    def clear_notes(self) -> None:
        self.overwritten, self.added, self.relied_on = {}, {}, frozenset()

    @property
    def actions(self) -> int:
        """How many have been played, which is also the position of the latest in the record."""
        return self.public_actions + self.secret_actions

    def new(self, name: str) -> Named:
        """Names a new thing. Its id is taken for good once an event mentions it."""
        self._last_named = max(self._last_named, self.last_id) + 1
        return Named(self._last_named, name)

    @overload
    def __getitem__(self, place: Shelf[K, V]) -> Records[K, V]: ...
    @overload
    def __getitem__(self, place: Slot[V]) -> V: ...
    def __getitem__(self, place: Shelf[Any, Any] | Slot[Any]) -> Any:
        return Records(self, place.shelf)[0] if isinstance(place, Slot) else Records(self, place)

    def __setitem__(self, slot: Slot[V], value: V) -> None:
        Records(self, slot.shelf)[0] = value

    def write(self, cell: Cell, value: object) -> None:
        """Sets a cell, or empties it if `value` is None."""
        before = self._put(cell, value)
        if cell in self.added:
            before = (before or 0) - self.added.pop(cell) or None
        self.overwritten.setdefault(cell, before)

    def add(self, cell: Cell, amount: int) -> None:
        address, key = cell
        self._put(cell, self.shelves.get(address, {}).get(key, 0) + amount or None)
        if cell not in self.overwritten:
            self.added[cell] = self.added.get(cell, 0) + amount

    def _put(self, cell: Cell, value: object) -> Any:
        """Returns what the cell held."""
        address, key = cell
        if address not in self._copied or address not in self.shelves:
            if address[0] not in self.layout:
                raise LookupError(f"The rule system does not list the shelf “{address[0]}”.")
            self.shelves[address] = dict(self.shelves.get(address, ()))
            self._copied.add(address)
        shelf = self.shelves[address]
        before = shelf.get(key)
        if value is not None:
            shelf[key] = value
            return before
        shelf.pop(key, None)
        if not shelf:
            del self.shelves[address]
        return before


class Records(MutableMapping[K, V]):
    """One shelf of one game, in key order, so that a restored value returns to its place."""

    __slots__ = ("_address", "_default", "_game", "_is_by_action")

    def __init__(self, game: Game, shelf: Shelf[K, V]) -> None:
        self._game = game
        self._address = (shelf.name, shelf.owner)
        self._default = shelf.default
        self._is_by_action = shelf.fleeting is not None

    @property
    def _held(self) -> Mapping[Any, V]:
        return self._game.shelves.get(self._address, _EMPTY)

    def snapshot(self) -> Mapping[K, V]:
        """The shelf's contents. On a fresh fork, a write replaces this object, so `is` tells whether it has changed."""
        return self._held

    def __getitem__(self, key: K) -> V:
        value: V | None = self._game.shelves.get(self._address, _EMPTY).get(key, self._default)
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
        self._game.write((self._address, key), value)

    def __delitem__(self, key: K) -> None:
        self._game.write((self._address, key), None)

    def clear(self) -> None:
        self.sweep(lambda value: True)

    def sweep(self, is_swept: Callable[[V], bool]) -> None:
        """Removes such values, and relies on each earlier action whose revert would put one back."""
        for key in [key for key, value in self._held.items() if is_swept(value)]:
            del self[key]
        self._game.relied_on |= {cell for cell, was in self._recent_writes() if was is not None and is_swept(was)}

    def add(self: Records[K, int], key: K, amount: int) -> None:
        """For a count that starts at 0. Additions do not depend on one another, so each can be reverted alone."""
        self._game.add((self._address, key), amount)

    def set_count(self: Records[K, int], key: K, count: int) -> None:
        """For such a count. At 0 its cell is empty, as it is when the additions cancel out."""
        self._game.write((self._address, key), count or None)

    def rely_on(self, key: K) -> None:
        """Makes the action being played depend on whichever earlier one set this value."""
        self._game.relied_on |= {(self._address, key)}

    def rely_on_all(self) -> None:
        """For an event that goes by which keys the shelf has, so that a removal matters as much as a value."""
        self._game.relied_on |= {cell for cell, _ in self._recent_writes()}

    def _recent_writes(self) -> Iterator[tuple[Cell, V | None]]:
        """Each with the value that a revert would restore."""
        for entry in self._game.undo_log:
            yield from ((cell, was) for cell, was in entry.overwrote.items() if cell[0] == self._address)
