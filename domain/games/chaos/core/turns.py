"""A turn is one deed with all that comes of it, and is one page of the book."""

from abc import abstractmethod
from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated

from domain.core.cast import Presence, require
from domain.core.commands import Command
from domain.core.engine import Context, Event, Events, Frozen, Game, Named, Slot, Words
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.clock import CLOCK, after
from domain.games.chaos.core.scenes import decks_referee
from domain.tools.solo import HERO, OFFERED_AT, check_still

LONG_AWAY = timedelta(hours=2)
CHOSEN_ON = replace(OFFERED_AT, label="The page that it was chosen on", key="turn")


class Bookmark(Frozen):
    page: int = 0
    action: int = 0
    at: datetime | None = None
    follows_a_break: bool = False


BOOKMARK = Slot("chaos-bookmark", Bookmark, Bookmark())


def has_been_away(game: Game, now: datetime) -> bool:
    return (last := game[BOOKMARK].at) is not None and now - last >= LONG_AWAY


class PageTurned(Event, topic="chaos.page-turned.1"):
    page: int
    minute: int
    at: datetime
    previous: int
    """The action of the turn before, whose card loses its choices."""

    def evolve(self, game: Game) -> None:
        is_back = has_been_away(game, self.at)
        game[BOOKMARK] = Bookmark(page=self.page, action=game.number, at=self.at, follows_a_break=is_back)

    def redraws(self) -> tuple[int, ...]:
        return (self.previous,) if self.previous else ()


class Doing(StrEnum):
    """Each is worded to follow a character's name."""

    WORK = "work"
    RUMOURS = "rumours"
    TAKE = "take"
    GIVE_UP = "give-up"
    SET_OUT = "set-out"
    GO_ON = "go-on"
    GO_DEEPER = "go-deeper"
    CREEP = "creep"
    GO_HOME = "go-home"
    SEARCH = "search"
    SPARE = "spare"
    SHORT_REST = "short-rest"
    LONG_REST = "long-rest"
    BUY = "buy"
    SELL = "sell"
    USE = "use"
    SETTLE = "settle"


_WORDING = {
    Doing.WORK: "looks for work",
    Doing.RUMOURS: "listens for rumours",
    Doing.TAKE: "takes the job",
    Doing.GIVE_UP: "gives up the job",
    Doing.SET_OUT: "sets out",
    Doing.GO_ON: "goes on",
    Doing.GO_DEEPER: "goes deeper",
    Doing.CREEP: "creeps on",
    Doing.GO_HOME: "heads home",
    Doing.SEARCH: "searches the place",
    Doing.SPARE: "leaves it alone",
    Doing.SHORT_REST: "rests a while",
    Doing.LONG_REST: "sleeps until morning",
    Doing.BUY: "goes to market",
    Doing.SELL: "finds a buyer",
    Doing.USE: "tends a wound",
    Doing.SETTLE: "pays off an old trouble",
}


class Acted(Event, topic="chaos.acted.2", replaces={"chaos.acted.1": dict}):
    """It opens a turn that does not open with a roll."""

    character: Named
    doing: Doing | None = None
    words: Words = Words()
    """The player's own."""

    def evolve(self, game: Game) -> None:
        """What comes of it follows, in events of its own."""

    def told(self) -> str:
        if self.doing or not self.words:
            return f"{self.character} {_WORDING[self.doing] if self.doing else 'acts'}."
        return f"{self.character}: {self.words}"


class Turn(Command):
    page: Annotated[int | None, CHOSEN_ON] = None

    @abstractmethod
    def play(self, chance: Chance) -> Events: ...

    def entered(self) -> tuple[int, ...]:
        """The faces of the player's own dice."""
        return ()

    def decide(self, context: Context) -> Events:
        game, last = context.game, context.game[BOOKMARK]
        check_still(self.page, last.page)
        chance = Chance(context, self.entered())
        yield from self.play(chance)
        yield from chance.settle()
        # Every turn takes some time, so no day of the book has pages without end.
        yield after(game, 1)
        yield PageTurned(page=last.page + 1, minute=game[CLOCK], at=context.now, previous=last.action)


class Deed(Turn):
    """A turn that a living character takes."""

    character: Annotated[Named, HERO]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        return super().decide(context)

    def doing(self, doing: Doing) -> Acted:
        return Acted(character=self.character, doing=doing)


class DeckDeed(Deed):
    """The decks answer it. Where a person referees, it is theirs to allow."""

    def needs_no_approval(self, context: Context) -> bool:
        return decks_referee(context.game)
