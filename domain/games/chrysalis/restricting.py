"""Restricting a record, lifting that, and the GM's unlock."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from domain.core.cast import Presence, characters, reader_for
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Event, Events, Game, MemberId, Named, Refusal
from domain.core.fields import Pick
from domain.core.letters import post
from domain.games.chrysalis.filing import LOCK, OWN_RECORD, READERS, READING_ROLES, RecordChanged, as_it_stands
from domain.games.chrysalis.handbook import number_of
from domain.games.chrysalis.records import RECORDS, Record, Restriction, may_change, may_read, records


class RestrictionSet(RecordChanged, topic="chrysalis.restriction-set.1"):
    restriction: Restriction | None

    def evolve(self, game: Game) -> None:
        self.change(game, restriction=self.restriction)

    def told(self) -> str:
        return f"{self.record.name.capitalize()} is {'restricted' if self.restriction else 'open to all'}."

    def mentions(self) -> Iterator[int]:
        return (each.id for each in (self.record, *(self.restriction.readers if self.restriction else ())))


class Unlocked(Event, topic="chrysalis.record-unlocked.1"):
    record: Named
    character: Named
    reader: MemberId

    def evolve(self, game: Game) -> None:
        post(game, self.reader, self)

    def told(self) -> str:
        return f"The GM has unlocked {self.record} for {self.character}."


def _is_restricted(context: Context, record: Record) -> bool:
    return record.restriction is not None


def _theirs_to_restrict(context: Context, named: Named) -> Record:
    record = context.game[RECORDS][named.id]
    if record.restriction and record.restriction.by is None and not context.actor.storyteller:
        raise Refusal(f"The GM restricted {named}, so only the GM can change who reads it.", code=Code.FORBIDDEN)
    return record


class RestrictRecord(Command, command="record restrict", example="record restrict 1 difficulty:moderate readers:Bran"):
    """Restrict a record to its author, and to the characters and roles that you name."""

    verb = "Restrict it"
    screened = True
    subjects = ("record",)
    record: Annotated[Named, OWN_RECORD]
    difficulty: Annotated[str, LOCK]
    readers: Annotated[
        tuple[Named, ...], replace(READERS, suggest=as_it_stands(lambda r: r.restriction and r.restriction.readers))
    ] = ()
    roles: Annotated[
        tuple[str, ...], replace(READING_ROLES, suggest=as_it_stands(lambda r: r.restriction and r.restriction.roles))
    ] = ()

    def decide(self, context: Context) -> Events:
        record = _theirs_to_restrict(context, self.record)
        by, difficulty = None if context.actor.storyteller else record.author, number_of(context.game, self.difficulty)
        restriction = Restriction(difficulty=difficulty, by=by, readers=self.readers, roles=self.roles)
        yield RestrictionSet(record=self.record, restriction=restriction, by=context.actor.member)


class UnrestrictRecord(Command, command="record unrestrict", example="record unrestrict 1"):
    """Lift a record's restriction, so that anyone can read it."""

    verb = "Open it to all"
    screened = True
    record: Annotated[
        Named,
        replace(
            OWN_RECORD,
            options=records(may_change, offered=_is_restricted),
            if_no_options="There is no restricted record that you can change.",
        ),
    ]

    def decide(self, context: Context) -> Events:
        if _theirs_to_restrict(context, self.record).restriction:
            yield RestrictionSet(record=self.record, restriction=None, by=context.actor.member)


class UnlockRecord(
    Command, command="record unlock", who=Who.STORYTELLER, example="record unlock 1 Bran", aliases=("unlock",)
):
    """Let a character read a restricted record, as with stolen credentials."""

    verb = "Unlock it"
    screened = True
    record: Annotated[Named, Pick("restricted record", records(offered=_is_restricted), bare=True)]
    reader: Annotated[Named, Pick("character", characters(Presence.PLAYING), bare=True, key="for")]

    def decide(self, context: Context) -> Events:
        record = context.game[RECORDS][self.record.id]
        if record.restriction is None or may_read(context, record, self.reader):
            raise Refusal(f"{self.reader} can already read {self.record}.")
        restriction = record.restriction.model_copy(update={"readers": (*record.restriction.readers, self.reader)})
        yield RestrictionSet(record=self.record, restriction=restriction, by=context.actor.member)
        yield Unlocked(record=self.record, character=self.reader, reader=reader_for(context.game, self.reader))
