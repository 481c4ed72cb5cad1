"""A card as a page shows it to one reader, where chat must show everyone the same."""

from contextlib import suppress
from dataclasses import replace

from domain.core.actions import Action
from domain.core.commands import Who
from domain.core.engine import Context, Principal, Refusal, RevertPolicy, numbered
from domain.core.requests import must_ask
from domain.core.revert import Revert
from services.cards.controls import CommandControl, read_control
from services.cards.model import Button, Card, Style, Subtitle, Verdict, opens, runs
from services.runtime.campaign import Campaign


def undo_for(action: Action, actor: Principal) -> list[Button]:
    if action.revert_policy >= RevertPolicy.PERMANENT:
        return []
    if actor.storyteller:
        return [runs("Undo", Revert, id=action.number)]
    return [] if action.revert_policy is RevertPolicy.PAPERWORK else [opens("Ask to undo", Revert, id=action.number)]


def saying_if_it_asks(button: Button, campaign: Campaign, context: Context) -> Button:
    """A button that sends a request at one tap says so. One that opens a form leaves that to the form."""
    control = None if context.actor.storyteller else read_control(button.control)
    if not isinstance(control, CommandControl) or control.opens:
        return button
    catalogue = campaign.system.catalogue
    with suppress(Refusal):
        is_a_request = catalogue.spec(control.order.command).who is Who.BY_REQUEST
        if is_a_request and must_ask(catalogue.command_for(control.order, context), context):
            return button._replace(label=f"Ask: {button.label}")
    return button


def is_an_exchange(reply: Card) -> bool:
    return bool(reply.reply_to and not reply.reverted and any(type(each) is Verdict for each in reply.body[:1]))


def exchange(opening: Card, reply: Card) -> Card:
    """One card for both sides, under the verdict."""
    verdict = next(each for each in reply.body if isinstance(each, Verdict))
    parts = ((Subtitle(each.title), *each.body) for each in (opening, reply))
    body = tuple(block for part in parts for block in part if not isinstance(block, Verdict))
    # The opening roll can be opposed again, and reverting it takes the whole exchange.
    whole = (
        each._replace(label=f"{each.label} {numbered(opening.number or 0)}", style=Style.PLAIN, is_seldom=True)
        for each in opening.all_buttons
    )
    settled = tuple(each._replace(style=Style.PLAIN) for each in reply.buttons)
    return replace(reply, title=verdict.label, body=body, buttons=settled, more=(*reply.more, *whole))
