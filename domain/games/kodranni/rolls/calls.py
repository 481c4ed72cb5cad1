"""The Storyteller asks for a roll: with `call`, or with `ask roll`, which adds stakes and an audience."""

from collections.abc import Container
from dataclasses import replace
from typing import Annotated, Any

from domain.core.asks import ASKS, Ask, Asked, asked_for, check_who_is_asked, still_to_roll
from domain.core.cast import NPCS, party_first
from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game, MissingField, Named, RawCommand
from domain.core.engine.values import token
from domain.core.fields import Several
from domain.core.roll_secrecy import Sight
from domain.core.timers import start_reminder
from domain.games.kodranni.rolls.dice_and_omen import NOTE
from domain.games.kodranni.rolls.pool import TIER, Tier
from domain.games.kodranni.rolls.replies import IN_REPLY_TO, ON_TIDE, Reply
from domain.games.kodranni.rolls.tide import OPEN_TIDE
from domain.games.kodranni.sheet.foundations import ROLLED_FOUNDATION, Foundation
from domain.games.kodranni.sheet.skills import RULING, SKILL, Skill

_ROLL = "roll"


def foundation_for(foundation: Foundation | None, skill: Skill | None) -> Foundation:
    """The Foundation that was named, or else the Skill's ruling one."""
    if foundation:
        return foundation
    if skill:
        return RULING[skill]
    raise MissingField("skill", "Choose a Skill, or a Foundation alone for a Primitive roll.")


def _roll_of(foundation: Foundation | None, skill: Skill | None, tier: Tier) -> RawCommand:
    return RawCommand(
        _ROLL, {"foundation": foundation_for(foundation, skill), "skill": skill or "", "tier": tier, "to": ""}
    )


def _seen_as(roll: RawCommand, sight: Sight) -> RawCommand:
    return RawCommand(roll.command, {**roll.values, "audience": sight})


def _from_a_call(stored: dict[str, Any]) -> dict[str, Any]:
    wanted = _seen_as(_roll_of(stored["foundation"], stored["skill"], stored["tier"]), Sight.PUBLIC)
    asked = {"who": [stored["character"]], "label": stored["note"], "stakes": "", "sight": Sight.PUBLIC}
    return asked | {"wanted": wanted, "to": stored["to"]}


class Called(Asked, topic="kodranni.called.2", replaces={"kodranni.called.1": _from_a_call, **asked_for(_ROLL)}):
    to: int | None = None
    """The roll or Tide that its answer will reply to."""
    on_tide: bool | None = None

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
        tide = ", on the Tide" if self.on_tide else ""
        return f"{self.foundation} {f'+ {self.skill}' if self.skill else 'alone'} on {self.tier}{tide}"

    def is_answered_in_passing_by(self, given: RawCommand) -> bool:
        """A roll is never made into an exchange, or put on the Tide, without its player's knowing."""
        is_alike = not self.to and bool(self.on_tide) == (given.values.get("tide") == token(True))
        return is_alike and self.is_what_is_wanted(given)

    def replies_to(self) -> int | None:
        return self.to if self.sight is Sight.PUBLIC else None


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
    return latest if latest and character in still_to_roll(game, latest) else None


def _on_an_open_tide(context: Context) -> bool | None:
    """Unless it is hidden, or answers a personal roll."""
    game, to = context.game, context.given.get("to")
    if not game[OPEN_TIDE]:
        return None
    return context.given.get("sight", Sight.PUBLIC) is Sight.PUBLIC and (not to or Reply(to).is_on_the_tide(game))


_ON_TIDE = replace(ON_TIDE, suggest=_on_an_open_tide)


class Call(Command, command="call", who=Who.STORYTELLER, example="call Mara str slash d8"):
    """Ask one player, several or all for a roll, which each makes in one tap."""

    verb = "Call for it"
    sign = "📣"
    is_brief = True

    characters: Annotated[tuple[Named, ...], Several("character", party_first, bare=True, key="character")]
    skill: Annotated[Skill | None, SKILL] = None
    foundation: Annotated[Foundation | None, ROLLED_FOUNDATION] = None
    tier: Annotated[Tier, TIER] = Tier.D8
    to: Annotated[int | None, replace(IN_REPLY_TO, when=None, seldom=True)] = None
    on_tide: Annotated[bool | None, _ON_TIDE] = None
    note: Annotated[str, NOTE] = ""

    @classmethod
    def usual_keys(cls, context: Context) -> Container[str]:
        several = () if len(context.given.get("characters", ())) == 1 else ("character",)
        return ("tier", "tide", *several, *(() if "skill" in context.given else ("foundation",)))

    def decide(self, context: Context) -> Events:
        game, sight = context.game, Sight.STORYTELLER if self.to and self.to < 0 else Sight.PUBLIC
        check_who_is_asked(game, self.characters, "character")
        wanted = _seen_as(_roll_of(self.foundation, self.skill, self.tier), sight)
        for who in self.characters:
            Reply(self.to, self.on_tide, sight=sight).link(game, who, is_npc=game[NPCS][who.id])
        yield Called(
            who=self.characters,
            wanted=wanted,
            label=self.note,
            stakes="",
            sight=sight,
            to=self.to,
            on_tide=self.on_tide,
        )
        yield from start_reminder(context)


class AskRoll(Ask, command="ask roll", who=Who.STORYTELLER, example="ask roll all con d8 label:“The crossing”"):
    """Ask several players, or all, for the same roll, with its stakes, in the open or hidden."""

    button = "Ask for a roll"
    is_brief = True

    skill: Annotated[Skill | None, SKILL] = None
    foundation: Annotated[Foundation | None, ROLLED_FOUNDATION] = None
    tier: Annotated[Tier, TIER] = Tier.D8
    on_tide: Annotated[bool | None, _ON_TIDE] = None

    def wanted(self, context: Context) -> RawCommand:
        return _roll_of(self.foundation, self.skill, self.tier)

    def asked(self, context: Context, **fields: Any) -> Asked:
        Reply(on_tide=self.on_tide, sight=self.sight).link(context.game, None, is_npc=False)
        return Called(on_tide=self.on_tide, **fields)
