"""What has not reached someone waits as a notice until they dismiss it: a letter, or an answer that was refused."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from domain.table.context import Context
from domain.table.fields import Text, never
from domain.table.letters import Letter, letters_for
from domain.table.prose import counted
from domain.table.values import Frozen, MemberId, Principal
from services.cards.controls import Move, PanelControl
from services.cards.model import Button, Card, Link, Style, Tone, runs
from services.commands.intents import Answer, Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign
from services.store.vault import Drawer, Vault, digest

MOST_KEPT = 50
IS_A_NOTICE = "notice"

_ALL = "all"


class KeptAnswer(Frozen):
    member: MemberId
    kept_at: float
    title: str
    lines: tuple[str, ...]
    buttons: tuple[Button, ...]


class Receipt(Frozen):
    """The letter was handed over, or dismissed."""


KEPT = Drawer("notice", KeptAnswer, timedelta(days=90))
RECEIPTS = Drawer("receipt", Receipt)


def receipt_key(letter: Letter, reader: MemberId) -> str:
    return digest(f"{reader} {letter.number}")[:12]


def keep(vault: Vault, member: MemberId, answer: Answer) -> None:
    card = answer.card
    if card is None or IS_A_NOTICE in card.data:
        return
    # The vault holds no sign-in link that works.
    lines = tuple(
        "Its link is not kept, so ask for a new one." if isinstance(block, Link) and block.personal else str(block)
        for block in card.body
    )
    go_on = (Button("Go on", str(PanelControl(answer.panel, Move.SHOW)), Style.PRIMARY),)
    buttons = go_on if answer.panel else card.buttons
    kept = KeptAnswer(member=member, kept_at=vault.now.timestamp(), title=card.title, lines=lines, buttons=buttons)
    vault.put(KEPT, digest(f"{member} {card}")[:12], kept)
    for key in list(_kept(vault, member))[:-MOST_KEPT]:
        vault.take(KEPT, key)


def _kept(vault: Vault, member: MemberId) -> dict[str, KeptAnswer]:
    own = ((key, each) for key, each in vault.all(KEPT).items() if each.member == member)
    return dict(sorted(own, key=lambda pair: pair[1].kept_at))


def unread_letters(campaign: Campaign, actor: Principal) -> dict[str, Letter]:
    letters = {receipt_key(letter, actor.member): letter for letter in letters_for(campaign.game, actor)}
    read = campaign.vault.holding(RECEIPTS, list(letters))
    return {key: letter for key, letter in letters.items() if key not in read}


def waiting(campaign: Campaign, actor: Principal) -> dict[str, Card]:
    """Answers before letters, and each with the button that dismisses it."""
    kept = _kept(campaign.vault, actor.member)
    cards = {key: Card(each.title or "A notice", each.lines, buttons=each.buttons) for key, each in kept.items()}
    cards |= {key: campaign.letter_card(letter) for key, letter in unread_letters(campaign, actor).items()}
    return {
        key: replace(card, buttons=(runs("Dismiss", ShowNotices, dismiss=key), *card.buttons), tone=Tone.WAITING)
        for key, card in cards.items()
    }


class ShowNotices(Query, command="notices"):
    """Read what could not be sent to you privately."""

    screened = True
    dismiss: Annotated[str, Text("The notice that you have read", 12, when=never)] = ""

    def answer(self, context: Context, campaign: Campaign, caller: Caller) -> Card:
        notices = waiting(campaign, context.actor)
        for key in [key for key in notices if self.dismiss.lower() in (key, _ALL)]:
            del notices[key]
            if not campaign.vault.take(KEPT, key):
                campaign.vault.put(RECEIPTS, key, Receipt())
        if not notices:
            return Card("No notice is waiting.", data={IS_A_NOTICE: None})
        key, card = next(iter(notices.items()))
        dismiss, *others = card.buttons
        if len(notices) > 1:
            dismiss = dismiss._replace(label=f"Dismiss, and read {counted(len(notices) - 1, 'other')}")
            others.append(runs("Dismiss all", ShowNotices, dismiss=_ALL))
        return replace(card, buttons=(dismiss, *others), data={IS_A_NOTICE: key})
