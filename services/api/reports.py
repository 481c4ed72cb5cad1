"""An answer or an action as JSON. It holds what the card shows, and never the events, which may know more."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from domain.core.actions import Action
from domain.core.engine import Code
from domain.core.engine.values import Agency
from services.cards.model import Card
from services.commands.intents import Answer


def id_of(number: int) -> int | str:
    return number if number > 0 else f"s{-number}"


class Report(BaseModel):
    """A roll adds keys of its own, such as `roll` or `total`."""

    model_config = ConfigDict(extra="allow")

    ok: bool
    code: Code | None = Field(default=None, description="Why it was refused.")
    id: int | str | None = Field(
        default=None, description="The number of the action that was stored, such as 7 or s48211."
    )
    text: str

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)


def report_of(answer: Answer, *, with_result: bool = False) -> Report:
    card = answer.posted or answer.card
    parts: dict[str, Any] = {"ok": not answer.objection, "text": answer.text, **(card.data if card else {})}
    if answer.code:
        parts["code"] = answer.code
    if answer.action:
        parts["id"] = id_of(answer.action.number)
    if with_result and answer.result:
        parts["result"] = answer.result.model_dump(mode="json")
    return Report(**parts)


class ActionReport(BaseModel):
    """An action's card as it now reads. A roll adds the same keys as it does to its answer."""

    model_config = ConfigDict(extra="allow")

    id: int | str
    at: datetime
    by: Agency
    title: str
    lines: list[str]
    text: str
    reverted: bool


def action_report(action: Action, card: Card) -> ActionReport:
    """The keys that every action has mean the same in all, so they win over a card's own."""
    common = {
        "id": id_of(action.number),
        "at": card.at or action.at,
        "by": action.agency,
        "title": card.title,
        "lines": list(map(str, card.body)),
        "text": str(card),
        "reverted": card.reverted,
    }
    return ActionReport.model_validate({**card.data, **common})
