"""The battle map. The Storyteller's drawing is secret, and `public_view` is the only way that any of it gets out."""

import re
from collections.abc import Iterable
from enum import StrEnum
from string import ascii_uppercase
from typing import NamedTuple

from domain.core.cast import CHARACTERS
from domain.core.engine import Audience, Code, Collection, Event, Frozen, Game, Named, Refusal, RevertPolicy, Slot
from domain.core.engine.features import Feature
from domain.core.engine.values import stored_by_name
from domain.core.wording import listed, quoted

BATTLE_MAP = Feature("map", "The Storyteller draws a battle map, with tokens and fog of war.")

LONGEST_SIDE = len(ascii_uppercase)
MOST_TOKENS = 60


class Ground(StrEnum):
    FLOOR = "floor"
    WALL = "wall"
    DOOR = "door"
    WATER = "water"
    RUBBLE = "rubble"
    FOG = "fog"
    """What the table is shown in place of the rest."""


@stored_by_name
class Square(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"


@stored_by_name
class Area(NamedTuple):
    first: Square
    last: Square

    @property
    def squares(self) -> list[Square]:
        columns, rows = (range(low, high + 1) for low, high in zip(self.first, self.last, strict=True))
        return [Square(column, row) for row in rows for column in columns]

    def is_on_its_edge(self, square: Square) -> bool:
        return square.column in (self.first.column, self.last.column) or square.row in (self.first.row, self.last.row)

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


class Grid(Frozen):
    name: str = ""
    width: int = 0
    height: int = 0

    def area(self, text: str) -> Area:
        """Any two opposite corners, or "all"."""
        if text.lower() in ("all", "everything"):
            return Area(Square(0, 0), Square(self.width - 1, self.height - 1))
        corner = r"([a-z]) ?(\d{1,2})"
        if not (found := re.fullmatch(rf"{corner}(?: ?(?:[-–—:,]|to|\.\.)? ?{corner})?", text.lower())):
            raise Refusal(f"{quoted(text)} is not a square such as C4, or an area such as A1-D6.", code=Code.INVALID)
        columns = [ord(letter) - ord("a") for letter in found.group(1, 3) if letter]
        rows = [int(number) - 1 for number in found.group(2, 4) if number]
        if max(columns) >= self.width or not 0 <= min(rows) <= max(rows) < self.height:
            raise Refusal(f"The map runs from A1 to {self.area('all').last}.", code=Code.INVALID)
        return Area(Square(min(columns), min(rows)), Square(max(columns), max(rows)))


class Token(Frozen):
    named: Named
    square: Square


GRID = Slot("map-grid", Grid, Grid())
MAP_CARD = Slot("map-card", int, 0)
"""The action whose card shows the map as it stands."""
GROUND = Collection("map-ground", str, Ground, Ground.FLOOR, is_prose=False)
SEEN = Collection("map-seen", str, bool, False)
"""Both by square."""
TOKENS = Collection("map-tokens", int, Token)


class Piece(NamedTuple):
    name: str
    square: Square
    is_a_character: bool

    @property
    def initials(self) -> str:
        """Rat 2 is R2, and Mara is Ma."""
        first, *others = self.name.split()
        return (first[0] + others[-1][0]).upper() if others else first[:2].capitalize()


class MapView(NamedTuple):
    rows: tuple[tuple[Ground, ...], ...]
    pieces: tuple[Piece, ...]

    def __str__(self) -> str:
        return listed((f"{each.name} at {each.square}" for each in self.pieces), most=20) or "No token is in sight."


def view_of(game: Game, *, through_fog: bool) -> MapView:
    def is_shown(square: Square) -> bool:
        return through_fog or game[SEEN][str(square)]

    grid, tokens = game[GRID], (each for each in game[TOKENS].values() if is_shown(each.square))
    rows = ([Square(column, row) for column in range(grid.width)] for row in range(grid.height))
    names = game[CHARACTERS]
    return MapView(
        tuple(tuple(game[GROUND][str(each)] if is_shown(each) else Ground.FOG for each in row) for row in rows),
        tuple(Piece(names.get(e.named.id, e.named).name, e.square, e.named.id in names) for e in tokens),
    )


def public_view(game: Game) -> MapView:
    return view_of(game, through_fog=False)


class MapShown(Event, topic="tools.map-shown.1"):
    revert_policy = RevertPolicy.PAPERWORK
    title: str
    previous: int

    def evolve(self, game: Game) -> None:
        game[MAP_CARD] = game.number

    def told(self) -> str:
        return f"The map: {self.title}" if self.title else "The map is put away."

    def follows(self) -> Iterable[int]:
        return filter(None, [self.previous])


class MapBegun(MapShown, topic="tools.map-begun.1"):
    """All floor, and all under fog. One with no squares puts the map away."""

    revert_policy = RevertPolicy.CHANGE
    grid: Grid

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        game[GRID] = self.grid
        game[GROUND].clear()
        game[SEEN].clear()
        game[TOKENS].clear()


class _Change(Event):
    """The map's card shows what the table may know of it. Most of all else is the Storyteller's secret."""

    card: int
    is_secret: bool = True

    def audience(self, game: Game) -> Audience:
        return () if self.is_secret else None

    def follows(self) -> Iterable[int]:
        return (self.card,)

    def folds_into(self) -> int | None:
        return None if self.is_secret else self.card


class Drawn(_Change, topic="tools.map-drawn.1"):
    area: Area
    ground: Ground
    is_a_room: bool = False
    """Only its edge is of that ground, and the rest is floor."""

    def evolve(self, game: Game) -> None:
        for square in self.area.squares:
            is_inside = self.is_a_room and not self.area.is_on_its_edge(square)
            game[GROUND][str(square)] = Ground.FLOOR if is_inside else self.ground

    def told(self) -> str:
        return f"{self.area} is {'a room' if self.is_a_room else self.ground}."


class FogSet(_Change, topic="tools.fog-set.1"):
    area: Area
    is_lifted: bool

    def evolve(self, game: Game) -> None:
        game[SEEN].update(dict.fromkeys(map(str, self.area.squares), self.is_lifted))

    def told(self) -> str:
        return f"The fog {'lifts from' if self.is_lifted else 'covers'} {self.area}."


class TokenMoved(_Change, topic="tools.token-moved.1"):
    token: Named
    square: Square | None

    def evolve(self, game: Game) -> None:
        if self.square:
            game[TOKENS][self.token.id] = Token(named=self.token, square=self.square)
        else:
            del game[TOKENS][self.token.id]

    def told(self) -> str:
        return f"{self.token} is at {self.square}." if self.square else f"{self.token} is off the map."
