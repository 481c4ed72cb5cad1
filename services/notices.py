"""A private card that could not be handed over waits here, until its owner has fetched and dismissed it."""

import time
from datetime import timedelta
from typing import Annotated

from domain.table.fields import Text, never
from domain.table.prose import counted
from domain.table.turn import Turn
from domain.table.values import Frozen, MemberId
from services.campaign import Campaign, Errand
from services.cards import Button, Card, Link, Style, runs
from services.controls import Move, PanelControl
from services.intents import Answer, Caller
from services.store.vault import Drawer, Vault, digest

MOST_WAITING = 50
IS_A_NOTICE = "notice"


class Notice(Frozen):
    member: MemberId
    kept_at: float
    title: str
    lines: tuple[str, ...]
    buttons: tuple[Button, ...]


NOTICES = Drawer("notice", Notice, timedelta(days=90))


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
    notice = Notice(member=member, kept_at=time.time(), title=card.title, lines=lines, buttons=buttons)
    vault.put(NOTICES, digest(f"{member} {card}")[:12], notice)
    for key in list(waiting(vault, member))[:-MOST_WAITING]:
        vault.take(NOTICES, key)


def waiting(vault: Vault, member: MemberId) -> dict[str, Notice]:
    own = ((key, notice) for key, notice in vault.all(NOTICES).items() if notice.member == member)
    return dict(sorted(own, key=lambda pair: pair[1].kept_at))


class ShowNotices(Errand, command="notices"):
    """Read what could not be sent to you privately."""

    screened = True
    dismiss: Annotated[str, Text("The notice that you have read", 12, when=never)] = ""

    def answer(self, turn: Turn, campaign: Campaign, caller: Caller) -> Card:
        notices = waiting(campaign.vault, turn.actor.member)
        if notices.pop(self.dismiss, None):
            campaign.vault.take(NOTICES, self.dismiss)
        if not notices:
            return Card("No notice is waiting.", data={IS_A_NOTICE: None})
        key, notice = next(iter(notices.items()))
        more = f"Dismiss, and read {counted(len(notices) - 1, 'other')}" if len(notices) > 1 else "Dismiss"
        buttons = (runs(more, ShowNotices, dismiss=key), *notice.buttons)
        return Card(notice.title or "A notice", notice.lines, buttons=buttons, data={IS_A_NOTICE: key})
