"""Erasing a member's name and accounts. The record never held them. What they wrote can go too."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from domain.core.cast import REMOVED, is_storyteller
from domain.core.commands import Command
from domain.core.engine import Code, Context, Frozen, MemberId, MissingField, Refusal
from domain.core.engine.words import words_in
from domain.core.fields import Pick, on_or_off
from domain.core.members import Leave, Person, members, oneself
from domain.core.wording import Option
from domain.tools.story.taking_back import EraseWords
from services.cards.model import Card
from services.commands.intents import Caller
from services.commands.queries import Errand
from services.delivery.bindings import BINDINGS, CURSORS
from services.members.people import BARRED
from services.runtime.campaign import Campaign
from services.store.checkpoints import CHECKPOINTS
from services.store.private_store import EVERY_CAMPAIGN, PrivateStore

_KEPT = "Their characters stay in the story, free to claim. Backups made before now still hold the old details."
_STILL_OUT = "The removal stands. A digest of each account is kept to recognise it by, until “member admit”."
_MAY_RETURN = "If they give a command here again, they join as someone new."


@dataclass(frozen=True)
class _Erasable(Person):
    """Any member, even a removed one. A player can name only themselves, and no refusal lists the others."""

    def read(self, text: str, context: Context) -> MemberId:
        if not (context.actor.storyteller or self.fits(text, context)):
            raise Refusal("Only the Storyteller can erase someone else.", code=Code.FORBIDDEN)
        return MemberId(super().read(text, context))


def _erasable(context: Context) -> Sequence[Option[MemberId]]:
    everyone = (replace(each, offered=True) for each in members()(context))
    return [each for each in everyone if context.actor.storyteller or each.value == context.actor.member]


def _sealed_words_of(member: MemberId, campaign: Campaign) -> tuple[str, ...]:
    """What they wrote under an earlier release, with its copies in others' approvals, edits and reverts."""
    own, texts, ids = set[int](), set[str](), list[str]()
    marks = (f'"{member}"', '"table.reverted.', '"table.request-decided.')
    for _, action in campaign.ledger.holding(lambda row: any(each in row for each in marks), 0, campaign.game.actions):
        sealed = [each for each in words_in(action) if each.sealed]
        if action.actor == member:
            own.add(action.number)
            texts.update(each.sealed for each in sealed)
        if action.actor == member or own.intersection(n for event in action.events for n in event.redraws()):
            ids += (each.id for each in sealed if each.sealed in texts)
    return tuple(dict.fromkeys(ids))


class Erasure(Frozen):
    stays_removed: bool
    """The Storyteller had removed this member, and their accounts still cannot rejoin."""


class EraseMember(Errand[Erasure], command="member erase", example="member erase confirm:yes"):
    """Erase your name and accounts from this campaign, or as Storyteller someone's who asks. Rolls stay."""

    for_people_only = True
    verb = "Erase"
    outlasts_removal = True

    player: Annotated[MemberId, _Erasable("player", _erasable, bare=True, suggest=oneself, when=is_storyteller)]
    words: Annotated[bool, Pick("Also erase all that was written: lines, whispers and the journal", on_or_off)] = False
    confirm: Annotated[bool, Pick("This cannot be undone. Go on?", on_or_off)] = False

    def command(self, context: Context, campaign: Campaign, caller: Caller) -> Command | None:
        if self.player == campaign.storyteller.member:
            raise Refusal("That member holds the campaign. Hand it over first, with “handover”.")
        if not self.confirm:
            raise MissingField("confirm", "Erasing cannot be undone. To go on, add confirm:yes.")
        if self.words:
            stored = frozenset(campaign.ledger.words.written_by(self.player))
            return EraseWords(author=self.player, sealed=_sealed_words_of(self.player, campaign), stored=stored)
        return None if context.game[REMOVED][self.player] else Leave(player=self.player)

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Erasure:
        was_removed = context.game[REMOVED][self.player]
        accounts = [each.account for each in campaign.people.accounts_of(self.player)]
        for each in accounts:
            PrivateStore(campaign.store.database, EVERY_CAMPAIGN).erase(each.id, sparing=[BINDINGS])
            campaign.store.erase(each.id, sparing=[CHECKPOINTS, CURSORS])
        campaign.store.erase(self.player, sparing=[CHECKPOINTS, BARRED])
        campaign.store.database.scrub()
        if was_removed:
            campaign.people.bar(self.player, accounts)
        return Erasure(stays_removed=was_removed)

    def card(self, result: Erasure, context: Context, campaign: Campaign, caller: Caller) -> Card:
        afterwards = _STILL_OUT if result.stays_removed else _MAY_RETURN
        what = "The name, accounts, sign-ins and words" if self.words else "The name, accounts and sign-ins"
        return Card(f"{what} are erased.", (_KEPT, afterwards))
