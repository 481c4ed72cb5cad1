"""Which figure on a sheet a cell of the game holds, so that the actions which made it can be listed."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from domain.table.cast import CHARACTERS
from domain.table.state import Cell, Game, Shelf
from domain.table.values import Named


class Reading(NamedTuple):
    figure: str
    value: str


Reader = Callable[[Game, Named, Any], Reading]
R = TypeVar("R", bound=Reader)

_READERS: dict[str, Reader] = {}


def figure(*shelves: Shelf[Any, Any]) -> Callable[[R], R]:
    """Registers how shelves read on a sheet. Each belongs to a character, or is keyed by one."""

    def register(reader: R) -> R:
        _READERS.update({shelf.name: reader for shelf in shelves})
        return reader

    return register


def read(game: Game, cell: Cell) -> tuple[Named, Reading] | None:
    (shelf, owner), key = cell
    if shelf in _READERS and (character := game[CHARACTERS].get(owner or key)):
        return character, _READERS[shelf](game, character, key)
    return None
