"""Character creation on the sheet itself: each pip that can be afforded is a button that buys it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domain.kodranni.drafts import Budget, DraftFoundation, DraftSkill, foundation_cost, skill_cost
from domain.kodranni.foundations import Foundation
from domain.kodranni.skills import TOP_RANK, Skill
from domain.kodranni.weighing import Create
from domain.table.cast import Presence, audience_of, cast, current
from domain.table.context import Context
from domain.table.state import Game
from domain.table.values import Named, Principal, order
from projections.kodranni.pages import RULES
from projections.kodranni.sheet import SkillLine, sheet_of
from projections.site import Page
from services.cards.controls import OrderControl
from services.cards.model import Style, opens
from services.kodranni.weighing_cards import draft_buttons, next_advice
from services.kodranni.weighing_steps import TOP_RATING, Step, weighing_of
from services.systems.system import MemberPage

_BOUGHT_WITH_PIPS = (Step.FOUNDATIONS, Step.SKILLS)


class Pip(NamedTuple):
    level: int
    is_held: bool
    advice: str
    control: str
    """Empty where it cannot be pressed."""


def _drafts(game: Game, actor: Principal) -> list[Named]:
    return [who for who in cast(game, Presence.DRAFT) if actor.sees(audience_of(game, who))]


def _pips(
    now: int, least: int, most: int, left: int, cost: Callable[[int], int], set_to: Callable[[int], str]
) -> list[Pip]:
    """Pressing the highest pip that is held lowers the level by one, and refunds its cost."""

    def pip(level: int) -> Pip:
        wanted = level - 1 if level == now else level
        price = cost(wanted) - cost(now)
        advice = f"Set to {wanted}, for {price}" if price > 0 else f"Set to {wanted}, refunding {-price}"
        is_open = wanted >= least and price <= left
        return Pip(level, level <= now, advice if is_open else f"Level {level}", set_to(wanted) if is_open else "")

    return [pip(level) for level in range(1, max(most, now) + 1)]


def _draw(context: Context, query: Mapping[str, str]) -> Page:
    game, drafts = context.game, _drafts(context.game, context.actor)
    if not drafts:
        begin = opens("Begin a character", Create, Style.PRIMARY)
        return Page("The Weighing", "kodranni/draft.html", {"drafts": (), "begin": begin, "actor": context.actor})
    who = next((each for each in drafts if str(each.id) == query.get("of")), drafts[-1])
    sheet, weighing = sheet_of(game, who), weighing_of(game, who)
    unspent = weighing.unspent

    def rating(foundation: Foundation) -> list[Pip]:
        def set_to(level: int) -> str:
            return str(OrderControl(order(DraftFoundation.name, as_=who, foundation=foundation, rating=level)))

        now = sheet.foundations[foundation]
        return _pips(now, 1, TOP_RATING, unspent[Budget.FOUNDATION], foundation_cost, set_to)

    def rank(skill: Skill) -> list[Pip]:
        def set_to(level: int) -> str:
            return str(OrderControl(order(DraftSkill.name, as_=who, skill=skill, rank=level)))

        return _pips(sheet.skills.get(skill, SkillLine()).rank, 0, TOP_RANK, unspent[Budget.SKILL], skill_cost, set_to)

    shown = {
        "drafts": drafts,
        "who": who,
        "sheet": sheet,
        "budgets": unspent,
        "next": next_advice(weighing),
        "steps": draft_buttons(weighing, context.actor, without=_BOUGHT_WITH_PIPS),
        "rating": rating,
        "rank": rank,
    }
    return Page(f"The Weighing of {who}", "kodranni/draft.html", shown | {"rules": RULES, "actor": context.actor})


def _is_offered(game: Game, actor: Principal) -> bool:
    return bool(_drafts(game, actor)) or not (actor.storyteller or current(game, actor))


DRAFT_PAGE = MemberPage("Weighing", _draw, _is_offered)
