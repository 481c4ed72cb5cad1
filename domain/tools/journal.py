"""The journal: the story in the table's own words, its quests, its house rules and the Storyteller's notes."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Self

from domain.core.campaign import SESSION
from domain.core.cast import name_of, persona
from domain.core.commands import Command, Who
from domain.core.engine import (
    Audience,
    Code,
    Collection,
    Context,
    Erasing,
    Event,
    Events,
    Frozen,
    Game,
    MemberId,
    MissingField,
    Named,
    Refusal,
    Words,
)
from domain.core.engine.words import words_in
from domain.core.fields import TITLE_LENGTH, Lines, Number, Options, Pick, Text
from domain.core.publicity.publication import WITHDRAWALS
from domain.core.wording import Option, Worded, clipped
from domain.core.wording.prose import without_spoilers

MOST_WRITINGS = 2000
LONGEST_WRITING = 3000
"""With its title, it fits one message in chat."""
OFFERED = 50


class Kind(Worded):
    STORY = "story", "journal entry"
    QUEST = "quest", "quest"
    RULE = "rule", "house rule"
    NOTE = "note", "private note"


class Writing(Frozen):
    id: int
    kind: Kind
    title: Words
    text: Words
    session: int
    author: MemberId
    signed: str
    outcome: str | None = None
    """For a quest that is done."""

    @property
    def named(self) -> Named:
        """It goes by its title, or failing that by its first words. It is for showing, and no event may hold it."""
        first_words = clipped(" ".join(without_spoilers(str(self.text)).split()), 60)
        return Named(self.id, str(self.title) or first_words or TAKEN_OUT)

    @property
    def is_titled(self) -> bool:
        return bool(self.title) or not self.text

    @property
    def fingerprint(self) -> str:
        marks = [each.sealed or each.id for each in (self.title, self.text)]
        return hashlib.sha256(f"{self.kind} {marks}".encode()).hexdigest()[:20]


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


def with_its_words_sealed(stored: dict[str, Any]) -> dict[str, Any]:
    """Upcasts version 1 of any event that holds a writing."""
    writing, named = stored["writing"], stored["writing"]["named"]
    title = named["name"] if writing.get("is_titled", True) else ""
    return stored | {"writing": writing | {"id": named["id"], "title": title}}


class Written(Event, topic="tools.written.2", replaces={"tools.written.1": with_its_words_sealed}):
    writing: Writing

    def evolve(self, game: Game) -> None:
        game[_collection(self.writing.kind)][self.writing.id] = self.writing
        game[TAKEN_BACK].pop(self.writing.fingerprint, None)

    def as_it_reads(self, game: Game) -> Self:
        if (entry := game[TAKEN_BACK].get(self.writing.fingerprint)) is None:
            return self
        blank = self.writing.model_copy(update={"id": entry, "title": Words(), "text": Words()})
        return self.model_copy(update={"writing": game[_collection(self.writing.kind)].get(entry, blank)})

    def told(self) -> str:
        if self.writing.kind is Kind.QUEST:
            return f"Taken on: {self.writing.named}"
        return f"A new {self.writing.kind.wording}: {self.writing.named}"

    def audience(self, game: Game) -> Audience:
        return () if self.writing.kind is Kind.NOTE else None

    def mentions(self) -> Iterator[int]:
        yield self.writing.id


class Rewritten(Erasing, Written, topic="tools.rewritten.2", replaces={"tools.rewritten.1": with_its_words_sealed}):
    def evolve(self, game: Game) -> None:
        _withdraw(game, self.writing.kind, self.writing.id)
        super().evolve(game)

    def told(self) -> str:
        return f"A {self.writing.kind.wording} is rewritten: {self.writing.named}"


def _with_its_title_sealed(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {"quest": stored["quest"]["id"], "title": stored["quest"]["name"]}


class QuestTurned(Event, topic="tools.quest-turned.2", replaces={"tools.quest-turned.1": _with_its_title_sealed}):
    quest: int
    title: Words
    outcome: str | None
    """None when it is open again."""

    def evolve(self, game: Game) -> None:
        game[JOURNAL][self.quest] = game[JOURNAL][self.quest].model_copy(update={"outcome": self.outcome})
        game[LAST_TURNED][self.quest] = game.number

    def as_it_reads(self, game: Game) -> Self:
        if not game[WITHDRAWALS][self.quest]:
            return self
        if quest := game[JOURNAL].get(self.quest):
            return self.model_copy(update={"title": quest.title})
        return self.model_copy(update={"title": Words(), "outcome": self.outcome and ""})

    def told(self) -> str:
        return f"The quest “{self.title or TAKEN_OUT}” is {'open again' if self.outcome is None else 'done'}."

    def mentions(self) -> Iterator[int]:
        yield self.quest


def turned(game: Game, quest: Named, outcome: str | None) -> QuestTurned:
    return QuestTurned(quest=quest.id, title=game[JOURNAL][quest.id].title, outcome=outcome)


class TornOut(Erasing, topic="tools.torn-out.1"):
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


def torn_out(writing: Writing) -> TornOut:
    return TornOut(entry=writing.id, kind=writing.kind, erased=tuple(each.id for each in words_in(writing)))


def write(context: Context, kind: Kind, title: str, text: str, session: int | None = None) -> Written:
    game = context.game
    if len(game[_collection(kind)]) >= MOST_WRITINGS:
        raise Refusal(
            f"The journal holds at most {MOST_WRITINGS:,} entries. Take one out with “journal remove”.", code=Code.LIMIT
        )
    writing = Writing(
        id=game.new("").id,
        kind=kind,
        title=context.pen.write(title),
        text=context.pen.write(text),
        session=session or max(1, game[SESSION].number),
        author=context.actor.member,
        signed=name_of(context, persona(context)),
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
        newest = sorted(among(context), key=lambda each: -each.id)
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
        yield turned(context.game, self.quest, self.outcome)


class ReopenQuest(Command, command="quest reopen", who=Who.BY_REQUEST, example="quest reopen ferryman"):
    """Open a finished quest again."""

    quest: Annotated[Named, Pick("finished quest", _quests(done=True), bare=True)]

    def decide(self, context: Context) -> Events:
        yield turned(context.game, self.quest, None)


def _own(context: Context) -> Iterable[Writing]:
    if context.actor.storyteller:
        return [*context.game[JOURNAL].values(), *context.game[NOTES].values()]
    return [each for each in writings(context.game, Kind.STORY) if each.author == context.actor.member]


def _writing(game: Game, named: Named) -> Writing:
    return game[JOURNAL].get(named.id) or game[NOTES][named.id]


def _as_it_reads(context: Context) -> str | None:
    return str(_writing(context.game, context.given["entry"]).text) if "entry" in context.given else None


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
        title = self.title or str(before.title)
        if (title, self.text) == (str(before.title), str(before.text)):
            raise MissingField("text", "Give the new text, or a new title.")
        after = before.model_copy(update={"title": context.pen.write(title), "text": context.pen.write(self.text)})
        yield Rewritten(writing=after, erased=tuple(each.id for each in words_in(before)))


class TearOut(
    Command,
    command="journal remove",
    example="journal remove “The ford”",
    aliases=("quest remove", "rule remove", "note remove"),
):
    """Erase a journal entry of yours for good. The Storyteller can erase any, and quests, house rules and notes."""

    button = "Take out an entry"
    verb = "Take it out"
    screened = True
    entry: Annotated[Named, _ENTRY]

    def decide(self, context: Context) -> Events:
        yield torn_out(_writing(context.game, self.entry))
