"""Pages that differ by who is signed in. Each is a browser table: its controls give commands."""

from collections.abc import Mapping

from domain.core.cast import PLAYERS, REMOVED, current
from domain.core.engine import MemberId, Principal, Refusal
from projections.public import page_names
from projections.site import Page
from services.delivery.notices import unread_letters
from services.features.home.inbox import runs_the_table
from services.features.world.pages import members_page
from services.runtime.campaign import Campaign
from services.site.audit import audit
from services.site.desk import desk
from services.site.feed import earlier
from services.site.play import play

PLAY, EARLIER, DESK, AUDIT, WORLD = "play", "earlier", "desk", "audit", "world"
SHEET = "sheet"
"""A rule system may give a member's own sheet this path, in place of its public page."""
SEARCHES = (EARLIER, AUDIT)
"""These read far back in the record, and are not drawn again as the game goes on."""


def is_personal(campaign: Campaign, path: str) -> bool:
    return path in (PLAY, DESK, WORLD, *SEARCHES) or path in campaign.system.member_pages


def personal_page(campaign: Campaign, actor: Principal, path: str, query: Mapping[str, str]) -> Page:
    if path == EARLIER:
        return earlier(campaign, actor, query)
    if path == WORLD:
        return members_page(campaign, actor, query)
    if path == PLAY or path in campaign.system.member_pages:
        own = campaign.system.member_pages.get(path)
        page = own.draw(campaign.context(actor), query) if own else play(campaign, actor, query)
        return page._replace(title=campaign.censored(page.title), context=campaign.censored(page.context))
    if not actor.storyteller:
        raise Refusal("This is for the Storyteller alone.")
    return desk(campaign, actor) if path == DESK else audit(campaign, actor, query)


def page_standing_for(campaign: Campaign, command: str) -> str | None:
    pages = campaign.system.member_pages.items()
    return next((path for path, page in pages if any(spec.name == command for spec in page.stands_for)), None)


def signposts(campaign: Campaign, actor: Principal, here: str) -> dict[str, str]:
    """The pages that the masthead offers a member, by path."""
    pages = campaign.system.member_pages.items()
    pages_offered = {path: page.label for path, page in pages if page.is_offered(campaign.game, actor)}
    unread = 0 if here == PLAY else len(unread_letters(campaign, actor))
    return {
        PLAY: f"Play ({unread})" if unread else "Play",
        **({} if SHEET in pages_offered else _own_sheet(campaign, actor)),
        **pages_offered,
        **({DESK: "Desk"} if actor.storyteller else {}),
    }


def _own_sheet(campaign: Campaign, actor: Principal) -> dict[str, str]:
    who = None if runs_the_table(campaign, actor) else current(campaign.game, actor)
    page = who and page_names(campaign.public_game()).get(who.id)
    return {f"sheets/{page}.html": "My sheet"} if page else {}


def seats(campaign: Campaign) -> dict[MemberId, str]:
    """Those whom the demo's visitor can become."""
    game, host = campaign.game, campaign.storyteller.member
    players = {m: str(current(game, Principal(m))) for m in game[PLAYERS].values() if not game[REMOVED][m]}
    return {host: "Storyteller"} | {
        member: campaign.censored(name) for member, name in players.items() if member != host
    }
