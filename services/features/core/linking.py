"""One player on two platforms. One account gets a code in private and the other types it, to prove they are one."""

from datetime import timedelta
from typing import Annotated

from domain.core.cast import current
from domain.core.engine import Context, Frozen, MemberId, Refusal
from domain.core.fields import Text
from domain.core.requests import waiting
from services.cards.model import Card, Fact, Tone
from services.commands.intents import Caller
from services.commands.queries import Query
from services.members import codes
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket


class Linking(Frozen):
    member: MemberId


LINKINGS = Bucket("linking-code", Linking, timedelta(minutes=10))


class LinkProgress(Frozen):
    code: str | None = None
    """To give from the other account. None once the accounts are linked."""
    character: str | None = None
    """Whom the linked accounts play."""


class LinkAccounts(Query[LinkProgress], command="link"):
    """Play your characters from a second account as well: get a code here, and give it there."""

    for_people_only = True
    screened = True
    verb = "Link"
    code: Annotated[str, Text("The other account’s code, or nothing to get one", 30, bare=True)] = ""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> LinkProgress:
        if not self.code:
            return LinkProgress(code=codes.issue(campaign.store, LINKINGS, Linking(member=context.actor.member)))
        if caller.account is None:
            raise Refusal("Get the code here, and give it to “link” in chat.")
        # Spent even if refused below, since it may have been typed where others can read it.
        linking = codes.redeem(campaign.store, LINKINGS, self.code)
        if linking is None:
            raise Refusal("That code is wrong, used or over ten minutes old. Get a new one with “link”.")
        if linking.member == context.actor.member:
            raise Refusal("That code was for your other account, and is now spent. Get a new one with “link”.")
        if (own := current(context.game, context.actor)) or campaign.actor(context.actor.member).storyteller:
            holding = f"plays {own}" if own else "holds the campaign"
            raise Refusal(f"This account already {holding}. Get the code here, and give it from the other account.")
        if any(asked.member == context.actor.member for asked in waiting(context.game).values()):
            raise Refusal("This account has a request waiting. Withdraw it, then link with a new code.")
        if not campaign.people.knows(linking.member):
            raise Refusal("The account that got this code has since been linked to another. Get a new code there.")
        campaign.access.transfer(context.actor.member, linking.member, context.game)
        campaign.people.merge(context.actor.member, into=linking.member)
        character = current(context.game, campaign.actor(linking.member))
        return LinkProgress(character=character.name if character else None)

    def card(self, result: LinkProgress, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if result.code:
            advice = "From your other account, give it to “link” within ten minutes. Whoever does so becomes you."
            return Card("Your linking code", (Fact("Code", result.code), advice))
        plays = (f"You play {result.character}.",) if result.character else ()
        return Card("Your accounts are linked.", plays, tone=Tone.GOOD)
