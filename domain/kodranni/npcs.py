"""An NPC's roll needs no sheet. Its pool is the sum that the Storyteller states, with no penalties."""

from collections.abc import Callable, Sequence
from typing import Annotated

from domain.kodranni.dice_and_omen import FACES, NOTE, OMEN, SIDE, SIGHT, aftermath, check_hand_rolled, throw
from domain.kodranni.pool import TIER, Pool, Reason, Source, Tier
from domain.kodranni.roll_record import ROLLS, Link, NpcNumbers, answerable, check_hiding, link
from domain.kodranni.tide import Side
from domain.table.commands import Command, Who
from domain.table.context import Context
from domain.table.events import Events
from domain.table.fields import NAME_LENGTH, ActionNumber, Number, Text, never
from domain.table.names import Option, fold
from domain.table.roll_secrecy import Sight, veil_for
from domain.table.state import Game

MOST_OF_EACH = 20
RECENT_NPCS = 20


def recent_npcs(game: Game) -> dict[str, NpcNumbers]:
    """The numbers that each NPC last rolled with, newest first."""
    recent: dict[str, NpcNumbers] = {}
    for roll in reversed(list(game[ROLLS].values())):
        if roll.npc and len(recent) < RECENT_NPCS:
            recent.setdefault(roll.name, roll.npc)
    return recent


def _recent(context: Context) -> Sequence[Option[str]]:
    npcs = recent_npcs(context.game).items()
    return [Option(name, name, f"Foundation {last.foundation}, Skill {last.skill}") for name, last in npcs]


def _last_numbers(context: Context) -> NpcNumbers | None:
    name = fold(context.given.get("npc", ""))
    return next((last for known, last in recent_npcs(context.game).items() if fold(known) == name), None)


def _last_foundation(context: Context) -> int | None:
    last = _last_numbers(context)
    return last.foundation if last else None


def _last_skill(context: Context) -> int | None:
    """The Skill that this NPC last rolled with, unless a new Foundation is given, which starts the pool afresh."""
    last = _last_numbers(context)
    return last.skill if last and "foundation" not in context.stated else None


def _dice(label: str, usual: range, suggest: Callable[[Context], object] | None = None) -> Number:
    return Number(label, 0, MOST_OF_EACH, usual=lambda context: usual, suggest=suggest)


class NpcRoll(Command, command="npc", who=Who.STORYTELLER, example="npc Wolf foundation:2 skill:1 to:7"):
    """Roll for someone with no sheet. A recent NPC's name alone brings back their numbers."""

    verb = "Roll"
    to: Annotated[int | None, ActionNumber("In reply to", answerable, when=never)] = None
    npc: Annotated[str, Text("Name", NAME_LENGTH, bare=True, key="name", recent=_recent)]
    foundation: Annotated[int, _dice("Foundation", range(5), _last_foundation)]
    skill: Annotated[int, _dice("Skill", range(4), _last_skill)] = 0
    exertion: Annotated[int, _dice("Exertion", range(3))] = 0
    tier: Annotated[Tier, TIER] = Tier.D8
    side: Annotated[Side | None, SIDE] = None
    sight: Annotated[Sight, SIGHT] = Sight.PUBLIC
    note: Annotated[str, NOTE] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()
    omen: Annotated[int | None, OMEN] = None

    @property
    def pool(self) -> Pool:
        stated = (Reason(Source.SKILL, self.skill), Reason(Source.EXERTION, self.exertion))
        reasons = (Reason(Source.FOUNDATION, self.foundation), *(reason for reason in stated if reason.dice))
        return Pool(reasons=reasons, declared=self.tier, tier=self.tier)

    def link(self, game: Game) -> Link:
        check_hiding(self.sight, self.to)
        return link(game, self.to, self.side, None, npc=True)

    def decide(self, context: Context) -> Events:
        numbers = NpcNumbers(self.foundation, self.skill, self.exertion)
        reply = self.link(context.game)
        check_hand_rolled(context, self.pool, self.faces, self.omen)
        roll = throw(
            context,
            self.pool,
            self.faces,
            self.omen,
            name=self.npc,
            npc=numbers,
            link=reply,
            note=self.note,
            veil=veil_for(self.sight, context, None),
        )
        yield roll
        yield from aftermath(context.game, roll)
