"""A request's card: what approval would do as the game now stands, and every word that it would put on the record."""

from collections.abc import Mapping
from dataclasses import replace

from domain.core.commands import CommandSpec
from domain.core.engine import Context, order
from domain.core.fields import Field, Text, takes_a_file
from domain.core.requests import REQUESTS, Approve, Deny, Outcome, Requested, Withdraw, as_it_stands
from domain.core.revert import Revert, Reverted
from services.cards.controls import CommandControl
from services.cards.model import Block, Button, Card, Fact, Style, Tone, opens, runs

AMEND_COMMAND = "amend"
ASKS_THE_STORYTELLER = "asks the Storyteller"

_WAITING = "Waiting for a decision. If it is approved:"
_OVERTAKEN = "Waiting for a decision, but things have changed since. When it was asked:"


def decision_buttons(number: int, suffix: str = "") -> tuple[Button, ...]:
    return (
        runs(f"Approve{suffix}", Approve, Style.PRIMARY, id=number),
        runs(f"Deny{suffix}", Deny, Style.DANGER, id=number)._replace(note_key="note"),
    )


def _edit_button(number: int, suffix: str = "") -> Button:
    return Button(f"Edit{suffix}", str(CommandControl(order(AMEND_COMMAND, id=number))), storyteller_only=True)


def draft_buttons(number: int, suffix: str = "") -> tuple[Button, ...]:
    """An assistant's draft can be edited too."""
    approve, discard = decision_buttons(number, suffix)
    return approve, _edit_button(number, suffix), discard._replace(label=f"Discard{suffix}", note_key="")


def _is_prose(field: Field) -> bool:
    """A file is too long for a card, and its events say what it holds."""
    return isinstance(field, Text) and not takes_a_file(field)


def proposal(asked: Requested, specs: Mapping[str, type[CommandSpec]]) -> list[Block]:
    """Its sentences, and whatever its asker wrote that they leave out, such as an item's note."""
    sentences, values = asked.sentences, asked.wanted.values
    fields = specs[asked.order.command].parameters if asked.order.command in specs else ()
    written = (Fact(each.name, values.get(each.key, "")) for each in fields if _is_prose(each.field))
    return [*sentences, *(each for each in written if not any(each.text in sentence for sentence in sentences))]


def request_card(asked: Requested, card: Card, context: Context, specs: Mapping[str, type[CommandSpec]]) -> Card:
    is_newcomer = not (asked.asker or asked.as_storyteller)
    who = context.people.get(asked.member, asked.who) if is_newcomer else asked.who
    card = replace(card, title=f"{who} {ASKS_THE_STORYTELLER}")
    if card.number is None or (request := context.game[REQUESTS].get(card.number)) is None:
        return replace(card, body=tuple(proposal(asked, specs)))
    if request.outcome is Outcome.WAITING:
        now = as_it_stands(asked, context)
        body = (_WAITING if now else _OVERTAKEN, *proposal(now or asked, specs))
        withdraw = runs("Withdraw", Withdraw, id=card.number)._replace(meant_for=(asked.member,))
        edit = [_edit_button(card.number)] if asked.is_drafted else []
        theirs = (*decision_buttons(card.number), *edit, withdraw)
        buttons = draft_buttons(card.number) if asked.as_storyteller else theirs
        return replace(card, body=body, buttons=buttons, tone=Tone.WAITING)
    outcome, reopen = request.outcome.capitalize(), opens("Reopen", Revert, id=request.decided_in)
    return replace(
        card,
        body=(
            *proposal(request.asked.as_it_reads(context.game), specs),
            Fact(outcome, request.note) if request.note else f"{outcome}.",
        ),
        more=(reopen._replace(storyteller_only=True),) if not isinstance(asked.wish, Reverted) else (),
        tone=Tone.GOOD if request.outcome is Outcome.APPROVED else Tone.PLAIN,
    )
