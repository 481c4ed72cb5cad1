"""Random tables, and decks, which draw without replacement. Anyone uses them, and only the Storyteller reads them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from domain.dice.source import draw
from domain.table.cast import name_of, persona
from domain.table.commands import Command, Who
from domain.table.context import Context
from domain.table.events import Event, Events
from domain.table.fields import NAME_LENGTH, Lines, Number, Options, Pick, Text
from domain.table.names import Option, fold
from domain.table.prose import counted, listed
from domain.table.refusal import Code, Offer, Refusal
from domain.table.roll_secrecy import AUDIENCE, Sight, Throw, require_physical_dice, veil_for
from domain.table.state import Game, Shelf
from domain.table.values import Frozen, Named, order
from domain.tools.expressions import FACES, outcome_of
from domain.tools.listings import LONGEST_LISTING, Listing, read_listing

MOST_TABLES = 100
MOST_DRAWN = 10


class RandomTable(Frozen):
    named: Named
    listing: Listing
    is_deck: bool


TABLES = Shelf("random-tables", int, RandomTable, is_prose=False)
# Kept apart from TABLES so that revert sees two tables of one name as touching the same thing.
TABLE_NAMES = Shelf("table-names", str, bool)
DRAWN = Shelf("drawn-cards", int, tuple[int, ...], ())


def cards_left(game: Game, deck: Named) -> list[int]:
    """In a deck, an entry with a range such as 1-4 stands for four copies of that card."""
    listing, drawn = game[TABLES][deck.id].listing, set(game[DRAWN][deck.id])
    return [card for card in range(listing.dice, listing.dice * listing.sides + 1) if card not in drawn]


def size_of(table: RandomTable) -> str:
    listing = table.listing
    if table.is_deck:
        return counted(listing.dice * (listing.sides - 1) + 1, "card")
    return f"{counted(len(listing.entries), 'entry', 'entries')} on {listing.die}"


def _options(*, is_deck: bool | None) -> Options:
    def options(context: Context) -> Sequence[Option[Named]]:
        kept = sorted(context.game[TABLES].values(), key=lambda each: fold(each.named.name))
        return [Option(each.named, each.named.name, size_of(each)) for each in kept if is_deck in (None, each.is_deck)]

    return options


ANY_TABLE = Pick("table or deck", _options(is_deck=None), bare=True)


class TableSet(Event, topic="tools.table-set.1"):
    table: Named
    listing: Listing
    is_deck: bool

    @property
    def kept(self) -> RandomTable:
        return RandomTable(named=self.table, listing=self.listing, is_deck=self.is_deck)

    def evolve(self, game: Game) -> None:
        game[TABLES][self.table.id] = self.kept
        game[TABLE_NAMES][fold(self.table.name)] = True
        del game[DRAWN][self.table.id]

    def told(self) -> str:
        return f"The {'deck' if self.is_deck else 'table'} “{self.table}” is ready, with {size_of(self.kept)}."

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


class TableRolled(Throw, topic="tools.table-rolled.1"):
    name: str
    table: Named
    sides: int
    faces: tuple[int, ...]
    by_hand: bool
    entry: str

    def thrown(self) -> Iterable[tuple[int, int]]:
        return () if self.by_hand else ((self.sides, face) for face in self.faces)

    def told(self) -> str:
        return f"{self.name} rolls on “{self.table}”: {self.entry}"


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


class AddTable(
    Command, command="table add", who=Who.STORYTELLER, example="table add Weather entries:1-4 Rain | 5-6 Fog"
):
    """Make or replace a random table: an entry to a line, with or without die ranges."""

    verb = "Keep it"
    screened = True
    is_deck: ClassVar[bool] = False
    called: Annotated[str, Text("Name", NAME_LENGTH, bare=True, key="name")]
    entries: Annotated[str, Lines("Entries, one to a line", LONGEST_LISTING, from_a_file=True)]

    def decide(self, context: Context) -> Events:
        kept = context.game[TABLES]
        earlier = next((each for each in kept.values() if fold(each.named.name) == fold(self.called)), None)
        if earlier and earlier.is_deck != self.is_deck:
            raise Refusal(f"A {'deck' if earlier.is_deck else 'table'} is already called {earlier.named}.")
        if earlier is None and len(kept) >= MOST_TABLES:
            raise Refusal(
                f"A campaign holds at most {MOST_TABLES} tables and decks. Remove one first.", code=Code.LIMIT
            )
        named = Named(earlier.named.id, self.called) if earlier else context.game.new(self.called)
        yield TableSet(table=named, listing=read_listing(self.entries), is_deck=self.is_deck)


class AddDeck(AddTable, command="deck add", who=Who.STORYTELLER, example="deck add Fates entries:Crow | Crown | Well"):
    """Make or replace a deck: a card to a line. A range, as in “1-4 Blank”, gives copies."""

    is_deck = True


class RemoveTable(
    Command, command="table remove", who=Who.STORYTELLER, aliases=("deck remove",), example="table remove Weather"
):
    """Remove a random table or a deck."""

    verb = "Put it away"
    table: Annotated[Named, ANY_TABLE]

    def decide(self, context: Context) -> Events:
        yield TableRemoved(table=self.table)


class RollTable(Command, command="table roll", example="table roll Weather"):
    """Roll on a random table."""

    button = "Roll on a table"
    verb = "Roll"
    table: Annotated[Named, Pick("random table", _options(is_deck=False), bare=True)]
    sight: Annotated[Sight, AUDIENCE] = Sight.PUBLIC
    faces: Annotated[tuple[int, ...], FACES] = ()

    def decide(self, context: Context) -> Events:
        if self.faces:
            require_physical_dice(context)
        listing, who = context.game[TABLES][self.table.id].listing, persona(context)
        faces = tuple(die.face for die in outcome_of(listing.die, context.dice, self.faces).handfuls[0].dice)
        yield TableRolled(
            name=name_of(context, who),
            table=self.table,
            sides=listing.sides,
            faces=faces,
            by_hand=bool(self.faces),
            entry=listing.at(sum(faces)),
            veil=veil_for(self.sight, context, who),
        )


_DECK = Pick("deck", _options(is_deck=True), bare=True)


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
