"""A rule system's collections, events, gates and reactions. Nothing registers itself by being imported."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import Any, Self, TypeVar

from domain.core.engine.context import Gate, Hooks, LooseEnd, Reaction, Sideline
from domain.core.engine.events import Event
from domain.core.engine.features import Feature
from domain.core.engine.refusal import Refusal
from domain.core.engine.state import Collection, Game, Slot
from domain.core.engine.words import ReadWords, nothing_stored

T = TypeVar("T")

Declaration = Collection[Any, Any] | Slot[Any] | type[Event]


class Collision(Exception):
    """Two parts of a rule system have taken one name."""


def by_unique_name(kind: str, named: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, thing in named:
        if found.setdefault(name, thing) is not thing:
            raise Collision(f"Two {kind} are called “{name}”.")
    return found


def declared_in(*modules: ModuleType) -> list[Declaration]:
    """The collections, slots and events of these modules, and of every module in those that are packages."""
    inner = (found for each in modules for found in walk_packages(getattr(each, "__path__", []), f"{each.__name__}."))
    everywhere = (*modules, *(import_module(found.name) for found in inner))
    members = [each for module in everywhere for each in vars(module).values()]
    events = (each for each in members if isinstance(each, type) and issubclass(each, Event) and each.stored_as)
    return [*(each for each in members if isinstance(each, Collection | Slot)), *events]


class Rulebook:
    read_words: ReadWords = staticmethod(nothing_stored)
    position = 0
    """Of the row that it is reading."""

    def __init__(
        self,
        declared: Iterable[Declaration],
        *,
        gates: Iterable[Gate] = (),
        reactions: Iterable[Reaction] = (),
        loose_ends: Iterable[LooseEnd] = (),
        features: Iterable[Feature] = (),
        sidelines: Iterable[Sideline] = (),
    ) -> None:
        parts = [each.collection if isinstance(each, Slot) else each for each in declared]
        self.collections = by_unique_name(
            "collections", ((each.name, each) for each in parts if isinstance(each, Collection))
        )
        self.events = by_unique_name("events", ((each.stored_as, each) for each in parts if isinstance(each, type)))
        self.hooks = Hooks(tuple(gates), tuple(reactions), tuple(loose_ends), tuple(features), tuple(sidelines))
        self._heirs: dict[str, list[type[Event]]] = defaultdict(list)
        for kind in self.events.values():
            for topic in kind.upcasters:
                if topic in self.events:
                    raise Collision(f"The topic “{topic}” is both in use and replaced.")
                self._heirs[topic].append(kind)

    def for_campaign(self, read_words: ReadWords) -> Self:
        """A copy whose events read their words from one campaign's store."""
        bound = copy(self)
        bound.read_words = read_words
        return bound

    def at(self, position: int) -> Self:
        """A copy for reading one row, whose position names any words that are sealed in it."""
        bound = object.__new__(type(self))
        vars(bound).update(vars(self), position=position)
        return bound

    def new_game(self) -> Game:
        return Game(self.collections)

    def revive(self, stored: dict[str, Any]) -> Event:
        """An old event is upcast here, so that rules, cards and projections know only today's."""
        topic = stored["topic"]
        if topic in self.events:
            return self.events[topic].model_validate(stored, context=self)
        for kind in self._heirs.get(topic, ()):
            if (upcast := kind.upcasters[topic](stored)) is not None:
                return kind.model_validate(upcast, context=self)
        raise Refusal(f"The record holds “{topic}”, an event from a newer release. Upgrade Kodranni to open it.")
