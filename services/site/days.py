"""A campaign's book and log, a day at a time, with what was reverted left out and what was struck blacked out."""

import re
from collections.abc import Iterator

from domain.core.campaign import PREFERENCES
from domain.core.revert import REVERTED
from domain.tools.story.talk import is_for_strangers
from projections.censor import Censor
from projections.site import Page
from projections.story.annals import Annals, Day, book_of, log_of
from services.runtime.campaign import Campaign

LATEST = "book.html"
DAYS_LINKED = 30

_DAY = re.compile(r"days/([1-9][0-9]{0,5})\.html")


class Days:
    """As they stand when this is made. Reading one costs only its own actions."""

    def __init__(self, campaign: Campaign, annals: Annals) -> None:
        self._ledger, self._annals = campaign.ledger, annals
        self._position, game, _ = campaign.ledger.view
        self._censor, self._uncensored = Censor(game), game
        self._game, self._starts = self._censor.game(game), annals.starts(game)

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[Day]:
        return map(self.day, range(1, len(self) + 1))

    def day(self, number: int) -> Day:
        after, through = self._before(number), self._before(number + 1)
        public = (action for _, action in self._ledger.read(after, through) if action.audience is None)
        standing = (action for action in public if action.number not in self._game[REVERTED])
        standing = (action for action in standing if is_for_strangers(action, self._game))
        return self._annals.read(number, (self._censor(each.as_it_reads(self._uncensored)) for each in standing))

    def _before(self, day: int) -> int:
        """The position in the record that a day follows."""
        first = self._ledger.position_of(self._starts[day - 1]) if day <= len(self) else None
        return min(first - 1, self._position) if first else self._position

    def paths(self) -> list[str]:
        return [LATEST, *(f"days/{number}.html" for number in range(1, len(self) + 1))]

    def page(self, path: str) -> Page | None:
        number = len(self) if path == LATEST else int(found[1]) if (found := _DAY.fullmatch(path)) else 0
        if not 1 <= number <= len(self):
            return None
        first = max(1, min(number - DAYS_LINKED // 2, len(self) - DAYS_LINKED + 1))
        near = range(first, min(len(self), first + DAYS_LINKED - 1) + 1)
        return Page(f"Day {number}", "day.html", {"day": self.day(number), "near": near}, "The book, a page to a turn.")

    def book(self) -> Iterator[str]:
        return book_of(self._game[PREFERENCES].name, self)

    def other_files(self) -> Iterator[tuple[str, str]]:
        yield from self._annals.files(self._game).items()
        yield from ((f"log/day-{day.number}.md", log_of(day)) for day in self)
