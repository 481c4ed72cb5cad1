"""How far a draft has come in the Weighing: what it has left to spend, and which steps remain."""

from enum import StrEnum

from domain.core.cast import Presence, cast
from domain.core.engine import Frozen, Game, Named
from domain.games.kodranni.sheet.echoes import MOST_IN_A_DRAFT, carried
from domain.games.kodranni.sheet.foundations import RATINGS, Foundation
from domain.games.kodranni.weighing.drafts import UNSPENT, Budget, foundation_cost
from domain.games.kodranni.weighing.stages import GIFTS, PASSAGES, READY, Gift, Passage

TOP_RATING = 3


class Step(StrEnum):
    """In the order of the Weighing."""

    CONCEPT = "concept"
    BIRTH_OMEN = "birth-omen"
    GUIDING_HAND = "guiding-hand"
    FOUNDATIONS = "foundations"
    SEEN = "seen"
    WORD = "word"
    SKILLS = "skills"
    ECHOES = "echoes"


class Weighing(Frozen):
    character: Named
    unspent: dict[Budget, int]
    passages: dict[Passage, str]
    gifts: dict[Gift, int]
    """The faces of those that are rolled."""
    due: tuple[Step, ...]
    """The steps still to be done."""
    possible: tuple[Step, ...]
    """Those, and the finished steps that can be done again."""
    can_take_legacy: bool
    is_ready: bool
    """Its player has said so."""


def unspent_of(game: Game, who: Named) -> dict[Budget, int]:
    return {budget: game[UNSPENT.of(who)][budget] for budget in Budget}


def weighing_of(game: Game, who: Named) -> Weighing:
    unspent, passages, gifts = unspent_of(game, who), game[PASSAGES.of(who)], game[GIFTS.of(who)]
    ratings, echoes = [game[RATINGS.of(who)][each] for each in Foundation], len(carried(game, who))
    prices = [foundation_cost(rating + 1) - foundation_cost(rating) for rating in ratings if rating < TOP_RATING]
    is_due = {
        Step.CONCEPT: not (passages[Passage.CONCEPT] and passages[Passage.TIE]),
        Step.BIRTH_OMEN: Gift.BIRTH_OMEN not in gifts,
        Step.GUIDING_HAND: Gift.GUIDING_HAND not in gifts,
        Step.FOUNDATIONS: any(price <= unspent[Budget.FOUNDATION] for price in prices),
        Step.SEEN: not passages[Passage.SEEN],
        Step.WORD: bool(unspent[Budget.WORD]),
        Step.SKILLS: bool(unspent[Budget.SKILL]),
        Step.ECHOES: not echoes,
    }
    repeatable = {Step.CONCEPT, Step.FOUNDATIONS, Step.SEEN, Step.SKILLS}
    if echoes < MOST_IN_A_DRAFT:
        repeatable.add(Step.ECHOES)
    return Weighing(
        character=who,
        unspent=unspent,
        passages=dict(passages.items()),
        gifts=dict(gifts.items()),
        due=tuple(step for step in Step if is_due[step]),
        possible=tuple(step for step in Step if is_due[step] or step in repeatable),
        is_ready=game[READY][who.id],
        can_take_legacy=any(carried(game, gone) for gone in cast(game, Presence.DEAD, Presence.RETIRED)),
    )
