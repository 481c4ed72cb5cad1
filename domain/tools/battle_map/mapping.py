"""The commands of the battle map."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from domain.core.cast import CHARACTERS, Presence, cast, persona, plays
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, Named, Refusal
from domain.core.fields import NAME, Number, Pick, Text
from domain.core.wording import Option, fold
from domain.tools.battle_map.maps import (
    BATTLE_MAP,
    GRID,
    GROUND,
    KEPT_MAPS,
    LONGEST_SIDE,
    MAP_CARD,
    MOST_MAPS,
    MOST_TOKENS,
    SEEN,
    TOKENS,
    Drawn,
    FogSet,
    Grid,
    Ground,
    MapBegun,
    MapForgotten,
    MapPictured,
    MapShown,
    Square,
    TokenMoved,
)

ROOM = "room"
BRUSHES = (ROOM, *(each.value for each in Ground if each is not Ground.FOG))


def the_grid(game: Game) -> Grid:
    if not game[GRID].width:
        raise Refusal("There is no map. The Storyteller begins one with “map new”.")
    return game[GRID]


@dataclass(frozen=True)
class Squares(Text):
    length: int = 20

    def read(self, text: str, context: Context) -> str:
        return str(the_grid(context.game).area(super().read(text, context)))


_AREA = Squares("Squares", bare=True, key="at", example="A1-D6")
_SQUARE = Squares("Square", bare=True, key="at", example="C4")


def _one_square(game: Game, text: str) -> Square:
    first, last = game[GRID].area(text)
    if first != last:
        raise Refusal("A token stands on one square.", code=Code.INVALID)
    return first


def _side(label: str) -> Number:
    return Number(label, 2, LONGEST_SIDE, usual=lambda context: (6, 8, 10, 12, 16, 20))


class _Mapping(Command):
    needs = BATTLE_MAP


class NewMap(_Mapping, command="map new", who=Who.STORYTELLER, example="map new The ford width:10 height:8"):
    """Begin a map, all under fog, and put the last one away. The site's Map page is the quick way to draw on it."""

    button = "Begin a map"
    called: Annotated[str, NAME]
    width: Annotated[int, _side("Width")] = 10
    height: Annotated[int, _side("Height")] = 10

    def decide(self, context: Context) -> Events:
        if len(context.game[KEPT_MAPS]) >= MOST_MAPS and fold(self.called) not in context.game[KEPT_MAPS]:
            raise Refusal(f"A campaign keeps at most {MOST_MAPS} maps. Use “map forget”.", code=Code.LIMIT)
        grid = Grid(name=self.called, width=self.width, height=self.height)
        yield MapBegun(title=self.called, previous=context.game[MAP_CARD], grid=grid)


def _kept_maps(context: Context) -> Sequence[Option[str]]:
    return [Option(each.grid.name, each.grid.name) for each in context.game[KEPT_MAPS].values()]


_KEPT = Pick("map", _kept_maps, bare=True, key="name", if_no_options="No map is put away.")


class OpenMap(_Mapping, command="map open", who=Who.STORYTELLER):
    """Take out a map that was put away, with its fog and its tokens as you left them."""

    button = "Take out a map"
    called: Annotated[str, _KEPT]

    def decide(self, context: Context) -> Events:
        yield MapBegun(
            title=self.called, previous=context.game[MAP_CARD], grid=Grid(name=self.called), is_taken_out=True
        )


class ForgetMap(_Mapping, command="map forget", who=Who.STORYTELLER):
    """Stop keeping a map that was put away."""

    button = "Forget a map"
    screened = True
    called: Annotated[str, _KEPT]

    def decide(self, context: Context) -> Events:
        yield MapForgotten(name=self.called)


class PictureMap(_Mapping, command="map picture", who=Who.STORYTELLER):
    """Gives the map its picture. No catalogue lists it, since a picture arrives as a file."""

    picture: str

    def decide(self, context: Context) -> Events:
        the_grid(context.game)
        yield MapPictured(card=context.game[MAP_CARD], picture=self.picture)


class PutMapAway(_Mapping, command="map close", who=Who.STORYTELLER):
    """Put the map away. It is kept, for “map open”."""

    button = "Put the map away"

    def decide(self, context: Context) -> Events:
        the_grid(context.game)
        yield MapBegun(title="", previous=context.game[MAP_CARD], grid=Grid())


