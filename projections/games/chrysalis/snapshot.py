"""The public snapshot of a Chrysalis campaign: its handbook and every sheet. It holds no records."""

from typing import Annotated, Literal

from pydantic import Field

from domain.core.cast import NICKNAMES, NPCS, PRESENCE, Presence
from domain.core.engine import Game, Named
from domain.games.chrysalis.characters import HIGHEST_STAT, ROLE_OF, STATS
from domain.games.chrysalis.d20 import modifier
from domain.games.chrysalis.handbook import ATTACK_TYPES, DIFFICULTIES, HARDEST, ROLES, SKILLS, Pool, Stat
from domain.games.chrysalis.pools import conditions, full_pool, left_in
from projections.public import (
    Folded,
    Name,
    Portrayed,
    Public,
    Snapshot,
    heading_of,
    if_any,
    page_names,
    portrayal_of,
    public_cast,
)


class PoolLine(Public):
    current: int | None = Field(default=None, ge=0)
    max: int = 0


class ChrysalisSheet(Portrayed):
    status: Annotated[Literal["active", "retired"], Folded] = "active"
    npc: bool = if_any(False)
    nickname: Name = if_any("")
    role: Name = if_any("")
    stats: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_STAT)]] = {}
    health: PoolLine = PoolLine()
    composure: PoolLine = PoolLine()
    conditions: list[str] = []
    modifiers: dict[str, int] = {}
    """For every stat and skill, with the role's bonuses."""


class AttackLine(Public):
    rolls: str
    against: list[str] = Field(min_length=1)
    pool: str | None = None


class ChrysalisSnapshot(Snapshot):
    skills: dict[str, str] = {}
    difficulties: dict[str, Annotated[int, Field(ge=1, le=HARDEST)]] = {}
    attack_types: dict[str, AttackLine] = {}
    roles: dict[str, dict[str, int]] = {}
    characters: list[ChrysalisSheet] = []


def sheet_of(game: Game, who: Named, page: str = "") -> ChrysalisSheet:
    health, composure = (PoolLine(current=left_in(game, who, pool), max=full_pool(game, who)) for pool in Pool)
    rollable = [*Stat, *(skill.name for skill in game[SKILLS].values())]
    return ChrysalisSheet(
        **portrayal_of(game, who, page),
        status="retired" if game[PRESENCE][who.id] is Presence.RETIRED else "active",
        npc=game[NPCS][who.id],
        nickname=game[NICKNAMES][who.id],
        role=game[ROLE_OF][who.id],
        stats={stat: game[STATS.of(who)][stat] for stat in Stat},
        health=health,
        composure=composure,
        conditions=conditions(game, who),
        modifiers={name: modifier(game, who, name) for name in rollable},
    )


def snapshot_of(game: Game) -> ChrysalisSnapshot:
    pages = page_names(game)
    return ChrysalisSnapshot(
        **heading_of(game),
        skills={each.name: each.stat for each in game[SKILLS].values()},
        difficulties={each.name: each.number for each in sorted(game[DIFFICULTIES].values(), key=lambda d: d.number)},
        attack_types={
            each.name: AttackLine(rolls=each.rolls, against=list(each.defences), pool=each.pool)
            for each in game[ATTACK_TYPES].values()
        },
        roles={each.name: dict(each.bonuses) for each in game[ROLES].values()},
        characters=[sheet_of(game, who, pages[who.id]) for who in public_cast(game)],
    )
