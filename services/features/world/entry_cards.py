"""The cards of the world's entries, and the queries that show and list them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from domain.core.engine import Code, Context, Frozen, Game, Named, Refusal, numbered
from domain.core.fields import never
from domain.core.publicity.striking import STRUCK_PICTURES
from domain.core.wording import clipped, listed
from domain.core.wording.prose import Markdown, without_spoilers
from domain.tools.journal import Writing
from domain.tools.world.entries import ENTRIES, Entry, Kind
from domain.tools.world.events import EntryRevealed, EntrySet
from domain.tools.world.keeping import KIND, AddEntry, CloseThread, EditEntry, RevealEntry, TieEntries
from domain.tools.world.knowing import ENTRY, Known, World
from domain.tools.world.promises import AddPromise
from projections.public import if_any
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, Painting, Picture, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.links import member_links, page_links
from services.commands.paging import Paged
from services.commands.queries import Query
from services.features.world.passages import day_in_words, time_of
from services.features.world.reading import ENTRY_PAGE, reading_of
from services.features.world.searching import appearances_of
from services.runtime.campaign import Campaign

CARDS = CardSet()

NEWEST_OF_A_KIND = 8
APPEARANCES = 3


def _handout(card: Card, entry: Entry, game: Game) -> Card:
    """As the entry now reads, if whoever saw this card still may."""
    now = game[ENTRIES].get(entry.id)
    note = now.note if now and not entry.note and now.known_to is None else entry.note
    card = replace(card, body=(*card.body, *filter(None, [Markdown(note)])))
    if not (now and entry.picture) or entry.picture in game[STRUCK_PICTURES]:
        return card
    return replace(
        card, body=(*card.body, Painting(entry.picture, entry.name)), picture=Picture(entry.name, art=entry.picture)
    )


@CARDS.decorate_card.register
def _written(event: EntrySet, card: Card, game: Game) -> Card:
    return card if event.is_secret else _handout(card, event.entry, game)


@CARDS.decorate_card.register
def _revealed(event: EntryRevealed, card: Card, game: Game) -> Card:
    title = f"{card.title}, for you alone" if event.to else card.title
    return _handout(replace(card, title=title, tone=Tone.GOOD), event.entry, game)


@CARDS.leads_to.register
def _to_reveal(event: EntrySet, game: Game) -> Sequence[Button]:
    now = game[ENTRIES].get(event.entry.id)
    is_waiting = now and now.known_to is not None and not event.is_secret
    return [opens("Reveal it", RevealEntry, Style.PRIMARY, name=Named(event.entry.id, ""))] if is_waiting else []


@CARDS.heads(RevealEntry)
def _revealing(context: Context) -> Card:
    if (named := context.given.get("entry")) is None:
        return Card(RevealEntry.button)
    return Card(
        f"Reveal {named}", tuple(filter(None, [Markdown(World(context.game, context.actor).entries[named.id].note)]))
    )


@CARDS.heads(EditEntry)
def _editing(context: Context) -> Card:
    return Card(f"Edit {context.given['entry']}" if "entry" in context.given else EditEntry.button)


@CARDS.foresee.register
def _no_preview(command: RevealEntry, context: Context) -> Sequence[Block]:
    return [f"{listed(command.to) or 'The table'} will see this, and not its secret side."]


class Appearance(Frozen):
    id: int | str
    at: datetime
    text: str


class EntryShown(Frozen):
    name: str
    kind: Kind
    aliases: tuple[str, ...]
    note: str
    secret: str
    state: str
    within: str
    is_hidden: bool
    ties: tuple[str, ...]
    promises: tuple[str, ...]
    appearances: tuple[Appearance, ...]


class WorldShown(Frozen):
    entry: EntryShown | None = if_any(None)
    known: dict[Kind, dict[str, str]] = if_any({})
    """With no entry, the newest of each kind, by name."""


def promise_in_words(quest: Writing) -> str:
    return f"{quest.named}{'' if quest.outcome is None else ' (done)'}"


def buttons_for(entry: Known) -> tuple[Button, ...]:
    named = Named(entry.id, "")
    return (
        opens(
            "Reveal" if entry.is_hidden else "Hand it out",
            RevealEntry,
            Style.PRIMARY if entry.is_hidden else Style.PLAIN,
            name=named,
        ),
        opens("Edit", EditEntry, entry=named),
        opens("Tie", TieEntries, name=named),
        opens("Promise", AddPromise, with_=named),
        *([opens("Close it", CloseThread, thread=named)] if entry.kind is Kind.THREAD and entry.ending is None else []),
    )


class ShowEntry(Query[WorldShown], command="world show", example="world show Pask", aliases=("world",)):
    """See an entry, with its ties, promises and latest appearances. With no name, see the newest entries."""

    button = "The world"
    is_live = True
    entry: Annotated[Named | None, replace(ENTRY, when=never)] = None

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> WorldShown:
        world = reading_of(campaign, context.actor).world
        if self.entry is None:
            standing = [each for each in reversed(world.entries.values()) if each.ending is None and not each.is_a_foe]
            newest = {kind: [each for each in standing if each.kind is kind][:NEWEST_OF_A_KIND] for kind in Kind}
            context.confide(any(each.is_hidden for each in standing))
            return WorldShown(
                known={kind: {each.name: str(each.note) for each in some} for kind, some in newest.items()}
            )
        if (entry := world.entries.get(self.entry.id)) is None:
            raise Refusal("That name has been struck.", code=Code.UNKNOWN)
        found, links = appearances_of(entry, campaign, context.actor, APPEARANCES), world.links_of(entry.id)
        context.confide(context.actor.storyteller or entry.is_hidden or any(each.action.number < 0 for each in found))
        shown = EntryShown(
            name=entry.name,
            kind=entry.kind,
            aliases=entry.aliases,
            note=str(entry.note),
            secret=str(entry.secret),
            state=" ".join(filter(None, [entry.condition, entry.ending and f"({entry.ending})"])),
            within=entry.within,
            is_hidden=entry.is_hidden,
            ties=tuple(f"{each}{' (hidden)' * each.is_hidden}" for each in links),
            promises=tuple(map(promise_in_words, world.promises_of(entry))),
            appearances=tuple(
                Appearance(
                    id=numbered(each.action.number)[1:], at=time_of(each.action), text=clipped(str(each.passage), 200)
                )
                for each in found
            ),
        )
        return WorldShown(entry=shown)

    def card(self, result: WorldShown, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if not (self.entry and (entry := result.entry)):
            listing: Iterable[Block] = (
                Fact(f"{name} ({kind})", clipped(without_spoilers(note), 120))
                for kind, some in result.known.items()
                for name, note in some.items()
            )
            body = (
                *(list(listing) or ["Nothing is known of it yet."]),
                *page_links("All of it", "world.html", campaign, caller),
            )
            return Card(
                "The world",
                body,
                buttons=(
                    opens("Add to it", AddEntry),
                    runs("List it all", ListEntries),
                    opens("Close a thread", CloseThread),
                ),
            )
        reading = reading_of(campaign, context.actor)
        known = reading.world.entries[self.entry.id]
        facts = {"Also called": listed(entry.aliases), "In": entry.within, "State": entry.state, "Secret": entry.secret}
        blocks: tuple[Block, ...] = (
            *filter(None, [Markdown(entry.note)]),
            *(Fact(label, text) for label, text in facts.items() if text),
            *(Fact("Tie", each) for each in entry.ties),
            *(Fact("Promise", each) for each in entry.promises),
            *(Fact(f"#{each.id}, {day_in_words(each.at, context.game)}", each.text) for each in entry.appearances),
            *member_links("Its page", ENTRY_PAGE.format(reading.names.pages[known.id]), campaign, caller),
        )
        buttons = tuple(each for each in buttons_for(known) if each.is_for(context.actor))
        return Card(f"{entry.name} ({entry.kind}{', hidden' * entry.is_hidden})", blocks, buttons=buttons)


class Listed(Frozen):
    name: str
    kind: Kind
    state: str
    is_hidden: bool


class EntryList(Frozen):
    entries: tuple[Listed, ...]


class ListEntries(Paged[EntryList], command="world list", example="world list place"):
    """List the world's entries, or those of one kind."""

    button = "List the world"
    kind: Annotated[Kind | None, replace(KIND, when=never)] = None

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> EntryList:
        world = reading_of(campaign, context.actor).world
        entries = [each for kind in Kind if self.kind in (None, kind) for each in world.of_kind(kind)]
        context.confide(any(each.is_hidden for each in entries))
        return EntryList(
            entries=tuple(Listed(name=e.name, kind=e.kind, state=e.condition, is_hidden=e.is_hidden) for e in entries)
        )

    def card(self, result: EntryList, context: Context, campaign: Campaign, caller: Caller) -> Card:
        def named(entry: Listed) -> str:
            remarks = ", ".join(filter(None, [entry.state, "hidden" * entry.is_hidden]))
            return f"{entry.name} ({remarks})" if remarks else entry.name

        kinds = ((kind, list(map(named, some))) for kind, some in groupby(result.entries, attrgetter("kind")))
        body = tuple(
            Fact(kind.plural, " · ".join(names[at : at + 20]))
            for kind, names in kinds
            for at in range(0, len(names), 20)
        )
        return self.paged(Card("The world" if body else "Nothing is known of it yet.", body))
