"""The Storyteller calls for a roll. Nothing is rolled until the player answers."""

from collections.abc import Iterable
from typing import Annotated

from domain.kodranni.dice_and_omen import NOTE
from domain.kodranni.foundations import FOUNDATION, Foundation
from domain.kodranni.pool import TIER, Tier
from domain.kodranni.roll_record import answerable, link
from domain.kodranni.skills import RULING, SKILL, Skill
from domain.table.cast import NPCS, CharacterEvent, Presence, require, target
from domain.table.commands import Command, Who
from domain.table.context import Context
from domain.table.events import Event, Events
from domain.table.fields import ActionNumber
from domain.table.refusal import MissingField
from domain.table.state import Game, RevertPolicy, Shelf
from domain.table.values import Named


def called_for(foundation: Foundation, skill: Skill | None, tier: Tier) -> str:
    return f"{foundation} {f'+ {skill}' if skill else 'alone'} on {tier}"


class Called(CharacterEvent, topic="kodranni.called.1"):
    revert_policy = RevertPolicy.PAPERWORK
    foundation: Foundation
    skill: Skill | None
    tier: Tier
    to: int | None
    note: str

    def evolve(self, game: Game) -> None:
        game[CALLS][game.number] = self

    def told(self) -> str:
        return f"{self.character}, roll {called_for(self.foundation, self.skill, self.tier)}."


CALLS = Shelf("calls", int, Called, fleeting=lambda call: True)
ANSWERS = Shelf("answered-calls", int, int, fleeting=lambda answer: True)


class CallAnswered(Event, topic="kodranni.call-answered.1"):
    call: int

    def evolve(self, game: Game) -> None:
        game[ANSWERS][self.call] = game.number

    def follows(self) -> Iterable[int]:
        return (self.call,)


def waiting_call(game: Game, character: Named) -> int | None:
    theirs = [number for number, call in game[CALLS].items() if call.character.id == character.id]
    return theirs[-1] if theirs and theirs[-1] not in game[ANSWERS] else None


def foundation_for(foundation: Foundation | None, skill: Skill | None) -> Foundation:
    """With no Foundation named, a Skill takes its own."""
    if foundation:
        return foundation
    if skill:
        return RULING[skill]
    raise MissingField("skill", "Choose a Skill, or a Foundation alone for a Primitive roll.")


class Call(Command, command="call", who=Who.STORYTELLER, example="call Mara str slash d8"):
    """Ask a player for a roll, which they make in one tap."""

    verb = "Call for it"
    character: Annotated[Named, target(Presence.PLAYING)]
    foundation: Annotated[Foundation | None, FOUNDATION] = None
    skill: Annotated[Skill | None, SKILL] = None
    tier: Annotated[Tier, TIER] = Tier.D8
    to: Annotated[int | None, ActionNumber("In reply to", answerable)] = None
    note: Annotated[str, NOTE] = ""

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        foundation = foundation_for(self.foundation, self.skill)
        link(context.game, self.to, None, self.character, npc=context.game[NPCS][self.character.id])
        yield Called(
            character=self.character,
            foundation=foundation,
            skill=self.skill,
            tier=self.tier,
            to=self.to,
            note=self.note,
        )
