"""Character creation on the sheet itself: each pip that can be afforded is a button that buys it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from domain.core.cast import PRESENCE, Presence, audience_of, cast, current
from domain.core.commands import CommandSpec
from domain.core.engine import Context, Game, Named, Principal, order
from domain.core.letters import letters_for
from domain.core.requests import REQUESTS
from domain.games.kodranni.sheet.echoes import WEIGHTS, carried
from domain.games.kodranni.sheet.foundations import Foundation
from domain.games.kodranni.sheet.inventory import ITEMS, RemoveItem
from domain.games.kodranni.sheet.skills import TOP_RANK, Skill
from domain.games.kodranni.weighing.claims import CLAIMS
from domain.games.kodranni.weighing.drafts import (
    Budget,
    DraftFoundation,
    DraftFoundations,
    DraftSkill,
    DraftSkills,
    foundation_cost,
    skill_cost,
)
from domain.games.kodranni.weighing.marks import NOTES
from domain.games.kodranni.weighing.rewording import DropEcho
from domain.games.kodranni.weighing.stages import Create, DraftRejected, Finalised, Gift
from projections.games.kodranni.pages import RULES
from projections.games.kodranni.sheet import SkillLine, sheet_of
from projections.site import Page
from services.cards.controls import CommandControl
from services.cards.model import Button, Card, Style, opens, runs
from services.cards.request_cards import request_card
from services.games.kodranni.weighing.claim_cards import claim_card
from services.games.kodranni.weighing.draft_cards import ShowDraft, draft_buttons, next_advice
from services.games.kodranni.weighing.steps import TOP_RATING, Step, weighing_of
from services.systems.system import MemberPage

_BOUGHT_WITH_PIPS = (Step.FOUNDATIONS, Step.SKILLS)


class Pip(NamedTuple):
    level: int
    is_held: bool
    advice: str
    control: str
    """Empty where it cannot be pressed."""


class Held(NamedTuple):
    name: str
    note: str
    remove: Button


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


def _belongings(game: Game, who: Named) -> dict[str, list[Held]]:
    def remove(spec: type[CommandSpec], **values: object) -> Button:
        return runs("Remove", spec, as_=who, **values)

    echoes = [
        Held(each.named.name, WEIGHTS[each.weight], remove(DropEcho, echo=each.named)) for each in carried(game, who)
    ]
    items = [
        Held(
            f"{each.name} ×{each.count}" if each.count > 1 else each.name,
            each.note,
            remove(RemoveItem, name=each.name, count=each.count),
        )
        for each in game[ITEMS.of(who)].values()
    ]
    return {"Echoes": echoes, "Belongings": items}


def _claims(context: Context, who: Named) -> dict[str, list[Card]]:
    claims = context.game[CLAIMS].items()
    return {
        f"Claims about {who}": [claim_card(n, context.game) for n, each in claims if each.about.id == who.id],
        f"Claims by {who}": [claim_card(n, context.game) for n, each in claims if each.speaker.id == who.id],
    }


def _requests(context: Context, who: Named) -> list[Card]:
    own = ((n, each.asked) for n, each in context.game[REQUESTS].items() if each.asked.asker == who)
    return [request_card(asked, Card("", number=number), context, specs={}) for number, asked in own]


def _ending(context: Context) -> Finalised | DraftRejected | None:
    """How this member's last draft ended."""
    events = (letter.event for letter in reversed(letters_for(context.game, context.actor)))
    return next((each for each in events if isinstance(each, Finalised | DraftRejected)), None)


def _without_a_draft(context: Context) -> Page:
    ending = _ending(context)
    has_entered = isinstance(ending, Finalised) and context.game[PRESENCE][ending.character.id] is Presence.PLAYING
    shown = {
        "entered": ending.told() if ending and has_entered else "",
        "rejected": ending.told() if isinstance(ending, DraftRejected) else "",
        "begin": opens(
            "Begin another character" if ending else "Begin a character",
            Create,
            Style.PLAIN if has_entered else Style.PRIMARY,
        ),
        "actor": context.actor,
    }
    return Page("The Weighing", "kodranni/no_draft.html", shown)


def _draw(context: Context, query: Mapping[str, str]) -> Page:
    game, drafts = context.game, _drafts(context.game, context.actor)
    if not drafts:
        return _without_a_draft(context)
    who = next((each for each in drafts if str(each.id) == query.get("of")), drafts[-1])
    sheet, weighing = sheet_of(game, who), weighing_of(game, who)
    unspent = weighing.unspent

    def rating(foundation: Foundation) -> list[Pip]:
        def set_to(level: int) -> str:
            return str(CommandControl(order(DraftFoundation.name, as_=who, foundation=foundation, rating=level)))

        now = sheet.foundations[foundation]
        return _pips(now, 1, TOP_RATING, unspent[Budget.FOUNDATION], foundation_cost, set_to)

    def rank(skill: Skill) -> list[Pip]:
        def set_to(level: int) -> str:
            return str(CommandControl(order(DraftSkill.name, as_=who, skill=skill, rank=level)))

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
        "gifts": {gift: weighing.gifts.get(gift) for gift in Gift},
        "belongings": _belongings(game, who),
        "marks": list(game[NOTES.of(who)].values()),
        "dealings": _claims(context, who) | {"Requests": _requests(context, who)},
    }
    return Page(f"The Weighing of {who}", "kodranni/draft.html", shown | {"rules": RULES, "actor": context.actor})


def _is_offered(game: Game, actor: Principal) -> bool:
    return bool(_drafts(game, actor)) or not (actor.storyteller or current(game, actor))


DRAFT_PAGE = MemberPage("Weighing", _draw, _is_offered, stands_for=(Create, ShowDraft, DraftFoundations, DraftSkills))
