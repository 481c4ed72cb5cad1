"""A turn is one deed with all that comes of it, and is one page of the book."""

from abc import abstractmethod
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated

from domain.core.cast import Presence, require
from domain.core.commands import Command
from domain.core.engine import Context, Event, Events, Frozen, Game, Inert, Named, Slot, Words
from domain.core.wording import Worded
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


class Doing(Worded):
    """Each is worded to follow a character's name."""

    WORK = "work", "looks for work"
    RUMOURS = "rumours", "listens for rumours"
    TAKE = "take", "takes the job"
    GIVE_UP = "give-up", "gives up the job"
    SET_OUT = "set-out", "sets out"
    GO_ON = "go-on", "goes on"
    GO_DEEPER = "go-deeper", "goes deeper"
    CREEP = "creep", "creeps on"
    GO_ROUND = "go-round", "goes the long way round"
    GO_HOME = "go-home", "heads home"
    SEARCH = "search", "searches the place"
    SPARE = "spare", "leaves it alone"
    SHORT_REST = "short-rest", "rests a while"
    LONG_REST = "long-rest", "sleeps until morning"
    BUY = "buy", "goes to market"
    SELL = "sell", "finds a buyer"
    USE = "use", "tends a wound"
    SETTLE = "settle", "pays off an old trouble"


class Acted(Inert, topic="chaos.acted.2", replaces={"chaos.acted.1": dict}):
    """It opens a turn that does not open with a roll."""

    character: Named
    doing: Doing | None = None
    words: Words = Words()
    """The player's own."""

    def told(self) -> str:
        if self.doing or not self.words:
            return f"{self.character} {self.doing.wording if self.doing else 'acts'}."
        return f"{self.character}: {self.words}"


class Turn(Command):
    page: Annotated[int | None, CHOSEN_ON] = None
    faces = tuple[int, ...]()
    """Of the player's own dice. A turn that can take any makes this a field."""

    @abstractmethod
    def play(self, chance: Chance) -> Events: ...

    def decide(self, context: Context) -> Events:
        game, last = context.game, context.game[BOOKMARK]
        check_still(self.page, last.page)
        chance = Chance(context, self.faces)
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


class ForTheDecks(Command):
    """The decks answer it. Where a person referees, it is theirs to allow."""

    def needs_no_approval(self, context: Context) -> bool:
        return decks_referee(context.game)
