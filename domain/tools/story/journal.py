"""The journal: the story in the table's own words, its quests, its house rules and the Storyteller's notes."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Annotated, ClassVar, Self

from domain.core.campaign import SESSION
from domain.core.cast import name_of, persona
from domain.core.commands import Command, Who
from domain.core.engine import (
    Audience,
    Code,
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    MissingField,
    Named,
    Refusal,
)
from domain.core.fields import TITLE_LENGTH, Lines, Number, Options, Pick, Text
from domain.core.publicity.publication import WITHDRAWALS
from domain.core.wording import Option, clipped

MOST_WRITINGS = 2000
LONGEST_WRITING = 3000
"""With its title, it fits one message in chat."""
OFFERED = 50


class Kind(StrEnum):
    STORY = "story"
    QUEST = "quest"
    RULE = "rule"
    NOTE = "note"

    @property
    def wording(self) -> str:
        return {Kind.STORY: "journal entry", Kind.RULE: "house rule", Kind.NOTE: "private note"}.get(self, self.value)


class Writing(Frozen):
    named: Named
    """Its title, or failing that its first words."""
    kind: Kind
    text: str
    session: int
    author: MemberId
    signed: str
    is_titled: bool = True
    outcome: str | None = None
    """For a quest that is done."""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(f"{self.kind} {self.named.name} {self.text}".encode()).hexdigest()[:20]


JOURNAL = Collection("journal", int, Writing)
NOTES = Collection("private-notes", int, Writing, is_prose=False)
"""Kept on a collection of their own, so that code which reads the journal cannot show one by mistake."""
LAST_TURNED = Collection("quests-last-turned", int, int)
"""For each quest, the action that last finished or reopened it."""


TAKEN_BACK = Collection("writings-taken-back", str, int, is_prose=False)
"""The entry that once read so, by the fingerprint of those words. A request for it holds them under another id."""
TAKEN_OUT = "(taken out)"


def _collection(kind: Kind) -> Collection[int, Writing]:
    return NOTES if kind is Kind.NOTE else JOURNAL


def writings(game: Game, kind: Kind) -> list[Writing]:
    return [each for each in game[_collection(kind)].values() if each.kind is kind]


class Written(Event, topic="tools.written.1"):
    writing: Writing

    def evolve(self, game: Game) -> None:
        game[_collection(self.writing.kind)][self.writing.named.id] = self.writing
        game[TAKEN_BACK].pop(self.writing.fingerprint, None)

    def as_it_reads(self, game: Game) -> Self:
        if (entry := game[TAKEN_BACK].get(self.writing.fingerprint)) is None:
            return self
        blank = self.writing.model_copy(update={"named": Named(entry, TAKEN_OUT), "text": "", "is_titled": True})
        return self.model_copy(update={"writing": game[_collection(self.writing.kind)].get(entry, blank)})

    def told(self) -> str:
        return f"A new {self.writing.kind.wording}: {self.writing.named}"

    def audience(self, game: Game) -> Audience:
        return () if self.writing.kind is Kind.NOTE else None

    def mentions(self) -> Iterator[int]:
        yield self.writing.named.id


class Rewritten(Written, topic="tools.rewritten.1"):
    def evolve(self, game: Game) -> None:
        _withdraw(game, self.writing.kind, self.writing.named.id)
        super().evolve(game)

    def told(self) -> str:
        return f"A {self.writing.kind.wording} is rewritten: {self.writing.named}"


class QuestTurned(Event, topic="tools.quest-turned.1"):
    quest: Named
    outcome: str | None
    """None when it is open again."""

    def evolve(self, game: Game) -> None:
        game[JOURNAL][self.quest.id] = game[JOURNAL][self.quest.id].model_copy(update={"outcome": self.outcome})
        game[LAST_TURNED][self.quest.id] = game.number

    def as_it_reads(self, game: Game) -> Self:
        if not game[WITHDRAWALS][self.quest.id]:
            return self
        if quest := game[JOURNAL].get(self.quest.id):
            return self.model_copy(update={"quest": quest.named})
        return self.model_copy(update={"quest": Named(self.quest.id, TAKEN_OUT), "outcome": self.outcome and ""})

    def told(self) -> str:
        return f"The quest “{self.quest}” is {'open again' if self.outcome is None else 'done'}."


class TornOut(Event, topic="tools.torn-out.1"):
    """It holds only the entry's id, so that removing a text does not copy it into the record again."""

    entry: int
    kind: Kind

    def evolve(self, game: Game) -> None:
        _withdraw(game, self.kind, self.entry)
        del game[_collection(self.kind)][self.entry]

    def told(self) -> str:
        return f"A {self.kind.wording} is taken out."

    def audience(self, game: Game) -> Audience:
        return () if self.kind is Kind.NOTE else None


