"""A campaign's public site at one position in its record. The live pages and the archive are both drawn from it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice

from domain.core.campaign import SESSION
from domain.core.cast import CHARACTERS, party
from domain.core.engine import Named
from domain.core.publicity.portraits import EVER_PORTRAYED
from domain.core.publicity.striking import STRUCK_PICTURES, STRUCK_TEXTS
from domain.core.revert import REVERTED
from domain.core.roll_secrecy import Throw
from domain.tools.journal import Kind, writings
from projections.censor import Censor
from projections.fairness import fairness_of
from projections.public import Snapshot, page_names, public_cast
from projections.site import Page
from projections.story.book import book
from projections.story.chapters import endings
from projections.story.chronicle import Chronicle
from projections.story.history import History
from projections.story.passages import Line, passages_in
from services.features.tools.turn_cards import turn_cards
from services.runtime.campaign import Campaign
from services.site.book_pages import BookPages
from services.site.days import LATEST, Days
from services.systems.screen import Moment

ROLLS_SHOWN = 6
LINES_SHOWN = 8
MOMENT_LASTS = 2
"""In changes to the game, its own included. Talk does not end it."""

_IN_THE_PAST = re.compile(r"sessions/([1-9][0-9]{0,5})/(.+)")
_RECORD = re.compile(r"records/(.+)\.html")


def reads_history(path: str) -> bool:
    return path in ("chronicle.html", "dice.html", LATEST) or path.startswith(
        ("records/", "sessions/", "days/", "world/")
    )


class Edition:
    def __init__(self, campaign: Campaign, read_history: Callable[[Campaign], History] = Campaign.history) -> None:
        self._campaign, self._system, self._read_history = campaign, campaign.system, read_history
        _, game, self._recent = campaign.ledger.view
        self._censor = Censor(game)
        self.game = self._censor.game(game)
        self.struck = (*game[STRUCK_TEXTS], *game[STRUCK_PICTURES])
        self._days = Days(campaign, self._system.annals) if self._system.annals else None
        self.book_pages = BookPages(campaign, self.game, lambda: self.chronicle)
        self._past: dict[int, dict[str, Page]] = {}

    @cached_property
    def history(self) -> History:
        return self._read_history(self._campaign)

    @cached_property
    def chronicle(self) -> Chronicle:
        return self._campaign.chronicle(self.history)

    @cached_property
    def snapshot(self) -> Snapshot:
        return self._system.snapshot(self.game)

    @cached_property
    def _present(self) -> dict[str, Page]:
        return self._system.pages(self.snapshot) | self._system.present_pages(self.game)

    def epub(self) -> bytes:
        return self.book_pages.epub()

    @cached_property
    def _characters(self) -> dict[str, Named]:
        return {page: self.game[CHARACTERS][character] for character, page in page_names(self.game).items()}

    @property
    def _shared(self) -> dict[str, Callable[[], Page]]:
        pages = {"table": self._table, "chronicle": self._chapters, "journal": self._journal, "dice": self._dice}
        return {f"{name}.html": page for name, page in pages.items()}

    def book(self) -> Iterator[str]:
        return self._days.book() if self._days else book(self.chronicle)

    def markdown_files(self) -> Iterator[tuple[str, str]]:
        yield "book.md", "".join(self.book())
        yield from self._days.other_files() if self._days else ()

    def present_paths(self) -> list[str]:
        records = (f"records/{page}.html" for page in self._characters)
        return [
            *self._present,
            *self._shared,
            *records,
            *self.book_pages.world_paths(),
            *(self._days.paths() if self._days else ()),
        ]

    def page(self, path: str) -> Page | None:
        if path == "index.html":
            page = self._present[path]
            return page._replace(context={**page.context, "front": self.book_pages.front()})
        if path in self._present:
            return self._present[path]
        if path in self._shared:
            return self._shared[path]()
        if (record := _RECORD.fullmatch(path)) and record[1] in self._characters:
            return self._record(record[1])
        if told := self.book_pages.page(path):
            return told
        if (past := _IN_THE_PAST.fullmatch(path)) and (number := int(past[1])) <= self.sessions_ended:
            return self._as_of(number).get(past[2])
        return self._days.page(path) if self._days else None

    def character_on(self, path: str) -> Named | None:
        return self._characters.get(path.removeprefix("sheets/").removesuffix(".html"))

    def shows(self, picture: str) -> bool:
        is_known = any(picture in self.game[EVER_PORTRAYED.of(who)] for who in public_cast(self.game))
        return is_known and picture not in self.game[STRUCK_PICTURES]

    @property
    def sessions_ended(self) -> int:
        return self.game[SESSION].number - self.game[SESSION].open

    def _table(self) -> Page:
        public = (action for action in self._recent if action.audience is None and isinstance(action.lead, Throw))
        latest = [action for action in public if action.number not in self.game[REVERTED]][-ROLLS_SHOWN:]
        rolls = [self._campaign.card_for(action) for action in reversed(latest)]
        context = {
            "session": self.game[SESSION],
            "scene": [*self._system.shared_screen(self.game), *turn_cards(self.game)],
            "rolls": rolls,
            "party": [self._system.screen.vitals(self.game, who) for who in party(self.game)],
            "lines": self._latest_lines(),
            "moments": [*filter(None, [self._moment()]), *self._system.screen.plights(self.game)],
        }
        return Page("The table", "scene.html", context)

    def _latest_lines(self) -> list[Line]:
        """Newest first, and only those that the book has."""
        public = (action for action in self._recent if action.audience is None)
        passages = passages_in(public, {}, self.game, self._censor)
        return [each for each in passages if isinstance(each, Line) and each.text][: -LINES_SHOWN - 1 : -1]

    def _moment(self) -> Moment | None:
        public = [each for each in self._recent if each.audience is None and each.revert_policy][-MOMENT_LASTS:]
        standing = (self._censor(each) for each in public if each.number not in self.game[REVERTED])
        events = [event for action in standing for event in action.events]
        return next(filter(None, map(self._system.screen.moment, reversed(events))), None)

    def _chapters(self) -> Page:
        chronicle, openings = self.chronicle, defaultdict[int, list[tuple[str, str]]](list)
        for leaf in (each for each in chronicle.leaves if each.page == 1):
            label = chronicle.heading_of(leaf)[1] if leaf.is_an_interlude else "Read the chapter"
            openings[leaf.chapter if leaf.chapter <= self.game[SESSION].number else 0].append((leaf.path, label))
        context = {
            "chapters": chronicle.chapters(in_full=2),
            "fallen": list(chronicle.fallen()),
            "openings": dict(openings),
        }
        return Page("The chronicle", "chronicle.html", context, "The story so far, a game session at a time.")

    def _journal(self) -> Page:
        context = {"quests": writings(self.game, Kind.QUEST), "rules": writings(self.game, Kind.RULE)}
        return Page("Quests and house rules", "journal.html", context)

    def _dice(self) -> Page:
        fairness = fairness_of(self.history)
        return Page("Are the dice fair?", "dice.html", {"fairness": fairness}, fairness.verdict)

    def _record(self, page: str) -> Page:
        who = self._characters[page]
        makings = self.chronicle.makings(who.id)
        return Page(f"The making of {who}", "record.html", {"name": who.name, "page": page, "makings": makings})

    def snapshots_from(self, first: int) -> Iterator[Snapshot]:
        """At the end of each game session."""
        games = islice(endings(self.history.chapters, self.history.rulebook), first - 1, self.sessions_ended)
        return (self._system.snapshot(self._censor.game(game)) for game in games)

    def _as_of(self, number: int) -> dict[str, Page]:
        if (pages := self._past.get(number)) is None:
            then = self._system.pages(next(self.snapshots_from(number)))
            pages = {path: page._replace(as_of=number) for path, page in then.items()}
            self._past = {number: pages}
        return pages
