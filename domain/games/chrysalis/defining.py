"""The GM's changes to the handbook."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import CHARACTERS
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, MissingField, Refusal
from domain.core.fields import Number, Pick, Several, Text, among
from domain.core.wording import Option, by_name, fold, listed, quoted
from domain.games.chrysalis.characters import ROLE_OF
from domain.games.chrysalis.handbook import (
    ATTACK_TYPES,
    COLLECTION_OF,
    DECEPTION,
    HACKING,
    HARDEST,
    LARGEST_BONUS,
    PERCEPTION,
    ROLES,
    ROLLABLE,
    SKILLS,
    AttackDefined,
    AttackType,
    Defined,
    Difficulty,
    DifficultyDefined,
    Entry,
    Kind,
    Pool,
    Role,
    RoleDefined,
    Skill,
    SkillDefined,
    Stat,
    Undefined,
    named_in,
    rollables,
)

MOST_OF_A_KIND = 100
LONGEST_NAME = 30

_NAME = Text("Name", LONGEST_NAME, bare=True, key="name")
_BONUS = re.compile(r"(.*?[^\W\d])[ :=]*(?:\+|(?P<minus>[-−–]))? ?(\d{1,9})")


def define(game: Game, event: type[Defined], entry: Entry) -> Events:
    """An entry that exists keeps its id and its spelling, by which the others know it."""
    collection, skills = game[COLLECTION_OF[event.kind]], game[SKILLS]
    if (earlier := collection.get(fold(entry.name))) is None:
        _check_name(event.kind, entry.name)
        if len(collection) >= MOST_OF_A_KIND:
            raise Refusal(f"A handbook holds at most {MOST_OF_A_KIND} of each kind of entry.", code=Code.LIMIT)
    named = earlier.named if earlier else game.new(entry.name)
    entry = entry.model_copy(update={"name": named.name, "id": named.id})
    if entry != earlier:
        yield event(entry=entry, uses=tuple(skills[key].named for key in map(fold, entry.rolled) if key in skills))


def _check_name(kind: Kind, name: str) -> None:
    if len(name) > LONGEST_NAME or re.search(r"[\d,;~|+]", name) or not fold(name):
        raise Refusal(f"{quoted(name)} cannot be a name, which is up to {LONGEST_NAME} letters and spaces.")
    if kind is Kind.SKILL and fold(name) in map(fold, Stat):
        raise Refusal(f"{name} is a stat, and can be rolled already.")


class DefineSkill(Command, command="define skill", who=Who.STORYTELLER, example="define skill Piloting stat:Agility"):
    """Add a skill, or change the stat that governs one."""

    called: Annotated[str, _NAME]
    stat: Annotated[Stat, Pick("stat", among(Stat))]

    def decide(self, context: Context) -> Events:
        yield from define(context.game, SkillDefined, Skill(name=self.called, stat=self.stat))


class DefineDifficulty(
    Command, command="define difficulty", who=Who.STORYTELLER, example="define difficulty Tricky number:12"
):
    """Add a named difficulty, or change its number."""

    called: Annotated[str, _NAME]
    number: Annotated[int, Number("The number to meet", 1, HARDEST)]

    def decide(self, context: Context) -> Events:
        yield from define(context.game, DifficultyDefined, Difficulty(name=self.called, number=self.number))


class DefineAttack(
    Command,
    command="define attack",
    who=Who.STORYTELLER,
    example="define attack Ranged rolls:Agility against:Evasion pool:Health",
):
    """Add or change an attack type. With no pool, the attacker names one."""

    button = "Define an attack type"
    called: Annotated[str, _NAME]
    rolls: Annotated[str, replace(ROLLABLE, bare=False)]
    against: Annotated[tuple[str, ...], Several("defence, of which the best is taken", ROLLABLE.options)]
    pool: Annotated[Pool | None, Pick("pool", among(Pool))] = None

    def decide(self, context: Context) -> Events:
        if not self.against:
            raise MissingField("against", "Choose at least one defence.")
        entry = AttackType(name=self.called, rolls=self.rolls, defences=self.against, pool=self.pool)
        yield from define(context.game, AttackDefined, entry)


def role_with(game: Game, name: str, bonuses: dict[str, int]) -> Role:
    if any(abs(bonus) > LARGEST_BONUS for bonus in bonuses.values()):
        raise Refusal(f"A bonus is at most {LARGEST_BONUS}, either way.", code=Code.LIMIT)
    return Role(name=name, bonuses=tuple(by_name(bonuses, rollables(game), "skill or stat")))


class DefineRole(
    Command, command="define role", who=Who.STORYTELLER, example="define role Scout bonuses:Stealth +2, Agility +1"
):
    """Add or change a role, with its bonuses to stats or skills."""

    called: Annotated[str, _NAME]
    bonuses: Annotated[str, Text("Bonuses", example="Stealth +2, Agility +1")] = ""

    def decide(self, context: Context) -> Events:
        parts = [part.strip() for part in re.split("[,;]", self.bonuses) if part.strip()]
        found = filter(None, map(_BONUS.fullmatch, parts))
        bonuses = {each[1]: -int(each[3]) if each["minus"] else int(each[3]) for each in found}
        if len(bonuses) < len(parts):
            advice = "Bonuses are names with a number each, as “Stealth +2, Agility +1”"
            raise Refusal(f"{advice}, not {quoted(self.bonuses)}.")
        yield from define(context.game, RoleDefined, role_with(context.game, self.called, bonuses))


def _entries(context: Context) -> Sequence[Option[str]]:
    return named_in(COLLECTION_OF[context.given["kind"]])(context) if "kind" in context.given else ()


class Undefine(
    Command,
    command="define remove",
    who=Who.STORYTELLER,
    example="define remove skill Acrobatics",
    aliases=("undefine",),
):
    """Take a skill, difficulty, attack type or role out of the handbook."""

    button = "Remove a definition"
    verb = "Remove"
    kind: Annotated[Kind, Pick("kind of entry", among(Kind), bare=True)]
    called: Annotated[str, Pick("entry", _entries, bare=True, key="name")]

    def decide(self, context: Context) -> Events:
        if users := self._users(context.game):
            raise Refusal(f"{self.called} is still needed by {listed(users)}.")
        entry = context.game[COLLECTION_OF[self.kind]][fold(self.called)]
        yield Undefined(kind=self.kind, entry=entry.named)

    def _users(self, game: Game) -> list[str]:
        if self.kind is Kind.ROLE:
            return [game[CHARACTERS][who].name for who, role in game[ROLE_OF].items() if role == self.called]
        if self.kind is not Kind.SKILL:
            return []
        return [
            *(["the rules"] if self.called in (DECEPTION, PERCEPTION, HACKING) else []),
            *(f"{each.name} attacks" for each in game[ATTACK_TYPES].values() if self.called in each.rolled),
            *(f"the role {each.name}" for each in game[ROLES].values() if self.called in each.rolled),
        ]
