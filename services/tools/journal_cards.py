"""Cards for the journal and whispers, and the errands that read the story back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.table.campaign import SESSION, SessionTurned
from domain.table.commands import Who
from domain.table.fields import never
from domain.table.prose import clipped, listed
from domain.table.refusal import Refusal
from domain.table.state import Game
from domain.table.turn import Turn
from domain.tools.journal import (
    GAME_SESSION,
    JOURNAL,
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
from domain.tools.whispers import Whispered
from projections.chronicle import Chronicle
from services.action_cards import dress, leads_to
from services.campaign import Campaign, Errand
from services.cards import Block, Button, Card, Fact, opens, runs
from services.intents import Caller
from services.paging import Paged
from services.site.links import page_links

TURNING_POINTS = 8


@dress.register
def _whisper(event: Whispered, card: Card, game: Game) -> Card:
    return replace(card, body=(event.text,))


@dress.register
def _written(event: Written | Rewritten, card: Card, game: Game) -> Card:
    writing = event.writing
    title = card.title if writing.is_titled else card.title.partition(":")[0]
    signature = [Fact(f"Game session {writing.session}", writing.signed)] if writing.kind is Kind.STORY else []
    return replace(card, title=title, body=(*filter(None, [writing.text]), *signature))


@leads_to.register
def _quest(event: Written, game: Game) -> Sequence[Button]:
    quest = game[JOURNAL].get(event.writing.named.id)
    is_open = quest and quest.kind is Kind.QUEST and quest.outcome is None
    return [opens("It is done", FinishQuest, quest=event.writing.named)] if is_open else []


@dress.register
def _turned(event: QuestTurned, card: Card, game: Game) -> Card:
    return replace(card, body=tuple(filter(None, [event.writing.outcome])))


@leads_to.register
def _session(event: SessionTurned, game: Game) -> Sequence[Button]:
    number = event.session.number
    if event.session.open:
        return [runs("Recap", Recap, session=number - 1)] if number > 1 else []
    return [runs("Recap", Recap, session=number), opens("Write it up", WriteStory, session=number)]


def _blocks(entries: Sequence[Writing]) -> list[Block]:
    return [
        Fact(each.named.name, each.text) if each.is_titled and each.text else each.text or each.named.name
        for each in entries
    ]


def _latest_session(turn: Turn) -> int:
    return max(1, turn.game[SESSION].number)


class ReadJournal(Paged, command="journal read", example="journal read 3"):
    """Read what was written of a game session, the latest unless you name another."""

    session: Annotated[int, replace(GAME_SESSION, bare=True, suggest=_latest_session, when=never)]

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        entries = [each for each in writings(campaign.public_game(), Kind.STORY) if each.session == self.session]
        earlier = [runs("The one before", ReadJournal, session=self.session - 1)] if self.session > 1 else []
        return self.paged(
            Card(
                f"The journal of game session {self.session}",
                (
                    *(_blocks(entries) or ["Nothing is written."]),
                    *page_links("The chronicle", "chronicle.html", campaign, caller),
                ),
                buttons=(opens("Write", WriteStory), *earlier),
            )
        )


class ListQuests(Paged, command="quest list", aliases=("quests",)):
    """See the quests, open and done."""

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        quests = writings(campaign.public_game(), Kind.QUEST)
        body = [Fact("Open", _with(each, each.text)) for each in quests if each.outcome is None]
        buttons = (opens("Open a quest", AddQuest), *([opens("One is done", FinishQuest)] if body else []))
        body += [Fact("Done", _with(each, each.outcome)) for each in reversed(quests) if each.outcome is not None]
        return self.paged(Card("Quests" if quests else "There is no quest yet.", tuple(body), buttons=buttons))


def _with(quest: Writing, detail: str) -> str:
    return f"{quest.named}: {clipped(detail, 300)}" if detail else quest.named.name


class ListRules(Paged, command="rule list", aliases=("rules",)):
    """See the house rules."""

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        rules = _blocks(writings(campaign.public_game(), Kind.RULE))
        buttons = (opens("Add one", AddRule),) if turn.actor.storyteller else ()
        return self.paged(Card("House rules" if rules else "There is no house rule.", tuple(rules), buttons=buttons))


class ListNotes(Paged, command="note list", who=Who.STORYTELLER, aliases=("notes",)):
    """Read your private notes, the newest first."""

    screened = True

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        return self.paged(notes_card(turn.game))


def notes_card(game: Game) -> Card:
    notes = _blocks(writings(game, Kind.NOTE)[::-1])
    changing = (opens("Change one", Rewrite), opens("Take one out", TearOut)) if notes else ()
    title = "Private notes" if notes else "There is no private note."
    return Card(title, tuple(notes), buttons=(opens("Write a note", AddNote), *changing))


def _last_ended(turn: Turn) -> int:
    return max(1, turn.game[SESSION].number - turn.game[SESSION].open)


class Recap(Errand, command="recap", example="recap 3"):
    """See the last game session's turning points, from the record."""

    session: Annotated[int, replace(GAME_SESSION, bare=True, suggest=_last_ended, when=never)]

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        if self.session > turn.game[SESSION].number:
            raise Refusal(
                f"There has been no game session {self.session}. The Storyteller begins one with “session start”."
            )
        with campaign.history_at_hand() as history:
            told = Chronicle(history).told(self.session)
        tales = [" ".join([t.text, clipped(t.detail, 200)]).strip() for t in told.turning_points(TURNING_POINTS)]
        quests = [each.named for each in writings(campaign.public_game(), Kind.QUEST) if each.outcome is None]
        body: list[Block] = [
            *(tales or ["Nothing of note is told."]),
            *([Fact("Open quests", listed(quests))] if quests else []),
        ]
        title = f"Game session {self.session}" + (told.title and f": {told.title}")
        return Card(title, (*body, *page_links("The chronicle", "chronicle.html", campaign, caller)))


class Book(Errand, command="book"):
    """Get the whole story as a book, in Markdown."""

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        links = page_links("The book", "book.md", campaign, caller)
        return Card("The story as a book", (*links, f"The host can also run: kodranni book {campaign.slug}"))
