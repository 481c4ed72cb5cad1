"""What a new Chrysalis campaign starts with. docs/games/chrysalis.md says which of it is the guide's."""

from domain.core.campaign import PREFERENCES, PreferencesSet
from domain.core.cast import MOST_TO_A_MEMBER
from domain.core.engine import Event, Events, Game
from domain.games.chrysalis.defining import define
from domain.games.chrysalis.handbook import (
    DECEPTION,
    HACKING,
    PERCEPTION,
    AttackDefined,
    AttackType,
    Difficulty,
    DifficultyDefined,
    Pool,
    Role,
    RoleDefined,
    Skill,
    SkillDefined,
    Stat,
)

_SKILLS = {
    Stat.STRENGTH: ("Athletics", "Melee"),
    Stat.AGILITY: ("Acrobatics", "Evasion", "Stealth"),
    Stat.ENDURANCE: ("Resilience",),
    Stat.KNOWLEDGE: ("Discipline", HACKING, "Investigation", "Medicine", PERCEPTION),
    Stat.CHARM: (DECEPTION, "Intimidation", "Persuasion"),
    Stat.ESSENCE: ("Influence", "Magic"),
}
_DIFFICULTIES = {"Easy": 10, "Moderate": 15, "Hard": 20, "Extreme": 25}
_ATTACK_TYPES = (
    AttackType(name="Melee", rolls="Melee", defences=("Evasion",), pool=Pool.HEALTH),
    AttackType(name="Magic", rolls="Magic", defences=("Magic", "Discipline"), pool=None),
    AttackType(name="Discipline", rolls="Discipline", defences=("Magic", "Discipline"), pool=None),
)
_ROLES = {
    "Adept": ("Essence", 1),
    "Envoy": ("Charm", 1),
    "Guard": ("Strength", 1),
    "Medic": ("Medicine", 2),
    "Technician": (HACKING, 2),
}


class CastLimited(Event, topic="chrysalis.cast-limited.1"):
    most_to_a_member: int

    def evolve(self, game: Game) -> None:
        game[MOST_TO_A_MEMBER] = self.most_to_a_member


def found(game: Game) -> Events:
    yield PreferencesSet(preferences=game[PREFERENCES].model_copy(update={"time_zone": "America/Chicago"}))
    yield CastLimited(most_to_a_member=3)
    for stat, names in _SKILLS.items():
        for name in names:
            yield from define(game, SkillDefined, Skill(name=name, stat=stat))
    for name, number in _DIFFICULTIES.items():
        yield from define(game, DifficultyDefined, Difficulty(name=name, number=number))
    for attack_type in _ATTACK_TYPES:
        yield from define(game, AttackDefined, attack_type)
    for name, bonus in _ROLES.items():
        yield from define(game, RoleDefined, Role(name=name, bonuses=(bonus,)))
