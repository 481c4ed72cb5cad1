"""Pages that differ by who is signed in. Each is a browser table: its controls give commands."""

from collections.abc import Mapping

from domain.table.cast import PLAYERS, REMOVED, current, unmapped
from domain.table.refusal import Refusal
from domain.table.values import MemberId, Principal
from projections.site import Page
from services.cards.model import offered
from services.delivery.notices import unread_letters, waiting
from services.runtime.campaign import Campaign
from services.site.audit import audit
from services.site.desk import desk

PLAY, DESK, AUDIT = "play", "desk", "audit"
CARDS_SHOWN = 30


def is_personal(campaign: Campaign, path: str) -> bool:
    return path in (PLAY, DESK, AUDIT) or path in campaign.system.member_pages


def personal_page(campaign: Campaign, actor: Principal, path: str, query: Mapping[str, str]) -> Page:
    if path == PLAY:
        return feed(campaign, actor)
    if path in campaign.system.member_pages:
        return campaign.system.member_pages[path].draw(campaign.context(actor), query)
    if not actor.storyteller:
        raise Refusal("This is for the Storyteller alone.")
    return desk(campaign, actor) if path == DESK else audit(campaign, actor, query)


def signposts(campaign: Campaign, actor: Principal) -> dict[str, str]:
    """The pages that the masthead offers a member, by path."""
    pages = campaign.system.member_pages.items()
    pages_offered = {path: page.label for path, page in pages if page.is_offered(campaign.game, actor)}
    unread = len(unread_letters(campaign, actor))
    return {
        PLAY: f"Play ({unread})" if unread else "Play",
        **pages_offered,
        **({DESK: "Desk"} if actor.storyteller else {}),
    }


def feed(campaign: Campaign, actor: Principal) -> Page:
    """The latest cards that this member may see, newest first."""
    _, game, recent = campaign.ledger.view
    visible = [action for action in recent if actor.sees(action.audience)][-CARDS_SHOWN:]
    numbers = {action.number for action in visible}
    visible = [action for action in visible if action.folds_into not in numbers]
    context = {"cards": [campaign.card_for(action, game) for action in reversed(visible)], "actor": actor}
    character = current(game, actor)
    first_steps = [] if character or actor.storyteller else [offered(each) for each in unmapped(game).offers]
    return Page(
        "Play",
        "feed.html",
        context | {"character": character, "first_steps": first_steps, "notices": waiting(campaign, actor)},
    )


def seats(campaign: Campaign) -> dict[MemberId, str]:
    """Those whom the demo's visitor can become."""
    game, host = campaign.game, campaign.storyteller.member
    players = {m: str(current(game, Principal(m))) for m in game[PLAYERS].values() if not game[REMOVED][m]}
    return {host: "Storyteller"} | {member: name for member, name in players.items() if member != host}
