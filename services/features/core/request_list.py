"""The list of requests that wait for the Storyteller."""

from domain.core.engine import Context, Frozen, numbered
from domain.core.requests import Withdraw, as_it_stands, waiting
from domain.core.wording import clipped
from services.cards.model import Button, Card, Fact, runs
from services.cards.request_cards import decision_buttons, proposal
from services.commands.intents import Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign

REQUESTS_SHOWN = 5


class WaitingRequest(Frozen):
    number: int
    asker: str
    command: str
    proposal: tuple[str, ...]
    """What approval would do, a line for each change."""


class WaitingRequests(Frozen):
    requests: tuple[WaitingRequest, ...]
    """All of them for the Storyteller, and only their own for a player."""


class ListRequests(Query[WaitingRequests], command="requests"):
    """See the requests that wait for the Storyteller."""

    is_live = True

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> WaitingRequests:
        actor, catalogue = context.actor, campaign.system.catalogue
        requests = tuple(
            WaitingRequest(
                number=number,
                asker=asked.who,
                command=asked.order.command,
                proposal=tuple(map(str, proposal(as_it_stands(asked, context) or asked, catalogue))),
            )
            for number, asked in waiting(context.game).items()
            if actor.storyteller or asked.member == actor.member
        )
        context.confide(any(each.number < 0 for each in requests))
        return WaitingRequests(requests=requests)

    def card(self, result: WaitingRequests, context: Context, campaign: Campaign, caller: Caller) -> Card:
        buttons: list[Button] = []
        for each in result.requests[:REQUESTS_SHOWN]:
            name = f" {numbered(each.number)}"
            if context.actor.storyteller:
                buttons += decision_buttons(each.number, name)
            else:
                buttons.append(runs(f"Withdraw{name}", Withdraw, id=each.number))
        body = tuple(
            Fact(numbered(each.number), clipped(f"{each.asker} asks: {' '.join(each.proposal)}", 300))
            for each in result.requests
        )
        return Card("Waiting requests" if body else "No request is waiting.", body, buttons=tuple(buttons))
