"""The state of play as an outside assistant is told it: what its member could read on their own screen."""

from typing import Any

from domain.core.campaign import PREFERENCES, SESSION
from domain.core.cast import current
from domain.core.engine import Principal, numbered
from domain.core.requests import waiting
from services.assistant.briefing import latest_cards
from services.runtime.campaign import Campaign

LATEST_CARDS = 12


def state_for(campaign: Campaign, actor: Principal) -> dict[str, Any]:
    game, public = campaign.ledger.catch_up().game, campaign.public_game()
    character, session = None if actor.storyteller else current(game, actor), public[SESSION]
    own = {n: asked for n, asked in waiting(game).items() if actor.storyteller or asked.member == actor.member}
    state: dict[str, Any] = {
        "campaign": public[PREFERENCES].name,
        "you_act_for": "the Storyteller" if actor.storyteller else str(character or "a player with no character"),
        "your_changes_need_approval": not actor.may_apply,
        "game_session": {"number": session.number, "title": session.title, "is_open": session.open},
        "scene": [str(card) for card in campaign.system.scene(public)],
        "latest_cards": list(map(str, latest_cards(campaign, actor, LATEST_CARDS))),
        "waiting_requests": [f"{numbered(number)} {asked.told()}" for number, asked in own.items()],
        "public": campaign.system.snapshot(public).model_dump(mode="json", exclude_none=True),
    }
    if actor.storyteller:
        desk = campaign.system.desk(game)
        state["storytellers_desk"] = {title: list(map(str, cards)) for title, cards in desk.items()}
    return campaign.censored(state)
