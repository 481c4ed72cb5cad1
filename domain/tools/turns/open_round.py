"""An open round, for play by post: everyone posts or rolls once, in any order, and then the Storyteller is told."""

from collections.abc import Iterable
from typing import Annotated

from domain.core.absence import AbsenceSet, present
from domain.core.asides import Aside
from domain.core.cast import PRESENCE, Presence, acting, party, party_first
from domain.core.commands import Command, Who
from domain.core.engine import (
    Code,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    Named,
    Offer,
    RawCommand,
    Refusal,
    RevertPolicy,
    Slot,
    Words,
    numbered,
    order,
)
from domain.core.engine.context import LooseEnd, Wait
from domain.core.fields import NOTE_LENGTH, Several, Speech
from domain.core.letters import ANY_STORYTELLER
from domain.core.members import MembershipSet
from domain.core.roll_secrecy import CharactersThrow
from domain.core.timers import REMIND, TIMERS
from domain.core.wording import listed
from domain.tools.story.talk import Said, Voice
from domain.tools.turns.order import reminder_and_limit


class Round(Frozen):
    number: int = 0
    """The action that opened it."""
    still_to_post: tuple[Named, ...] = ()


OPEN_ROUND = Slot("open-round", Round, Round())


def _timed_orders(number: int) -> tuple[RawCommand, RawCommand]:
    return order(REMIND, id=number), order("round close")


def _stop_timers(game: Game) -> None:
    orders = _timed_orders(game[OPEN_ROUND].number)
    game[TIMERS].remove_where(lambda timer: timer.order in orders)


def still_to_post(game: Game) -> tuple[Named, ...]:
    return present(
        game, (who for who in game[OPEN_ROUND].still_to_post if game[PRESENCE].get(who.id) is Presence.PLAYING)
    )


class RoundOpened(Event, topic="tools.round-opened.1"):
    revert_policy = RevertPolicy.PAPERWORK
    who: tuple[Named, ...]
    question: Words

    def evolve(self, game: Game) -> None:
        game[OPEN_ROUND] = Round(number=game.number, still_to_post=self.who)

    def told(self) -> str:
        return f"A round is open: post in any order. {self.question}".strip()


class RoundAnswered(Event, topic="tools.round-answered.1"):
    revert_policy = RevertPolicy.PAPERWORK
    opened_by: int
    who: Named
    passes: bool = False

    def told(self) -> str:
        return f"{self.who} passes." if self.passes else ""

    def evolve(self, game: Game) -> None:
        others = tuple(each for each in game[OPEN_ROUND].still_to_post if each.id != self.who.id)
        game[OPEN_ROUND] = game[OPEN_ROUND].model_copy(update={"still_to_post": others})

    def redraws(self) -> Iterable[int]:
        return (self.opened_by,)

    def folds_into(self) -> int:
        return self.opened_by


class RoundClosed(Event, topic="tools.round-closed.1"):
    revert_policy = RevertPolicy.PAPERWORK
    opened_by: int
    without: tuple[Named, ...] = ()

    def evolve(self, game: Game) -> None:
        _stop_timers(game)
        game[OPEN_ROUND] = Round()

    def told(self) -> str:
        return (
            f"The round is closed, without {listed(self.without, most=6)}." if self.without else "Everyone has posted."
        )

    def redraws(self) -> Iterable[int]:
        return (self.opened_by,)

    def concerns(self, game: Game) -> Iterable[MemberId]:
        return (ANY_STORYTELLER,)


def note_the_post(event: Event, context: Context) -> Events:
    game = context.game
    if not game[OPEN_ROUND].number or game.number < 0:
        return
    opened_by = game[OPEN_ROUND].number
    is_an_aside = isinstance(event, Said) and (event.voice is not Voice.IN_CHARACTER or event.npc)
    who = event.character if isinstance(event, CharactersThrow | Said) and not is_an_aside else None
    if who and who.id in (each.id for each in game[OPEN_ROUND].still_to_post):
        yield RoundAnswered(opened_by=opened_by, who=who)
    elif isinstance(event, RoundAnswered | AbsenceSet | MembershipSet) and not still_to_post(game):
        # The last post may stand in chat as its author typed it, with no card to carry the news.
        yield Aside(events=(RoundClosed(opened_by=opened_by),), to=(ANY_STORYTELLER,))


class OpenRound(
    Command, command="round open", who=Who.STORYTELLER, example="round open The ice groans. What do you do?"
):
    """Ask everyone for one post or roll, in any order. You are told when the last is in."""

    button = "Open a round"
    verb = "Open it"
    question: Annotated[str, Speech("What you ask of them", NOTE_LENGTH, bare=True, key="text")] = ""
    characters: Annotated[tuple[Named, ...], Several("Only these", party_first, key="who")] = ()

    def decide(self, context: Context) -> Events:
        game = context.game
        if game[OPEN_ROUND].number:
            raise Refusal("A round is open already.", Offer("Close it", order("round close")))
        if not (who := present(game, self.characters or party(game))):
            raise Refusal("There is nobody to wait for.")
        yield RoundOpened(who=who, question=context.pen.write(self.question))
        yield from reminder_and_limit(context, *_timed_orders(game.number))


class PassTheRound(Command, command="round pass"):
    """Let the open round go on without a post of yours."""

    button = "Pass the round"
    verb = "Pass"
    character: Annotated[Named, acting(Presence.PLAYING)]

    def decide(self, context: Context) -> Events:
        running = context.game[OPEN_ROUND]
        if self.character.id not in (each.id for each in running.still_to_post):
            raise Refusal(f"No open round waits for {self.character}.", code=Code.STALE)
        yield RoundAnswered(opened_by=running.number, who=self.character, passes=True)


class CloseRound(Command, command="round close", who=Who.STORYTELLER):
    """Close the open round, whoever has not posted."""

    button = "Close the round"

    def decide(self, context: Context) -> Events:
        if not (number := context.game[OPEN_ROUND].number):
            raise Refusal("No round is open.", code=Code.STALE)
        yield RoundClosed(opened_by=number, without=still_to_post(context.game))


def _waits(game: Game) -> Iterable[Wait]:
    return [Wait(game[OPEN_ROUND].number, "round", who)] if (who := still_to_post(game)) else []


UNCLOSED_ROUND = LooseEnd(
    "Open round",
    lambda game: numbered(game[OPEN_ROUND].number) if game[OPEN_ROUND].number else "",
    CloseRound().decide,
    _waits,
)
