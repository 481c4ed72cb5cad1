"""The links that cards carry. They lead to the live site during a game session, and to the archive between them."""

from dataclasses import replace

from domain.core.campaign import SESSION, SessionTurned
from domain.core.engine import Event
from domain.core.engine.values import Agency
from domain.core.publicity.publication import ARCHIVE_ADDRESS
from projections.public import Portrayed
from services.cards.model import Card, Link
from services.commands.intents import Caller
from services.members.access import pass_for
from services.runtime.campaign import Campaign


def page_links(label: str, page: str, campaign: Campaign, caller: Caller) -> list[Link]:
    archive = campaign.game[ARCHIVE_ADDRESS]
    if archive and caller.account and not (campaign.game[SESSION].open and caller.site):
        return [Link(f"{label}, in the archive", archive + page)]
    return live_links(label, page, campaign, caller)


def live_links(label: str, page: str, campaign: Campaign, caller: Caller) -> list[Link]:
    if caller.site is None:
        return []
    own_key = campaign.keys.key_of(caller.actor.member)
    return [Link(label, f"{caller.site}{campaign.access.root}{page}?key={own_key}", personal=True)]


def member_links(label: str, page: str, campaign: Campaign, caller: Caller) -> list[Link]:
    """To a page that only members have. It holds no key, so it takes a browser that is signed in."""
    return [Link(label, f"{caller.site}{campaign.access.root}{page}")] if caller.site else []


def sheet_page(sheet: Portrayed) -> str:
    return f"sheets/{sheet.page}.html"


def issue_sign_in(page: str, campaign: Campaign, caller: Caller) -> str | None:
    """A new one-time link that signs a person in and opens `page`. It is stored, so call this from a query's `result`.

    People in chat get one every time, because a tunnel's address changes, and their cookies are lost when it does.
    """
    if caller.site is None or caller.account is None or caller.actor.agency is not Agency.PERSON:
        return None
    return caller.site + campaign.access.sign_in_link(pass_for(caller.actor, campaign.game, landing=page))


def sign_in_links(url: str | None) -> list[Link]:
    return [Link("Open it signed in (yours alone, once)", url, personal=True)] if url else []


def with_live_link(card: Card, event: Event, campaign: Campaign, site: str | None) -> Card:
    if site and isinstance(event, SessionTurned) and event.session.open:
        return replace(card, body=(*card.body, Link("Watch it live", site + campaign.share_link("table.html"))))
    return card
