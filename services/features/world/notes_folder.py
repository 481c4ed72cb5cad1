"""Imports a folder of notes into the world, hidden, and exports the world as one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from domain.core.cast import CHARACTERS, party
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Named, Refusal, Words
from domain.core.wording import fold
from domain.tools.world.entries import ENTRIES, TIES, Entry, Kind, free_id
from domain.tools.world.events import EntrySet, NotesImported, erasing
from domain.tools.world.keeping import check_room, tied
from domain.tools.world.knowing import Known, World
from projections.story.naming import Names
from services.commands.gateway import Gateway
from services.commands.text_files import text_of
from services.features.world.notes import LARGEST_NOTE, Note, NotedTie, read_note, written_note
from services.runtime.campaign import Campaign
from services.runtime.redrawing import redrawn
from services.store.portrait_files import jpeg_of, keep_jpeg

MOST_FILES = 20_000
_UNSAFE_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*#^\[\]\x00-\x1f]|^\.|[. ]$')
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


class ImportNotes(Command, command="world import", who=Who.STORYTELLER):
    notes: Mapping[str, Note]
    """By their files' names, which links use."""
    pictures: Mapping[str, str]

    def decide(self, context: Context) -> Events:
        game, written = context.game, dict[str, Named]()
        known = {(each.kind, fold(each.name)): each for each in game[ENTRIES].values()}
        check_room(game, sum((each.kind, fold(each.name)) not in known for each in self.notes.values()))
        yield NotesImported(notes=len(self.notes))
        for file, note in self.notes.items():
            before = known.get((note.kind, fold(note.name)))
            entry = Entry(
                id=before.id if before else free_id(game, note.name),
                name=note.name,
                kind=note.kind,
                aliases=note.aliases,
                note=context.pen.new(Words, note.text) if note.text else Words(),
                secret=context.pen.new(Words, note.secret) if note.secret else Words(),
                picture=self.pictures.get(note.picture, ""),
                state=note.state,
                within=note.within,
                ending=note.ending,
            )
            written[file] = Named(entry.id, entry.name)
            yield EntrySet(entry=entry, is_new=before is None)
            yield from erasing(before.note, before.secret) if before else ()
        world = World(game, context.actor)
        ends = {fold(name): each.named for each in world.entries.values() for name in (*each.aliases, each.name)}
        ends |= {fold(who.name): who for who in party(game)} | {fold(file): named for file, named in written.items()}
        for file, note in self.notes.items():
            for tie in note.ties:
                if (other := ends.get(fold(tie.to))) and other != written[file]:
                    pair = (other, written[file]) if tie.is_inward else (written[file], other)
                    yield tied(*pair, tie.how, world, is_hidden=tie.is_hidden)


def import_notes(campaign: Campaign, folder: Path) -> tuple[int, list[str]]:
    """All or nothing. Returns how many notes it took, and what it left."""
    files = [each for each in islice(folder.rglob("*"), MOST_FILES + 1) if each.is_file() and not each.is_symlink()]
    files = sorted(each for each in files if not any(part.startswith(".") for part in each.relative_to(folder).parts))
    if len(files) > MOST_FILES:
        raise Refusal(f"A folder of notes holds at most {MOST_FILES:,} files.", code=Code.LIMIT)
    notes, left = dict[str, Note](), list[str]()
    revealed = {(each.kind, fold(each.name)) for each in campaign.game[ENTRIES].values() if each.known_to != ()}
    names = dict[tuple[Kind, str], Path]()
    for file in (each for each in files if each.suffix.lower() == ".md"):
        path = file.relative_to(folder)
        if file.stat().st_size > LARGEST_NOTE:
            raise Refusal(f"{path} is over {LARGEST_NOTE // 1000} kB, which is the most for a note.", code=Code.LIMIT)
        note = read_note(path, text_of(file.read_bytes()))
        if (first := names.setdefault((note.kind, fold(note.name)), path)) != path:
            raise Refusal(f"{first} and {path} are both the {note.kind} {note.name}. Rename one.")
        if (note.kind, fold(note.name)) in revealed:
            left.append(f"{path}: {note.name} has been revealed, and an import must not change what players read.")
        else:
            notes[str(path.with_suffix("")) if file.stem in notes else file.stem] = note
    if not (notes or left):
        raise Refusal(f"{folder} is no folder with Markdown notes in it.")
    by_name, pictures = {each.name.casefold(): each for each in files}, dict[str, str]()
    for name in sorted({each.picture for each in notes.values() if each.picture}):
        try:
            with by_name[name.casefold()].open("rb") as picture:
                pictures[name] = keep_jpeg(campaign.store, redrawn(picture))
        except (KeyError, Refusal) as error:
            left.append(f"{name}: {error.text if isinstance(error, Refusal) else 'it is not in the folder.'}")
    if notes:
        Gateway(campaign).require(campaign.storyteller, ImportNotes(notes=notes, pictures=pictures))
    return len(notes), left


def _file_names(entries: Iterable[Known]) -> dict[int, str]:
    files, used = {}, Counter[str]()
    for entry in entries:
        safe = _UNSAFE_IN_A_FILE_NAME.sub("_", entry.name).encode()[:200].decode(errors="ignore")
        safe = f"_{safe}" if _RESERVED.fullmatch(safe) else safe
        used[fold(safe)] += 1
        files[entry.id] = safe if used[fold(safe)] == 1 else f"{safe} ({used[fold(safe)]})"
    return files


def exported_notes(campaign: Campaign) -> Iterator[tuple[str, bytes]]:
    """With every secret, as the Storyteller knows the world."""
    world = World(campaign.game, campaign.storyteller)
    names, files = Names(world), _file_names(world.entries.values())
    ties = defaultdict[int, list[NotedTie]](list)
    for tie in campaign.game[TIES].values():
        ends = {end: files.get(end) or str(campaign.game[CHARACTERS].get(end, "")) for end in (tie.first, tie.second)}
        own, other = (tie.first, tie.second) if tie.first in files else (tie.second, tie.first)
        ties[own] += [NotedTie(ends[other], tie.how, tie.is_hidden, is_inward=own != tie.first)] if ends[other] else []

    def linked(text: str) -> str:
        for start, end, entry in reversed(list(names.mentions_in(text))):
            if not re.search(r"[\[\]|\n]", text[start:end]) and text[start - 1 : start] not in ("!", "\\", "["):
                target = "" if files[entry] == text[start:end] else f"{files[entry]}|"
                text = f"{text[:start]}[[{target}{text[start:end]}]]{text[end:]}"
        return text

    pictures = set[str]()
    for entry in world.entries.values():
        picture = entry.picture and f"{entry.picture}.jpg"
        texts = str(entry.note), str(entry.secret), entry.state, entry.within
        note = Note(entry.name, entry.kind, entry.aliases, *texts, entry.ending, picture, tuple(ties[entry.id]))
        yield f"{entry.kind.plural}/{files[entry.id]}.md", written_note(note, linked).encode()
        pictures.add(entry.picture)
    for picture in sorted(filter(None, pictures)):
        yield f"Pictures/{picture}.jpg", jpeg_of(campaign.store, picture) or b""
