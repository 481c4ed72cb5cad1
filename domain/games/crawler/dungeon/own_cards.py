"""A table's own cards are read when they are added, so that a bad one is refused then and not in a fight."""

from domain.core.engine import Context, Event, Events
from domain.games.crawler.character.classes import deeds_on
from domain.games.crawler.character.making import kit_of
from domain.games.crawler.core.decks import (
    Table,
    facet_on,
    item_on,
    read_achievement,
    read_build,
    read_card,
    read_remark,
)
from domain.tools.random_tables.card_files import cards_added


def check_card(table: Table, line: str) -> None:
    match table:
        case Table.BUILDS:
            kit_of(read_build(line).more)
        case Table.CLASSES:
            deeds_on(card := read_card(line))
            kit_of(card.more[1:])
        case Table.ITEMS:
            item_on(read_card(line))
        case Table.COMMON | Table.UNCOMMON | Table.RARE | Table.LEGENDARY | Table.NOTICES | Table.RESIDENTS:
            read_achievement(line)
        case Table.ON_A_KILL | Table.ON_A_CRITICAL | Table.ON_A_SCENE | Table.ANSWERS | Table.COMPANION:
            read_remark(line)
        case Table.PRESETS | Table.PACKS | Table.DIFFICULTIES | Table.TROPES | Table.MODIFIERS:
            facet_on(line)
        case _:
            read_card(line)


def check_own_cards(event: Event, context: Context) -> Events:
    for table, line in cards_added(event, Table):
        check_card(table, line)
    yield from ()
