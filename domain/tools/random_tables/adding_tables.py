"""Making random tables and decks from what someone types, pastes or uploads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar

from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, MissingField, Named, Refusal
from domain.core.fields import NAME_LENGTH, TITLE_LENGTH, FileText, Pick, Several, Text, clean, on_or_off
from domain.core.wording import Option, clipped, listed, quoted
from domain.tools.random_tables.table_files.found import Answers, Doubt, Found, Reading
from domain.tools.random_tables.table_files.reading import LARGEST_FILE, tables_in
from domain.tools.random_tables.tables import TABLES, TableSet, size_of, table_called

MOST_TABLES = 100
MOST_LEFT_OUT_NAMED = 6


def _answers(context: Context) -> Answers:
    return Answers(*map(context.given.get, Answers._fields))


def _found(context: Context) -> Sequence[Found]:
    try:
        return tables_in(context.given["entries"], _answers(context)) if "entries" in context.given else ()
    except Refusal:
        return ()


def _size_or_fault(table: Found) -> str:
    try:
        return size_of(table.read().listing, is_deck=False)
    except Refusal:
        return "cannot be read as it is"


def _tables_in_the_file(context: Context) -> Sequence[Option[int]]:
    return [Option(n, each.title, _size_or_fault(each)) for n, each in enumerate(_found(context), 1)]


def chosen_so_far(context: Context) -> Sequence[Found]:
    found = _found(context)
    return found if len(found) == 1 else [found[n - 1] for n in context.given.get("which", ())]


def _is_in_doubt(key: str, context: Context) -> bool:
    try:
        for table in tables_in(context.given["entries"], _answers(context)) if "entries" in context.given else ():
            table.read()
    except Refusal as refusal:
        if isinstance(refusal, Doubt) and refusal.key == key:
            return True
    return key in context.given


def _title(context: Context) -> str | None:
    return next((each.title or None for each in chosen_so_far(context) or _found(context)), None)


def _takes_a_name(context: Context) -> bool:
    return len(_found(context)) < 2 or len(chosen_so_far(context)) == 1


def named_lines(reading: Reading) -> tuple[str, ...]:
    return tuple(clipped(clean(line), TITLE_LENGTH) for line in reading.headings[:MOST_LEFT_OUT_NAMED])


@dataclass(frozen=True)
class _Name(Text):
    """A name that someone has typed stands, though a new file suggests another."""

    can_be_emptied = False


_WHICH = Several("table in the file", _tables_in_the_file, when=lambda context: len(_found(context)) > 1)


class AddTable(
    Command, command="table add", who=Who.STORYTELLER, example="table add Weather entries:1-4 Rain | 5-6 Fog"
):
    """Make or replace a random table, from lines of text, Markdown, CSV or a Foundry export."""

    verb = "Keep it"
    screened = True
    is_proofread = True
    details = (
        ("Ranges", "Start each line with its roll, as “1-4 Rain”. A heading such as “2d6” or “d66” names the dice."),
        ("In an entry", "[[2d6]] is rolled with it, and [[Treasure]] rolls on the table of that name."),
    )
    is_deck: ClassVar[bool] = False
    entries: Annotated[str, FileText("Entries, one to a line", LARGEST_FILE)]
    numbered: Annotated[
        bool | None, Pick("Its numbers set the odds", on_or_off, when=partial(_is_in_doubt, "numbered"))
    ] = None
    header: Annotated[
        bool | None, Pick("Its first row names the columns", on_or_off, when=partial(_is_in_doubt, "header"))
    ] = None
    which: Annotated[tuple[int, ...], _WHICH] = ()
    called: Annotated[str, _Name("Name", NAME_LENGTH, bare=True, key="name", suggest=_title, when=_takes_a_name)]

    def decide(self, context: Context) -> Events:
        found = tables_in(self.entries, Answers(self.numbered, self.header))
        chosen = found if len(found) == 1 else [found[n - 1] for n in self.which]
        if not chosen:
            titles = listed(quoted(each.title) for each in found)
            raise MissingField("which", f"That holds {len(found)} tables: {titles}. Say which, or which:all.")
        for table in chosen:
            yield self._set(context, self.called if len(chosen) == 1 else table.title, _read(table, among=len(found)))

    def _set(self, context: Context, name: str, reading: Reading) -> TableSet:
        earlier = table_called(context.game, name)
        if earlier and earlier.is_deck != self.is_deck:
            raise Refusal(f"A {'deck' if earlier.is_deck else 'table'} is already called {earlier.named}.")
        if earlier is None and len(context.game[TABLES]) >= MOST_TABLES:
            raise Refusal(
                f"A campaign holds at most {MOST_TABLES} tables and decks. Remove one first.", code=Code.LIMIT
            )
        return TableSet(
            table=Named(earlier.named.id, name) if earlier else context.game.new(name),
            listing=reading.listing,
            is_deck=self.is_deck,
            replaces=earlier is not None,
            left_out=named_lines(reading),
            lines_left_out=len(reading.headings),
            is_die_assumed=reading.is_die_assumed,
        )


def _read(table: Found, among: int) -> Reading:
    try:
        return table.read()
    except Refusal as refusal:
        refusal.text = f"In {quoted(table.title)}: {refusal.text}" if among > 1 else refusal.text
        raise


class AddDeck(AddTable, command="deck add", who=Who.STORYTELLER, example="deck add Fates entries:Crow | Crown | Well"):
    """Make or replace a deck: a card to a line. A range, as in “1-4 Blank”, gives copies."""

    is_deck = True
