"""Cards for random tables and decks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Context, Frozen, Game, Named
from domain.core.roll_secrecy import Sight
from domain.core.wording import counted, fold
from domain.dice.grammar import is_an_expression
from domain.dice.spellings import with_our_dice
from domain.tools.free_dice.free_rolls import RollDice
from domain.tools.random_tables.adding_tables import AddDeck, AddTable
from domain.tools.random_tables.listings import Entry
from domain.tools.random_tables.table_rolls import BRACKETED, RollTable, TableRolled
from domain.tools.random_tables.tables import (
    ANY_TABLE,
    TABLES,
    Draw,
    Drew,
    RandomTable,
    RemoveTable,
    Shuffle,
    Shuffled,
    TableSet,
    cards_left,
)
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Die, Fact, Style, Thrown, opens, runs, that_fit
from services.commands.intents import Caller
from services.commands.paging import Paged
from services.commands.queries import Query
from services.runtime.campaign import Campaign

BUTTONS_SHOWN = 15
MOST_ONWARD = 3

_DICE = re.compile(
    r"\b[0-9]{0,3}d[0-9]{1,4}(?: ?[-−+*x×] ?(?:[0-9]{0,3}d)?[0-9]{1,4}(?![,.][0-9])){0,3}\b", re.IGNORECASE
)
_ROLL_ON = re.compile(r"\b(?:roll|draw)(?: \w+){0,2}? (?:on|from) ([^\n;:!?()]{1,80})", re.IGNORECASE)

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


@CARDS.decorate_card.register
def _rolled(roll: TableRolled, card: Card, game: Game) -> Card:
    dice = tuple(Die(die.face, True) for each in roll.handfuls for die in each.dice)
    further = [Fact("Then", " · ".join(f"{each.on}: {each.total}" for each in roll.further))] if roll.further else []
    body = (roll.entry, Thrown(f"{roll.die}{' (entered by hand)' if roll.by_hand else ''}", dice), *further, *card.body)
    # What follows from a hidden roll is hidden too.
    sight = None if roll.veil is None else Sight.PRIVATE
    onward = _onward([roll.entry], game, sight)
    buttons = (*onward, *_still(game, roll.table, "Again"))
    return replace(card, title=f"{roll.table} · {roll.name}", body=body, buttons=buttons, more=onward if sight else ())


@CARDS.decorate_card.register
def _drew(event: Drew, card: Card, game: Game) -> Card:
    again = (*_still(game, event.deck, "Draw another"), runs("Shuffle", Shuffle, deck=event.deck))
    body: tuple[Block, ...] = (*event.texts, Fact("Left", counted(event.left, "card")))
    buttons = (*_onward(event.texts, game), *again)
    return replace(card, title=f"{event.name} draws from {event.deck}", body=body, buttons=buttons)


def _onward(entries: Sequence[str], game: Game, sight: Sight | None = None) -> tuple[Button, ...]:
    """Buttons for the dice and the tables that entries name, as in "2d4 wolves" or "Roll on Treasure"."""
    text, buttons = "\n".join(entries), []
    for dice in (
        re.sub(" ?[x×] ?", "*", found.lower()).replace("−", "-") for found in _DICE.findall(with_our_dice(text))
    ):
        if is_an_expression(dice):
            buttons.append(runs(f"Roll {dice}", RollDice, expression=dice, audience=sight))
    linked = {fold(name) for name in BRACKETED.findall(text)}
    said = [f"{fold(words)} " for words in _ROLL_ON.findall(text)]
    for table in game[TABLES].values():
        if (name := fold(table.named.name)) in linked or any(re.match(f"(the )?{re.escape(name)} ", s) for s in said):
            draw = runs(f"Draw from {table.named}", Draw, deck=table.named)
            roll = runs(f"Roll on {table.named}", RollTable, table=table.named, audience=sight)
            buttons.append(draw if table.is_deck else roll)
    return that_fit(dict.fromkeys(buttons))[:MOST_ONWARD]


def _summary(game: Game, table: RandomTable) -> TableSummary:
    left = len(cards_left(game, table.named)) if table.is_deck else None
    return TableSummary(named=table.named, is_deck=table.is_deck, size=table.size, cards_left=left)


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
