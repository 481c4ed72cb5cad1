"""The errands that read the story back: the recap and the book."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.table.campaign import SESSION, SessionTurned
from domain.table.context import Context
from domain.table.fields import never
from domain.table.prose import clipped, listed
from domain.table.refusal import Refusal
from domain.table.state import Game
from domain.tools.journal import (
    GAME_SESSION,
    Kind,
    WriteStory,
    writings,
)
from domain.tools.turn_order import TURN_ORDER, EndTurns
from projections.chronicle import Chronicle
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, opens, runs
from services.commands.intents import Caller
from services.commands.links import page_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign

TURNING_POINTS = 8

CARDS = CardSet()


@CARDS.leads_to.register
def _session(event: SessionTurned, game: Game) -> Sequence[Button]:
    number = event.session.number
    if event.session.open:
        return [runs("Recap", Recap, session=number - 1)] if number > 1 else []
    still_running = [runs("End the turn order", EndTurns)] if game[TURN_ORDER].places else []
    return [runs("Recap", Recap, session=number), opens("Write it up", WriteStory, session=number), *still_running]


def _last_ended(context: Context) -> int:
    return max(1, context.game[SESSION].number - context.game[SESSION].open)


class Recap(Query, command="recap", example="recap 3"):
    """See the last game session's turning points, from the record."""

    session: Annotated[int, replace(GAME_SESSION, bare=True, suggest=_last_ended, when=never)]

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if self.session > context.game[SESSION].number:
            raise Refusal(
                f"There has been no game session {self.session}. The Storyteller begins one with “session start”."
            )
        with campaign.history_at_hand() as history:
            told = Chronicle(history).told(self.session)
        tales = [
            " · ".join(filter(None, [t.text.removesuffix(".") if t.detail else t.text, clipped(t.detail, 200)]))
            for t in told.turning_points(TURNING_POINTS)
        ]
        quests = [each.named for each in writings(campaign.public_game(), Kind.QUEST) if each.outcome is None]
        body: list[Block] = [
            *(tales or ["Nothing of note is told."]),
            *([Fact("Open quests", listed(quests))] if quests else []),
        ]
        title = f"Game session {self.session}" + (told.title and f": {told.title}")
        return Card(title, (*body, *page_links("The chronicle", "chronicle.html", campaign, caller)))


class Book(Query, command="book"):
    """Get the whole story as a book, in Markdown."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        links = page_links("The book", "book.md", campaign, caller)
        return Card("The story as a book", (*links, f"The host can also run: kodranni book {campaign.slug}"))
