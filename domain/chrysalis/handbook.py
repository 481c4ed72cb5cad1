"""What each campaign settles for itself: its skills, difficulties, attack types and roles."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from domain.table.events import Event
from domain.table.fields import Number, Options, Pick
from domain.table.names import Fit, Option, fold
from domain.table.prose import listed, signed
from domain.table.state import Game, Shelf
from domain.table.turn import Turn
from domain.table.values import Frozen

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


class Skill(Frozen):
    name: str
    stat: Stat

    def __str__(self) -> str:
        return self.stat


class Difficulty(Frozen):
    name: str
    number: int

    def __str__(self) -> str:
        return str(self.number)


class AttackType(Frozen):
    name: str
    rolls: str
    defences: tuple[str, ...]
    """The defender takes whichever gives them the highest bonus."""
    pool: Pool | None
    """None where the attacker names it."""

    def __str__(self) -> str:
        return f"{self.rolls} against {listed(self.defences, 'or')}, on {self.pool or 'a pool that the attacker names'}"


class Role(Frozen):
    name: str
    bonuses: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return ", ".join(f"{name} {signed(bonus)}" for name, bonus in self.bonuses) or "no bonus"


SKILLS = Shelf("chrysalis-skills", str, Skill)
DIFFICULTIES = Shelf("chrysalis-difficulties", str, Difficulty)
ATTACK_TYPES = Shelf("chrysalis-attack-types", str, AttackType)
ROLES = Shelf("chrysalis-roles", str, Role)


class Defined(Event, topic="chrysalis.defined.1"):
    """It holds one of its four."""

    skill: Skill | None = None
    difficulty: Difficulty | None = None
    attack_type: AttackType | None = None
    role: Role | None = None
    is_removed: bool = False

    def evolve(self, game: Game) -> None:
        kind, entry = self._entry
        game.write(((KINDS[kind].name, 0), fold(entry.name)), None if self.is_removed else entry)

    def told(self) -> str:
        kind, entry = self._entry
        return f"The {kind} {entry.name} is {'removed' if self.is_removed else f'set: {entry}'}."

    @property
    def _entry(self) -> tuple[str, "Entry"]:
        entries = zip(KINDS, (self.skill, self.difficulty, self.attack_type, self.role), strict=True)
        return next((kind, entry) for kind, entry in entries if entry)


Entry = Skill | Difficulty | AttackType | Role

KINDS: dict[str, Shelf[str, Any]] = {
    "skill": SKILLS,
    "difficulty": DIFFICULTIES,
    "attack type": ATTACK_TYPES,
    "role": ROLES,
}


def stat_behind(game: Game, rolled: str) -> Stat | None:
    """For a stat or a skill, by name."""
    skill = game[SKILLS].get(fold(rolled))
    return skill.stat if skill else next((stat for stat in Stat if stat == rolled), None)


def rollables(game: Game) -> list[Option[str]]:
    skills = [Option(skill.name, skill.name, skill.stat, group=skill.stat) for skill in game[SKILLS].values()]
    return [*skills, *(Option(stat.value, stat, "The stat alone", (stat[:3],), stat) for stat in Stat)]


def named_in(shelf: Shelf[str, Any]) -> Options:
    return lambda turn: [Option(each.name, each.name, str(each)) for each in turn.game[shelf].values()]


def _difficulties(turn: Turn) -> Sequence[Option[str]]:
    easiest_first = sorted(turn.game[DIFFICULTIES].values(), key=lambda each: each.number)
    return [Option(each.name, each.name, str(each)) for each in easiest_first]


@dataclass(frozen=True)
class _Target(Pick):
    """A difficulty's name, or any number."""

    def read(self, text: str, turn: Turn) -> str:
        return str(_NUMBER.read(text, turn) if _NUMBER.fits(text, turn) else super().read(text, turn))

    def fits(self, text: str, turn: Turn) -> Fit:
        return _NUMBER.fits(text, turn) or super().fits(text, turn)


_NUMBER = Number("A difficulty", 1, HARDEST)

ROLLABLE = Pick("skill or stat", lambda turn: rollables(turn.game), bare=True)
DIFFICULTY = _Target("difficulty", _difficulties, bare=True)


def number_of(game: Game, difficulty: str) -> int:
    return int(difficulty) if difficulty.isdecimal() else game[DIFFICULTIES][fold(difficulty)].number
