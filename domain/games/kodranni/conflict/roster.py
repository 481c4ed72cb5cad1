"""Preparing foes, changing them, and taking them off the roster."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Annotated, Any

from domain.core.cast import TAKEN_NAMES
from domain.core.commands import Command, Who
from domain.core.engine import Code, Context, Events, Game, MissingField, Named, Refusal
from domain.core.fields import NAME, Number, Pick, Ratings, Text, among
from domain.core.wording import fold
from domain.games.kodranni.conflict.foes import (
    FOES,
    MOST_FOES,
    NO_FOES,
    AllOfAKind,
    Foe,
    FoesPrepared,
    FoesRemoved,
    whole_roster,
)
from domain.games.kodranni.rolls.npcs import recent_npc_options, recent_npcs
from domain.games.kodranni.rolls.pool import TIER, Tier
from domain.games.kodranni.sheet.foundations import FOUNDATION, Foundation
from domain.games.kodranni.sheet.inventory import ArmourKind
from domain.games.kodranni.sheet.skills import SKILL, TOP_RANK, Skill

MOST_OF_A_KIND = 20

_FOES = AllOfAKind("foe", whole_roster, bare=True, key="foe", if_no_options=NO_FOES)
_COUNT = Number("How many", 1, MOST_OF_A_KIND, usual=lambda context: range(1, 11))
_FOUNDATIONS = Ratings("Foundations", FOUNDATION, Number("Rating", 0, 4), example="str 2, dex 3")
_SKILLS = Ratings("Skills", SKILL, Number("Rank", 0, TOP_RANK), example="slash 2, dodge 1")
_TRAITS = Text("Traits", example="Cruel, Afraid of fire")
_ARMOUR = Pick("armour", among(ArmourKind))
_USUAL_TIER = replace(TIER, label="usual die tier", bare=False)


def _traits_in(text: str) -> tuple[str, ...]:
    traits = filter(None, map(str.strip, re.split("[,;]", text)))
    return () if fold(text) == "none" else tuple(traits)


def _new_names(game: Game, kind: str, how_many: int) -> Iterator[str]:
    """A lone foe goes by its kind. Several are numbered, after any of that kind who are there already."""
    taken = {fold(foe.named.name) for foe in game[FOES].values()}
    if fold(kind) in (fold(name) for name in game[TAKEN_NAMES]):
        raise Refusal(f"There is a character called {kind}. Give the foe another name.")
    if len(taken) + how_many > MOST_FOES:
        raise Refusal(f"The roster holds at most {MOST_FOES} foes. Remove some first.", code=Code.LIMIT)
    if how_many == 1 and not taken & {fold(kind), *(fold(f"{kind} {n}") for n in range(MOST_FOES))}:
        return iter([kind])
    numbered = (f"{kind} {number}" for number in count(2 if fold(kind) in taken else 1))
    return islice((name for name in numbered if fold(name) not in taken), how_many)


def _enlisted(game: Game, kind: str, how_many: int, **figures: Any) -> FoesPrepared:
    named = tuple(map(game.new, _new_names(game, kind, how_many)))
    return FoesPrepared(named=named, foes=tuple(Foe(named=each, kind=kind, **figures) for each in named))


class RosterCommand(Command):
    screened = True


class AddFoe(
    RosterCommand,
    command="foe add",
    who=Who.STORYTELLER,
    example="foe add Raider foundations:“str 2” skills:“slash 2” armour:light count:3",
):
    """Prepare a foe, or several of a kind, in secret. A Foundation that you leave out is 1, and a Skill 0."""

    button = "Add a foe"
    verb = "Prepare"
    called: Annotated[str, NAME]
    foundations: Annotated[tuple[tuple[Foundation, int], ...], _FOUNDATIONS] = ()
    skills: Annotated[tuple[tuple[Skill, int], ...], _SKILLS] = ()
    traits: Annotated[str, _TRAITS] = ""
    armour: Annotated[ArmourKind, _ARMOUR] = ArmourKind.NONE
    tier: Annotated[Tier, _USUAL_TIER] = Tier.D8
    count: Annotated[int, _COUNT] = 1

    def decide(self, context: Context) -> Events:
        yield _enlisted(
            context.game,
            self.called,
            self.count,
            foundations=dict(self.foundations),
            skills=dict(self.skills),
            armour=self.armour,
            traits=_traits_in(self.traits),
            tier=self.tier,
        )


class KeepFoe(RosterCommand, command="foe keep", who=Who.STORYTELLER, example="foe keep Wolf"):
    """Keep a recent NPC as a foe, with the numbers and the tier that they last rolled with."""

    button = "Keep as a foe"
    verb = "Keep"
    sign = "📌"
    npc: Annotated[str, Pick("recent NPC", recent_npc_options, bare=True, key="name")]
    armour: Annotated[ArmourKind, _ARMOUR] = ArmourKind.NONE
    count: Annotated[int, _COUNT] = 1

    def decide(self, context: Context) -> Events:
        rating, rank, tier = recent_npcs(context.game)[self.npc]
        yield _enlisted(context.game, self.npc, self.count, rating=rating, rank=rank, tier=tier, armour=self.armour)


class EditFoe(RosterCommand, command="foe edit", who=Who.STORYTELLER, example="foe edit Raider skills:“dodge 1”"):
    """Change a foe, or all of a kind. Ratings that you leave out stay as they are."""

    button = "Change a foe"
    verb = "Change"
    foes: Annotated[tuple[Named, ...], _FOES]
    foundations: Annotated[tuple[tuple[Foundation, int], ...], _FOUNDATIONS] = ()
    skills: Annotated[tuple[tuple[Skill, int], ...], _SKILLS] = ()
    traits: Annotated[str, _TRAITS] = ""
    armour: Annotated[ArmourKind | None, _ARMOUR] = None
    tier: Annotated[Tier | None, _USUAL_TIER] = None

    def decide(self, context: Context) -> Events:
        before = tuple(context.game[FOES][each.id] for each in self.foes)
        if (after := tuple(map(self._changed, before))) == before:
            raise MissingField("skills", "Say what changes: Foundations, Skills, Traits, armour or the tier.")
        yield FoesPrepared(named=self.foes, foes=after, are_new=False)

    def _changed(self, foe: Foe) -> Foe:
        changes = {
            "foundations": foe.foundations | dict(self.foundations),
            "skills": foe.skills | dict(self.skills),
            "traits": _traits_in(self.traits) if self.traits else foe.traits,
            "armour": self.armour or foe.armour,
            "tier": self.tier or foe.tier,
        }
        return foe.model_copy(update=changes)


class RemoveFoe(RosterCommand, command="foe remove", who=Who.STORYTELLER, example="foe remove Raider"):
    """Take a foe off the roster, or all of a kind."""

    button = "Remove a foe"
    verb = "Remove"
    foes: Annotated[tuple[Named, ...], _FOES]

    def decide(self, context: Context) -> Events:
        if not self.foes:
            raise MissingField("foe", "Choose which foes to remove.")
        yield FoesRemoved(named=self.foes)