def _withdraw(game: Game, kind: Kind, entry: int) -> None:
    game[TAKEN_BACK][game[_collection(kind)][entry].fingerprint] = entry
    if kind is not Kind.NOTE:
        game[WITHDRAWALS][entry] += 1


def _first_words(text: str) -> str:
    return clipped(" ".join(text.split()), 60)


def write(context: Context, kind: Kind, title: str, text: str, session: int | None = None) -> Written:
    game = context.game
    if len(game[_collection(kind)]) >= MOST_WRITINGS:
        raise Refusal(
            f"The journal holds at most {MOST_WRITINGS:,} entries. Take one out with “journal remove”.", code=Code.LIMIT
        )
    writing = Writing(
        named=game.new(title or _first_words(text)),
        kind=kind,
        text=text,
        session=session or max(1, game[SESSION].number),
        author=context.actor.member,
        signed=name_of(context, persona(context)),
        is_titled=bool(title),
    )
    return Written(writing=writing)


def _latest_sessions(context: Context) -> Iterable[int]:
    latest = context.game[SESSION].number
    return range(latest, max(0, latest - 5), -1) if latest > 1 else ()


GAME_SESSION = Number(
    "Game session", 1, 99_999, usual=_latest_sessions, when=lambda context: bool(_latest_sessions(context))
)
_TITLE = Text("Title", TITLE_LENGTH)


class WriteStory(
    Command, command="journal add", example="journal add We crossed at dawn title:The ford", aliases=("journal write",)
):
    """Write up the story, for the latest game session unless you name another."""

    button = "Write in the journal"
    verb = "Write it"
    text: Annotated[str, Lines("What happened", LONGEST_WRITING, bare=True)]
    title: Annotated[str, _TITLE] = ""
    session: Annotated[int | None, GAME_SESSION] = None

    def decide(self, context: Context) -> Events:
        if (self.session or 0) > max(1, latest := context.game[SESSION].number):
            raise Refusal(f"There has been no game session {self.session}. The latest is {latest}.")
        yield write(context, Kind.STORY, self.title, self.text, self.session)


class AddRule(Command, command="rule add", who=Who.STORYTELLER, example="rule add A cocked die is thrown again"):
    """Write down a house rule."""

    button = "Add a house rule"
    verb = "Write it"
    kind: ClassVar[Kind] = Kind.RULE
    text: Annotated[str, Lines("Text", LONGEST_WRITING, bare=True)]
    title: Annotated[str, _TITLE] = ""

    def decide(self, context: Context) -> Events:
        yield write(context, self.kind, self.title, self.text)


class AddNote(AddRule, command="note add", who=Who.STORYTELLER, example="note add The reeve holds the key"):
    """Write a note that only the Storyteller sees."""

    button = "Write a private note"
    screened = True
    kind = Kind.NOTE


class AddQuest(Command, command="quest add", who=Who.BY_REQUEST, example="quest add Find the ferryman"):
    """Open a quest."""

    verb = "Open it"
    title: Annotated[str, Text("Title", TITLE_LENGTH, bare=True)]
    text: Annotated[str, Lines("Details", LONGEST_WRITING)] = ""

    def decide(self, context: Context) -> Events:
        yield write(context, Kind.QUEST, self.title, self.text)


