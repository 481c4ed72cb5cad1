"""A player's own sheet, on which whatever can be rolled or asked for is a button."""

from collections.abc import Mapping

from domain.core.cast import PRESENCE, Presence, current
from domain.core.engine import Context, Game, Named, Principal, Refusal
from domain.games.kodranni.community.resolution import ResolveEcho
from domain.games.kodranni.rolls.character_rolls import Roll
from domain.games.kodranni.sheet.echoes import AddEcho
from domain.games.kodranni.sheet.foundations import Foundation
from domain.games.kodranni.sheet.inventory import AddItem, ChangeArmour, RemoveItem, Restock
from projections.games.kodranni.pages import RULES
from projections.games.kodranni.snapshot import snapshot_of
from projections.site import Page
from services.cards.model import Button, opens
from services.systems.system import MemberPage


def _in_play(game: Game, actor: Principal) -> Named | None:
    who = current(game, actor)
    return who if who and game[PRESENCE][who.id] is Presence.PLAYING and not actor.storyteller else None


def _draw(context: Context, query: Mapping[str, str]) -> Page:
    if (who := _in_play(context.game, context.actor)) is None:
        raise Refusal("You have no character in play, and so no sheet.")
    sheet = next(each for each in snapshot_of(context.game).characters if each.name == who.name)

    def rolls(name: str) -> Button:
        return opens(name, Roll, as_=who, **{"foundation" if name in list(Foundation) else "skill": name})

    asks = {
        "echoes": [opens("Take on an Echo", AddEcho, as_=who), opens("Ask to resolve one", ResolveEcho)],
        "inventory": [
            opens("Ask for an item", AddItem, as_=who),
            *([opens("Ask to drop one", RemoveItem, as_=who)] if sheet.items else []),
            opens("Ask to change armour", ChangeArmour, as_=who),
            opens("Ask to restock", Restock),
        ],
    }
    shown = {"sheet": sheet, "rules": RULES, "rolls": rolls, "asks": asks, "actor": context.actor}
    return Page(sheet.name, "kodranni/sheet.html", shown)


SHEET_PAGE = MemberPage("My sheet", _draw, lambda game, actor: bool(_in_play(game, actor)))
