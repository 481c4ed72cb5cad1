"""`dice`, `table` and `book`."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.common import Slug, contents_of, opened_campaigns
from domain.core.engine import Refusal, order
from domain.core.fields import clean
from domain.dice.spellings import in_our_notation
from domain.tools.free_dice.expressions import FACES, outcome_of, result_of
from domain.tools.random_tables.adding_tables import AddDeck, AddTable
from domain.tools.random_tables.table_files.reading import LARGEST_FILE
from domain.tools.random_tables.tables import TableSet
from domain.tools.world.events import NotesImported
from services.commands.gateway import Gateway
from services.commands.text_files import text_of
from services.features.tools.dice_cards import dice_blocks, dice_data
from services.features.tools.table_cards import entry_facts
from services.features.tools.table_previews import remarks_on
from services.features.world.notes_folder import exported_notes, import_notes
from services.runtime.campaign import Campaign
from services.runtime.open_campaigns import system_dice
from services.site.archive_folder import write_archive
from services.site.edition import Edition


def dice(
    expression: Annotated[list[str], typer.Argument(help="Such as 4d6kh3.", metavar="EXPRESSION")],
    faces: Annotated[str, typer.Option(help="Dice thrown by hand, as 3,5,1.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON, with the result under “total”.")] = False,
) -> None:
    """Roll a dice expression, outside any campaign."""
    total, handfuls, is_a_count = outcome_of(
        in_our_notation(clean(" ".join(expression))), system_dice, FACES.listed_in(faces)
    )
    if as_json:
        print(json.dumps(dice_data(total, handfuls)))
    else:
        print(result_of(total, is_a_count=is_a_count), *dice_blocks(handfuls), sep="\n")


def table(
    slug: Slug,
    name: Annotated[str, typer.Argument(help="What the table is called.")],
    file: Path,
    deck: Annotated[bool, typer.Option("--deck", help="Make a deck of it.")] = False,
    which: Annotated[str, typer.Option(help="Of a file's several tables, the titles to keep, or “all”.")] = "",
    numbered: Annotated[bool | None, typer.Option(help="Whether its numbers set the odds, if that is unclear.")] = None,
    header: Annotated[bool | None, typer.Option(help="Whether its first row names the columns, likewise.")] = None,
) -> None:
    """Add a random table or a deck from a text, Markdown, CSV or Foundry file, and print it as it was read."""
    entries = text_of(contents_of(file, LARGEST_FILE))
    spec = AddDeck if deck else AddTable
    wanted = order(spec.name, name=name, entries=entries, which=which, numbered=numbered, header=header)
    with opened_campaigns() as campaigns:
        campaign = campaigns.open(slug)
        try:
            action = Gateway(campaign).require(campaign.storyteller, wanted)
        except Refusal as refusal:
            raise Refusal(_in_flags(refusal.text), code=refusal.code) from None
    for event in action.events:
        assert isinstance(event, TableSet)
        print(event.told(), *entry_facts(event.listing.entries), *remarks_on(event), sep="\n")


def _in_flags(text: str) -> str:
    return re.sub(r"\b(numbered|header):no", r"--no-\1", re.sub(r"\b(numbered|header):yes", r"--\1", text)).replace(
        "which:all", "--which all"
    )


def book(
    slug: Slug,
    files: Annotated[
        Path | None, typer.Option(help="Write it to this folder, with all the game’s other Markdown.")
    ] = None,
    epub: Annotated[Path | None, typer.Option(help="Write it to this file, as an EPUB.", metavar="FILE")] = None,
) -> None:
    """Print a campaign's public story as a Markdown book."""
    with opened_campaigns() as campaigns:
        edition = Edition(campaigns.open(slug))
        if epub:
            _write_epub(edition, epub)
            return
        if files is None:
            sys.stdout.writelines(edition.book())
            return
        write_archive(files, f"{slug}, in Markdown", ((name, text.encode()) for name, text in edition.markdown_files()))
    print(f"The Markdown files are written. Open {files / 'book.md'}")


def _write_epub(edition: Edition, file: Path) -> None:
    if file.exists() and file.suffix.lower() != ".epub":
        raise Refusal(f"{file} already exists, and is no EPUB. Choose another name.")
    try:
        file.write_bytes(edition.epub())
    except OSError as error:
        raise Refusal(f"The book could not be written to {file}: {error.strerror}.") from None
    print(f"The book is written to {file}.")


def world(
    slug: Slug,
    source: Annotated[
        Path | None, typer.Option("--import", help="Add this folder’s notes, hidden.", metavar="DIR")
    ] = None,
    target: Annotated[
        Path | None, typer.Option("--export", help="Write every entry here, with its secrets.", metavar="DIR")
    ] = None,
) -> None:
    """Import or export the world as Markdown notes with [[links]], as Obsidian keeps them."""
    if bool(source) == bool(target):
        raise Refusal("Give one of --import and --export.")
    with opened_campaigns() as campaigns:
        campaign = campaigns.open(slug)
        if target:
            _export(campaign, target)
        if source:
            taken, left = import_notes(campaign, source)
            print(NotesImported(notes=taken).told(), *(["These were left out:"] if left else []), *left, sep="\n")


def _export(campaign: Campaign, folder: Path) -> None:
    """People edit such notes, so a folder that has any is never written over."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise Refusal(f"{folder} is not empty. Name a new folder.")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, content in exported_notes(campaign):
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise Refusal(f"The notes could not be written to {folder}: {error.strerror}.") from None
    print(f"The world is written to {folder}, with its secrets.")
