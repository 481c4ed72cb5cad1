"""Gives someone their answer: in the channel where that is safe, and otherwise by direct message."""

from dataclasses import replace
from typing import NamedTuple

from adapters.fluxer.connection import Json, Rejected
from adapters.fluxer.drawing import message_of
from adapters.fluxer.keys import Legend, owned_keys
from adapters.fluxer.outlet import Messages
from domain.core.engine.values import Venue
from services.cards.model import Card, Link
from services.chat.platform import Chat, Speaker
from services.commands.intents import Answer
from services.delivery.bindings import Binding
from services.store.private_store import digest

REFUSED = "Fluxer would not take my answer, which may hold a word or link that it blocks. Use the site instead."
KEPT = "I have something for you alone, and Fluxer would not take its text. Sign in to the site, and read “notices”."
NO_TABLE = "I do not know which table that is for. Give any command in its channel first, such as !help."
NO_DIRECT_MESSAGES = (
    "I have something for you alone, and cannot send you a direct message. "
    "Allow those, then type {prefix}notices. If you are signed in to the site, “notices” works there too."
)


USED = {"content": "-# Done.", "embeds": [], "allowed_mentions": {}}
"""What is left of a panel: one line of small print."""


class Occasion(NamedTuple):
    """The message or tap being answered."""

    speaker: Speaker
    place: str
    is_direct: bool
    delivery: str
    reply_to: str | None = None
    pressed: str | None = None
    """The speaker's own card, if that is what they tapped or replied to."""
    pressed_a_panel: bool = False
    is_late: bool = False
    """Its author may be long gone, so the answer pings them."""


class Answering:
    def __init__(self, messages: Messages, chat: Chat) -> None:
        self._messages, self._chat = messages, chat

    async def give(self, occasion: Occasion, answer: Answer, binding: Binding | None = None, prefix: str = "!") -> None:
        if answer.is_said_already:
            return
        if occasion.is_direct:
            await self._show_or_say_why(occasion, replace(answer, card=answer.card or Card("", (answer.receipt,))))
            return
        is_shown_here = answer.is_for_its_thread and occasion.speaker.venue is Venue.PRIVATE_THREAD
        public, private = (None, None) if is_shown_here else _parted(answer)
        try:
            if public:
                await self._show_or_say_why(occasion, public)
            elif occasion.pressed and occasion.pressed_a_panel:
                await self._messages.close(occasion.place, occasion.pressed, USED)
        except Rejected:
            if not occasion.speaker.thread:
                raise
            # The bot hears commands in threads where it may not speak.
            private = answer
        if private and binding:
            await self._whisper(occasion, private, binding, prefix)

    async def say(self, place: str, text: str, delivery: str) -> None:
        """For someone who is at no table."""
        await self._messages.post(place, message_of(Card("", (text,)), ()), None, digest(delivery))

    async def _whisper(self, occasion: Occasion, answer: Answer, binding: Binding, prefix: str) -> None:
        account = occasion.speaker.account
        try:
            direct = await self._messages.direct_place(account.id, occasion.speaker.channel)
            await self._show(Occasion(occasion.speaker, direct, True, occasion.delivery), answer)
        except Rejected as error:
            await self._chat.keep_for_later(binding, account, answer)
            await self._notify(occasion, KEPT if error.is_about_content else NO_DIRECT_MESSAGES.format(prefix=prefix))

    async def _show_or_say_why(self, occasion: Occasion, answer: Answer) -> None:
        try:
            await self._show(occasion, answer)
        except Rejected as error:
            if not error.is_about_content:
                raise
            # It names nobody, since a name may be what was blocked.
            nonce = digest(f"{occasion.place} {occasion.delivery} refused")
            body = message_of(Card("", (REFUSED,)), ())
            await self._messages.post(occasion.place, body, None, nonce, occasion.reply_to)

    async def _notify(self, occasion: Occasion, notice: str) -> None:
        beside = occasion._replace(pressed=None, delivery=f"{occasion.delivery} notice")
        await self._show_or_say_why(beside, Answer(Card("", (notice,))))

    async def _show(self, occasion: Occasion, answer: Answer) -> None:
        body, legend = _drawn(occasion, answer)
        if occasion.pressed and not answer.is_refusal:
            try:
                await self._messages.edit(occasion.place, occasion.pressed, body, legend)
                return
            except Rejected as error:
                if error.status != 404:
                    raise
        # Fluxer refuses a nonce that it has seen in another channel.
        nonce = digest(f"{occasion.place} {occasion.delivery}")
        await self._messages.post(occasion.place, body, legend, nonce, occasion.reply_to)


def _drawn(occasion: Occasion, answer: Answer) -> tuple[Json, Legend]:
    card, speaker = answer.card, occasion.speaker
    assert card
    legend = Legend(
        channel=speaker.channel,
        keys=owned_keys(card),
        owner=speaker.account.id,
        is_panel=bool(answer.panel),
        is_direct=occasion.is_direct,
        venue=speaker.venue,
        takes_a_file=bool(card.prompt and card.prompt.inputs[0].takes_a_file),
        asks=(card.prompt.inputs[0].key, card.prompt.control) if card.prompt else None,
    )
    owner, pings = "" if occasion.is_direct else speaker.account.name, [speaker.account.id] if occasion.is_late else []
    return message_of(card, legend.keys, owner=owner, pings=pings), legend


def _parted(answer: Answer) -> tuple[Answer | None, Answer | None]:
    """What the channel may see, and what it may not."""
    card = answer.card
    if card is None or answer.confidential:
        return None, answer if card else None
    personal = tuple(block for block in card.body if isinstance(block, Link) and block.personal)
    if not personal:
        return answer, None
    rest = replace(card, body=tuple(block for block in card.body if block not in personal))
    return replace(answer, card=rest), Answer(Card(card.title, personal))
