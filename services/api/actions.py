"""The actions that one reader may see, a page at a time."""

from pydantic import BaseModel, Field

from domain.core.actions import Action
from domain.core.engine import Code, Principal, Refusal
from domain.tools.story.posts import may_read
from domain.tools.story.talk import is_for_strangers
from services.api.reports import ActionReport, action_report, id_of
from services.runtime.campaign import Campaign

PAGE_SIZE = 100
LATEST = "latest"
CURSOR = rf"^([0-9]{{1,9}}|s[1-9][0-9]{{0,8}}|{LATEST})$"


class ActionPage(BaseModel):
    actions: list[ActionReport] = Field(description="Oldest first.")
    after: int | str = Field(description="What to ask with next.")
    more: bool


def _position_after(cursor: str, campaign: Campaign, reader: Principal) -> int:
    """A cursor is an action's number, as a position would tell how many secret actions there have been."""
    ledger = campaign.ledger
    if cursor.startswith("s"):
        position = ledger.position_of_secret(-int(cursor[1:]))
        if position is None or not reader.sees(ledger.at(position).audience):
            raise Refusal(f"There is no action {cursor} that this token may see.", code=Code.UNKNOWN)
        return position
    return int(cursor) and (ledger.position_of(int(cursor)) or ledger.view.position)


def _latest(campaign: Campaign, reader: Principal) -> str:
    recent = (action for _, action in campaign.ledger.backwards(0, campaign.ledger.view.position))
    return next((str(id_of(action.number)) for action in recent if reader.sees(action.audience)), "0")


def actions_after(cursor: str, campaign: Campaign, reader: Principal, *, is_for_members: bool = True) -> ActionPage:
    end, game, _ = campaign.ledger.catch_up()
    cursor = _latest(campaign, reader) if cursor == LATEST else cursor
    shown: list[Action] = []
    for _, action in campaign.ledger.read(_position_after(cursor, campaign, reader), end):
        if may_read(reader, action, game) and (is_for_members or is_for_strangers(action, game)):
            shown.append(action)
        if len(shown) > PAGE_SIZE:
            break
    reports = [action_report(action, campaign.card_for(action, game)) for action in shown[:PAGE_SIZE]]
    last = reports[-1].id if reports else int(cursor) if cursor.isdecimal() else cursor
    return ActionPage(actions=reports, after=last, more=len(shown) > PAGE_SIZE)
