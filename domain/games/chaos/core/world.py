"""The Keep and the Realm. Their people, places and threads are entries of the world, which the decks write too."""

from enum import StrEnum
from operator import attrgetter
from typing import Annotated

from domain.core.cast import is_storyteller
from domain.core.commands import Who
from domain.core.engine import Events, Frozen, Game, Named, Words
from domain.core.fields import Pick, among, on_or_off
from domain.core.wording import fold
from domain.core.wording.prose import the
from domain.games.chaos.core.turns import ForTheDecks
from domain.tools.world import keeping
from domain.tools.world.entries import ENTRIES, MOST_ENTRIES, Entry, Kind
from domain.tools.world.events import EntryClosed, EntryEvent


class Region(StrEnum):
    KEEP = "Keep"
    REALM = "Realm"


class Lore(Frozen):
    kind: Kind
    name: str
    note: str = ""
    region: Region = Region.KEEP
    ending: str | None = None
    """For a thread that is closed."""


def region_of(entry: Entry) -> Region:
    return Region.REALM if entry.within == the(Region.REALM) else Region.KEEP


class Noted(EntryEvent, topic="chaos.noted.1"):
    subject: Named
    lore: Lore
    is_new: bool = True

    def evolve(self, game: Game) -> None:
        lore, before = self.lore, game[ENTRIES].get(self.subject.id)
        game[ENTRIES][self.subject.id] = Entry(
            id=self.subject.id,
            name=lore.name,
            kind=lore.kind,
            note=Words(sealed=lore.note),
            within=the(lore.region),
            ending=lore.ending,
            known_to=None,
            since=before.since if before else game.actions,
        )

    def told(self) -> str:
        lore = self.lore
        if not self.is_new:
            return f"More is known of {lore.name}. {lore.note}".strip()
        return f"A new thread: {lore.name}." if lore.kind is Kind.THREAD else f"New in the {lore.region}: {lore.name}."


def lore_of(game: Game, kind: Kind) -> list[Entry]:
    """What everyone knows, oldest first."""
    entries = (each for each in game[ENTRIES].snapshot().values() if each.kind is kind and each.known_to is None)
    return sorted(entries, key=attrgetter("since", "id"))


def _called(game: Game, kind: Kind, name: str) -> Entry | None:
    return next((each for each in lore_of(game, kind) if each.ending is None and fold(each.name) == fold(name)), None)


def note(game: Game, lore: Lore) -> Events:
    """For what the decks bring up, which must never stop a turn."""
    if not _called(game, lore.kind, lore.name) and len(game[ENTRIES]) < MOST_ENTRIES:
        yield Noted(subject=game.new(lore.name), lore=lore)


def close_thread(game: Game, name: str, ending: str = "") -> Events:
    if thread := _called(game, Kind.THREAD, name):
        yield EntryClosed(entry=thread.id, name=thread.name, ending=ending)


class AddLore(
    ForTheDecks,
    keeping.AddEntry,
    command="world add",
    who=Who.BY_REQUEST,
    example="world add person Old Pask note:Rows the ferry",
):
    """Put a person, place, faction, thing or open thread in the world, or say more of one that is there."""

    within: Annotated[str, Pick("Where", among(Region), key="in")] = ""
    is_hidden: Annotated[bool, Pick("Hidden for now", on_or_off, key="hidden", when=is_storyteller)] = False

    def place(self, before: str) -> str:
        return the(self.within) if self.within else before or the(Region.KEEP)


class CloseThread(
    ForTheDecks,
    keeping.CloseThread,
    command="world close",
    who=Who.BY_REQUEST,
    example="world close bell ending:It rang",
):
    """Close a thread."""
