"""The queries that read the story back: the recap and the book."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Annotated

from domain.core.campaign import SESSION, SessionTurned
from domain.core.engine import Context, Frozen, Game, Refusal
from domain.core.fields import never
from domain.core.publicity.publication import ARCHIVE_ADDRESS
from domain.core.revert import REVERTED
from domain.core.wording import clipped, listed
from domain.core.wording.prose import SmallPrint
from domain.tools.journal import (
    GAME_SESSION,
    Kind,
    WriteStory,
    writings,
)
from domain.tools.story.talk import Said, Voice
from domain.tools.turns.initiative import EndTurns
from domain.tools.turns.order import TURN_ORDER
from projections.prose import plain_words
from projections.story.tales import Motif
from services.cards.card_set import CardSet
from services.cards.model import Block, Button, Card, Fact, opens, runs
from services.commands.intents import Caller
from services.commands.links import page_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign

TURNING_POINTS = 8
LAST_LINES, LOOKED_THROUGH = 3, 200
BOOK_PAGE, EPUB_PAGE = "book.md", "book.epub"

CARDS = CardSet()


@CARDS.leads_to.register
def _session(event: SessionTurned, game: Game) -> Sequence[Button]:
    number = event.session.number
    if event.session.open:
        return [runs("Recap", Recap, session=number - 1)] if number > 1 else []
    still_running = [runs("End the turn order", EndTurns)] if game[TURN_ORDER].places else []
    return [runs("Recap", Recap, session=number), opens("Write it up", WriteStory, session=number), *still_running]


def _last_ended(context: Context) -> int:
    session = context.game[SESSION]
    return max(1, session.number - 1 if session.open else session.number)


class TurningPoint(Frozen):
    motif: Motif
    text: str
    detail: str


class SessionRecap(Frozen):
    session: int
    title: str
    turning_points: tuple[TurningPoint, ...]
    open_quests: tuple[str, ...]
    last_lines: tuple[str, ...] = ()
    """Where the story was left."""


def last_lines(campaign: Campaign, after: int, through: int) -> tuple[str, ...]:
    """Of the story between two positions, as members read it."""
    game, actions = campaign.game, campaign.ledger.backwards(max(after, through - LOOKED_THROUGH), through)
    standing = (each.lead for _, each in actions if each.audience is None and each.number not in game[REVERTED])
    lines = (
        each for each in standing if isinstance(each, Said) and each.text and each.voice is not Voice.OUT_OF_CHARACTER
    )
    return tuple(clipped(plain_words(each.told()), 200) for each in islice(lines, LAST_LINES))[::-1]


class Recap(Query[SessionRecap], command="recap", example="recap 3"):
    """See the last game session's turning points, from the record."""

    session: Annotated[int, replace(GAME_SESSION, bare=True, suggest=_last_ended, when=never)]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> SessionRecap:
        if self.session > context.game[SESSION].number:
            raise Refusal(
                f"There has been no game session {self.session}. The Storyteller begins one with “session start”."
            )
        chronicle = campaign.chronicle()
        told = chronicle.in_brief(self.session, TURNING_POINTS)
        quests = writings(campaign.public_game(), Kind.QUEST)
        return SessionRecap(
            session=self.session,
            title=told.title,
            turning_points=tuple(
                TurningPoint(motif=each.motif, text=each.text, detail=each.detail) for each in told.tales
            ),
            open_quests=tuple(each.named.name for each in quests if each.outcome is None),
            last_lines=last_lines(campaign, *chronicle.span_of(self.session)),
        )

    def card(self, result: SessionRecap, context: Context, campaign: Campaign, caller: Caller) -> Card:
        tales = [
            " · ".join(filter(None, [t.text.removesuffix(".") if t.detail else t.text, clipped(t.detail, 200)]))
            for t in result.turning_points
        ]
        body: list[Block] = [
            *(tales or ["Nothing of note is told."]),
            *(["Where it was left:", *map(SmallPrint, result.last_lines)] if result.last_lines else []),
            *([Fact("Open quests", listed(result.open_quests))] if result.open_quests else []),
        ]
        title = f"Game session {result.session}" + (result.title and f": {result.title}")
        return Card(title, (*body, *page_links("The chronicle", "chronicle.html", campaign, caller)))


class BookLocation(Frozen):
    campaign: str
    page: str
    """Its path on the campaign's site, and in the archive."""
    archive: str | None
    """The archive's address, once it is published."""


class Book(Query[BookLocation], command="book"):
    """Get the whole story as a book, in Markdown or as an EPUB."""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> BookLocation:
        return BookLocation(campaign=campaign.slug, page=BOOK_PAGE, archive=context.game[ARCHIVE_ADDRESS] or None)

    def card(self, result: BookLocation, context: Context, campaign: Campaign, caller: Caller) -> Card:
        links = [
            *page_links("The book", result.page, campaign, caller),
            *page_links("As an EPUB", EPUB_PAGE, campaign, caller),
        ]
        return Card("The story as a book", (*links, f"The host can also run: kodranni book {result.campaign}"))
