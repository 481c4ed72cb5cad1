"""A letter or an answer that could not be sent to someone privately waits as a notice until they dismiss it."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from domain.core.engine import Context, Frozen, MemberId, Principal
from domain.core.fields import Text, never
from domain.core.letters import Letter, letters_for
from domain.core.wording import counted
from services.cards.controls import Move, PanelControl
from services.cards.model import Button, Card, Link, Style, Tone, runs
from services.commands.intents import Answer, Caller
from services.commands.queries import Query
from services.runtime.campaign import Campaign
from services.store.private_store import Bucket, PrivateStore, digest

MOST_KEPT = 50
IS_A_NOTICE = "notice"

ALL = "all"


class KeptAnswer(Frozen):
    member: MemberId
    kept_at: float
    title: str
    lines: tuple[str, ...]
    buttons: tuple[Button, ...]


class Receipt(Frozen):
    """The letter was delivered, or its reader dismissed it."""


KEPT = Bucket("notice", KeptAnswer, timedelta(days=90))
RECEIPTS = Bucket("receipt", Receipt)


def receipt_key(letter: Letter, reader: MemberId) -> str:
    return digest(f"{reader} {letter.number}")[:12]


def keep(store: PrivateStore, member: MemberId, answer: Answer) -> None:
    card = answer.card
    if card is None or IS_A_NOTICE in card.data:
        return
    # A sign-in link is left out, so that a copy of the database cannot sign anyone in.
    lines = tuple(
        "Its link is not kept, so ask for a new one." if isinstance(block, Link) and block.personal else str(block)
        for block in card.body
    )
    go_on = (Button("Go on", str(PanelControl(answer.panel, Move.SHOW)), Style.PRIMARY),)
    buttons = go_on if answer.panel else card.buttons
    kept = KeptAnswer(member=member, kept_at=store.now.timestamp(), title=card.title, lines=lines, buttons=buttons)
    store.put(KEPT, digest(f"{member} {card}")[:12], kept)
    for key in list(_kept(store, member))[:-MOST_KEPT]:
        store.take(KEPT, key)


def _kept(store: PrivateStore, member: MemberId) -> dict[str, KeptAnswer]:
    own = ((key, each) for key, each in store.all(KEPT).items() if each.member == member)
    return dict(sorted(own, key=lambda pair: pair[1].kept_at))


def unread_letters(campaign: Campaign, actor: Principal) -> dict[str, Letter]:
    letters = {receipt_key(letter, actor.member): letter for letter in letters_for(campaign.game, actor)}
    read = campaign.store.holding([RECEIPTS], list(letters))
    return {key: letter for key, letter in letters.items() if key not in read}


def count_undelivered(campaign: Campaign, actor: Principal) -> int:
    """A letter that is never sent only repeats what its reader has seen in chat."""
    return sum(letter.is_sent for letter in unread_letters(campaign, actor).values())


def _cards(campaign: Campaign, actor: Principal) -> dict[str, Card]:
    kept = _kept(campaign.store, actor.member)
    cards = {key: Card(each.title or "A notice", each.lines, buttons=each.buttons) for key, each in kept.items()}
    return cards | {key: campaign.letter_card(letter) for key, letter in unread_letters(campaign, actor).items()}


def _dismissable(card: Card, key: str, label: str = "Dismiss") -> Card:
    return replace(card, buttons=(runs(label, ShowNotices, dismiss=key), *card.buttons), tone=Tone.WAITING)


def waiting(campaign: Campaign, actor: Principal) -> dict[str, Card]:
    """Answers before letters, and each with the button that dismisses it."""
    return {key: _dismissable(card, key) for key, card in _cards(campaign, actor).items()}


class Notice(Frozen):
    """In the words of its card. A letter's event is not given, as it may hold more than the card shows its reader."""

    key: str
    """What `dismiss` takes."""
    number: int | None
    """The action that sent it, if it is a letter."""
    title: str
    lines: tuple[str, ...]


class Notices(Frozen):
    notices: tuple[Notice, ...]


class ShowNotices(Query[Notices], command="notices"):
    """Read what could not be sent to you privately."""

    screened = True
    dismiss: Annotated[str, Text("The notice that you have read", 12, when=never)] = ""

    def result(self, context: Context, campaign: Campaign, caller: Caller) -> Notices:
        cards = _cards(campaign, context.actor)
        for key in [key for key in cards if self.dismiss.lower() in (key, ALL)]:
            del cards[key]
            if not campaign.store.take(KEPT, key):
                campaign.store.put(RECEIPTS, key, Receipt())
        notices = (
            Notice(key=key, number=card.number, title=card.title, lines=tuple(map(str, card.body)))
            for key, card in cards.items()
        )
        return Notices(notices=tuple(notices))

    def card(self, result: Notices, context: Context, campaign: Campaign, caller: Caller) -> Card:
        if not result.notices:
            return Card("No notice is waiting.", data={IS_A_NOTICE: None})
        first, *others = result.notices
        # The notice's own card has its dice and buttons. It is gone if it was delivered since the result was made.
        card = _cards(campaign, context.actor).get(first.key) or Card(first.title, first.lines, number=first.number)
        label = f"Dismiss, and read {counted(len(others), 'other')}" if others else "Dismiss"
        card = _dismissable(card, first.key, label)
        if others and not caller.surface.has_controls:
            rest = f"{counted(len(others), 'other')} to read. For the next, give: notices dismiss:{first.key}"
            card = replace(card, body=(*card.body, rest))
        dismiss_all = [runs("Dismiss all", ShowNotices, dismiss=ALL)] if others else []
        return replace(card, buttons=(*card.buttons, *dismiss_all), data={IS_A_NOTICE: first.key})