class ShowMap(_Mapping, command="map show", aliases=("map",)):
    """Bring the map's card down to the latest place in the channel."""

    button = "Show the map"

    def decide(self, context: Context) -> Events:
        yield MapShown(title=the_grid(context.game).name, previous=context.game[MAP_CARD])


class Draw(_Mapping, command="map draw", who=Who.STORYTELLER, example="map draw room A1-D6"):
    """Draw a walled room, or fill squares with wall, door, water, rubble or floor."""

    button = "Draw on the map"
    screened = True
    brush: Annotated[str, Pick("ground", lambda context: [Option(each, each) for each in BRUSHES], bare=True)]
    area: Annotated[str, _AREA]

    def decide(self, context: Context) -> Events:
        game, is_a_room = context.game, self.brush == ROOM
        ground = Ground.WALL if is_a_room else Ground(self.brush)
        yield Drawn(card=game[MAP_CARD], area=game[GRID].area(self.area), ground=ground, is_a_room=is_a_room)


class LiftFog(_Mapping, command="map reveal", who=Who.STORYTELLER, example="map reveal A1-D6"):
    """Lift the fog from some squares."""

    button = "Lift the fog"
    lifts: ClassVar[bool] = True
    area: Annotated[str, _AREA]

    def decide(self, context: Context) -> Events:
        game = context.game
        yield FogSet(card=game[MAP_CARD], is_secret=False, area=game[GRID].area(self.area), is_lifted=self.lifts)


class LayFog(LiftFog, command="map hide", who=Who.STORYTELLER, example="map hide A1-D6"):
    """Cover some squares with fog again."""

    button = "Lay the fog"
    lifts = False


def _moved(context: Context, token: Named, square: Square | None) -> TokenMoved:
    """Only a character's step in the open is public. The card shows any other token that can be seen."""
    game = context.game
    if token.id not in game[TOKENS] and len(game[TOKENS]) >= MOST_TOKENS:
        raise Refusal(f"A map holds at most {MOST_TOKENS} tokens.", code=Code.LIMIT)
    is_open = token.id in game[CHARACTERS] and (square is None or game[SEEN][str(square)])
    return TokenMoved(card=game[MAP_CARD], is_secret=not is_open, token=token, square=square)


class AddToken(_Mapping, command="map token", who=Who.STORYTELLER, example="map token Wolf at:C4"):
    """Put a token on the map, for anything that is not a character."""

    button = "Add a token"
    screened = True
    called: Annotated[str, NAME]
    square: Annotated[str, replace(_SQUARE, bare=False)]

    def decide(self, context: Context) -> Events:
        there = (each for each in movable(context) if fold(each.name) == fold(self.called))
        token = next(there, None) or context.game.new(self.called)
        yield _moved(context, token, _one_square(context.game, self.square))


def movable(context: Context) -> list[Named]:
    game, actor = context.game, context.actor
    own = [who for who in cast(game, Presence.PLAYING) if actor.storyteller or plays(game, actor, who)]
    placed = (game[CHARACTERS].get(each, token.named) for each, token in game[TOKENS].items() if actor.storyteller)
    return list(dict.fromkeys([*own, *placed]))


def _tokens(context: Context) -> Sequence[Option[Named]]:
    context.confide(context.actor.storyteller)
    return [Option(each, each.name) for each in movable(context)]


_TOKEN = Pick("token", _tokens, bare=True, suggest=persona)


class MoveToken(_Mapping, command="map move", example="map move C4"):
    """Move your token to a square that can be seen. The Storyteller moves any, anywhere."""

    button = "Move a token"
    verb = "Move"
    square: Annotated[str, _SQUARE]
    token: Annotated[Named, _TOKEN]

    def decide(self, context: Context) -> Events:
        game, square = context.game, _one_square(context.game, self.square)
        if not context.actor.storyteller and not game[SEEN][str(square)]:
            raise Refusal(f"{square} is under fog.")
        if not context.actor.storyteller and game[GROUND][str(square)] is Ground.WALL:
            raise Refusal(f"{square} is a wall.")
        yield _moved(context, self.token, square)


class RemoveToken(_Mapping, command="map remove", example="map remove Mara"):
    """Take a token off the map."""

    button = "Remove a token"
    token: Annotated[Named, _TOKEN]

    def decide(self, context: Context) -> Events:
        if self.token.id not in context.game[TOKENS]:
            raise Refusal(f"{self.token} is not on the map.")
        yield _moved(context, self.token, None)
