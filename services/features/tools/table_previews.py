"""A table as it was read, shown before it is kept."""

from collections.abc import Sequence
from contextlib import suppress

from domain.core.engine import Context, Refusal
from domain.core.wording import clipped, listed, quoted
from domain.tools.random_tables.adding_tables import AddDeck, AddTable, chosen_so_far, named_lines
from domain.tools.random_tables.listings import Entry, Listing
from domain.tools.random_tables.table_files.found import Found
from domain.tools.random_tables.tables import TABLES, TableSet, size_of
from services.cards.card_set import CardSet
from services.cards.model import Block, Card, Fact, runs
from services.features.tools.table_cards import ShowTable, entry_facts

ROOM = 1800
"""Characters for entries, which leaves room in a chat message for the rest of the panel."""
MOST_ENTRIES_SHOWN = 20
MOST_TABLES_SHOWN = 10

CARDS = CardSet()


def _remarks(listing: Listing, left_out: Sequence[str], lines_left_out: int, is_die_assumed: bool) -> list[Fact]:
    unnamed = lines_left_out - len(left_out)
    lines = listed([*map(quoted, left_out), *([f"{unnamed:,} more"] if unnamed else [])])
    die = f"None is named. The ranges fit {listing.die}, so that is used." if is_die_assumed else ""
    return [Fact(label, text) for label, text in {"Left out as headings or notes": lines, "Dice": die}.items() if text]


def remarks_on(event: TableSet) -> list[Fact]:
    return _remarks(event.listing, event.left_out, event.lines_left_out, event.is_die_assumed)


def _excerpt(entries: Sequence[Entry]) -> list[Block]:
    """The first entries and the last, since a misreading shows at either end."""
    shown = entries if len(entries) <= MOST_ENTRIES_SHOWN else [*entries[: MOST_ENTRIES_SHOWN - 2], entries[-1]]
    fits = sum(len(each.text) for each in shown) <= ROOM
    facts = entry_facts(
        [each if fits else each._replace(text=clipped(each.text, ROOM // len(shown))) for each in shown]
    )
    gap = [] if shown is entries else [f"… {len(entries) - len(shown):,} more, and then:"]
    return [*facts[:-1], *gap, facts[-1]]


def _as_read(table: Found, *, is_deck: bool, is_alone: bool) -> list[Block]:
    with suppress(Refusal):
        reading = table.read()
        size = size_of(reading.listing, is_deck=is_deck)
        if not is_alone:
            return [Fact(table.title, f"{size}, from {quoted(clipped(reading.listing.entries[0].text, 40))}")]
        remarks = _remarks(reading.listing, named_lines(reading), len(reading.headings), reading.is_die_assumed)
        return [Fact("Read as", size), *_excerpt(reading.listing.entries), *remarks]
    return []


def _heading(spec: type[AddTable], context: Context) -> Card:
    chosen = chosen_so_far(context)
    is_alone = len(chosen) == 1
    body = [b for each in chosen[:MOST_TABLES_SHOWN] for b in _as_read(each, is_deck=spec.is_deck, is_alone=is_alone)]
    if len(chosen) > MOST_TABLES_SHOWN:
        body.append(f"And {len(chosen) - MOST_TABLES_SHOWN} more.")
    name = context.given.get("called") if is_alone else None
    return Card(f"{spec.caption()}: {name}" if name else spec.caption(), tuple(body) or (spec.summary(),))


CARDS.heads(AddTable)(lambda context: _heading(AddTable, context))
CARDS.heads(AddDeck)(lambda context: _heading(AddDeck, context))


@CARDS.foresee.register
def _foresee(command: AddTable, context: Context) -> Sequence[Block]:
    kept = context.game[TABLES]
    events = (event for event in command.rehearse(context).events if isinstance(event, TableSet) and event.replaces)
    replaced = listed(f"“{kept[each.table.id].named}” ({kept[each.table.id].size})" for each in events)
    return [Fact("It replaces", replaced)] if replaced else []


@CARDS.next_step.register
def _kept(event: TableSet, context: Context) -> Card | None:
    """The table's own card is public, and a heading may say more than players should know."""
    remarks = remarks_on(event)
    read = runs("Read it", ShowTable, table=event.table)
    return Card(f"How “{event.table}” was read", tuple(remarks), buttons=(read,)) if remarks else None
