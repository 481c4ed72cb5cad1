"""What the public sees of a rule system that has no sheets of its own: who is in the story."""

from domain.core.campaign import Imported
from domain.core.cast import Entered, Presence, newcomer
from domain.core.engine import Events, Game
from projections.public import Portrayed, Snapshot, heading_of, page_names, portrait_of, public_cast
from projections.site import Page, cast_pages


class Roster(Snapshot):
    characters: list[Portrayed] = []


def snapshot_of(game: Game) -> Roster:
    pages = page_names(game)
    cast = [Portrayed(name=who.name, page=pages[who.id], portrait=portrait_of(game, who)) for who in public_cast(game)]
    return Roster(**heading_of(game), characters=cast)


def pages_of(roster: Roster) -> dict[str, Page]:
    def page_of(name: str, cast: list[Portrayed]) -> Page:
        return Page(name, "roster.html", {"name": name, "cast": cast})

    return cast_pages(page_of(roster.name, roster.characters), roster.characters, lambda who: page_of(who.name, [who]))


def import_events(game: Game, roster: Roster) -> Events:
    yield Imported(characters=len(roster.characters))
    for who in roster.characters:
        yield Entered(character=newcomer(game, who.name), presence=Presence.PLAYING)
