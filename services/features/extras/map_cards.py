"""The map's card, and the page on which it is drawn and played."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from domain.core.commands import CommandSpec
from domain.core.engine import Context, Game, RawCommand, order
from domain.core.engine.values import token
from domain.tools.battle_map.mapping import (
    BRUSHES,
    AddToken,
    Draw,
    ForgetMap,
    LayFog,
    LiftFog,
    MoveToken,
    NewMap,
    OpenMap,
    PutMapAway,
    RemoveToken,
    movable,
)
from domain.tools.battle_map.maps import BATTLE_MAP, GRID, KEPT_MAPS, MAP_CARD, SEEN, MapShown, public_view, view_of
from projections.censor import Censor
from projections.site import Page
from services.cards.card_set import CardSet
from services.cards.controls import CommandControl
from services.cards.model import Card, Picture, opens
from services.systems.system import MemberPage

CARDS = CardSet()


def _with_the_map(card: Card, game: Game) -> Card:
    view = public_view(game)
    return replace(card, body=(*card.body, view), picture=Picture(f"A battle map. {view}", battle_map=view))


def is_laid_out(game: Game) -> bool:
    return BATTLE_MAP.is_on(game) and bool(game[GRID].width)


@CARDS.decorate_card.register
def _map(event: MapShown, card: Card, game: Game) -> Card:
    if card.number != game[MAP_CARD] or not is_laid_out(game):
        return card
    buttons = (opens("Move", MoveToken), opens("Lift the fog", LiftFog), opens("Add a token", AddToken))
    return replace(_with_the_map(card, Censor(game).game(game)), buttons=buttons)


def map_on_show(game: Game) -> list[Card]:
    return [_with_the_map(Card(game[GRID].name), game)] if is_laid_out(game) else []


class Tool(NamedTuple):
    group: str
    label: str
    order: RawCommand
    """A square completes it."""
    hint: str
    takes_an_area: bool = False


def _tools(context: Context) -> dict[str, Tool]:
    moves = {
        token(each): Tool("Tokens", each.name, order(MoveToken.name, token=each), f"Tap where {each} goes.")
        for each in movable(context)
    }
    if not context.actor.storyteller:
        return moves
    hint = "Tap, or drag. Players see nothing that is hatched."
    return {
        **{e: Tool("Brushes", e.title(), order(Draw.name, brush=e), hint, takes_an_area=True) for e in BRUSHES},
        "reveal": Tool("Fog", LiftFog.button, order(LiftFog.name), hint, takes_an_area=True),
        "hide": Tool("Fog", LayFog.button, order(LayFog.name), hint, takes_an_area=True),
        "new": Tool("Tokens", AddToken.button, order(AddToken.name), "Tap where the new token goes."),
        **moves,
    }


def _page(context: Context, query: Mapping[str, str]) -> Page:
    BATTLE_MAP.require(context.game, context.actor)
    is_telling, game = context.actor.storyteller, Censor(context.game).game(context.game)
    tools = _tools(replace(context, game=game))
    tool = tools.get(query.get("tool", "")) or next(iter(tools.values()), None)
    specs: list[type[CommandSpec]] = [RemoveToken, NewMap, PutMapAway] if game[GRID].width else [NewMap]
    specs += [OpenMap, ForgetMap] if game[KEPT_MAPS] else []
    shown = {
        "actor": context.actor,
        "grid": game[GRID],
        "view": view_of(game, through_fog=is_telling),
        "fogged": lambda square: is_telling and not game[SEEN][square],
        "tools": tools,
        "tool": tool,
        "control": str(CommandControl(tool.order)) if tool else "",
        "commands": [opens(spec.caption(), spec) for spec in specs if is_telling],
    }
    return Page("The map", "map.html", shown)


MAP_PAGE = MemberPage("Map", _page, lambda game, actor: BATTLE_MAP.is_on(game))
