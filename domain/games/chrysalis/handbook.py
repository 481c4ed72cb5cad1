"""What each campaign settles for itself: its skills, difficulties, attack types and roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from domain.core.engine import Collection, Context, Event, Frozen, Game, Named
from domain.core.fields import Number, Options, Pick, Schema
from domain.core.wording import Fit, Option, fold, listed, signed

HARDEST = 50
LARGEST_BONUS = 20
DECEPTION, PERCEPTION, HACKING = "Deception", "Perception", "Hacking"
"""The skills that the rules themselves roll."""


class Stat(StrEnum):
    STRENGTH = "Strength"
    AGILITY = "Agility"
    ENDURANCE = "Endurance"
    KNOWLEDGE = "Knowledge"
    CHARM = "Charm"
    ESSENCE = "Essence"


class Pool(StrEnum):
    HEALTH = "Health"
    COMPOSURE = "Composure"


class Kind(StrEnum):
    SKILL = "skill"
    DIFFICULTY = "difficulty"
    ATTACK = "attack"
    ROLE = "role"


class Entry(Frozen):
    name: str
    id: int = 0
    """Given when it is first defined, so that revert can tell which later actions depend on it."""

    @property
    def named(self) -> Named:
        return Named(self.id, self.name)

    @property
    def rolled(self) -> Sequence[str]:
        """The skills and stats that it names."""
        return ()


class Skill(Entry):
    stat: Stat

    def __str__(self) -> str:
        return self.stat


class Difficulty(Entry):
    number: int

    def __str__(self) -> str:
        return str(self.number)


class AttackType(Entry):
    rolls: str
    defences: tuple[str, ...]
    """The defender takes whichever gives them the highest bonus."""
    pool: Pool | None
    """None where the attacker names it."""

    @property
    def rolled(self) -> Sequence[str]:
        return (self.rolls, *self.defences)

    def __str__(self) -> str:
        return f"{self.rolls} against {listed(self.defences, 'or')}, on {self.pool or 'a pool that the attacker names'}"


class Role(Entry):
    bonuses: tuple[tuple[str, int], ...]

    @property
    def rolled(self) -> Sequence[str]:
        return [name for name, _ in self.bonuses]

    def __str__(self) -> str:
        return ", ".join(f"{name} {signed(bonus)}" for name, bonus in self.bonuses) or "no bonus"


SKILLS = Collection("chrysalis-skills", str, Skill, is_prose=False)
DIFFICULTIES = Collection("chrysalis-difficulties", str, Difficulty, is_prose=False)
ATTACK_TYPES = Collection("chrysalis-attack-types", str, AttackType, is_prose=False)
ROLES = Collection("chrysalis-roles", str, Role, is_prose=False)


COLLECTION_OF: dict[Kind, Collection[str, Any]] = dict(
    zip(Kind, (SKILLS, DIFFICULTIES, ATTACK_TYPES, ROLES), strict=True)
)


class Defined(Event):
    kind: ClassVar[Kind]
    entry: Entry
    uses: tuple[Named, ...] = ()

    def evolve(self, game: Game) -> None:
        game[COLLECTION_OF[self.kind]][fold(self.entry.name)] = self.entry

    def told(self) -> str:
        return f"The {self.kind} {self.entry.name} is set: {self.entry}."

    def mentions(self) -> Iterator[int]:
        return (each.id for each in (self.entry.named, *self.uses))


class SkillDefined(Defined, topic="chrysalis.skill-defined.1"):
    kind = Kind.SKILL
    entry: Skill


class DifficultyDefined(Defined, topic="chrysalis.difficulty-defined.1"):
    kind = Kind.DIFFICULTY
    entry: Difficulty


class AttackDefined(Defined, topic="chrysalis.attack-defined.1"):
    kind = Kind.ATTACK
    entry: AttackType


class RoleDefined(Defined, topic="chrysalis.role-defined.1"):
    kind = Kind.ROLE
    entry: Role


class Undefined(Event, topic="chrysalis.undefined.1"):
    kind: Kind
    entry: Named

    def evolve(self, game: Game) -> None:
        del game[COLLECTION_OF[self.kind]][fold(self.entry.name)]

    def told(self) -> str:
        return f"The {self.kind} {self.entry} is removed."


def stat_behind(game: Game, rolled: str) -> Stat | None:
    """For a stat or a skill, by name."""
    skill = game[SKILLS].get(fold(rolled))
    return skill.stat if skill else next((stat for stat in Stat if stat == rolled), None)


def rollables(game: Game) -> list[Option[str]]:
    skills = [Option(skill.name, skill.name, skill.stat, group=skill.stat) for skill in game[SKILLS].values()]
    return [*skills, *(Option(stat.value, stat, "The stat alone", (stat[:3],), stat) for stat in Stat)]


def named_in(collection: Collection[str, Any]) -> Options:
    return lambda context: [Option(each.name, each.name, str(each)) for each in context.game[collection].values()]


def _difficulties(context: Context) -> Sequence[Option[str]]:
    easiest_first = sorted(context.game[DIFFICULTIES].values(), key=lambda each: each.number)
    return [Option(each.name, each.name, str(each)) for each in easiest_first]


@dataclass(frozen=True)
class _Target(Pick):
    """A difficulty's name, or any number."""

    def read(self, text: str, context: Context) -> str:
        return str(_NUMBER.read(text, context) if _NUMBER.fits(text, context) else super().read(text, context))

    def schema(self, context: Context) -> Schema:
        return {"anyOf": [super().schema(context), _NUMBER.schema(context)]}

    def fits(self, text: str, context: Context) -> Fit:
        return _NUMBER.fits(text, context) or super().fits(text, context)


_NUMBER = Number("A difficulty", 1, HARDEST)

ROLLABLE = Pick("skill or stat", lambda context: rollables(context.game), bare=True)
DIFFICULTY = _Target("difficulty", _difficulties, bare=True)


def number_of(game: Game, difficulty: str) -> int:
    return int(difficulty) if difficulty.isdecimal() else game[DIFFICULTIES][fold(difficulty)].number