def _options(among: Callable[[Context], Iterable[Writing]]) -> Options:
    def options(context: Context) -> Sequence[Option[Named]]:
        newest = sorted(among(context), key=lambda each: -each.named.id)
        return [Option(w.named, w.named.name, w.kind.wording, offered=n < OFFERED) for n, w in enumerate(newest)]

    return options


def _quests(*, done: bool) -> Options:
    return _options(lambda context: (q for q in writings(context.game, Kind.QUEST) if (q.outcome is not None) == done))


class FinishQuest(Command, command="quest done", who=Who.BY_REQUEST, example="quest done ferryman outcome:He was dead"):
    """Mark a quest as done."""

    button = "Finish a quest"
    quest: Annotated[Named, Pick("open quest", _quests(done=False), bare=True)]
    outcome: Annotated[str, Text("How it ended")] = ""

    def decide(self, context: Context) -> Events:
        yield QuestTurned(quest=self.quest, outcome=self.outcome)


class ReopenQuest(Command, command="quest reopen", who=Who.BY_REQUEST, example="quest reopen ferryman"):
    """Open a finished quest again."""

    quest: Annotated[Named, Pick("finished quest", _quests(done=True), bare=True)]

    def decide(self, context: Context) -> Events:
        yield QuestTurned(quest=self.quest, outcome=None)


def _own(context: Context) -> Iterable[Writing]:
    if context.actor.storyteller:
        return [*context.game[JOURNAL].values(), *context.game[NOTES].values()]
    return [each for each in writings(context.game, Kind.STORY) if each.author == context.actor.member]


def _writing(game: Game, named: Named) -> Writing:
    return game[JOURNAL].get(named.id) or game[NOTES][named.id]


def _as_it_reads(context: Context) -> str | None:
    return _writing(context.game, context.given["entry"]).text if "entry" in context.given else None


_ENTRY = Pick(
    "entry of yours", _options(_own), bare=True, if_no_options="There is no journal entry that you can change."
)


class Rewrite(
    Command,
    command="journal edit",
    example="journal edit “The ford” text:We crossed at dusk",
    aliases=("quest edit", "rule edit", "note edit"),
):
    """Change a journal entry of yours. The Storyteller can change any, and quests, house rules and notes."""

    button = "Rewrite an entry"
    verb = "Rewrite it"
    screened = True
    subjects = ("entry",)
    entry: Annotated[Named, _ENTRY]
    text: Annotated[str, Lines("Text", LONGEST_WRITING, suggest=_as_it_reads)] = ""
    title: Annotated[str, Text("A new title", TITLE_LENGTH)] = ""

    def decide(self, context: Context) -> Events:
        before = _writing(context.game, self.entry)
        if not self.text and before.kind is not Kind.QUEST:
            raise MissingField("text", f"A {before.kind.wording} needs its text. To take it out, use “journal remove”.")
        is_titled = before.is_titled or bool(self.title)
        name = self.title or (before.named.name if is_titled else _first_words(self.text))
        after = before.model_copy(
            update={"named": Named(self.entry.id, name), "text": self.text, "is_titled": is_titled}
        )
        if after == before:
            raise MissingField("text", "Give the new text, or a new title.")
        yield Rewritten(writing=after)


class TearOut(
    Command,
    command="journal remove",
    example="journal remove “The ford”",
    aliases=("quest remove", "rule remove", "note remove"),
):
    """Take out a journal entry of yours. The Storyteller can take out any, and quests, house rules and notes."""

    button = "Take out an entry"
    verb = "Take it out"
    screened = True
    entry: Annotated[Named, _ENTRY]

    def decide(self, context: Context) -> Events:
        yield TornOut(entry=self.entry.id, kind=_writing(context.game, self.entry).kind)
