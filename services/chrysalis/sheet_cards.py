"""The sheet and the handbook as cards, for chat and for the desk."""

from dataclasses import replace
from typing import Annotated

from domain.chrysalis.attacks import Attack
from domain.chrysalis.characters import AssignRole, CorrectStat, Register
from domain.chrysalis.checks import Check
from domain.chrysalis.defining import DefineAttack, DefineDifficulty, DefineRole, DefineSkill, Undefine
from domain.chrysalis.handbook import ATTACK_TYPES, DIFFICULTIES, ROLES, SKILLS, Pool, Stat
from domain.chrysalis.pools import Damage, Heal, conditions, full_pool, left_in
from domain.table.cast import CHARACTERS, Presence, cast, characters, own_character, plays
from domain.table.commands import Form
from domain.table.context import Context
from domain.table.fields import Pick
from domain.table.prose import signed
from domain.table.state import Game
from domain.table.values import Named
from projections.chrysalis.snapshot import sheet_of
from services.cards.model import Block, Card, Fact, Style, Tone, opens
from services.commands.intents import Caller
from services.commands.links import sheet_links
from services.commands.queries import Query
from services.runtime.campaign import Campaign


def _pools(game: Game, who: Named) -> str:
    pools = [f"{pool} {left_in(game, who, pool)} of {full_pool(game, who)}" for pool in Pool]
    return " · ".join([*pools, *conditions(game, who)])


def _skills_of(game: Game, stat: Stat) -> list[str]:
    return [skill.name for skill in game[SKILLS].values() if skill.stat is stat]


class ShowSheet(Query, command="sheet", example="sheet Mara"):
    """See a character's bonuses and both pools, your own unless you name another."""

    screened = True
    character: Annotated[
        Named, Pick("character", characters(Presence.PLAYING), bare=True, key="as", suggest=own_character)
    ]

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        game, who = campaign.public_game(), self.character
        sheet = sheet_of(game, game[CHARACTERS][who.id])
        bonus = {name: f"{name} {signed(modifier)}" for name, modifier in sheet.modifiers.items()}
        stats = (
            Fact(bonus[stat], ", ".join(bonus[name] for name in _skills_of(game, stat)) or "no skills") for stat in Stat
        )
        buttons = (
            opens("Roll", Check, Style.PRIMARY, as_=who),
            opens("Attack", Attack, as_=who),
            opens("Damage", Damage, as_=who),
            opens("Heal", Heal, as_=who),
        )
        is_theirs = sheet.status == "active" and (context.actor.storyteller or plays(context.game, context.actor, who))
        return Card(
            ", ".join(filter(None, [sheet.name, sheet.role, "retired" * (sheet.status == "retired")])),
            (_pools(game, who), *stats, *sheet_links(who, campaign, caller)),
            buttons=buttons if is_theirs else (),
            tone=Tone.GRAVE if sheet.conditions else Tone.PLAIN,
        )


def _handbook(game: Game) -> Card:
    difficulties = sorted(game[DIFFICULTIES].values(), key=lambda each: each.number)
    body: list[Block] = [Fact(stat, ", ".join(_skills_of(game, stat)) or "no skills") for stat in Stat]
    body.append(Fact("Difficulties", ", ".join(f"{each.name} {each}" for each in difficulties) or "none"))
    body += [Fact(f"{each.name} attack", str(each)) for each in game[ATTACK_TYPES].values()]
    body += [Fact(each.name, str(each)) for each in game[ROLES].values()]
    changes: dict[str, type[Form]] = {
        "Skill": DefineSkill,
        "Difficulty": DefineDifficulty,
        "Attack type": DefineAttack,
        "Role": DefineRole,
        "Remove one": Undefine,
    }
    return Card("The handbook", tuple(body), buttons=tuple(opens(label, form) for label, form in changes.items()))


class ShowHandbook(Query, command="handbook", aliases=("skills", "roles")):
    """See this campaign's skills, difficulties, attack types and roles."""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        card = _handbook(context.game)
        return card if context.actor.storyteller else replace(card, buttons=())


def scene(game: Game) -> list[Card]:
    hurt = [
        who for who in cast(game, Presence.PLAYING) if any(left_in(game, who, p) < full_pool(game, who) for p in Pool)
    ]
    return [Card("The hurt", tuple(Fact(who.name, _pools(game, who)) for who in hurt))] if hurt else []


def desk_cards(game: Game) -> dict[str, list[Card]]:
    forms: dict[str, type[Form]] = {
        "Register one": Register,
        "Give a role": AssignRole,
        "Correct a stat": CorrectStat,
        "Damage": Damage,
        "Heal": Heal,
    }
    body = tuple(Fact(who.name, _pools(game, who)) for who in cast(game, Presence.PLAYING))
    roster = Card("Characters", body, buttons=tuple(opens(label, form) for label, form in forms.items()))
    return {"The game": [roster, _handbook(game)]}
