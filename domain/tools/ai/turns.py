"""The AI's turns, as the record has them: what prompted each, and how it ended. Replay calls no model."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Self

from domain.core.engine import (
    Audience,
    Collection,
    Event,
    Frozen,
    Game,
    MemberId,
    Named,
    RawCommand,
    RevertPolicy,
    Words,
)
from domain.core.letters import post
from domain.core.wording import Worded, clipped
from domain.core.wording.prose import without_spoilers


class Task(StrEnum):
    ASSIST = "assist"
    """As a copilot."""
    RULE = "rule"
    """As the game master, on what a player does."""
    NARRATE = "narrate"
    """As the game master, on what is already stored."""
    SPEAK = "speak"
    """As someone in the story. It changes nothing."""

    @property
    def runs_the_game(self) -> bool:
        return self in (Task.RULE, Task.NARRATE)


class Memory(Frozen):
    speaker: str
    words: Words

    @property
    def text(self) -> str:
        return without_spoilers(str(self.words))

    def __str__(self) -> str:
        return f"{self.speaker} said: “{clipped(self.text, 200)}”"


class Speaker(Frozen):
    name: str
    nature: str
    """Completes "You are NAME, …". The table may see it."""
    sentences: int = 2
    knows: tuple[str, ...] = ()
    """What they can draw on, besides the scene. It is public too."""
    recalls: tuple[Memory, ...] = ()
    answered_by: RawCommand | None = None
    """What a player gives to say more to them."""


class Turn(Frozen):
    task: Task
    words: Words = Words()
    member: MemberId
    character: Named | None = None
    is_private: bool = False
    """It is the Storyteller's own, so it may draw on secrets, and only they see its answer."""
    about: tuple[int, ...] = ()
    """The public actions that it concerns."""
    move: str = ""
    """The move to make, where a button has chosen it."""
    retells: int | None = None
    speaker: Speaker | None = None

    @property
    def audience(self) -> Audience:
        return (self.member,) if self.is_private else None


class OpenTurn(Frozen):
    turn: Turn
    since: datetime


OPEN_TURNS = Collection("ai-open-turns", int, OpenTurn, fleeting=lambda turn: True, is_prose=False)
"""By the action that prompted each."""
RETRIES = Collection("ai-retries", int, Turn, fleeting=lambda turn: True, is_prose=False)
"""By a reply, the turn that its Retry button would start."""
AWAITED = Collection("ai-awaited-rolls", int, Turn, fleeting=lambda turn: True, is_prose=False)
"""By a call for a roll, the turn that is told once the roll is made."""
RETOLD = Collection("ai-retold", int, int)


class Prompted(Event, topic="ai.prompted.2", replaces={"ai.prompted.1": dict}):
    revert_policy = RevertPolicy.PAPERWORK
    turn: Turn
    at: datetime
    retries: int | None = None

    def evolve(self, game: Game) -> None:
        game[OPEN_TURNS][game.number] = OpenTurn(turn=self.turn, since=self.at)
        if self.retries:
            del game[RETRIES][self.retries]

    def told(self) -> str:
        who = self.turn.character or ("The Storyteller" if self.turn.is_private else "A player")
        if self.retries:
            return "The AI tries again."
        if self.turn.task is Task.NARRATE or not self.turn.words:
            return ""
        if self.turn.speaker:
            return f"{who}, to {self.turn.speaker.name}: {self.turn.words}"
        return f"{who}{' asks the AI' if self.turn.task is Task.ASSIST else ''}: {self.turn.words}"

    def audience(self, game: Game) -> Audience:
        return self.turn.audience

    def follows(self) -> Iterable[int]:
        return filter(None, [self.retries])


class Failure(Worded):
    UNREACHABLE = "unreachable", "The model could not be reached."
    SLOW = "slow", "The model took too long."
    RATE_LIMITED = "rate-limited", "The model’s provider is busy, or the host’s quota is used up."
    REJECTED = "rejected", "The model’s provider refused the request. “kodranni doctor” tells the host why."
    NONSENSE = "nonsense", "The model gave no usable answer."
    ALLOWANCE_SPENT = "allowance-spent", "This table has used its allowance of the model for today."
    TURNED_OFF = "turned-off", "The AI was turned off before it could answer."
    RESTORED = "restored", "This was still waiting when the campaign was backed up, so the model was not asked."


class Source(Frozen):
    """Something from the help or the record, in the engine's own words."""

    label: str
    text: str
    quotes: tuple[Words, ...] = ()
    """The words that it is made of, if their author can take them back."""

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"

    def for_the_record(self) -> Self:
        return self.model_copy(update={"text": ""}) if self.quotes else self

    @property
    def as_it_reads(self) -> str:
        return (
            self.text or clipped(without_spoilers(" · ".join(filter(None, map(str, self.quotes)))), 300) or "(deleted)"
        )


class Reply(Frozen):
    move: str = ""
    prose: str = ""
    is_prose_dropped: bool = False
    """Twice it gave a number that was not among the facts."""
    sources: tuple[Source, ...] = ()
    stored: tuple[int, ...] = ()
    """A copilot's requests, or what a game master did."""
    assumed: tuple[str, ...] = ()
    suggestions: tuple[RawCommand, ...] = ()
    """For a player's own tap."""
    refusal: str = ""
    failure: Failure | None = None
    awaits: int | None = None
    """The call whose roll must be made before anything is told."""


class Replied(Event, topic="ai.replied.2", replaces={"ai.replied.1": dict}):
    revert_policy = RevertPolicy.PAPERWORK
    prompt: int
    turn: Turn
    reply: Reply

    @property
    def telling(self) -> Turn:
        """The turn that would tell what this one stored, and store nothing more."""
        return self.turn.model_copy(update={"task": Task.NARRATE, "about": (*self.turn.about, *self.reply.stored)})

    def evolve(self, game: Game) -> None:
        turn, reply = self.turn, self.reply
        del game[OPEN_TURNS][self.prompt]
        if reply.awaits:
            game[AWAITED][reply.awaits] = self.telling
        elif reply.failure and not reply.stored:
            game[RETRIES][game.number] = turn
        elif turn.task.runs_the_game:
            game[RETRIES][game.number] = self.telling.model_copy(update={"retells": game.number})
        if turn.retells and reply.prose:
            game[RETOLD][turn.retells] = game.number
        if turn.is_private:
            post(game, turn.member, self)

    def told(self) -> str:
        if self.turn.speaker:
            return f"{self.turn.speaker.name}, voiced by the AI"
        return "The AI answers." if self.turn.task is Task.ASSIST else "Told by the AI"

    def audience(self, game: Game) -> Audience:
        return self.turn.audience

    def follows(self) -> Iterable[int]:
        told_of = self.telling.about if self.turn.task.runs_the_game else ()
        return (self.prompt, *told_of)

    def redraws(self) -> Iterable[int]:
        return filter(None, [self.prompt, self.turn.retells])

    def folds_into(self) -> int | None:
        """The call for the roll has a card of its own."""
        return self.prompt if self.reply.awaits else None

    def sums_up(self) -> Iterable[int]:
        return self.reply.stored if self.turn.is_private else ()
