"""Cards for the journal, quests, house rules and notes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.campaign import SESSION
from domain.core.commands import Who
from domain.core.engine import Context, Frozen, Game
from domain.core.fields import never
from domain.core.wording import clipped
from domain.core.wording.prose import Markdown
from domain.tools.journal import (
    GAME_SESSION,
    JOURNAL,
    NOTES,
    AddNote,
    AddQuest,
    AddRule,
    FinishQuest,
    Kind,
    QuestTurned,
    Rewrite,
    Rewritten,
    TearOut,
    WriteStory,
    Writing,
    Written,
    writings,
)
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, opens, runs
from services.commands.intents import Caller
from services.commands.links import page_links
from services.commands.paging import Paged
from services.runtime.campaign import Campaign

CARDS = CardSet()


@CARDS.decorate_card.register
def _written(event: Written, card: Card, game: Game) -> Card:
    writing = event.writing
    what = writing.kind.wording
    untitled = f"A {what} is rewritten" if isinstance(event, Rewritten) else f"A {what} is written"
    title = card.title if writing.is_titled else untitled
    signature = [f"{writing.signed}, of game session {writing.session}"] if writing.kind is Kind.STORY else []
    return replace(card, title=title, body=(*filter(None, [Markdown(writing.text)]), *signature))


@CARDS.leads_to.register
def _what_next(event: Written, game: Game) -> Sequence[Button]:
    named = event.writing.named
    if (writing := game[JOURNAL].get(named.id) or game[NOTES].get(named.id)) is None:
        return []
    authors = (writing.author,) if writing.kind is Kind.STORY else ()
    edit = opens("Edit", Rewrite, entry=named)._replace(meant_for=authors, is_seldom=True)
    is_open = writing.kind is Kind.QUEST and writing.outcome is None
    return [opens("It is done", FinishQuest, quest=named), edit] if is_open else [edit]


@CARDS.decorate_card.register
def _turned(event: QuestTurned, card: Card, game: Game) -> Card:
    return replace(card, body=tuple(filter(None, [event.outcome])))


class Entry(Frozen):
    """A journal entry, a quest, a house rule or a private note."""

    id: int
    name: str
    """Its title, or its first words if it has none."""
    is_titled: bool
    text: str
    session: int
    signed: str
    outcome: str | None
    """Set, though perhaps empty, for a quest that is done."""


class Entries(Frozen):
    entries: tuple[Entry, ...]


class SessionJournal(Entries):
    session: int


def _entries(written: Iterable[Writing]) -> tuple[Entry, ...]:
    return tuple(
        Entry(
            id=each.named.id,
            name=each.named.name,
            is_titled=each.is_titled,
            text=str(each.text),
            session=each.session,
            signed=each.signed,
            outcome=each.outcome,
        )
        for each in written
    )


def _blocks(entries: Sequence[Entry]) -> list[Block]:
    return [Fact(each.name, each.text) if each.is_titled and each.text else each.text or each.name for each in entries]


def _latest_session(context: Context) -> int:
    return max(1, context.game[SESSION].number)


class ReadJournal(Paged[SessionJournal], command="journal read", example="journal read 3"):
    """Read what was written of a game session, the latest unless you name another."""

    button = "Read the journal"
    session: Annotated[int, replace(GAME_SESSION, bare=True, suggest=_latest_session, when=never)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> SessionJournal:
        written = (each for each in writings(campaign.public_game(), Kind.STORY) if each.session == self.session)
        return SessionJournal(session=self.session, entries=_entries(written))

    def card(self, result: SessionJournal, context: Context, campaign: Campaign, caller: Caller) -> Card:
        earlier = [runs("The one before", ReadJournal, session=result.session - 1)] if result.session > 1 else []
        return self.paged(
            Card(
                f"The journal of game session {result.session}",
                (
                    *(_blocks(result.entries) or ["Nothing is written."]),
                    *page_links("The chronicle", "chronicle.html", campaign, caller),
                ),
                buttons=(opens("Write", WriteStory), *earlier),
            )
        )


class ListQuests(Paged[Entries], command="quest list", aliases=("quests",)):
    """See the quests, open and done."""

    button = "Quests"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Entries:
        return Entries(entries=_entries(writings(campaign.public_game(), Kind.QUEST)))

    def card(self, result: Entries, context: Context, campaign: Campaign, caller: Caller) -> Card:
        quests = result.entries
        body = [Fact("Open", _with(each, each.text)) for each in quests if each.outcome is None]
        buttons = (opens("Open a quest", AddQuest), *([opens("One is done", FinishQuest)] if body else []))
        body += [Fact("Done", _with(each, each.outcome)) for each in reversed(quests) if each.outcome is not None]
        return self.paged(Card("Quests" if quests else "There is no quest yet.", tuple(body), buttons=buttons))


def _with(quest: Entry, detail: str) -> str:
    return f"{quest.name}: {clipped(detail, 300)}" if detail else quest.name


class ListRules(Paged[Entries], command="rule list", aliases=("rules",)):
    """See the house rules."""

    button = "House rules"

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Entries:
        return Entries(entries=_entries(writings(campaign.public_game(), Kind.RULE)))

    def card(self, result: Entries, context: Context, campaign: Campaign, caller: Caller) -> Card:
        rules = _blocks(result.entries)
        buttons = (opens("Add one", AddRule),) if context.actor.storyteller else ()
        return self.paged(Card("House rules" if rules else "There is no house rule.", tuple(rules), buttons=buttons))


class ListNotes(Paged[Entries], command="note list", who=Who.STORYTELLER, aliases=("notes",)):
    """Read your private notes, the newest first."""

    button = "Private notes"
    screened = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Entries:
        return _notes(context.game)

    def card(self, result: Entries, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return self.paged(_notes_card(result))


def notes_card(game: Game) -> Card:
    return _notes_card(_notes(game))


def _notes(game: Game) -> Entries:
    return Entries(entries=_entries(reversed(writings(game, Kind.NOTE))))


def _notes_card(result: Entries) -> Card:
    notes = _blocks(result.entries)
    changing = (opens("Change one", Rewrite), opens("Take one out", TearOut)) if notes else ()
    title = "Private notes" if notes else "There is no private note."
    return Card(title, tuple(notes), buttons=(opens("Write a note", AddNote), *changing))
