"""What a rule system supplies. Everything else in the services and adapters is the same for every game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, NamedTuple

from pydantic import BaseModel

from domain.core.commands import Command, CommandSpec
from domain.core.engine import Collection, Context, Event, Events, Game, Named, Principal
from domain.core.engine.context import Gate, LooseEnd, Reaction, ReadBulletins, Sideline
from domain.core.engine.features import Feature
from domain.core.engine.rulebook import Declaration, Rulebook, by_unique_name
from domain.core.wording import Option, find
from domain.tools.random_tables.card_files import lists_in
from projections import roster
from projections.public import Snapshot
from projections.site import SECTIONS, SHARED_STYLES, Page
from projections.story.annals import Annals
from projections.story.tales import Telling
from services.cards.action_cards import ActionCards
from services.cards.card_set import CardSet
from services.cards.model import Button, Card
from services.systems.catalogue import Catalogue, Chapters
from services.systems.moves import Move, Narrator
from services.systems.screen import Screen

EVERYDAY = ("me", "st", "say", "whisper", "dice", "recall", "catchup", "help")


class Explanation(NamedTuple):
    group: str
    title: str
    text: str
    aliases: tuple[str, ...] = ()


def explanations_in(package: str) -> list[Explanation]:
    """From its rules_in_brief.md, whose lines are “- Title, other words for it: the rule”, under headings."""
    groups = lists_in(files(package) / "rules_in_brief.md").items()
    lines = ((group, *line.split(": ", 1)) for group, rules in groups for line in rules)
    named = ((group, names.split(", "), text) for group, names, text in lines)
    return [Explanation(group, names[0], text, tuple(names[1:])) for group, names, text in named]


class MemberPage(NamedTuple):
    label: str
    draw: Callable[[Context, Mapping[str, str]], Page]
    is_offered: Callable[[Game, Principal], bool]
    stands_for: Sequence[type[CommandSpec]] = ()
    """On any other page, a button for one of these leads here."""


class Bulletin(NamedTuple):
    """Something that a campaign tells the rest of its host, such as its scores."""

    kind: str
    collections: Sequence[Collection[Any, Any]]
    """It is posted afresh whenever one of these changes."""
    write: Callable[[Game], BaseModel | None]
    """From the public game. None withdraws it."""


class Relay(NamedTuple):
    """How something that one campaign has done comes to be recorded in others, by commands of their own."""

    collections: Sequence[Collection[Any, Any]]
    """A change to one of these, in any campaign, may leave some campaign behind."""
    campaigns_behind: Callable[[ReadBulletins], Iterable[str]]
    """From the bulletins alone, so that no other is opened."""
    command_due: Callable[[Context], Command | None]


class Demo(NamedTuple):
    """The campaign that `kodranni demo` founds."""

    name: str = "A demo"
    snapshot: Callable[[], bytes] | None = None
    """Each character in it gets a seat."""
    lines: Callable[[], Sequence[str]] = tuple
    """As `kodranni play` takes them. One that ends in "=> name" lets later ones give its number as {name}."""


@dataclass(frozen=True)
class Part:
    """A game's own rules, or something that games share, such as the table tools."""

    declared: Sequence[Declaration]
    """Its collections, slots and events."""
    chapters: Chapters
    """Its commands, as help and the command reference group them."""
    cards: Sequence[CardSet] = ()
    telling: Sequence[Telling] = ()
    gates: Sequence[Gate] = ()
    reactions: Sequence[Reaction] = ()
    loose_ends: Sequence[LooseEnd] = ()
    sidelines: Sequence[Sideline] = ()
    explains: Sequence[Explanation] = ()
    """Its rules, for help."""
    moves: Sequence[Move] = ()
    """What it lets an AI do."""
    features: Sequence[Feature] = ()
    member_pages: Mapping[str, MemberPage] = field(default_factory=dict)
    on_show: Sequence[Callable[[Game], Sequence[Card]]] = ()
    """What it adds to the shared screen."""
    pins: Sequence[Callable[[Context], Sequence[Card]]] = ()
    """What it pins on the game screen."""
    invitations: Sequence[Callable[[Context], Sequence[Card]]] = ()
    """What it asks of a member, until they have answered. It waits for them on the game screen and their home card."""
    doors: Sequence[tuple[Feature, Button]] = ()
    """Each joins the browser's bar while its feature is on."""
    bulletins: Sequence[Bulletin] = ()
    bookkeeping: Sequence[type[Event]] = ()
    """An action that begins with one of these is set-up or a correction, and takes little room in a channel."""
    replaces: Sequence[type[CommandSpec] | Move] = ()
    """Commands and moves of other parts to leave out, so that its own can take their names."""


