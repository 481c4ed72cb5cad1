"""Erasing a member's name and accounts. The record never held them, so the story stays whole."""

import secrets
from typing import Annotated

from domain.table.cast import REMOVED, is_storyteller
from domain.table.fields import Pick, on_or_off
from domain.table.members import MembershipSet, Person, members
from domain.table.refusal import Missing, Refusal
from domain.table.turn import Turn
from domain.table.values import MemberId
from services.bindings import BINDINGS
from services.campaign import Campaign, Errand
from services.cards import Card
from services.intents import Caller
from services.people import ACCOUNTS
from services.store.checkpoints import CHECKPOINTS
from services.store.vault import EVERY_CAMPAIGN, Vault


def _oneself(turn: Turn) -> MemberId | None:
    return None if turn.actor.storyteller else turn.actor.member


class EraseMember(Errand, command="member erase", example="member erase confirm:yes"):
    """Erase your name and accounts from this campaign, or as Storyteller someone's who asks. The story stays."""

    verb = "Erase"

    player: Annotated[MemberId, Person("player", members(), bare=True, suggest=_oneself, when=is_storyteller)]
    confirm: Annotated[bool, Pick("This cannot be undone. Go on?", on_or_off)] = False

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        if not turn.actor.storyteller and self.player != turn.actor.member:
            raise Refusal("Only the Storyteller can erase someone else.")
        if self.player == campaign.storyteller.member:
            raise Refusal("That member holds the campaign. Hand it over first, with “handover”.")
        if not self.confirm:
            raise Missing("confirm", "Erasing cannot be undone. To go on, add confirm:yes.")
        if not turn.game[REMOVED][self.player]:
            removal = MembershipSet(member=self.player, removed=True)
            campaign.ledger.append(secrets.token_hex(16), turn.actor.member, lambda game: [removal])
        for each in campaign.vault.all(ACCOUNTS).values():
            if each.member == self.player:
                Vault(campaign.vault.database, EVERY_CAMPAIGN).erase(each.account.id, sparing=BINDINGS)
        campaign.vault.erase(self.player, sparing=CHECKPOINTS)
        kept = "Their characters stay in the story, free to claim. Backups made before now still hold the old details."
        return Card("The name, accounts and sign-ins are erased.", (kept,))
