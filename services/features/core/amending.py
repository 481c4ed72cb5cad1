"""Editing a request before it is granted."""

from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Context
from domain.core.requests import WAITING_REQUEST, still_waiting
from services.cards.request_cards import AMEND_COMMAND
from services.commands.intents import Ordered
from services.commands.queries import Shortcut
from services.runtime.campaign import Campaign


class Amend(Shortcut, command=AMEND_COMMAND, who=Who.STORYTELLER, example="amend 7"):
    """Open a request or an AI's draft in its menu, to change it. What you then submit takes its place."""

    button = "Edit a request"
    for_people_only = True
    request: Annotated[int, WAITING_REQUEST]

    def resolve(self, context: Context, campaign: Campaign) -> Ordered:
        return Ordered(still_waiting(context, self.request).wanted, opens=True, supersedes=self.request)
