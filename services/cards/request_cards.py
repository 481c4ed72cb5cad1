"""A request's card: what approval would do as the game now stands, and every word that it would put on the record."""

from dataclasses import replace

from domain.table.actions import tell
from domain.table.context import Context
from domain.table.fields import Text
from domain.table.requests import REQUESTS, Approve, Deny, Outcome, Requested, Withdraw, as_it_stands
from services.cards.model import Block, Button, Card, Fact, Style, Tone, runs

_WAITING = "Waiting for a decision. If it is approved:"
_OVERTAKEN = "Waiting for a decision, but things have changed since. When it was asked:"


def decision_buttons(number: int, suffix: str = "") -> tuple[Button, ...]:
    return (
        runs(f"Approve{suffix}", Approve, Style.PRIMARY, id=number),
        runs(f"Deny{suffix}", Deny, Style.DANGER, id=number),
    )


def proposal(asked: Requested, context: Context) -> list[Block]:
    """Its sentences, and whatever its asker wrote that they leave out, such as an item's note."""
    sentences = tell(asked.proposed)
    fields = (each for each in context.catalogue[asked.order.command].parameters if isinstance(each.field, Text))
    written = (Fact(each.name, asked.order.values.get(each.key, "")) for each in fields)
    return [*sentences, *(each for each in written if not any(each.text in sentence for sentence in sentences))]


def request_card(asked: Requested, card: Card, context: Context) -> Card:
    card = replace(card, title=f"{asked.asker or 'A player'} asks the Storyteller")
    if card.number is None or (request := context.game[REQUESTS].get(card.number)) is None:
        return replace(card, body=tuple(proposal(asked, context)))
    if request.outcome is Outcome.WAITING:
        now = as_it_stands(asked, context)
        body = (_WAITING if now else _OVERTAKEN, *proposal(now or asked, context))
        withdraw = runs("Withdraw", Withdraw, id=card.number)._replace(meant_for=(asked.member,))
        return replace(card, body=body, buttons=(*decision_buttons(card.number), withdraw), tone=Tone.WAITING)
    outcome = request.outcome.capitalize()
    return replace(
        card,
        body=(*proposal(request.asked, context), Fact(outcome, request.note) if request.note else f"{outcome}."),
        tone=Tone.GOOD if request.outcome is Outcome.APPROVED else Tone.PLAIN,
    )