@dataclass
class System:
    """Making one raises a Collision if any name in its parts is taken twice."""

    name: str
    parts: Sequence[Part]
    title: str = ""
    """As people write it, where that is not just its name."""
    shortcuts: tuple[Button, ...] = ()
    """The most used commands, as buttons for the browser's bar."""
    own_everyday: tuple[str, ...] = ("roll", "sheet")
    """What its players do every evening. Each is a command of one word, and gets a slash command."""
    found: Callable[[Game], Events] = lambda game: iter(())
    """What a new campaign starts with."""
    snapshot_model: type[Snapshot] = roster.Roster
    snapshot: Callable[[Game], Snapshot] = roster.snapshot_of
    pages: Callable[[Any], dict[str, Page]] = roster.pages_of
    """The public pages of a snapshot, by path."""
    present_pages: Callable[[Game], dict[str, Page]] = lambda game: {}
    """Public pages with no version for past game sessions, since what they showed may have been withdrawn."""
    styles: tuple[str, ...] = SHARED_STYLES
    scene: Callable[[Game], list[Card]] = lambda game: []
    """What the shared screen shows beside the latest rolls."""
    screen: Screen = field(default_factory=Screen)
    sections: Mapping[str, str] = field(default_factory=lambda: SECTIONS)
    """The public pages in the masthead, by path."""
    annals: Annals | None = None
    narrator: Narrator = field(default_factory=Narrator)
    demo: Demo = field(default_factory=Demo)
    desk: Callable[[Game], dict[str, list[Card]]] = lambda game: {}
    member_pages: Mapping[str, MemberPage] = field(default_factory=dict)
    likeness: Callable[[Game, Named], str] = lambda game, who: ""
    """What an image service is told of a character, besides their name."""
    relay: Relay | None = None
    import_events: Callable[[Game, Any], Events] = roster.import_events
    """The events that add a snapshot's contents to a game."""
    translate: Callable[[dict[str, Any]], tuple[dict[str, Any], list[str]]] = lambda document: (document, [])
    """Turns another program's export into a snapshot, and says what it left behind."""

    def __post_init__(self) -> None:
        parts, self.title = self.parts, self.title or self.name.capitalize()
        self.rulebook = Rulebook(
            (each for part in parts for each in part.declared),
            gates=(each for part in parts for each in part.gates),
            reactions=(each for part in parts for each in part.reactions),
            loose_ends=(each for part in parts for each in part.loose_ends),
            sidelines=(each for part in parts for each in part.sidelines),
            features=(each for part in parts for each in part.features),
        )
        self.member_pages = {
            **self.member_pages,
            **{path: page for p in parts for path, page in p.member_pages.items()},
        }
        self.bulletins = [each for part in parts for each in part.bulletins]
        self.bookkeeping = tuple(each for part in parts for each in part.bookkeeping)
        replaced = [each for part in parts for each in part.replaces]
        chapters = by_unique_name("chapters", (each for part in parts for each in part.chapters.items()))
        kept = {title: [spec for spec in specs if spec not in replaced] for title, specs in chapters.items()}
        self.catalogue = Catalogue({title: specs for title, specs in kept.items() if specs})
        self.everyday = [name for name in (*self.own_everyday, *EVERYDAY) if name in self.catalogue]
        self.explanations = [each for part in parts for each in part.explains]
        moves = (each for part in parts for each in part.moves if each not in replaced)
        self.moves = by_unique_name("moves", ((each.name, each) for each in moves))
        self.cards = CardSet(*(each for part in parts for each in part.cards))
        self.telling = Telling(*(each for part in parts for each in part.telling))
        self.action_cards = ActionCards(self.cards, self.catalogue)

    def shared_screen(self, game: Game) -> list[Card]:
        return [*(card for part in self.parts for cards in part.on_show for card in cards(game)), *self.scene(game)]

    def pinned(self, context: Context) -> list[Card]:
        extras = (card for part in self.parts for pins in part.pins for card in pins(context))
        return [*extras, *self.screen.pins(context)]

    def bar(self, game: Game) -> list[Button]:
        return [*self.shortcuts, *(door for part in self.parts for feature, door in part.doors if feature.is_on(game))]


class Systems(Mapping[str, System]):
    """The rule systems that a process plays. The first is the default, and one given by name is loaded when wanted."""

    def __init__(self, *systems: System, **loaders: Callable[[], System]) -> None:
        self._loaded = by_unique_name("rule systems", ((each.name, each) for each in systems))
        self._names, self._loaders = (*self._loaded, *loaders), loaders

    def __getitem__(self, name: str) -> System:
        return self._loaded.get(name) or self._loaded.setdefault(name, self._loaders[name]())

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    @property
    def default(self) -> System:
        return self[self._names[0]]

    def named(self, name: str) -> System:
        return self[find(name, [Option(key, key, aliases=(f"the {key}",)) for key in self], "rule system")]
