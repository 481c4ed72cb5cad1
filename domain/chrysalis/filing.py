"""Filing, changing, restricting and unlocking records."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from domain.chrysalis.handbook import DIFFICULTY, ROLES, named_in, number_of
from domain.chrysalis.records import (
    LAST_NUMBER,
    RECORDS,
    Record,
    RecordRemoved,
    RecordSet,
    Restriction,
    may_change,
    may_read,
    records,
)
from domain.table.cast import Presence, acting, characters, reader_for
from domain.table.commands import Command, Who
from domain.table.events import Event, Events
from domain.table.fields import TITLE_LENGTH, Lines, Pick, Several, Text
from domain.table.letters import post
from domain.table.refusal import Missing, Refusal
from domain.table.state import Game
from domain.table.turn import Turn
from domain.table.values import MemberId, Named

MOST_RECORDS = 1000
LONGEST_RECORD = 3000
"""With its title and a roll, it fits one message in chat."""


def _changed(turn: Turn, number: int, change: str, **update: object) -> RecordSet:
    return RecordSet(record=turn.game[RECORDS][number].model_copy(update=update), change=change, by=turn.actor.member)


_OWN = Pick("record of yours", records(may_change), bare=True)
_LOCK = replace(DIFFICULTY, label="difficulty to bypass", bare=False)
_READERS = Several("character who may read it", characters(Presence.PLAYING))
_ROLES = Several("role that may read it", named_in(ROLES))


class FileRecord(
    Command, command="record add", example="record add Ward roster text:Two guards at night difficulty:hard"
):
    """File a record. With a difficulty it is restricted, to you and whomever you name."""

    verb = "File it"
    screened = True
    character: Annotated[Named | None, acting(Presence.PLAYING)] = None
    title: Annotated[str, Text("Title", TITLE_LENGTH, bare=True)]
    text: Annotated[str, Lines("Text", LONGEST_RECORD)]
    difficulty: Annotated[str, _LOCK] = ""
    readers: Annotated[tuple[Named, ...], replace(_READERS, when=lambda turn: "difficulty" in turn.given)] = ()
    roles: Annotated[tuple[str, ...], replace(_ROLES, when=lambda turn: "difficulty" in turn.given)] = ()

    def decide(self, turn: Turn) -> Events:
        game, restriction = turn.game, None
        if len(game[RECORDS]) >= MOST_RECORDS:
            raise Refusal(f"The intranet holds at most {MOST_RECORDS:,} records.")
        if self.difficulty:
            difficulty = number_of(game, self.difficulty)
            restriction = Restriction(difficulty=difficulty, by=self.character, readers=self.readers, roles=self.roles)
        elif self.readers or self.roles:
            raise Missing("difficulty", "To restrict a record, give the difficulty of bypassing it.")
        record = Record(
            number=game[LAST_NUMBER] + 1,
            title=self.title,
            text=self.text,
            author=self.character,
            restriction=restriction,
        )
        yield RecordSet(record=record, change="filed, and restricted" if restriction else "filed", by=turn.actor.member)


def _as_it_stands(attribute: str) -> Callable[[Turn], object]:
    def suggest(turn: Turn) -> object:
        record = turn.game[RECORDS].get(turn.given.get("record", 0))
        return getattr(record, attribute, None) or getattr(record and record.restriction, attribute, None)

    return suggest


class EditRecord(Command, command="record edit", example="record edit 1 text:Three guards at night"):
    """Change a record of yours."""

    verb = "Rewrite it"
    screened = True
    record: Annotated[int, _OWN]
    text: Annotated[str, Lines("Text", LONGEST_RECORD, suggest=_as_it_stands("text"))]
    title: Annotated[str, Text("Title", TITLE_LENGTH, suggest=_as_it_stands("title"))]

    def decide(self, turn: Turn) -> Events:
        event = _changed(turn, self.record, "rewritten", title=self.title, text=self.text)
        if event.record == turn.game[RECORDS][self.record]:
            raise Missing("text", "Give the new text, or a new title.")
        yield event


def _check_not_locked_by_the_gm(turn: Turn, record: Record) -> None:
    if record.restriction and record.restriction.by is None and not turn.actor.storyteller:
        raise Refusal(f"The GM restricted record {record.number}, so only the GM can change who reads it.")


class RestrictRecord(Command, command="record restrict", example="record restrict 1 difficulty:moderate readers:Bran"):
    """Restrict a record to its author, and to the characters and roles that you name."""

    verb = "Restrict it"
    screened = True
    record: Annotated[int, _OWN]
    difficulty: Annotated[str, _LOCK]
    readers: Annotated[tuple[Named, ...], replace(_READERS, suggest=_as_it_stands("readers"))] = ()
    roles: Annotated[tuple[str, ...], replace(_ROLES, suggest=_as_it_stands("roles"))] = ()

    def decide(self, turn: Turn) -> Events:
        _check_not_locked_by_the_gm(turn, record := turn.game[RECORDS][self.record])
        by, difficulty = None if turn.actor.storyteller else record.author, number_of(turn.game, self.difficulty)
        restriction = Restriction(difficulty=difficulty, by=by, readers=self.readers, roles=self.roles)
        yield _changed(turn, self.record, "restricted", restriction=restriction)


class OpenRecord(Command, command="record open", example="record open 1"):
    """Lift a record's restriction, so that anyone can read it."""

    verb = "Open it to all"
    screened = True
    record: Annotated[int, replace(_OWN, options=records(lambda turn, r: may_change(turn, r) and bool(r.restriction)))]

    def decide(self, turn: Turn) -> Events:
        _check_not_locked_by_the_gm(turn, turn.game[RECORDS][self.record])
        yield _changed(turn, self.record, "open to all", restriction=None)


class RemoveRecord(Command, command="record remove", example="record remove 1"):
    """Remove a record of yours."""

    verb = "Remove it"
    screened = True
    record: Annotated[int, _OWN]

    def decide(self, turn: Turn) -> Events:
        yield RecordRemoved(record=self.record, by=turn.actor.member)


class Unlocked(Event, topic="chrysalis.record-unlocked.1"):
    record: int
    character: Named
    reader: MemberId

    def evolve(self, game: Game) -> None:
        post(game, self.reader, self)

    def told(self) -> str:
        return f"The GM has unlocked record {self.record} for {self.character}."


class UnlockRecord(
    Command, command="record unlock", who=Who.STORYTELLER, example="record unlock 1 Bran", aliases=("unlock",)
):
    """Let a character read a restricted record, as with stolen credentials."""

    verb = "Unlock it"
    screened = True
    record: Annotated[int, Pick("restricted record", records(lambda turn, record: bool(record.restriction)), bare=True)]
    reader: Annotated[Named, Pick("character", characters(Presence.PLAYING), bare=True, key="for")]

    def decide(self, turn: Turn) -> Events:
        record = turn.game[RECORDS][self.record]
        if record.restriction is None or may_read(turn, record, self.reader):
            raise Refusal(f"{self.reader} can already read record {self.record}.")
        restriction = record.restriction.model_copy(update={"readers": (*record.restriction.readers, self.reader)})
        yield _changed(turn, self.record, "unlocked", restriction=restriction)
        yield Unlocked(record=self.record, character=self.reader, reader=reader_for(turn.game, self.reader))
