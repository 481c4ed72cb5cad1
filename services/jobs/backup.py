"""A campaign's whole private record as one file: gzipped JSON lines. docs/hosting/operations.md gives the format."""

import gzip
import hashlib
import json
import os
import tempfile
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError
from pydantic import TypeAdapter

from domain.core.campaign import IDENTITY
from domain.core.engine import Code, Refusal
from domain.core.timers import TIMERS
from domain.tools.ai.turns import OPEN_TURNS
from domain.tools.art import COMMISSIONS
from services.commands.due_times import note_timers
from services.delivery.bindings import BINDINGS
from services.jobs.restoring import as_restored
from services.members.access import TOKENS
from services.site.drawn_pages import DRAWN_PAGES
from services.store import rows
from services.store.checkpoints import CHECKPOINTS, checkpoint_of
from services.store.database import Database
from services.store.installing import Row, Taken, install
from services.store.ledger import SLUG, head, stored_rows, system_of
from services.store.private_store import COLUMNS, EVERY_CAMPAIGN, Bucket, Entry, PrivateStore
from services.store.restored import RESTORED, Restored
from services.store.saved_history import CHAPTERS, HISTORY
from services.store.search_index import INDEXED
from services.store.verifying import checked, stored_words_in
from services.store.words import WordsRow, WordStore
from services.systems.system import Systems

FORMAT = 2
LONGEST_LINE = 64_000_000
LARGEST = 4_000_000_000

_WORDS_ROW = TypeAdapter(WordsRow)
_PART = ".kodranni.part"
_ABANDONED_SECONDS = 3600


def back_up(database: Database, slug: str, file: Path) -> int:
    """Returns how many actions it holds. The file appears whole or not at all, readable by its owner alone."""
    if file.exists() and not _is_backup_of(file, slug):
        raise Refusal(f"{file} already exists, and is not a backup of “{slug}”. Choose another name.")
    actions, checksum = head(database, slug), hashlib.sha256()
    try:
        with replacing(file) as target, gzip.GzipFile("", "wb", 3, target, mtime=0) as packed:
            for line in _lines(database, slug, actions):
                checksum.update(line + b"\n")
                packed.write(line + b"\n")
            packed.write(json.dumps({"sha256": checksum.hexdigest()}).encode() + b"\n")
    except OSError as error:
        raise Refusal(f"The backup could not be written to {file}: {error.strerror}.") from None
    return actions


def restore(database: Database, file: Path, systems: Systems) -> str:
    """Checks the whole file, then stores it whole or not at all, cut off from the outside. Returns its slug."""
    try:
        with _reading(file) as (slug, actions, lines):
            if system_of(database, slug):
                raise Taken(slug)
            rulebook = systems.named(rows.system_in(next(lines), slug)).rulebook
            game = rulebook.new_game()
            keys, wanted, entries = list[str](), set[str](), list[Entry]()
            for _, action in checked(slug, partial(_rows_in, file), game, rulebook):
                keys.append(action.idempotency_key)
                wanted.update(stored_words_in(action))
            for part in map(_part_in, islice(lines, actions - 1, None)):
                if isinstance(part, WordsRow):
                    wanted.discard(part.id)
                elif entry := as_restored(part):
                    entries.append(entry)
            if game[IDENTITY].slug != slug or wanted:
                raise ValueError
        restored = Restored(waiting=(*game[OPEN_TURNS], *game[COMMISSIONS]))
        made = CHECKPOINTS.item("", checkpoint_of(game)), RESTORED.item("", restored)
        entries += (item.entry(database.clock()) for item in made)
        stored = (Row(*each, idempotency_key) for each, idempotency_key in zip(_rows_in(file), keys, strict=True))
        install(database, slug, stored, _words_in(file), entries)
    except (Taken, IntegrityError):
        raise _taken(slug) from None
    note_timers(database, slug, game[TIMERS].values())
    return slug


def _lines(database: Database, slug: str, actions: int) -> Iterator[bytes]:
    yield json.dumps({"kodranni-backup": FORMAT, "slug": slug, "actions": actions}).encode()
    yield from (row for _, row in stored_rows(database, slug, through=actions))
    yield from (json.dumps({"words": each._asdict()}).encode() for each in WordStore(database, slug).rows(actions))
    # The private store is written before the actions that need it, so reading it after them misses nothing.
    yield from (
        json.dumps(dict(zip(COLUMNS, entry, strict=True))).encode() for entry in private_entries(database, slug)
    )


