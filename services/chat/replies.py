"""A reply to a card, or a mention, on a platform where most are talk and none can be answered in private."""

from services.cards.controls import Move, PanelControl
from services.cards.model import Button, Card, Style, runs
from services.chat.addressing import line_for_the_ai
from services.chat.platform import Chat, Speaker
from services.commands.intents import Typed
from services.delivery.listings import card_of
from services.delivery.notices import ShowNotices
from services.delivery.posted import MESSAGES
from services.panels.drawing import CAME_LATE, RUN_NOW
from services.runtime.campaign import Campaign

UNSEEN = "If that was a roll, its text did not reach me. Reply with the ping switched on, or tap here."


async def answer_message(
    chat: Chat, speaker: Speaker, message: str, parent: str | None, text: str, bot: object, *, is_late: bool = False
) -> Card | None:
    """Runs a reply that is a command which takes one, or words for the AI. Returns what must be said in public."""
    binding = await chat.binding(speaker.channel)
    line: str | None = " ".join(word for n, word in enumerate(text.split()) if n or not word.startswith("<@"))
    number = await chat.number_of(binding, parent, line or "") if binding and parent else None
    if binding is None:
        return None
    if number and not text:
        return await chat.campaigns.visit(binding.slug, lambda campaign: _unseen(campaign, f"{chat.platform}:{parent}"))
    if not (number and line and chat.catalogue_of(binding).replying_with(line)):
        line = await line_for_the_ai(chat.campaigns, binding, text, bot)
    if not line:
        return None
    answer = await chat.take(binding, speaker, message, Typed(line, number, is_late=is_late))
    if answer.panel and is_late:
        run = Button(RUN_NOW, str(PanelControl(answer.panel, Move.SUBMIT)), Style.PRIMARY)
        return Card("", (CAME_LATE,), buttons=(run,))
    if answer.panel:
        go_on = Button("Go on", str(PanelControl(answer.panel, Move.SHOW)), Style.PRIMARY)
        return Card("", ("That command is not complete yet. Press Go on to choose the rest.",), buttons=(go_on,))
    if answer.confidential and not answer.action:
        await chat.keep_for_later(binding, speaker.account, answer)
        return Card(
            "", ("The answer to that is for you alone.",), buttons=(runs("Read it", ShowNotices, Style.PRIMARY),)
        )
    return None if answer.action else answer.card


def _unseen(campaign: Campaign, key: str) -> Card | None:
    posted = campaign.store.get(MESSAGES, key)
    card = card_of(posted, campaign) if posted else None
    invitations = (
        [each for each in card.buttons if each.style is Style.PRIMARY and not each.storyteller_only] if card else []
    )
    return Card("", (UNSEEN,), buttons=tuple(invitations)) if invitations else None
