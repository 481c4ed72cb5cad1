"""Cards for random tables and decks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.table.commands import Who
from domain.table.context import Context
from domain.table.prose import counted
from domain.table.state import Game
from domain.table.values import Named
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


def entry_facts(entries: Sequence[Entry]) -> list[Fact]:
    return [Fact(f"{low}–{high}" if low < high else str(low), text) for low, high, text in entries]


def _use(table: RandomTable, label: str = "") -> Button:
    if table.is_deck:
        return runs(label or "Draw", Draw, deck=table.named)
    return runs(label or "Roll on it", RollTable, table=table.named)


def _still(game: Game, table: Named, label: str = "") -> tuple[Button, ...]:
    return (_use(game[TABLES][table.id], label),) if table.id in game[TABLES] else ()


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


class ListTables(Query, command="table list", aliases=("tables", "decks", "deck list")):
    """See the random tables and decks."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return tables_card(context)


def tables_card(context: Context) -> Card:
    kept = [context.game[TABLES][option.value.id] for option in ANY_TABLE.options(context)]
    body = tuple(
        Fact(each.named.name, f"{len(cards_left(context.game, each.named))} of " * each.is_deck + size_of(each))
        for each in kept
    )
    adding = (opens("Add a table", AddTable), opens("Add a deck", AddDeck)) if context.actor.storyteller else ()
    buttons = (*(_use(each, each.named.name) for each in kept[:BUTTONS_SHOWN]), *adding)
    return Card("Tables and decks" if kept else "There is no table or deck yet.", body, buttons=buttons)


class ShowTable(Paged, command="table show", who=Who.STORYTELLER, example="table show Weather", aliases=("deck show",)):
    """Read a random table or a deck."""

    screened = True
    table: Annotated[Named, ANY_TABLE]

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        table = context.game[TABLES][self.table.id]
        buttons = (_use(table)._replace(style=Style.PRIMARY), opens("Put it away", RemoveTable, table=self.table))
        return self.paged(
            Card(f"{self.table}: {size_of(table)}", tuple(entry_facts(table.listing.entries)), buttons=buttons)
        )
