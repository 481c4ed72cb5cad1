"""The World page, and a page for each entry. Members get their own, with whatever else they know."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domain.core.engine import Game, Named, Principal
from domain.core.publicity.striking import STRUCK_PICTURES
from domain.core.wording import clipped
from domain.core.wording.prose import without_spoilers
from domain.tools.world.entries import Kind
from domain.tools.world.keeping import AddEntry, RemoveEntry, TieEntries
from domain.tools.world.knowing import Known
from projections.prose import plain_words
from projections.public import page_names
from projections.site import Page
from services.cards.model import Style, opens
from services.features.world.entry_cards import buttons_for
from services.features.world.passages import day_in_words, place_in_the_feed, time_of
from services.features.world.reading import ENTRY_PAGE, Reading, reading_of
from services.features.world.searching import Found, appearances_of
from services.features.world.web_of_ties import web_of
from services.runtime.campaign import Campaign

APPEARANCES = 12


class Sighting(NamedTuple):
    day: str
    text: str
    link: str


class Place(NamedTuple):
    """Where a reader's pages link to."""

    entry: str
    """With {} for an entry's page."""
    world: str
    action: Callable[[Found], str]


def world_page(campaign: Campaign, reader: Principal | None, place: Place) -> Page:
    reading = reading_of(campaign, reader)
    world = reading.world
    groups = {kind.plural: [each for each in world.of_kind(kind) if not each.is_a_foe] for kind in Kind}
    groups["Also met"] = [each for each in world.of_kind(Kind.PERSON) if each.is_a_foe]
    shown = {
        "groups": {title: entries for title, entries in groups.items() if entries},
        "web": web_of(world),
        "relations": world.links,
        "buttons": [opens("Add an entry", AddEntry, Style.PRIMARY), opens("Tie two", TieEntries)] if reader else [],
    }
    return Page("The world", "world.html", shown | _linking(reading, reader, place), "Its people, places and threads.")


def entry_page(campaign: Campaign, reader: Principal | None, place: Place, slug: str) -> Page | None:
    reading = reading_of(campaign, reader)
    world = reading.world
    if (entry := world.entries.get(reading.names.entries_by_page.get(slug, 0))) is None:
        return None
    found = appearances_of(entry, campaign, reader, APPEARANCES)
    shown = {
        "entry": entry,
        "picture": picture_path_of(entry, world.game),
        "relations": world.links_of(entry.id),
        "promises": world.promises_of(entry),
        "sightings": [
            Sighting(
                day_in_words(time_of(each.action), world.game), clipped(str(each.passage), 240), place.action(each)
            )
            for each in found
        ],
        "buttons": [*buttons_for(entry), opens("Remove", RemoveEntry, name=Named(entry.id, ""))] if reader else [],
    }
    summary = clipped(without_spoilers(str(entry.note)), 200)
    return Page(
        entry.name, "entry.html", shown | _linking(reading, reader, place), summary, picture_path_of(entry, world.game)
    )


def picture_path_of(entry: Known, game: Game) -> str:
    return f"art/{entry.picture}.jpg" if entry.picture and entry.picture not in game[STRUCK_PICTURES] else ""


def _linking(reading: Reading, reader: Principal | None, place: Place) -> dict[str, object]:
    game, pages = reading.world.game, reading.names.pages
    sheets = {who: f"sheets/{page}.html" for who, page in page_names(game).items()}
    return {
        "actor": reader,
        "world_page": place.world,
        "page_of": lambda end: place.entry.format(pages[end]) if end in pages else sheets.get(end, ""),
        "linker": lambda root, but=None: reading.names.linker(root + place.entry, but),
        "sheet_of": lambda entry: sheets[entry.sheet.id],
        "picture_of": lambda entry: picture_path_of(entry, game),
        "gist": lambda entry: clipped(" ".join(plain_words(str(entry.note)).split()), 110),
    }


FOR_MEMBERS = Place(ENTRY_PAGE, "world", lambda found: place_in_the_feed(found.action))


def members_page(campaign: Campaign, reader: Principal, query: Mapping[str, str]) -> Page:
    """An entry that has just been renamed or removed gives way to the World page."""
    return entry_page(campaign, reader, FOR_MEMBERS, query.get("entry", "")) or world_page(
        campaign, reader, FOR_MEMBERS
    )
