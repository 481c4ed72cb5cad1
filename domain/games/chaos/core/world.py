"""The Keep and the Realm: their people, their places and the threads that are still open."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import Code, Collection, Context, Event, Events, Frozen, Game, Named, Refusal
from domain.core.fields import TITLE_LENGTH, Options, Pick, Text, among
from domain.core.wording import Option, fold
from domain.games.chaos.core.scenes import decks_referee

MOST_LORE = 2000
OFFERED = 25


class Kind(StrEnum):
    PERSON = "person"
    PLACE = "place"
    THREAD = "thread"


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


WORLD = Collection("chaos-world", int, Lore)


class WorldChanged(Event):
    """The log marks these."""

    subject: Named


class Noted(WorldChanged, topic="chaos.noted.1"):
    lore: Lore
    is_new: bool = True

    def evolve(self, game: Game) -> None:
        game[WORLD][self.subject.id] = self.lore

    def told(self) -> str:
        lore = self.lore
        if not self.is_new:
            return f"More is known of {lore.name}. {lore.note}".strip()
        return f"A new thread: {lore.name}." if lore.kind is Kind.THREAD else f"New in the {lore.region}: {lore.name}."


class ThreadClosed(WorldChanged, topic="chaos.thread-closed.1"):
    ending: str

    def evolve(self, game: Game) -> None:
        game[WORLD][self.subject.id] = game[WORLD][self.subject.id].model_copy(update={"ending": self.ending})

    def told(self) -> str:
        return f"A thread is closed: {self.subject}. {self.ending}".strip()


class Forgotten(WorldChanged, topic="chaos.forgotten.1"):
    def evolve(self, game: Game) -> None:
        del game[WORLD][self.subject.id]

    def told(self) -> str:
        return f"No longer in the world: {self.subject}."


def known(game: Game, kind: Kind) -> dict[Named, Lore]:
    """Oldest first. A closed thread is left out."""
    lore = game[WORLD].items()
    return {Named(key, each.name): each for key, each in lore if each.kind is kind and each.ending is None}


def _called(game: Game, kind: Kind, name: str) -> Named | None:
    return next((subject for subject in known(game, kind) if fold(subject.name) == fold(name)), None)


def note(game: Game, lore: Lore) -> Events:
    """For what the decks bring up, which must never stop a turn."""
    if not _called(game, lore.kind, lore.name) and len(game[WORLD]) < MOST_LORE:
        yield Noted(subject=game.new(lore.name), lore=lore)


def close_thread(game: Game, name: str, ending: str = "") -> Events:
    if thread := _called(game, Kind.THREAD, name):
        yield ThreadClosed(subject=thread, ending=ending)


def _lore(*kinds: Kind) -> Options:
    def options(context: Context) -> Sequence[Option[Named]]:
        newest = sorted((each for kind in kinds for each in known(context.game, kind).items()), key=lambda e: -e[0].id)
        return [Option(each, each.name, lore.kind, offered=n < OFFERED) for n, (each, lore) in enumerate(newest)]

    return options


class _WorldCommand(Command):
    def needs_no_approval(self, context: Context) -> bool:
        return decks_referee(context.game)


class AddLore(
    _WorldCommand, command="world add", who=Who.BY_REQUEST, example="world add person Old Pask note:Rows the ferry"
):
    """Put a person, a place or an open thread in the world, or say more of one that is there."""

    button = "Add to the world"
    kind: Annotated[Kind, Pick("kind", among(Kind, {Kind.PERSON: ("npc",), Kind.PLACE: ("location",)}), bare=True)]
    called: Annotated[str, Text("Name", TITLE_LENGTH, bare=True, key="name")]
    note: Annotated[str, Text("What is known", is_long=True)] = ""
    region: Annotated[Region | None, Pick("Where", among(Region), key="in")] = None

    def decide(self, context: Context) -> Events:
        game = context.game
        if subject := _called(game, self.kind, self.called):
            before = game[WORLD][subject.id]
            lore = before.model_copy(update={"note": self.note or before.note, "region": self.region or before.region})
            if lore != before:
                yield Noted(subject=subject, lore=lore, is_new=False)
            return
        if len(game[WORLD]) >= MOST_LORE:
            raise Refusal(f"The world holds at most {MOST_LORE:,} things. Use “world remove”.", code=Code.LIMIT)
        yield from note(game, Lore(kind=self.kind, name=self.called, note=self.note, region=self.region or Region.KEEP))


class CloseThread(_WorldCommand, command="world close", who=Who.BY_REQUEST, example="world close bell ending:It rang"):
    """Close a thread."""

    button = "Close a thread"
    thread: Annotated[Named, Pick("open thread", _lore(Kind.THREAD), bare=True)]
    ending: Annotated[str, Text("How it ended")] = ""

    def decide(self, context: Context) -> Events:
        yield ThreadClosed(subject=self.thread, ending=self.ending)


class RemoveLore(Command, command="world remove", who=Who.STORYTELLER, example="world remove Old Pask"):
    """Take a person, a place or a thread out of the world."""

    button = "Remove from the world"
    subject: Annotated[Named, Pick("person, place or thread", _lore(*Kind), bare=True, key="name")]

    def decide(self, context: Context) -> Events:
        yield Forgotten(subject=self.subject)