def private_entries(database: Database, slug: str, sparing: Sequence[Bucket[Any]] = ()) -> Iterator[Entry]:
    """What a backup holds besides the record."""
    # A token never lapses, so restoring one would bring it back though it had since been revoked.
    yield from PrivateStore(database, slug).entries(
        (CHECKPOINTS, HISTORY, CHAPTERS, INDEXED, DRAWN_PAGES, TOKENS, RESTORED, *sparing)
    )
    bindings = PrivateStore(database, EVERY_CAMPAIGN).all(BINDINGS).items()
    yield from (BINDINGS.item(key, each).entry(database.clock()) for key, each in bindings if each.slug == slug)


@contextmanager
def replacing(file: Path) -> Iterator[Any]:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    prefix = f"{file.name[:50]}~"
    _clear_parts(file.parent, prefix)
    descriptor, name = tempfile.mkstemp(_PART, prefix, file.parent)
    try:
        with os.fdopen(descriptor, "wb") as target:
            yield target
            target.flush()
            os.fsync(descriptor)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)


def _clear_parts(folder: Path, prefix: str) -> None:
    """A kill leaves its part behind. A recent one under another name may still be being written."""
    for part in folder.glob(f"*{_PART}"):
        with suppress(OSError):
            # A file's age is by the system's own clock.
            if part.name.startswith(prefix) or time.time() - part.stat().st_mtime > _ABANDONED_SECONDS:  # noqa: TID251
                part.unlink()


@contextmanager
def _reading(file: Path) -> Iterator[tuple[str, int, Iterator[bytes]]]:
    try:
        with gzip.open(file) as packed:
            lines = _summed(packed)
            header = json.loads(next(lines))
            if (version := header["kodranni-backup"]) > FORMAT:
                raise Refusal(
                    f"This backup has format {version}, and this release reads up to {FORMAT}. Upgrade Kodranni."
                )
            if not SLUG.fullmatch(header["slug"]):
                raise ValueError
            yield header["slug"], header["actions"], lines
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError, TypeError, RecursionError):
        advice = "A snapshot in JSON goes to “import” instead."
        raise Refusal(f"{file} is not a whole Kodranni backup, so nothing was restored. {advice}") from None
    except OSError as error:
        raise Refusal(f"{file} could not be read: {error.strerror}.") from None


def _summed(packed: gzip.GzipFile) -> Iterator[bytes]:
    """The lines before the checksum, which must be there and be right."""
    checksum = hashlib.sha256()
    while not (line := packed.readline(LONGEST_LINE)).startswith(b'{"sha256"'):
        if packed.tell() > LARGEST or len(line) == LONGEST_LINE:
            raise Refusal(
                f"A backup holds at most {LARGEST // 10**9} GB, in lines of {LONGEST_LINE // 10**6} MB.",
                code=Code.LIMIT,
            )
        if not line:
            raise EOFError
        checksum.update(line)
        yield line.removesuffix(b"\n")
    if json.loads(line)["sha256"] != checksum.hexdigest():
        raise ValueError


def _rows_in(file: Path) -> Iterator[tuple[int, bytes]]:
    with _reading(file) as (_, actions, lines):
        yield from _actions(lines, actions)


def _part_in(line: bytes) -> WordsRow | Entry:
    part = json.loads(line)
    return _WORDS_ROW.validate_python(part["words"]) if "words" in part else Entry(*itemgetter(*COLUMNS)(part))


def _words_in(file: Path) -> Iterator[WordsRow]:
    with _reading(file) as (_, actions, lines):
        yield from (part for part in map(_part_in, islice(lines, actions, None)) if isinstance(part, WordsRow))


def _actions(lines: Iterator[bytes], count: int) -> Iterator[tuple[int, bytes]]:
    return zip(range(1, count + 1), lines, strict=False)


def _is_backup_of(file: Path, slug: str) -> bool:
    try:
        with _reading(file) as (whose, _, _):
            return whose == slug
    except Refusal:
        return False


def _taken(slug: str) -> Refusal:
    advice = "To go back to the backup, restore it into a new data folder, by setting KODRANNI_HOME."
    return Refusal(f"There is already a campaign “{slug}”, and restoring never overwrites one. {advice}")
