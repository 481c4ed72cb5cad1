"""The whole record, for the Storyteller alone: secret, denied and reverted actions too."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import urlencode

from domain.core.actions import Action
from domain.core.asides import Aside, with_asides_opened
from domain.core.campaign import PREFERENCES, SESSION
from domain.core.cast import CHARACTERS, seat_of
from domain.core.engine import Principal, RevertPolicy, numbered, tell
from domain.core.engine.values import Agency
from domain.core.requests import Decided, Requested
from domain.core.revert import REVERTED, Revert, Reverted
from domain.core.time_zones import zone_called
from domain.core.wording import fold
from projections.site import Page
from services.cards.model import Button, Card, Fact, opens
from services.runtime.campaign import Campaign

LINES_SHOWN = 40
MOST_SEARCHED = 10_000
"""In one request. The page then offers to search further back."""

_AGENTS = {Agency.PERSON: "{}", Agency.ASSISTANT: "The assistant, for {}", Agency.SYSTEM: "Kodranni"}


class Kind(StrEnum):
    ROLLS = "Rolls"
    REQUESTS = "Requests and decisions"
    SECRET = "Secret"
    REVERTED = "Reverts and the reverted"


class Line(NamedTuple):
    at: datetime
    who: str
    card: Card
    revert: Button | None


def audit(campaign: Campaign, actor: Principal, query: Mapping[str, str]) -> Page:
    position, game, _ = campaign.ledger.view
    given = {key: query.get(key, "").strip() for key in ("words", "member", "character", "kind", "session")}
    first, last = _span(campaign, given["session"], position)
    last = min(last, int(query["before"][:12]) - 1) if query.get("before", "").isdecimal() else last
    people = campaign.people.names()
    actors = people | {seat_of(who): f"{who}, at the console" for who in game[CHARACTERS].values()}
    in_reach = {each.number for each in game.revertible if each.action.revert_policy < RevertPolicy.PERMANENT}
    lines: list[Line] = []
    reached = last + 1
    for reached, action in campaign.ledger.backwards(max(first, last - MOST_SEARCHED), last):  # noqa: B007
        if _matches(action, campaign, given):
            revert = opens(f"Revert {numbered(action.number)}", Revert, id=action.number)
            at = action.at.astimezone(zone_called(game[PREFERENCES].time_zone))
            who = _AGENTS[action.agency].format(actors.get(action.actor, "A former member"))
            lines.append(Line(at, who, _in_full(action, campaign), revert if action.number in in_reach else None))
            if len(lines) == LINES_SHOWN:
                break
    menus = {
        "member": people,
        "character": {str(who.id): who.name for who in game[CHARACTERS].values()},
        "kind": {kind.name.lower(): kind for kind in Kind},
        "session": {str(n): f"Game session {n}" for n in range(game[SESSION].number, 0, -1)},
    }
    older = urlencode({key: text for key, text in given.items() if text} | {"before": reached})
    context = {"lines": lines, "given": given, "menus": menus, "older": older if reached > first + 1 else ""}
    return Page("The audit trail", "audit.html", context | {"actor": actor})


def _in_full(action: Action, campaign: Campaign) -> Card:
    card, asides = campaign.card_in_full(action), (each for each in action.events if isinstance(each, Aside))
    return replace(card, body=(*card.body, *(Fact("In secret", " ".join(tell(each.events))) for each in asides)))


def _span(campaign: Campaign, session: str, end: int) -> tuple[int, int]:
    if not session.isdecimal():
        return 0, end
    edges = [*(chapter.after for chapter in campaign.history_at_hand().chapters), end]
    number = int(session[:9])
    return (edges[number - 1], edges[number]) if 0 < number < len(edges) else (0, 0)


def _matches(action: Action, campaign: Campaign, given: Mapping[str, str]) -> bool:
    game = campaign.game
    kinds = {
        "rolls": action.revert_policy is RevertPolicy.ROLL,
        "requests": isinstance(action.lead, Requested | Decided),
        "secret": action.audience is not None,
        "reverted": action.number in game[REVERTED] or any(isinstance(each, Reverted) for each in action.events),
    }
    return (
        kinds.get(given["kind"], True)
        and given["member"] in ("", action.actor)
        and given["character"] in ("", *(str(each) for event in action.events for each in event.mentions()))
        and (
            not given["words"]
            or fold(given["words"])
            in fold(f"{campaign.card_in_full(action)} {tell(with_asides_opened(action.events))}")
        )
    )
