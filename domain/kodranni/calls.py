"""The Storyteller asks for a roll: of one character with `call`, or of several with `ask roll`."""

from typing import Annotated, Any

from domain.kodranni.dice_and_omen import NOTE
from domain.kodranni.foundations import FOUNDATION, Foundation
from domain.kodranni.pool import TIER, Tier
from domain.kodranni.roll_record import answerable, link
from domain.kodranni.skills import RULING, SKILL, Skill
from domain.table.asks import ASKS, Ask, Asked, asked_for, responses
from domain.table.cast import NPCS, Presence, require, target
from domain.table.commands import Command, Who
from domain.table.context import Context
from domain.table.events import Events
from domain.table.fields import ActionNumber
from domain.table.refusal import MissingField
from domain.table.roll_secrecy import Sight
from domain.table.state import Game
from domain.table.values import Named, Order

_ROLL = "roll"


def foundation_for(foundation: Foundation | None, skill: Skill | None) -> Foundation:
    """The Foundation that was named, or else the Skill's ruling one."""
    if foundation:
        return foundation
    if skill:
        return RULING[skill]
    raise MissingField("skill", "Choose a Skill, or a Foundation alone for a Primitive roll.")


def _roll_of(foundation: Foundation | None, skill: Skill | None, tier: Tier) -> Order:
    return Order(_ROLL, {"foundation": foundation_for(foundation, skill), "skill": skill or "", "tier": tier, "to": ""})


def _in_the_open(roll: Order) -> Order:
    return Order(roll.command, {**roll.values, "audience": Sight.PUBLIC})


def _from_a_call(stored: dict[str, Any]) -> dict[str, Any]:
    wanted = _in_the_open(_roll_of(stored["foundation"], stored["skill"], stored["tier"]))
    asked = {"who": [stored["character"]], "label": stored["note"], "stakes": "", "sight": Sight.PUBLIC}
    return asked | {"wanted": wanted, "to": stored["to"]}


class Called(Asked, topic="kodranni.called.2", replaces={"kodranni.called.1": _from_a_call, **asked_for(_ROLL)}):
    to: int | None = None
    """The roll or Tide that its answer will reply to."""

    @property
    def foundation(self) -> Foundation:
        return Foundation(self.wanted.values["foundation"])

    @property
    def skill(self) -> Skill | None:
        return Skill(self.wanted.values["skill"]) or None

    @property
    def tier(self) -> Tier:
        return Tier(self.wanted.values["tier"])

    @property
    def wording(self) -> str:
        return f"{self.foundation} {f'+ {self.skill}' if self.skill else 'alone'} on {self.tier}"

    def replies_to(self) -> int | None:
        return self.to


def call_numbered(game: Game, number: int | None) -> Called | None:
    call = game[ASKS].get(number or 0)
    return call if isinstance(call, Called) else None


def open_call(game: Game, number: int | None) -> Called | None:
    """The call with this number, if it is public. Such a call can be answered by replying to its card."""
    call = call_numbered(game, number)
    return call if call and call.sight is Sight.PUBLIC else None


def waiting_call(game: Game, character: Named) -> int | None:
    theirs = (n for n, ask in reversed(list(game[ASKS].items())) if any(who.id == character.id for who in ask.who))
    latest = next((number for number in theirs if open_call(game, number)), None)
    return latest if latest and character.id not in responses(game, latest) else None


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
        wanted = _in_the_open(_roll_of(self.foundation, self.skill, self.tier))
        link(context.game, self.to, None, self.character, npc=context.game[NPCS][self.character.id])
        yield Called(who=(self.character,), wanted=wanted, label=self.note, stakes="", sight=Sight.PUBLIC, to=self.to)


class AskRoll(Ask, command="ask roll", who=Who.STORYTELLER, example="ask roll all con d8 label:“The crossing”"):
    """Ask several players, or all, for the same roll, in the open or hidden."""

    event = Called

    foundation: Annotated[Foundation | None, FOUNDATION] = None
    skill: Annotated[Skill | None, SKILL] = None
    tier: Annotated[Tier, TIER] = Tier.D8

    def wanted(self, context: Context) -> Order:
        return _roll_of(self.foundation, self.skill, self.tier)
