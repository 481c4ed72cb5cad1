"""Writing, revealing, tying and removing the world's entries."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Annotated, Any

from domain.core.cast import CHARACTERS, NPCS, Presence, characters, is_storyteller, party_first, reader_for
from domain.core.commands import Command, Who
from domain.core.engine import (
    Code,
    Context,
    Events,
    Game,
    MissingField,
    Named,
    Refusal,
    Words,
)
from domain.core.fields import NAME_LENGTH, TITLE_LENGTH, Lines, Pick, Several, Text, among, clean, never, on_or_off
from domain.core.wording import Option, fold
from domain.tools.world.entries import (
    ENTRIES,
    LONGEST_TEXT,
    MOST_ALIASES,
    MOST_ENTRIES,
    MOST_TIES,
    TIES,
    Entry,
    Kind,
    Tie,
    free_id,
)
from domain.tools.world.events import EntryClosed, EntryRemoved, EntryRevealed, EntrySet, Tied, erasing
from domain.tools.world.knowing import ENTRY, Known, World, entries_for


def check_room(game: Game, more: int = 1) -> None:
    if len(game[ENTRIES]) + more > MOST_ENTRIES:
        raise Refusal(f"The world holds at most {MOST_ENTRIES:,} things. Use “world remove”.", code=Code.LIMIT)


def aliases_in(text: str) -> tuple[str, ...]:
    aliases = tuple(dict.fromkeys(filter(None, map(clean, re.split("[,;]", text)))))
    if len(aliases) > MOST_ALIASES:
        raise Refusal(f"An entry has at most {MOST_ALIASES} other names.", code=Code.LIMIT)
    return aliases


def written_for(known: Known, game: Game) -> Entry:
    """Its stored entry. One who was only met gets a hidden, blank one, which leaves what is known of them as it is."""
    if known.id not in game[ENTRIES]:
        check_room(game)
    return game[ENTRIES].get(known.id) or Entry(id=known.id, name=known.name, kind=known.kind)


def _known(context: Context, named: Named) -> Known:
    return World(context.game, context.actor).entries[named.id]


def _rewritten(entry: Entry, context: Context, **texts: str) -> tuple[Entry, list[Words]]:
    """Also gives the words that it replaces."""
    changed = {side: text for side, text in texts.items() if text != str(getattr(entry, side))}
    # The two sides never share a handle, as one may be erased without the other.
    sides = {side: context.pen.write(text) for side, text in changed.items()}
    if changed.get("secret") and changed["secret"] == changed.get("note"):
        sides["secret"] = context.pen.new(Words, changed["secret"])
    return entry.model_copy(update=sides), [getattr(entry, side) for side in changed]


KIND = Pick(
    "kind",
    among(
        Kind,
        {Kind.PERSON: ("npc", "people"), Kind.PLACE: ("location",), Kind.FACTION: ("group",), Kind.THING: ("item",)},
    ),
    bare=True,
)
_NOTE, _SECRET = Lines("What is known", LONGEST_TEXT), Lines("Its secret side", LONGEST_TEXT, when=is_storyteller)
_AKA, _WITHIN = Text("Other names", example="Pask, the ferryman"), Text("Its place or faction", TITLE_LENGTH, key="in")


class AddEntry(
    Command, command="world add", who=Who.BY_REQUEST, example="world add person Old Pask note:Rows the ferry"
):
    """Put a person, place, faction, thing or thread in the world. The Storyteller's is hidden until it is revealed."""

    button = "Add to the world"
    kind: Annotated[Kind, KIND]
    called: Annotated[str, Text("Name", TITLE_LENGTH, bare=True, key="name")]
    note: Annotated[str, _NOTE] = ""
    secret: Annotated[str, _SECRET] = ""
    aka: Annotated[str, _AKA] = ""
    within: Annotated[str, _WITHIN] = ""
    is_hidden: Annotated[
        bool, Pick("Hidden for now", on_or_off, key="hidden", suggest=is_storyteller, when=is_storyteller)
    ] = False

    @classmethod
    def glance(cls, values: Mapping[str, str], context: Context) -> Context:
        context.confide(context.actor.storyteller)
        return super().glance(values, context)

    def decide(self, context: Context) -> Events:
        game = context.game
        if (self.secret or self.is_hidden) and not context.actor.storyteller:
            raise Refusal("Only the Storyteller keeps secrets in the world.", code=Code.FORBIDDEN)
        context.confide(bool(self.secret or self.is_hidden))
        seen = (each for each in game[ENTRIES].values() if context.actor.sees(each.known_to) and each.ending is None)
        before = next((each for each in seen if (each.kind, fold(each.name)) == (self.kind, fold(self.called))), None)
        if (
            before
            and self.is_hidden != (before.known_to is not None)
            and not (before.is_blank and before.known_to is not None)
        ):
            context.confide()
            state = "known to the table" if self.is_hidden else "a hidden entry"
            raise Refusal(f"{before.name} is {state} already. Change it with “world edit”.")
        if before is None:
            check_room(game)
        entry = before or Entry(id=free_id(game, self.called), name=self.called, kind=self.kind)
        entry, replaced = _rewritten(
            entry, context, **{k: v for k, v in (("note", self.note), ("secret", self.secret)) if v}
        )
        entry = entry.model_copy(
            update={
                "aliases": aliases_in(self.aka) or entry.aliases,
                "within": self.place(entry.within),
                "known_to": entry.known_to if self.is_hidden else None,
            }
        )
        if entry != before:
            yield EntrySet(entry=entry, is_new=before is None)
            yield from erasing(*replaced)

    def place(self, before: str) -> str:
        return self.within or before


