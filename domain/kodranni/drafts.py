"""A draft's budgets, and spending them. Only its player and the Storyteller see the numbers."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from domain.kodranni.foundations import FOUNDATION, RATINGS, Foundation, set_foundation
from domain.kodranni.skills import SKILL, TOP_RANK, TRAINING, Skill, Training, set_skill
from domain.table.cast import CharacterEvent, Presence, acting, cast, own_character, plays, require
from domain.table.commands import Command
from domain.table.context import Context
from domain.table.events import Events
from domain.table.fields import Number
from domain.table.prose import counted
from domain.table.refusal import Refusal
from domain.table.state import Game, Shelf
from domain.table.values import Named


class Budget(StrEnum):
    FOUNDATION = "Foundation point"
    SKILL = "Skill point"
    WORD = "Word"


STARTING = {Budget.FOUNDATION: 4, Budget.SKILL: 12}
UNSPENT = Shelf("unspent", Budget, int, 0)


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


class DraftFoundation(Command, command="draft foundation", example="draft foundation str 2"):
    """Set a Foundation on your draft. Lowering it refunds what it cost."""

    verb = "Set"
    character: Annotated[Named, OWN_DRAFT]
    foundation: Annotated[Foundation, FOUNDATION]
    rating: Annotated[int, Number("Rating", 1, 3, bare=True)]

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        require(game, who, Presence.DRAFT)
        before = game[RATINGS.of(who)][self.foundation]
        if before == self.rating:
            raise Refusal(f"{who}’s {self.foundation} is already {before}.")
        yield shift_budget(game, who, Budget.FOUNDATION, foundation_cost(before) - foundation_cost(self.rating))
        yield set_foundation(game, who, self.foundation, self.rating)


class DraftSkill(Command, command="draft skill", example="draft skill slash 2"):
    """Set a Skill's rank on your draft. Lowering it refunds what it cost."""

    verb = "Set"
    character: Annotated[Named, OWN_DRAFT]
    skill: Annotated[Skill, SKILL]
    rank: Annotated[int, Number("Rank", 0, TOP_RANK, bare=True)]

    def decide(self, context: Context) -> Events:
        game, who = context.game, self.character
        require(game, who, Presence.DRAFT)
        before = game[TRAINING.of(who)][self.skill].rank
        if before == self.rank:
            raise Refusal(f"{who}’s {self.skill} is already at rank {before}.")
        yield shift_budget(game, who, Budget.SKILL, skill_cost(before) - skill_cost(self.rank))
        yield set_skill(game, who, self.skill, Training(self.rank))
