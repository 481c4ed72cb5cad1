"""An NPC's roll needs no sheet. Its pool is the sum that the Storyteller states, with no penalties."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from domain.core.commands import Command, Who
from domain.core.engine import Context, Events, Game
from domain.core.fields import NAME_LENGTH, Number, Text
from domain.core.roll_secrecy import Sight, veil_for
from domain.core.wording import Option, fold
from domain.games.kodranni.rolls.dice_and_omen import FACES, NOTE, OMEN, aftermath, throw
from domain.games.kodranni.rolls.pool import TIER, Pool, Reason, Source, Tier
from domain.games.kodranni.rolls.replies import IN_REPLY_TO, ON_TIDE, SIDE, SIGHT, Reply
from domain.games.kodranni.rolls.roll_record import ROLLS, Link, NpcNumbers
from domain.games.kodranni.rolls.tide import Side

MOST_OF_EACH = 20
RECENT_NPCS = 20


class Habit(NamedTuple):
    foundation: int
    skill: int
    tier: Tier


def recent_npcs(game: Game) -> dict[str, Habit]:
    """What each NPC last rolled with, newest first."""
    recent: dict[str, Habit] = {}
    for roll in reversed(list(game[ROLLS].values())):
        if roll.npc and len(recent) < RECENT_NPCS:
            recent.setdefault(roll.name, Habit(roll.npc.foundation, roll.npc.skill, roll.pool.declared))
    return recent


def recent_npc_options(context: Context) -> Sequence[Option[str]]:
    npcs = recent_npcs(context.game).items()
    return [Option(name, name, f"Foundation {last.foundation}, Skill {last.skill}, {last.tier}") for name, last in npcs]


def _habit(context: Context) -> Habit | None:
    name = fold(context.given.get("npc", ""))
    return next((last for known, last in recent_npcs(context.game).items() if fold(known) == name), None)


def _as_last_time(part: str) -> Callable[[Context], object]:
    """A new Foundation starts the pool afresh."""
    return lambda context: None if "foundation" in context.stated else getattr(_habit(context), part, None)


def _dice(label: str, usual: range, suggest: Callable[[Context], object] | None = None) -> Number:
    return Number(label, 0, MOST_OF_EACH, usual=lambda context: usual, suggest=suggest)


class NpcRoll(Command, command="npc", who=Who.STORYTELLER, example="npc Wolf 2 1 to:7"):
    """Roll for someone with no sheet, by Foundation and Skill. A recent NPC's name alone brings back their numbers."""

    verb = "Roll"
    is_brief = True
    to: Annotated[int | None, IN_REPLY_TO] = None
    npc: Annotated[str, Text("Name", NAME_LENGTH, bare=True, key="name", recent=recent_npc_options)]
    foundation: Annotated[int, _dice("Foundation", range(5), _as_last_time("foundation"))]
    skill: Annotated[int, _dice("Skill", range(4), _as_last_time("skill"))] = 0
    exertion: Annotated[int, replace(_dice("Exertion", range(3)), seldom=True)] = 0
    tier: Annotated[Tier, replace(TIER, suggest=_as_last_time("tier"))] = Tier.D8
    sight: Annotated[Sight, SIGHT] = Sight.PUBLIC
    on_tide: Annotated[bool | None, ON_TIDE] = None
    side: Annotated[Side | None, SIDE] = None
    note: Annotated[str, NOTE] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()
    omen: Annotated[int | None, OMEN] = None

    @classmethod
    def reread(cls, values: dict[str, str], context: Context) -> dict[str, str]:
        """One number after a name tells two Raiders apart. Two are a Foundation and a Skill."""
        found = re.fullmatch(r"(.+) ([0-9]{1,2})(?: | ?[+/,] ?)([0-9]{1,2})", values["name"])
        if not found or values.keys() & {"foundation", "skill"} or values["name"] in recent_npcs(context.game):
            return values
        return values | {"name": found[1], "foundation": found[2], "skill": found[3]}

    @property
    def pool(self) -> Pool:
        stated = (Reason(Source.SKILL, self.skill), Reason(Source.EXERTION, self.exertion))
        reasons = (Reason(Source.FOUNDATION, self.foundation), *(reason for reason in stated if reason.dice))
        return Pool(reasons=reasons, declared=self.tier, tier=self.tier)

    def link(self, game: Game) -> Link:
        return Reply(self.to, self.on_tide, self.side, self.sight).link(game, None, is_npc=True)

    def decide(self, context: Context) -> Events:
        roll = throw(
            context,
            self.pool,
            self.faces,
            self.omen,
            name=self.npc,
            npc=NpcNumbers(self.foundation, self.skill, self.exertion),
            link=self.link(context.game),
            note=self.note,
            veil=veil_for(self.sight, context, None),
        )
        yield roll
        yield from aftermath(context.game, roll)