def _as_it_reads(part: Callable[[Known], object]) -> Callable[[Context], str | None]:
    return lambda context: str(part(_known(context, context.given["entry"]))) if "entry" in context.given else None


class EditEntry(
    Command, command="world edit", who=Who.STORYTELLER, example="world edit Pask note:He owes us a crossing"
):
    """Change an entry. Its old text is erased."""

    button = "Edit an entry"
    verb = "Save"
    screened = True
    subjects = ("entry",)
    entry: Annotated[Named, replace(ENTRY, key="entry")]
    note: Annotated[str, replace(_NOTE, suggest=_as_it_reads(attrgetter("note")))] = ""
    secret: Annotated[str, replace(_SECRET, suggest=_as_it_reads(attrgetter("secret")))] = ""
    aka: Annotated[str, replace(_AKA, suggest=_as_it_reads(lambda known: ", ".join(known.aliases)))] = ""
    called: Annotated[str, Text("Name", TITLE_LENGTH, key="name", suggest=_as_it_reads(attrgetter("name")))] = ""
    state: Annotated[str, Text("Its state", NAME_LENGTH, example="dead", suggest=_as_it_reads(attrgetter("state")))] = (
        ""
    )
    within: Annotated[str, replace(_WITHIN, suggest=_as_it_reads(attrgetter("within")), when=never)] = ""
    kind: Annotated[Kind | None, replace(KIND, bare=False, when=never)] = None

    def decide(self, context: Context) -> Events:
        world = World(context.game, context.actor)
        known = world.entries[self.entry.id]
        before, name = written_for(known, context.game), self.called or known.name
        if (namesake := world.called(name)) and namesake.id != known.id and name != known.name:
            raise Refusal(f"There is already an entry called {namesake.name}.")
        # What the entry shows from a contact or a sheet stays theirs, unless it is changed here.
        note = {} if self.note == str(known.note) else {"note": self.note}
        entry, replaced = _rewritten(before, context, secret=self.secret, **note)
        wanted = {
            "name": name,
            "aliases": aliases_in(self.aka),
            "state": self.state,
            "within": self.within,
            "kind": self.kind or known.kind,
        }
        changes: dict[str, Any] = {part: value for part, value in wanted.items() if value != getattr(known, part)}
        if not (changes or replaced):
            raise MissingField("note", "Nothing is changed yet.")
        is_secret = not (changes or note)
        if "name" in changes:
            changes["former_names"] = (*before.former_names, before.name)[-MOST_ALIASES:]
        if not (is_secret or known.is_hidden):
            changes["known_to"] = None
        yield EntrySet(entry=entry.model_copy(update=changes), is_new=False, is_secret=is_secret)
        yield from erasing(*replaced)


class PictureEntry(Command, command="world picture", who=Who.STORYTELLER):
    """Gives an entry its picture. No catalogue lists it, since a picture arrives as a file."""

    entry: Named
    picture: str

    def decide(self, context: Context) -> Events:
        known = _known(context, self.entry)
        entry = written_for(known, context.game)
        changes = {"picture": self.picture, "known_to": entry.known_to if known.is_hidden else None}
        yield EntrySet(entry=entry.model_copy(update=changes), is_new=False)


