"""Pages that differ by who is signed in."""

from collections.abc import Callable

from domain.table.cast import PLAYERS, REMOVED, current
from domain.table.values import Actor, MemberId
from projections.site import Page
from services.action_cards import card_for
from services.campaign import Campaign

PLAY = "play"
CARDS_SHOWN = 30


def feed(campaign: Campaign, actor: Actor) -> Page:
    """The latest cards that this member may see, newest first."""
    _, game, recent = campaign.ledger.view
    visible = [action for action in recent if actor.sees(action.audience)][-CARDS_SHOWN:]
    context = {"cards": [card_for(action, game) for action in reversed(visible)], "actor": actor}
    return Page("Play", "feed.html", context | {"character": current(game, actor)})


def seats(campaign: Campaign) -> dict[MemberId, str]:
    """Those whom the demo's visitor can become."""
    game, host = campaign.game, campaign.storyteller.member
    players = {m: str(current(game, Actor(m))) for m in game[PLAYERS].values() if not game[REMOVED][m]}
    return {host: "Storyteller"} | {member: name for member, name in players.items() if member != host}


PERSONAL_PAGES: dict[str, Callable[[Campaign, Actor], Page]] = {PLAY: feed}
