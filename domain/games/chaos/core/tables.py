"""The four decks and their tables."""

from enum import StrEnum

from domain.core.engine import Collection, Context, Event, Events, Game
from domain.games.chaos.core.cards import read_card
from domain.tools.random_tables.card_files import as_the_table_has_it, cards_added, tables_in

DECKS = ("Souls", "Cook", "Creatures", "Curiosities")


class Table(StrEnum):
    NAMES = "Names"
    ARCHETYPES = "Archetypes"
    CAREERS = "Careers"
    TROUBLES = "Troubles"
    KEEPS = "Keeps"
    STREETS = "Streets"
    PATRONS = "Patrons"
    JOBS = "Jobs"
    RUMOURS = "Rumours"
    SITES = "Sites"
    WEATHER = "Weather"
    TERRAIN = "Terrain"
    WAYSIDE = "Wayside"
    HAZARDS = "Hazards"
    ROOMS = "Rooms"
    OBSTACLES = "Obstacles"
    CHANGES = "Changes"
    TWISTS = "Twists"
    FAVOURS = "Favours"
    SETBACKS = "Setbacks"
    CREATURES = "Creatures"
    GUARDIANS = "Guardians"
    CURIOSITIES = "Curiosities"
    WARES = "Wares"


OUT = Collection("chaos-cards-out", Table, tuple[int, ...], ())
"""The cards of each table that have been drawn since it was last shuffled."""


def built_in(deck: str) -> dict[Table, tuple[str, ...]]:
    return {Table(title): lines for title, lines in tables_in("domain.games.chaos", deck).items()}


def lines_of(game: Game, table: Table) -> tuple[str, ...]:
    decks = (tables_in("domain.games.chaos", deck) for deck in DECKS)
    return as_the_table_has_it(game, table, next(deck[table] for deck in decks if table in deck))


class CardsDrawn(Event, topic="chaos.cards-drawn.1"):
    cards: tuple[tuple[Table, int], ...]
    """Each by its place in its table. One that is already out means that the table was shuffled."""

    def evolve(self, game: Game) -> None:
        for table, place in self.cards:
            game[OUT][table] = with_card(game[OUT][table], place)


def with_card(out: tuple[int, ...], place: int) -> tuple[int, ...]:
    return (place,) if place in out else (*out, place)


def check_own_cards(event: Event, context: Context) -> Events:
    for table, line in cards_added(event, Table):
        card = read_card(line)
        for gear in card.more if table is Table.ARCHETYPES else ():
            read_card(gear)
    yield from ()
