"""Filing, rewriting and removing records."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Any

from domain.core.cast import Presence, acting, characters
from domain.core.commands import Command
from domain.core.engine import Audience, Code, Context, Event, Events, Game, MemberId, MissingField, Named, Refusal
from domain.core.fields import TITLE_LENGTH, Lines, Pick, Several, Text
from domain.core.publicity.publication import WITHDRAWALS
from domain.games.chrysalis.handbook import DIFFICULTY, ROLES, named_in, number_of
from domain.games.chrysalis.records import NUMBERS, RECORDS, Record, Restriction, may_change, records

MOST_RECORDS = 1000
LONGEST_RECORD = 3000
"""With its title and a roll, it fits one message in chat."""

OWN_RECORD = Pick(
    "record of yours", records(may_change), bare=True, if_no_options="There is no record that you can change."
)
LOCK = replace(DIFFICULTY, label="difficulty to bypass", bare=False)
READERS = Several("character who may read it", characters(Presence.PLAYING))
READING_ROLES = Several("role that may read it", named_in(ROLES))


class RecordFiled(Event, topic="chrysalis.record-filed.1"):
    record: Record
    by: MemberId

    def evolve(self, game: Game) -> None:
        game[RECORDS][self.record.id], game[NUMBERS][self.record.number] = self.record, True

    def told(self) -> str:
        return f"Record {self.record.number} is filed{', and restricted' if self.record.restriction else ''}."

    def audience(self, game: Game) -> Audience:
        return (self.by,)

    def mentions(self) -> Iterator[int]:
        readers = self.record.restriction.readers if self.record.restriction else ()
        return (each.id for each in (self.record, self.record.author, *readers) if each)


class RecordChanged(Event):
    """The archive is rebuilt after any of these, since it may hold the record as it was."""

    record: Named
    by: MemberId

    def change(self, game: Game, **update: Any) -> None:
        game[RECORDS][self.record.id] = game[RECORDS][self.record.id].model_copy(update=update)
        game[WITHDRAWALS][self.record.id] += 1

    def audience(self, game: Game) -> Audience:
        return (self.by,)


class RecordRewritten(RecordChanged, topic="chrysalis.record-rewritten.1"):
    title: str
    text: str

    def evolve(self, game: Game) -> None:
        self.change(game, title=self.title, text=self.text)

    def told(self) -> str:
        return f"{self.record.name.capitalize()} is rewritten."


class RecordRemoved(RecordChanged, topic="chrysalis.record-removed.1"):
    def evolve(self, game: Game) -> None:
        self.change(game)
        del game[RECORDS][self.record.id]

    def told(self) -> str:
        return f"{self.record.name.capitalize()} is removed."


def _check_title(title: str) -> None:
    if title.removeprefix("#").isdecimal():
        raise Refusal("Records are found by their numbers, so a title needs a word in it.")


def _is_locked(context: Context) -> bool:
    return "difficulty" in context.given


class FileRecord(
    Command, command="record add", example="record add Ward roster text:Two guards at night difficulty:hard"
):
    """File a record. With a difficulty it is restricted, to you and whomever you name."""

    verb = "File it"
    screened = True
    character: Annotated[Named | None, acting(Presence.PLAYING)] = None
    title: Annotated[str, Text("Title", TITLE_LENGTH, bare=True)]
    text: Annotated[str, Lines("Text", LONGEST_RECORD)]
    difficulty: Annotated[str, LOCK] = ""
    readers: Annotated[tuple[Named, ...], replace(READERS, when=_is_locked)] = ()
    roles: Annotated[tuple[str, ...], replace(READING_ROLES, when=_is_locked)] = ()

    def decide(self, context: Context) -> Events:
        game, restriction = context.game, None
        _check_title(self.title)
        if len(game[RECORDS]) >= MOST_RECORDS:
            raise Refusal(f"The intranet holds at most {MOST_RECORDS:,} records.", code=Code.LIMIT)
        if self.difficulty:
            difficulty = number_of(game, self.difficulty)
            restriction = Restriction(difficulty=difficulty, by=self.character, readers=self.readers, roles=self.roles)
        elif self.readers or self.roles:
            raise MissingField("difficulty", "To restrict a record, give the difficulty of bypassing it.")
        record = Record(
            id=game.new(self.title).id,
            number=max(game[NUMBERS], default=0) + 1,
            title=self.title,
            text=self.text,
            author=self.character,
            restriction=restriction,
        )
        yield RecordFiled(record=record, by=context.actor.member)


def as_it_stands(read: Callable[[Record], object]) -> Callable[[Context], object]:
    return lambda context: (
        read(context.game[RECORDS][context.given["record"].id]) if "record" in context.given else None
    )


class EditRecord(Command, command="record edit", example="record edit 1 text:Three guards at night"):
    """Change a record of yours."""

    verb = "Rewrite it"
    screened = True
    subjects = ("record",)
    record: Annotated[Named, OWN_RECORD]
    text: Annotated[str, Lines("Text", LONGEST_RECORD, suggest=as_it_stands(lambda record: record.text))]
    title: Annotated[str, Text("Title", TITLE_LENGTH, suggest=as_it_stands(lambda record: record.title))]

    def decide(self, context: Context) -> Events:
        _check_title(self.title)
        before = context.game[RECORDS][self.record.id]
        if (self.title, self.text) == (before.title, before.text):
            raise MissingField("text", "Give the new text, or a new title.")
        yield RecordRewritten(record=self.record, title=self.title, text=self.text, by=context.actor.member)


class RemoveRecord(Command, command="record remove", example="record remove 1"):
    """Remove a record of yours."""

    verb = "Remove it"
    screened = True
    record: Annotated[Named, OWN_RECORD]

    def decide(self, context: Context) -> Events:
        yield RecordRemoved(record=self.record, by=context.actor.member)
