"""The events that add a Chrysalis snapshot's handbook and characters to a campaign."""

from domain.core.campaign import Imported
from domain.core.cast import Entered, Presence
from domain.core.casting import Nicknamed, RetirementSet
from domain.core.engine import Code, Events, Game, Named, Refusal
from domain.core.fields import clean
from domain.core.wording import Option, by_name, find
from domain.games.chrysalis.characters import RoleSet, StatsSet
from domain.games.chrysalis.defining import define, role_with
from domain.games.chrysalis.handbook import (
    ROLES,
    AttackDefined,
    AttackType,
    Difficulty,
    DifficultyDefined,
    Pool,
    RoleDefined,
    Skill,
    SkillDefined,
    Stat,
    rollables,
)
from domain.games.chrysalis.pools import full_pool, shift
from projections.games.chrysalis.snapshot import ChrysalisSheet, ChrysalisSnapshot
from projections.public import imported_cast

_STATS = [Option(stat, stat) for stat in Stat]
_POOLS = [Option(pool, pool) for pool in Pool]


def import_events(game: Game, snapshot: ChrysalisSnapshot) -> Events:
    if not (snapshot.characters or snapshot.skills or snapshot.difficulties or snapshot.attack_types or snapshot.roles):
        raise Refusal("The snapshot holds no characters, skills, difficulties, attack types or roles.")
    yield Imported(characters=len(snapshot.characters))
    yield from _handbook(game, snapshot)
    yield from imported_cast(game, snapshot.characters, _character)


def _handbook(game: Game, snapshot: ChrysalisSnapshot) -> Events:
    for name, stat in snapshot.skills.items():
        yield from define(game, SkillDefined, Skill(name=clean(name), stat=find(stat, _STATS, "stat")))
    for name, number in snapshot.difficulties.items():
        yield from define(game, DifficultyDefined, Difficulty(name=clean(name), number=number))
    for name, line in snapshot.attack_types.items():
        rolls, *defences = (find(each, rollables(game), "skill or stat") for each in (line.rolls, *line.against))
        pool = find(line.pool, _POOLS, "pool") if line.pool else None
        entry = AttackType(name=clean(name), rolls=rolls, defences=tuple(dict.fromkeys(defences)), pool=pool)
        yield from define(game, AttackDefined, entry)
    for name, bonuses in snapshot.roles.items():
        yield from define(game, RoleDefined, role_with(game, clean(name), bonuses))


def _character(game: Game, who: Named, sheet: ChrysalisSheet) -> Events:
    """The GM may have corrected a stat, so the points need not come to six."""
    yield Entered(character=who, presence=Presence.PLAYING, npc=sheet.npc)
    yield StatsSet(character=who, points={stat: n for stat, n in by_name(sheet.stats, _STATS, "stat") if n})
    if sheet.role:
        roles = [Option(each.named, each.name) for each in game[ROLES].values()]
        yield RoleSet(character=who, role=find(sheet.role, roles, "role"))
    if sheet.nickname:
        yield Nicknamed(character=who, nickname=sheet.nickname)
    full = full_pool(game, who)
    for pool, line in zip(Pool, (sheet.health, sheet.composure), strict=True):
        if line.current is not None and line.current > full:
            raise Refusal(f"{pool} is {line.current}, and Endurance allows at most {full}.", code=Code.LIMIT)
        if line.current not in (None, full):
            yield shift(game, who, pool, (line.current or 0) - full)
    if sheet.status == "retired":
        yield RetirementSet(character=who, retired=True)
