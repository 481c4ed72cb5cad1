"""The five stats, and what is rolled with them."""

from enum import StrEnum

from domain.core.engine import Frozen
from domain.core.fields import Pick, among
from domain.core.wording import listed, signed

USUAL_SCORE = 10
HIGHEST_SCORE = 50
RANKS = range(-10, 21)


class Stat(StrEnum):
    STR = "STR"
    INT = "INT"
    CON = "CON"
    DEX = "DEX"
    CHA = "CHA"


STAT_NAMES = {
    Stat.STR: ("strength",),
    Stat.INT: ("intelligence",),
    Stat.CON: ("constitution",),
    Stat.DEX: ("dexterity",),
    Stat.CHA: ("charisma",),
}
STAT = Pick("stat", among(Stat, STAT_NAMES), bare=True, buttons=True)


def modifier(score: int) -> int:
    return (score - 10) // 2


def level_bonus(level: int) -> int:
    return level // 3


class Ailment(StrEnum):
    """An ongoing effect."""

    POISONED = "poisoned"
    BURNING = "burning"
    BLEEDING = "bleeding"
    STUNNED = "stunned"
    MENDING = "mending"


class Skill(Frozen):
    name: str
    ranks: int
    stat: Stat

    def __str__(self) -> str:
        return f"{self.name} ({self.stat} {signed(self.ranks)})"


class Attack(Skill):
    damage: str
    mana: int = 0
    """What it costs. One that costs any is a spell."""
    leaves: Ailment | None = None
    is_area: bool = False
    """The one roll is tried against every mob."""

    @property
    def brief(self) -> str:
        parts = [
            f"{self.stat} {signed(self.ranks)}",
            f"{self.damage} to all" if self.is_area else self.damage,
            f"{self.mana} mana" if self.mana else "",
            f"leaves it {self.leaves}" if self.leaves else "",
        ]
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return f"{self.name} ({self.brief})"


class Boons(Frozen):
    """What worn gear, a class or an ancestry adds."""

    dr: int = 0
    evade: int = 0
    hit: int = 0
    damage: int = 0

    def __add__(self, other: "Boons") -> "Boons":
        return Boons(**{name: amount + getattr(other, name) for name, amount in self})

    def __str__(self) -> str:
        figures = {"DR": self.dr, "Evade": self.evade, "to hit": self.hit, "damage": self.damage}
        return listed(f"{signed(amount)} {name}" for name, amount in figures.items() if amount)
