"""Which figure on a sheet a cell of the game holds, so that the actions which made it can be listed."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from domain.core.cast import CHARACTERS
from domain.core.engine import Collection, Game, Named
from domain.core.engine.rulebook import by_unique_name
from domain.core.engine.state import Cell


class Reading(NamedTuple):
    figure: str
    value: str


Reader = Callable[[Game, Named, Any], Reading]
R = TypeVar("R", bound=Reader)


class Figures:
    def __init__(self) -> None:
        self._readers: dict[str, Reader] = {}

    def include(self, other: "Figures") -> None:
        self._readers = by_unique_name("figures", [*self._readers.items(), *other._readers.items()])

    def register(self, *collections: Collection[Any, Any]) -> Callable[[R], R]:
        def register(reader: R) -> R:
            self._readers.update({collection.name: reader for collection in collections})
            return reader

        return register

    def read(self, game: Game, cell: Cell) -> tuple[Named, Reading] | None:
        (collection, owner), key = cell
        if collection in self._readers and (character := game[CHARACTERS].get(owner or key)):
            return character, self._readers[collection](game, character, key)
        return None
