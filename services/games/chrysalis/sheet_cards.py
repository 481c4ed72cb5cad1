"""The sheet and the handbook as cards, for chat and for the desk."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from domain.core.cast import UNREVEALED, Presence, cast, characters, own_character, plays
from domain.core.commands import CommandSpec
from domain.core.engine import Context, Frozen, Game, Named
from domain.core.fields import Pick
from domain.core.wording import signed
from domain.games.chrysalis.attacks import Attack
from domain.games.chrysalis.characters import AssignRole, CorrectStat, Register
from domain.games.chrysalis.checks import Check
from domain.games.chrysalis.defining import DefineAttack, DefineDifficulty, DefineRole, DefineSkill, Undefine
from domain.games.chrysalis.handbook import (
    ATTACK_TYPES,
    DIFFICULTIES,
    ROLES,
    SKILLS,
    AttackType,
    Difficulty,
    Pool,
    Role,
    Stat,
)
from domain.games.chrysalis.pools import Damage, Heal, conditions, full_pool, left_in
from domain.tools.npc_sheets import RevealSheet
from projections.games.chrysalis.snapshot import ChrysalisSheet, PoolLine, sheet_of
from services.cards.model import Block, Card, Fact, Style, Tone, opens, runs
from services.commands.intents import Caller
from services.commands.queries import Query
from services.commands.sheets import ShownSheet, shown_sheet
from services.runtime.campaign import Campaign


class CharacterSheet(ShownSheet[ChrysalisSheet]):
    skills: dict[Stat, tuple[str, ...]]


class Handbook(Frozen):
    skills: dict[Stat, tuple[str, ...]]
    difficulties: tuple[Difficulty, ...]
    """Easiest first."""
    attack_types: tuple[AttackType, ...]
    roles: tuple[Role, ...]


def _pools_text(lines: Sequence[PoolLine], suffered: Sequence[str]) -> str:
    pools = [f"{pool} {line.current} of {line.max}" for pool, line in zip(Pool, lines, strict=True)]
    return " · ".join([*pools, *suffered])


def _pools(game: Game, who: Named) -> str:
    lines = [PoolLine(current=left_in(game, who, pool), max=full_pool(game, who)) for pool in Pool]
    return _pools_text(lines, conditions(game, who))


def _skills(game: Game) -> dict[Stat, tuple[str, ...]]:
    return {stat: tuple(skill.name for skill in game[SKILLS].values() if skill.stat is stat) for stat in Stat}


class ShowSheet(Query[CharacterSheet], command="sheet", example="sheet Mara"):
    """See a character's bonuses and both pools, your own unless you name another."""

    is_live = True
    screened = True
    character: Annotated[
        Named, Pick("character", characters(Presence.PLAYING), bare=True, key="as", suggest=own_character)
    ]

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> CharacterSheet:
        shown = shown_sheet(self.character, sheet_of, context, campaign, caller)
        return CharacterSheet(**dict(shown), skills=_skills(campaign.public_game()))

    def card(self, result: CharacterSheet, context: Context, campaign: Campaign, caller: Caller) -> Card:
        sheet, who = result.sheet, self.character
        bonus = {name: f"{name} {signed(modifier)}" for name, modifier in sheet.modifiers.items()}
        stats = (
            Fact(bonus[stat], ", ".join(bonus[name] for name in skills) or "no skills")
            for stat, skills in result.skills.items()
        )
        buttons = (
            opens("Roll", Check, Style.PRIMARY, as_=who),
            opens("Attack", Attack, as_=who),
            opens("Damage", Damage, as_=who),
            opens("Heal", Heal, as_=who),
            *([] if sheet.page else [runs("Reveal the sheet", RevealSheet, character=who)]),
        )
        is_theirs = sheet.status == "active" and (context.actor.storyteller or plays(context.game, context.actor, who))
        return Card(
            ", ".join(filter(None, [sheet.name, sheet.role, "retired" if sheet.status == "retired" else ""])),
            (_pools_text((sheet.health, sheet.composure), sheet.conditions), *stats, *result.links(campaign, caller)),
            buttons=buttons if is_theirs else (),
            tone=Tone.GRAVE if sheet.conditions else Tone.PLAIN,
        )


def _handbook(game: Game) -> Handbook:
    return Handbook(
        skills=_skills(game),
        difficulties=tuple(sorted(game[DIFFICULTIES].values(), key=lambda each: each.number)),
        attack_types=tuple(game[ATTACK_TYPES].values()),
        roles=tuple(game[ROLES].values()),
    )


def _handbook_card(handbook: Handbook) -> Card:
    body: list[Block] = [Fact(stat, ", ".join(skills) or "no skills") for stat, skills in handbook.skills.items()]
    body.append(Fact("Difficulties", ", ".join(f"{each.name} {each}" for each in handbook.difficulties) or "none"))
    body += [Fact(f"{each.name} attack", str(each)) for each in handbook.attack_types]
    body += [Fact(each.name, str(each)) for each in handbook.roles]
    changes: dict[str, type[CommandSpec]] = {
        "Skill": DefineSkill,
        "Difficulty": DefineDifficulty,
        "Attack type": DefineAttack,
        "Role": DefineRole,
        "Remove one": Undefine,
    }
    return Card("The handbook", tuple(body), buttons=tuple(opens(label, spec) for label, spec in changes.items()))


class ShowHandbook(Query[Handbook], command="handbook", aliases=("skills", "roles")):
    """See this campaign's skills, difficulties, attack types and roles."""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Handbook:
        return _handbook(context.game)

    def card(self, result: Handbook, context: Context, campaign: Campaign, caller: Caller) -> Card:
        card = _handbook_card(result)
        return card if context.actor.storyteller else replace(card, buttons=())


def scene(game: Game) -> list[Card]:
    shown = (who for who in cast(game, Presence.PLAYING) if not game[UNREVEALED][who.id])
    hurt = [who for who in shown if any(left_in(game, who, each) < full_pool(game, who) for each in Pool)]
    return [Card("The hurt", tuple(Fact(who.name, _pools(game, who)) for who in hurt))] if hurt else []


def desk_cards(game: Game) -> dict[str, list[Card]]:
    specs: dict[str, type[CommandSpec]] = {
        "Register one": Register,
        "Give a role": AssignRole,
        "Correct a stat": CorrectStat,
        "Damage": Damage,
        "Heal": Heal,
    }
    body = tuple(Fact(who.name, _pools(game, who)) for who in cast(game, Presence.PLAYING))
    roster = Card("Characters", body, buttons=tuple(opens(label, spec) for label, spec in specs.items()))
    return {"The game": [roster, _handbook_card(_handbook(game))]}
