"""The links that cards carry. They lead to the live site during a game session, and to the archive between them."""

from dataclasses import replace

from domain.table.campaign import SESSION, SessionTurned
from domain.table.events import Event
from domain.table.publication import ARCHIVE_ADDRESS
from domain.table.values import Named
from projections.public import page_names
from services.cards.model import Card, Link
from services.commands.intents import Caller
from services.members.access import pass_for
from services.runtime.campaign import Campaign


def page_links(label: str, page: str, campaign: Campaign, caller: Caller) -> list[Link]:
    archive = campaign.game[ARCHIVE_ADDRESS]
    if archive and caller.account and not (campaign.game[SESSION].open and caller.site):
        return [Link(f"{label}, in the archive", archive + page)]
    return [] if caller.site is None else [Link(label, caller.site + campaign.access.share_link(page))]


def sheet_links(character: Named, campaign: Campaign, caller: Caller) -> list[Link]:
    """A tunnel's address changes and takes its cookies with it, so whoever asks in chat gets a fresh way in."""
    page = f"sheets/{page_names(campaign.public_game())[character.id]}.html"
    return [*page_links("The sheet", page, campaign, caller), *way_in(page, campaign, caller)]


def way_in(page: str, campaign: Campaign, caller: Caller) -> list[Link]:
    if caller.site is None or caller.account is None:
        return []
    link = campaign.access.sign_in_link(pass_for(caller.actor, campaign.game, landing=page))
    return [Link("Open it signed in (yours alone, once)", caller.site + link, personal=True)]


def with_live_link(card: Card, event: Event, campaign: Campaign, site: str | None) -> Card:
    if site and isinstance(event, SessionTurned) and event.session.open:
        return replace(card, body=(*card.body, Link("Watch it live", site + campaign.access.share_link("table.html"))))
    return card
