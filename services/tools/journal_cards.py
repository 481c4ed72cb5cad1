"""Cards for the journal, quests, house rules and notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.table.campaign import SESSION
from domain.table.commands import Who
from domain.table.context import Context
from domain.table.fields import never
from domain.table.prose import clipped
from domain.table.state import Game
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
    title = card.title if writing.is_titled else card.title.partition(":")[0]
    signature = [f"{writing.signed}, of game session {writing.session}"] if writing.kind is Kind.STORY else []
    return replace(card, title=title, body=(*filter(None, [writing.text]), *signature))


@CARDS.leads_to.register
def _quest(event: Written, game: Game) -> Sequence[Button]:
    quest = game[JOURNAL].get(event.writing.named.id)
    is_open = quest and quest.kind is Kind.QUEST and quest.outcome is None
    return [opens("It is done", FinishQuest, quest=event.writing.named)] if is_open else []


@CARDS.decorate_card.register
def _turned(event: QuestTurned, card: Card, game: Game) -> Card:
    return replace(card, body=tuple(filter(None, [event.outcome])))


def _blocks(entries: Sequence[Writing]) -> list[Block]:
    return [
        Fact(each.named.name, each.text) if each.is_titled and each.text else each.text or each.named.name
        for each in entries
    ]


def _latest_session(context: Context) -> int:
    return max(1, context.game[SESSION].number)


class ReadJournal(Paged, command="journal read", example="journal read 3"):
    """Read what was written of a game session, the latest unless you name another."""

    session: Annotated[int, replace(GAME_SESSION, bare=True, suggest=_latest_session, when=never)]

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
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

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        quests = writings(campaign.public_game(), Kind.QUEST)
        body = [Fact("Open", _with(each, each.text)) for each in quests if each.outcome is None]
        buttons = (opens("Open a quest", AddQuest), *([opens("One is done", FinishQuest)] if body else []))
        body += [Fact("Done", _with(each, each.outcome)) for each in reversed(quests) if each.outcome is not None]
        return self.paged(Card("Quests" if quests else "There is no quest yet.", tuple(body), buttons=buttons))


def _with(quest: Writing, detail: str) -> str:
    return f"{quest.named}: {clipped(detail, 300)}" if detail else quest.named.name


class ListRules(Paged, command="rule list", aliases=("rules",)):
    """See the house rules."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        rules = _blocks(writings(campaign.public_game(), Kind.RULE))
        buttons = (opens("Add one", AddRule),) if context.actor.storyteller else ()
        return self.paged(Card("House rules" if rules else "There is no house rule.", tuple(rules), buttons=buttons))


class ListNotes(Paged, command="note list", who=Who.STORYTELLER, aliases=("notes",)):
    """Read your private notes, the newest first."""

    screened = True

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        return self.paged(notes_card(context.game))


def notes_card(game: Game) -> Card:
    notes = _blocks(writings(game, Kind.NOTE)[::-1])
    changing = (opens("Change one", Rewrite), opens("Take one out", TearOut)) if notes else ()
    title = "Private notes" if notes else "There is no private note."
    return Card(title, tuple(notes), buttons=(opens("Write a note", AddNote), *changing))
