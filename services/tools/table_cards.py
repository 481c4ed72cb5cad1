"""Cards for random tables and decks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.table.commands import Who
from domain.table.context import Context
from domain.table.prose import counted
from domain.table.state import Game
from domain.table.values import Frozen, Named
from domain.tools.listings import Entry
from domain.tools.tables import (
    ANY_TABLE,
    TABLES,
    AddDeck,
    AddTable,
    Draw,
    Drew,
    RandomTable,
    RemoveTable,
    RollTable,
    Shuffle,
    Shuffled,
    TableRolled,
    TableSet,
    cards_left,
    size_of,
)
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Die, Fact, Style, Thrown, opens, runs
from services.commands.intents import Caller
from services.commands.paging import Paged
from services.commands.queries import Query
from services.runtime.campaign import Campaign

BUTTONS_SHOWN = 15

CARDS = CardSet()


class TableSummary(Frozen):
    """Without its entries, which only the Storyteller may read."""

    named: Named
    is_deck: bool
    size: str
    """Such as "52 cards" or "6 entries on 2d6"."""
    cards_left: int | None


class TableSummaries(Frozen):
    tables: tuple[TableSummary, ...]


class TableEntry(Frozen):
    low: int
    high: int
    text: str


class TableContents(Frozen):
    table: TableSummary
    entries: tuple[TableEntry, ...]


def entry_facts(entries: Sequence[Entry | TableEntry]) -> list[Fact]:
    return [Fact(f"{each.low}–{each.high}" if each.low < each.high else str(each.low), each.text) for each in entries]


def _use(table: Named, label: str = "", *, is_deck: bool) -> Button:
    if is_deck:
        return runs(label or "Draw", Draw, deck=table)
    return runs(label or "Roll on it", RollTable, table=table)


def _still(game: Game, table: Named, label: str = "") -> tuple[Button, ...]:
    """The button that uses a table, unless the table has since been removed."""
    kept = game[TABLES].get(table.id)
    return (_use(kept.named, label, is_deck=kept.is_deck),) if kept else ()


@CARDS.leads_to.register
def _set(event: TableSet, game: Game) -> Sequence[Button]:
    return _still(game, event.table)


@CARDS.leads_to.register
def _shuffled(event: Shuffled, game: Game) -> Sequence[Button]:
    return _still(game, event.deck)


@CARDS.foresee.register
def _foresee(command: AddTable, context: Context) -> Sequence[Block]:
    event = command.rehearse(context).events[0]
    assert isinstance(event, TableSet)
    return [Fact("Then", event.told()), *entry_facts(event.listing.entries[:3])]


@CARDS.decorate_card.register
def _rolled(roll: TableRolled, card: Card, game: Game) -> Card:
    label = f"{len(roll.faces)}d{roll.sides}{' (entered by hand)' * roll.by_hand}"
    body: tuple[Block, ...] = (roll.entry, Thrown(label, tuple(Die(face, True) for face in roll.faces)), *card.body)
    return replace(card, title=f"{roll.table} · {roll.name}", body=body, buttons=_still(game, roll.table, "Again"))


@CARDS.decorate_card.register
def _drew(event: Drew, card: Card, game: Game) -> Card:
    buttons = (*_still(game, event.deck, "Draw another"), runs("Shuffle", Shuffle, deck=event.deck))
    body: tuple[Block, ...] = (*event.texts, Fact("Left", counted(event.left, "card")))
    return replace(card, title=f"{event.name} draws from {event.deck}", body=body, buttons=buttons)


def _summary(game: Game, table: RandomTable) -> TableSummary:
    left = len(cards_left(game, table.named)) if table.is_deck else None
    return TableSummary(named=table.named, is_deck=table.is_deck, size=size_of(table), cards_left=left)


class ListTables(Query[TableSummaries], command="table list", aliases=("tables", "decks", "deck list")):
    """See the random tables and decks."""

    button = "Tables and decks"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> TableSummaries:
        return _summaries(context)

    def card(self, result: TableSummaries, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return _summaries_card(result, context)


def tables_card(context: Context) -> Card:
    return _summaries_card(_summaries(context), context)


def _summaries(context: Context) -> TableSummaries:
    kept = (context.game[TABLES][option.value.id] for option in ANY_TABLE.options(context))
    return TableSummaries(tables=tuple(_summary(context.game, each) for each in kept))


def _summaries_card(result: TableSummaries, context: Context) -> Card:
    body = tuple(
        Fact(each.named.name, f"{each.cards_left} of {each.size}" if each.is_deck else each.size)
        for each in result.tables
    )
    using = (_use(each.named, each.named.name, is_deck=each.is_deck) for each in result.tables[:BUTTONS_SHOWN])
    adding = (opens("Add a table", AddTable), opens("Add a deck", AddDeck)) if context.actor.storyteller else ()
    return Card("Tables and decks" if body else "There is no table or deck yet.", body, buttons=(*using, *adding))


class ShowTable(
    Paged[TableContents],
    command="table show",
    who=Who.STORYTELLER,
    example="table show Weather",
    aliases=("deck show",),
):
    """Read a random table or a deck."""

    screened = True
    table: Annotated[Named, ANY_TABLE]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> TableContents:
        table = context.game[TABLES][self.table.id]
        entries = (TableEntry(low=low, high=high, text=text) for low, high, text in table.listing.entries)
        return TableContents(table=_summary(context.game, table), entries=tuple(entries))

    def card(self, result: TableContents, context: Context, campaign: Campaign, caller: Caller) -> Card:
        table = result.table
        use = _use(table.named, is_deck=table.is_deck)._replace(style=Style.PRIMARY)
        buttons = (use, opens("Put it away", RemoveTable, table=table.named))
        return self.paged(Card(f"{table.named}: {table.size}", tuple(entry_facts(result.entries)), buttons=buttons))
