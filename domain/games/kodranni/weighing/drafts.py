"""A draft's budgets, and spending them. Only its player and the Storyteller see the numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Annotated, TypeVar

from domain.core.cast import CharacterEvent, Presence, acting, cast, own_character, plays, require
from domain.core.commands import Command
from domain.core.engine import Collection, Context, Events, Game, MissingField, Named, Refusal
from domain.core.fields import Number, Ratings, Several
from domain.core.wording import Option, counted
from domain.games.kodranni.sheet.foundations import FOUNDATION, RATINGS, Foundation, foundations, set_foundation
from domain.games.kodranni.sheet.skills import SKILL, TOP_RANK, TRAINING, Skill, Training, ranked, set_skill, skills

T = TypeVar("T")


class Budget(StrEnum):
    FOUNDATION = "Foundation point"
    SKILL = "Skill point"
    WORD = "Word"


STARTING = {Budget.FOUNDATION: 4, Budget.SKILL: 12}
UNSPENT = Collection("unspent", Budget, int, 0)


def foundation_cost(rating: int) -> int:
    """1→2 costs 1, and 2→3 costs 2 more."""
    return sum(range(rating))


def skill_cost(rank: int) -> int:
    """Ranks 1, 2 and 3 cost 1, 2 and 3 more each."""
    return sum(range(rank + 1))


class BudgetChanged(CharacterEvent, topic="kodranni.budget-changed.1"):
    budget: Budget
    after: int

    def evolve(self, game: Game) -> None:
        game[UNSPENT.of(self.character)][self.budget] = self.after


def shift_budget(game: Game, character: Named, budget: Budget, amount: int) -> BudgetChanged:
    left = game[UNSPENT.of(character)][budget]
    if left + amount < 0:
        raise Refusal(f"That costs {counted(-amount, budget)}, and {character} has {left} unspent.")
    return BudgetChanged(character=character, budget=budget, after=left + amount)


def own_draft(context: Context) -> Named | None:
    """The actor's draft, even while they play someone else. For the Storyteller, the only draft there is."""
    drafts = cast(context.game, Presence.DRAFT)
    if context.actor.storyteller and len(drafts) == 1:
        return drafts[0]
    playing = own_character(context)
    own = [who for who in drafts if plays(context.game, context.actor, who)]
    return own[-1] if own and playing not in own else playing


OWN_DRAFT = replace(acting(Presence.DRAFT), suggest=own_draft)


def _rate(game: Game, who: Named, ratings: Mapping[Foundation, int]) -> Events:
    held = game[RATINGS.of(who)]
    if changes := {each: rating for each, rating in ratings.items() if rating != held[each]}:
        cost = sum(foundation_cost(rating) - foundation_cost(held[each]) for each, rating in changes.items())
        yield shift_budget(game, who, Budget.FOUNDATION, -cost)
        yield from (set_foundation(game, who, each, rating) for each, rating in changes.items())


def _train(game: Game, who: Named, ranks: Mapping[Skill, int]) -> Events:
    held = game[TRAINING.of(who)]
    if changes := {each: rank for each, rank in ranks.items() if rank != held[each].rank}:
        cost = sum(skill_cost(rank) - skill_cost(held[each].rank) for each, rank in changes.items())
        yield shift_budget(game, who, Budget.SKILL, -cost)
        yield from (set_skill(game, who, each, Training(rank)) for each, rank in changes.items())


def _levels(typed: Iterable[tuple[T, int]], chosen: Mapping[int, Iterable[T]]) -> dict[T, int]:
    levels: dict[T, int] = {}
    for thing, level in (*typed, *((each, level) for level, things in chosen.items() for each in things)):
        if levels.setdefault(thing, level) != level:
            raise Refusal(f"{thing} is given both {levels[thing]} and {level}. Keep one of them.")
    return levels


class DraftStep(Command):
    verb = "Set"
    screened = True
    character: Annotated[Named, OWN_DRAFT]


_RATING = Number("Rating", 1, 3, bare=True)
_RANK = Number("Rank", 0, TOP_RANK, bare=True)


class DraftFoundation(DraftStep, command="draft foundation", example="draft foundation str 2"):
    """Set one Foundation on your draft. Lowering it refunds what it cost."""

    button = "Set one Foundation"
    foundation: Annotated[Foundation, FOUNDATION]
    rating: Annotated[int, _RATING]

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        require(game, who, Presence.DRAFT)
        if game[RATINGS.of(who)][self.foundation] == self.rating:
            raise Refusal(f"{who}’s {self.foundation} is already {self.rating}.")
        yield from _rate(game, who, {self.foundation: self.rating})


class DraftFoundations(DraftStep, command="draft foundations", example="draft foundations str 2, dex 2"):
    """Set several Foundations on your draft at once. Those that you leave out stay as they are."""

    button = "Set Foundations"
    two: Annotated[tuple[Foundation, ...], Several("Foundations to set to 2", foundations)] = ()
    three: Annotated[tuple[Foundation, ...], Several("Foundations to set to 3", foundations)] = ()
    one: Annotated[tuple[Foundation, ...], Several("Foundations to put back to 1", foundations, seldom=True)] = ()
    ratings: Annotated[
        tuple[tuple[Foundation, int], ...],
        Ratings("Foundations in one line", FOUNDATION, _RATING, bare=True, example="str 3, dex 2"),
    ] = ()

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.DRAFT)
        if not (ratings := _levels(self.ratings, {1: self.one, 2: self.two, 3: self.three})):
            raise MissingField("", "Choose which Foundations to raise.")
        yield from _rate(context.game, self.character, ratings)


class DraftSkill(DraftStep, command="draft skill", example="draft skill slash 2"):
    """Set one Skill's rank on your draft. Lowering it refunds what it cost."""

    button = "Set one Skill"
    skill: Annotated[Skill, SKILL]
    rank: Annotated[int, _RANK]

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        require(game, who, Presence.DRAFT)
        if game[TRAINING.of(who)][self.skill].rank == self.rank:
            raise Refusal(f"{who}’s {self.skill} is already at rank {self.rank}.")
        yield from _train(game, who, {self.skill: self.rank})


def trained_skills(context: Context) -> Sequence[Option[Skill]]:
    ranks = ranked(context.game, context.given["character"]) if "character" in context.given else {}
    return [each.offered_if(each.value in ranks) for each in skills(context)]


class DraftSkills(DraftStep, command="draft skills", example="draft skills slash 2, dodge 1, healing 1"):
    """Set several Skills on your draft at once. Those that you leave out stay as they are."""

    button = "Set Skills"
    one: Annotated[tuple[Skill, ...], Several("Skills at rank 1", skills)] = ()
    two: Annotated[tuple[Skill, ...], Several("Skills at rank 2", skills)] = ()
    three: Annotated[tuple[Skill, ...], Several("Skills at rank 3", skills)] = ()
    drop: Annotated[tuple[Skill, ...], Several("Skills to drop", trained_skills, seldom=True)] = ()
    ranks: Annotated[
        tuple[tuple[Skill, int], ...],
        Ratings("Skills in one line", SKILL, _RANK, bare=True, example="slash 2, dodge 1"),
    ] = ()

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.DRAFT)
        if not (ranks := _levels(self.ranks, {0: self.drop, 1: self.one, 2: self.two, 3: self.three})):
            raise MissingField("", "Choose Skills for each rank, or give them all in one line.")
        yield from _train(context.game, self.character, ranks)
