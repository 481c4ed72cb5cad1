"""Random tables, and decks, which draw without replacement. Anyone uses them, and only the Storyteller reads them."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.core.cast import name_of, persona
from domain.core.commands import Command, Who
from domain.core.engine import Collection, Context, Event, Events, Frozen, Game, Named, Offer, Refusal, order
from domain.core.fields import Number, Options, Pick
from domain.core.wording import Option, counted, fold, listed
from domain.dice.source import draw
from domain.tools.random_tables.listings import Listing, totals_of

MOST_DRAWN = 10


class RandomTable(Frozen):
    named: Named
    listing: Listing
    is_deck: bool

    @property
    def size(self) -> str:
        return size_of(self.listing, is_deck=self.is_deck)


TABLES = Collection("random-tables", int, RandomTable, is_prose=False)
# Kept apart from TABLES so that revert sees two tables of one name as touching the same thing.
TABLE_NAMES = Collection("table-names", str, bool)
DRAWN = Collection("drawn-cards", int, tuple[int, ...], ())


def cards_left(game: Game, deck: Named) -> list[int]:
    """In a deck, an entry with a range such as 1-4 stands for four copies of that card."""
    drawn = set(game[DRAWN][deck.id])
    return [card for card in totals_of(game[TABLES][deck.id].listing.die) if card not in drawn]


def table_called(game: Game, name: str) -> RandomTable | None:
    return next((each for each in game[TABLES].values() if fold(each.named.name) == fold(name)), None)


def size_of(listing: Listing, *, is_deck: bool) -> str:
    if is_deck:
        return counted(len(totals_of(listing.die)), "card")
    return f"{counted(len(listing.entries), 'entry', 'entries')} on {listing.die}"


def table_options(*, is_deck: bool | None) -> Options:
    def options(context: Context) -> Sequence[Option[Named]]:
        kept = sorted(context.game[TABLES].values(), key=lambda each: fold(each.named.name))
        return [Option(each.named, each.named.name, each.size) for each in kept if is_deck in (None, each.is_deck)]

    return options


ANY_TABLE = Pick("table or deck", table_options(is_deck=None), bare=True)


class TableSet(Event, topic="tools.table-set.1"):
    table: Named
    listing: Listing
    is_deck: bool
    replaces: bool = False
    left_out: tuple[str, ...] = ()
    """The first few lines of its file that are not entries."""
    lines_left_out: int = 0
    is_die_assumed: bool = False

    @property
    def kept(self) -> RandomTable:
        return RandomTable(named=self.table, listing=self.listing, is_deck=self.is_deck)

    def evolve(self, game: Game) -> None:
        game[TABLES][self.table.id] = self.kept
        game[TABLE_NAMES][fold(self.table.name)] = True
        del game[DRAWN][self.table.id]

    def told(self) -> str:
        ready = f"The {'deck' if self.is_deck else 'table'} “{self.table}” is ready, with {self.kept.size}."
        return ready + (" It replaces the one of that name." if self.replaces else "")

    def transforms(self) -> Iterable[Named]:
        return (self.table,)


class TableRemoved(Event, topic="tools.table-removed.1"):
    table: Named

    def evolve(self, game: Game) -> None:
        del game[TABLES][self.table.id]
        del game[TABLE_NAMES][fold(self.table.name)]
        del game[DRAWN][self.table.id]

    def told(self) -> str:
        return f"“{self.table}” is put away."


class Drew(Event, topic="tools.cards-drawn.1"):
    name: str
    deck: Named
    cards: tuple[int, ...]
    texts: tuple[str, ...]
    left: int

    def evolve(self, game: Game) -> None:
        game[DRAWN][self.deck.id] += self.cards

    def told(self) -> str:
        return f"{self.name} draws from “{self.deck}”: {listed(self.texts)}"


class Shuffled(Event, topic="tools.deck-shuffled.1"):
    deck: Named

    def evolve(self, game: Game) -> None:
        del game[DRAWN][self.deck.id]

    def told(self) -> str:
        return f"The deck “{self.deck}” is shuffled, with every card back in it."


class RemoveTable(
    Command, command="table remove", who=Who.STORYTELLER, aliases=("deck remove",), example="table remove Weather"
):
    """Remove a random table or a deck."""

    verb = "Put it away"
    table: Annotated[Named, ANY_TABLE]

    def decide(self, context: Context) -> Events:
        yield TableRemoved(table=self.table)


_DECK = Pick("deck", table_options(is_deck=True), bare=True)


class Draw(Command, command="deck draw", example="deck draw Fates 2", aliases=("draw",)):
    """Draw from a deck, in the open. A card stays out until the deck is shuffled."""

    button = "Draw from a deck"
    verb = "Draw"
    deck: Annotated[Named, _DECK]
    count: Annotated[int, Number("Cards", 1, MOST_DRAWN, bare=True, usual=lambda context: range(1, 6))] = 1

    def decide(self, context: Context) -> Events:
        left, listing = cards_left(context.game, self.deck), context.game[TABLES][self.deck.id].listing
        if len(left) < self.count:
            shuffle = Offer("Shuffle it", order(Shuffle.name, deck=self.deck))
            raise Refusal(f"“{self.deck}” has {counted(len(left), 'card')} left.", shuffle)
        cards = tuple(draw(context.dice, left, self.count))
        texts, name = tuple(map(listing.at, cards)), name_of(context, persona(context))
        yield Drew(name=name, deck=self.deck, cards=cards, texts=texts, left=len(left) - self.count)


class Shuffle(Command, command="deck shuffle", who=Who.BY_REQUEST, example="deck shuffle Fates", aliases=("shuffle",)):
    """Put every card back in a deck."""

    verb = "Shuffle"
    deck: Annotated[Named, _DECK]

    def needs_no_approval(self, context: Context) -> bool:
        return not cards_left(context.game, self.deck)

    def decide(self, context: Context) -> Events:
        if not context.game[DRAWN][self.deck.id]:
            raise Refusal(f"“{self.deck}” needs no shuffle: every card is in it, and each draw is at random.")
        yield Shuffled(deck=self.deck)
