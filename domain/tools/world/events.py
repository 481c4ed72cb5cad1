"""What can happen to the world's entries and their ties."""

from typing import Any

from domain.core.engine import (
    Audience,
    Backstage,
    Erasing,
    Event,
    Events,
    Game,
    Inert,
    MemberId,
    Words,
)
from domain.core.letters import post
from domain.core.publicity.publication import THE_STORY, WITHDRAWALS
from domain.core.wording import counted, fold
from domain.tools.world.entries import (
    ENTRIES,
    MET,
    PROMISES,
    TIES,
    Entry,
    Kind,
    Tie,
)


class EntryEvent(Event):
    """A change to the world."""


class EntrySet(EntryEvent, topic="world.entry-set.1"):
    entry: Entry
    is_new: bool = True
    is_secret: bool = False
    """Only the entry's secret side is changed."""

    def evolve(self, game: Game) -> None:
        before = game[ENTRIES].get(self.entry.id)
        game[ENTRIES][self.entry.id] = self.entry.model_copy(update={"since": before.since if before else game.actions})
        if before and before.known_to is None and not self.is_secret:
            game[WITHDRAWALS].add(THE_STORY, 1)

    def audience(self, game: Game) -> Audience:
        return None if self.entry.known_to is None and not self.is_secret else ()

    def told(self) -> str:
        entry = self.entry
        if self.is_secret:
            return f"The secret side of {entry.name} is written."
        if entry.known_to is not None:
            return f"{entry.name} is {'in the world' if self.is_new else 'changed'}, and hidden until you reveal it."
        if not self.is_new:
            return f"More is known of {entry.name}."
        if entry.kind is Kind.THREAD:
            return f"A new thread: {entry.name}."
        return f"New in {entry.within if entry.within.startswith('the ') else 'the world'}: {entry.name}."


class TextErased(Inert, Erasing, topic="world.text-erased.1"):
    """The entry has been given its new text already."""


class EntryRevealed(EntryEvent, topic="world.entry-revealed.1"):
    entry: Entry
    """As it is now known, without its secret side."""
    to: tuple[MemberId, ...] = ()
    """Who gets it as a handout of their own. With nobody, the table does."""

    def evolve(self, game: Game) -> None:
        before = game[ENTRIES].get(self.entry.id) or self.entry.model_copy(update={"since": game.actions})
        game[ENTRIES][before.id] = before.model_copy(update={"known_to": self.entry.known_to})
        for reader in self.to:
            post(game, reader, self)

    def audience(self, game: Game) -> Audience:
        return self.to or None

    def told(self) -> str:
        return self.entry.name


def _from_the_chaos(stored: dict[str, Any]) -> dict[str, Any]:
    """The Chaos had a world before the other games did."""
    name = stored["subject"]["name"]
    return stored | {"entry": stored["subject"]["id"], "name": name, "names": [name], "was_hidden": False}


class EntryClosed(EntryEvent, topic="world.entry-closed.1", replaces={"chaos.thread-closed.1": _from_the_chaos}):
    entry: int
    name: str
    ending: str

    def evolve(self, game: Game) -> None:
        game[ENTRIES][self.entry] = game[ENTRIES][self.entry].model_copy(update={"ending": self.ending})

    def audience(self, game: Game) -> Audience:
        return None if game[ENTRIES][self.entry].known_to is None else ()

    def told(self) -> str:
        return f"A thread is closed: {self.name}. {self.ending}".strip()


class EntryRemoved(EntryEvent, topic="world.entry-removed.1", replaces={"chaos.forgotten.1": _from_the_chaos}):
    entry: int
    names: tuple[str, ...]
    was_hidden: bool

    def evolve(self, game: Game) -> None:
        game[ENTRIES].pop(self.entry, None)
        game[TIES].remove_where(
            lambda tie: self.entry in (tie.first, tie.second) and (not self.was_hidden or self.entry in tie.awaits)
        )
        game[PROMISES].remove_where(lambda entry: entry == -self.entry or (entry == self.entry and not self.was_hidden))
        if not self.was_hidden:
            game[WITHDRAWALS].add(THE_STORY, 1)
            for name in self.names:
                game[MET].note(fold(name), None)

    def audience(self, game: Game) -> Audience:
        """The table is told only of an entry that was written for it, and not of a name that merely came up."""
        return None if self.entry in game[ENTRIES] and game[ENTRIES][self.entry].known_to is None else ()

    def told(self) -> str:
        return f"No longer in the world: {self.names[0]}."


class Tied(Backstage, EntryEvent, topic="world.tied.1"):
    tie: Tie
    names: tuple[str, str]

    def evolve(self, game: Game) -> None:
        if self.tie.how:
            game[TIES][self.tie.key] = self.tie
        else:
            del game[TIES][self.tie.key]

    def told(self) -> str:
        first, second = self.names
        if not self.tie.how:
            return f"{first} and {second} are no longer tied."
        return f"{first} – {self.tie.how} – {second}{', hidden' if self.tie.is_hidden or self.tie.awaits else ''}."


class NotesImported(Inert, Backstage, EntryEvent, topic="world.notes-imported.1"):
    notes: int

    def told(self) -> str:
        return f"{counted(self.notes, 'note')} {'is' if self.notes == 1 else 'are'} imported into the world, hidden."


def erasing(*replaced: Words) -> Events:
    if erased := tuple(each.id for each in replaced if each.id):
        yield TextErased(erased=erased)