class RevealEntry(Command, command="world reveal", who=Who.STORYTELLER, example="world reveal Pask"):
    """Post an entry as a handout, to the table or to some players alone. Its secret side stays yours."""

    button = "Reveal an entry"
    verb = "Reveal it"
    screened = True
    chooses_the_table = True
    entry: Annotated[Named, ENTRY]
    to: Annotated[tuple[Named, ...], Several("Only to", party_first)] = ()

    def decide(self, context: Context) -> Events:
        game, known = context.game, _known(context, self.entry)
        entry, readers = written_for(known, game), tuple(dict.fromkeys(reader_for(game, who) for who in self.to))
        known_to = None if entry.known_to is None or not readers else tuple(dict.fromkeys([*entry.known_to, *readers]))
        note = known.note if known.note.id or known.note.sealed else entry.note
        shown = {"known_to": known_to, "secret": Words(), "note": note, "picture": known.picture}
        yield EntryRevealed(entry=entry.model_copy(update=shown), to=readers)


def _open_threads(context: Context) -> Sequence[Option[Named]]:
    written = context.game[ENTRIES]
    return [each for each in entries_for(context, Kind.THREAD) if written[each.value.id].ending is None]


class CloseThread(Command, command="world close", who=Who.BY_REQUEST, example="world close bell ending:It rang"):
    """Close a thread."""

    button = "Close a thread"
    thread: Annotated[Named, Pick("open thread", _open_threads, bare=True)]
    ending: Annotated[str, Text("How it ended")] = ""

    def decide(self, context: Context) -> Events:
        yield EntryClosed(entry=self.thread.id, name=self.thread.name, ending=self.ending)


class RemoveEntry(Command, command="world remove", who=Who.STORYTELLER, example="world remove Old Pask"):
    """Take an entry out of the world, and erase its text."""

    button = "Remove from the world"
    verb = "Remove it"
    screened = True
    entry: Annotated[Named, ENTRY]

    def decide(self, context: Context) -> Events:
        known = _known(context, self.entry)
        entry = context.game[ENTRIES].get(known.id)
        if entry is None and any(who.name == known.name for who in context.game[CHARACTERS].values()):
            raise Refusal(
                f"{known.name} has a sheet, and so stays in the world. “character retire” takes them out of play."
            )
        names = (known.name, *known.aliases, *(entry.former_names if entry else ()))
        yield EntryRemoved(entry=known.id, names=names, was_hidden=known.is_hidden)
        yield from erasing(entry.note, entry.secret) if entry else ()


def _ends(context: Context) -> Sequence[Option[Named]]:
    company = (each for each in characters(Presence.PLAYING)(context) if not context.game[NPCS][each.value.id])
    return [*company, *entries_for(context)]


def tied(first: Named, second: Named, how: str, world: World, *, is_hidden: bool = False) -> Tied:
    if len(world.game[TIES]) >= MOST_TIES:
        raise Refusal(f"The world holds at most {MOST_TIES:,} ties.", code=Code.LIMIT)
    ends = (first.id, second.id)
    awaits = tuple(each for each in ends if each in world.entries and world.entries[each].is_hidden)
    tie = Tie(first=first.id, second=second.id, how=how, is_hidden=is_hidden, awaits=awaits)
    return Tied(tie=tie, names=(first.name, second.name))


class TieEntries(
    Command, command="world tie", who=Who.STORYTELLER, example="world tie Pask to:Mara how:owes a crossing to"
):
    """Relate two entries, or an entry and a character."""

    button = "Tie two entries"
    verb = "Tie them"
    screened = True
    first: Annotated[Named, Pick("entry or character", _ends, bare=True, key="name")]
    second: Annotated[Named, Pick("other entry or character", _ends, key="to")]
    how: Annotated[str, Text("How the first stands to the second", NAME_LENGTH, example="owes a crossing to")]
    is_hidden: Annotated[bool, Pick("Hidden", on_or_off, key="hidden")] = False

    def decide(self, context: Context) -> Events:
        if self.first == self.second:
            raise Refusal("A tie takes two.")
        yield tied(self.first, self.second, self.how, World(context.game, context.actor), is_hidden=self.is_hidden)


class Untie(Command, command="world untie", who=Who.STORYTELLER, example="world untie Pask to:Mara"):
    """Take away the ties between two entries."""

    button = "Untie two entries"
    screened = True
    first: Annotated[Named, Pick("entry or character", _ends, bare=True, key="name")]
    second: Annotated[Named, Pick("other entry or character", _ends, key="to")]

    def decide(self, context: Context) -> Events:
        ties = [
            each for each in context.game[TIES].values() if {each.first, each.second} == {self.first.id, self.second.id}
        ]
        if not ties:
            raise Refusal(f"{self.first} and {self.second} are not tied.")
        for tie in ties:
            yield Tied(tie=tie.model_copy(update={"how": ""}), names=(self.first.name, self.second.name))
