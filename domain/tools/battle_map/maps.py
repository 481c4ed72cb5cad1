"""The battle map. The Storyteller's drawing is secret, and `public_view` is the only way that any of it gets out."""

import re
from collections.abc import Iterable
from enum import StrEnum
from string import ascii_uppercase
from typing import NamedTuple
from zlib import crc32

from domain.core.cast import CHARACTERS, audience_of
from domain.core.engine import (
    Audience,
    Backstage,
    Code,
    Collection,
    Event,
    Frozen,
    Game,
    Named,
    Refusal,
    RevertPolicy,
    Slot,
)
from domain.core.engine.features import Feature
from domain.core.engine.values import stored_by_name
from domain.core.publicity.portraits import PORTRAIT
from domain.core.publicity.striking import STRUCK_PICTURES
from domain.core.wording import fold, listed, quoted

BATTLE_MAP = Feature("map", "The Storyteller draws a battle map, with tokens and fog of war.")

LONGEST_SIDE = len(ascii_uppercase)
MOST_TOKENS = 60
MOST_MAPS = 30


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
    picture: str = ""
    """The digest of the Storyteller's own picture, which is stretched over the squares."""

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


class KeptMap(Frozen):
    grid: Grid
    ground: tuple[tuple[str, Ground], ...]
    seen: tuple[str, ...]
    tokens: tuple[Token, ...]


KEPT_MAPS = Collection("maps-kept", str, KeptMap, is_prose=False)
"""Those that are put away, as they were left, by folded name."""


class Piece(NamedTuple):
    name: str
    square: Square
    is_a_character: bool
    portrait: str = ""

    @property
    def initials(self) -> str:
        """Rat 2 is R2, and Mara is Ma."""
        first, *others = self.name.split()
        return (first[0] + others[-1][0]).upper() if others else first[:2].capitalize()


class MapView(NamedTuple):
    rows: tuple[tuple[Ground, ...], ...]
    pieces: tuple[Piece, ...]
    art: str = ""
    """The digest of its picture. Only what draws the fog over it may fetch that."""

    @property
    def path(self) -> str:
        """Of its picture on the site. It changes with the fog, so that a page asks again."""
        return f"map/{crc32(repr((self.art, self.rows)).encode())}.jpg"

    def __str__(self) -> str:
        return listed((f"{each.name} at {each.square}" for each in self.pieces), most=20) or "No token is in sight."


def view_of(game: Game, *, through_fog: bool) -> MapView:
    def is_shown(square: Square) -> bool:
        return through_fog or game[SEEN][str(square)]

    def portrait_of(who: Named) -> str:
        is_public = who.id in game[CHARACTERS] and audience_of(game, who) is None
        return game[PORTRAIT][who.id] if is_public and game[PORTRAIT][who.id] not in game[STRUCK_PICTURES] else ""

    grid, tokens = game[GRID], (each for each in game[TOKENS].values() if is_shown(each.square))
    rows = ([Square(column, row) for column in range(grid.width)] for row in range(grid.height))
    names = game[CHARACTERS]
    return MapView(
        tuple(tuple(game[GROUND][str(each)] if is_shown(each) else Ground.FOG for each in row) for row in rows),
        tuple(
            Piece(names.get(e.named.id, e.named).name, e.square, e.named.id in names, portrait_of(e.named))
            for e in tokens
        ),
        "" if grid.picture in game[STRUCK_PICTURES] else grid.picture,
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
    """All floor, and all under fog, unless it is taken out again. One with no squares only puts the last map away."""

    revert_policy = RevertPolicy.CHANGE
    grid: Grid
    is_taken_out: bool = False

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        if game[GRID].width:
            seen = tuple(sorted(square for square, is_seen in game[SEEN].items() if is_seen))
            ground, tokens = tuple(sorted(game[GROUND].items())), tuple(game[TOKENS].values())
            game[KEPT_MAPS][fold(game[GRID].name)] = KeptMap(grid=game[GRID], ground=ground, seen=seen, tokens=tokens)
        game[GRID] = self.grid
        game[GROUND].clear()
        game[SEEN].clear()
        game[TOKENS].clear()
        if (kept := game[KEPT_MAPS].pop(fold(self.grid.name), None)) and self.is_taken_out:
            game[GRID] = kept.grid
            game[GROUND].update(kept.ground)
            game[SEEN].update(dict.fromkeys(kept.seen, True))
            game[TOKENS].update({each.named.id: each for each in kept.tokens})


class MapForgotten(Backstage, topic="tools.map-forgotten.1"):
    name: str

    def evolve(self, game: Game) -> None:
        del game[KEPT_MAPS][fold(self.name)]

    def told(self) -> str:
        return f"The map {self.name} is no longer kept."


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


class MapPictured(_Change, topic="tools.map-pictured.1"):
    picture: str

    def evolve(self, game: Game) -> None:
        game[GRID] = game[GRID].model_copy(update={"picture": self.picture})

    def told(self) -> str:
        return "The map has its picture. The table sees it where the fog is lifted."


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
