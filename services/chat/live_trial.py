"""`doctor --live`: each thing that the bot asks of a platform, tried for real. It touches no campaign."""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple, Protocol, TypeVar

from PIL import Image

from domain.core.wording import listed
from domain.core.wording.prose import Markdown, SmallPrint
from services.cards.model import (
    Button,
    Buttons,
    Card,
    Choice,
    DicePicture,
    Die,
    Fact,
    Gauge,
    Menu,
    Picture,
    Style,
    Thrown,
    Time,
    Tone,
)
from services.cards.pictures.plate import png_of
from services.delivery.bindings import Channel
from services.delivery.outlet import TIME_LIMIT, Outlet, Parcel, in_time
from services.delivery.voices import Utterance
from services.runtime.supervisor import cancel_all

T = TypeVar("T")

PATIENCE = 180
"""Seconds for the host to press a button, or to type a line."""
PRESS = "run|help|"
_SOME_TIME = datetime(2026, 1, 2, 19, 30, tzinfo=UTC)
_PRIVATE = re.compile(r"\S+://\S+|[\w.-]{40,}|\d{7,}")

_PANEL = Card(
    "A trial panel",
    (Fact("Odds", "1+: 75%"), SmallPrint("Nothing here does anything.")),
    choices=(
        Buttons((Button("d6", "panel|0|choose|tier|6", Style.CHOSEN), Button("d8", "panel|0|choose|tier|8")), "Tier"),
        Menu(
            "Skills",
            "panel|0|choose|skill|",
            (Choice("a", "Slash", "Rank 2", chosen=True), Choice("b", "Bash")),
            many=True,
        ),
    ),
    buttons=(Button("Roll", "panel|0|submit||", Style.PRIMARY), Button("Cancel", "panel|0|cancel||", Style.DANGER)),
)


class Finding(NamedTuple):
    what: str
    answer: str = ""
    """The platform's, if it failed. It holds no token, address or id."""
    cure: str = ""


class Heard(NamedTuple):
    place: str
    message: str
    text: str


class Stage(Protocol):
    """What a trial needs of a platform, besides what delivery does."""

    channel: Channel
    pressed: asyncio.Queue[str]
    """The accounts that press the trial card's button."""
    heard: asyncio.Queue[tuple[str, Heard]]
    """What people post in the channel and its threads, with their accounts."""

    @property
    def outlet(self) -> Outlet: ...
    async def lacking(self) -> list[str]: ...
    def own_trials(
        self, panel: Card, message: str, account: str
    ) -> Iterable[tuple[str, str, Callable[[], Awaitable[object]]]]:
        """Each with its name and its cure. `account` has pressed the button on `message`."""

    async def direct_place(self, account: str) -> str: ...
    async def delete(self, place: str, message: str) -> None: ...
    async def webhooks(self) -> set[str]: ...
    async def delete_webhook(self, webhook: str) -> None: ...


class Unmet(Exception):
    """The platform raised nothing, and yet it did not work."""


def _answer_in(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return _PRIVATE.sub("…", " ".join(str(error).split()) or type(error).__name__)[:300]


@dataclass
class LiveTrial:
    stage: Stage
    ask: Callable[[str], None]
    """Tells the host what to do next."""
    findings: list[Finding] = field(default_factory=list)
    _made: list[tuple[str, str]] = field(default_factory=list)

    async def run(self) -> list[Finding]:
        try:
            await self._try("permissions", "Grant them to the bot’s role, in this channel.", self._permissions)
            card = self._parcel(
                Card("Kodranni’s trial", ("Press the button.",), buttons=(Button("Press me", PRESS, Style.PRIMARY),))
            )
            if message := await self._try("a card", "Grant View Channel and Send Messages.", partial(self._post, card)):
                await self._with_a_card(card, message)
        finally:
            for place, made in reversed(self._made):
                await self._try(
                    "removing its messages", "Delete what is left by hand.", partial(self.stage.delete, place, made)
                )
        return list(dict.fromkeys(self.findings))

    async def _try(self, what: str, cure: str, attempt: Callable[[], Awaitable[T]]) -> T | None:
        try:
            result = await attempt()
        except Exception as error:
            self.findings.append(Finding(what, _answer_in(error), cure))
            return None
        self.findings.append(Finding(what))
        return result

    def _parcel(self, card: Card, place: str = "", **more: Any) -> Parcel:
        card = replace(card, number=len(self._made) + 1, at=_SOME_TIME)
        return Parcel(card, self.stage.channel, place or self.stage.channel.id, secrets.token_hex(12), **more)

    async def _post(self, parcel: Parcel) -> str:
        self._made.append((parcel.place, message := await in_time(self.stage.outlet.send(parcel))))
        return message

    async def _permissions(self) -> None:
        if lacking := await self.stage.lacking():
            raise Unmet(f"The bot lacks {listed(lacking)}")

    async def _with_a_card(self, card: Parcel, message: str) -> None:
        history, report = "Grant Read Message History.", "Please report this, with these lines."
        await self._try("history", history, partial(self._find, card, message))
        self.ask("Press the button on the card that the bot has posted.")
        account = await self._try(
            "a press", "If you did press it, report this.", partial(_in_a_while, self.stage.pressed.get)
        )
        blocks = (
            Thrown("Dice", (Die(6, True), Die(2, False))),
            Gauge("Us", "Them", 3, 8),
            Time("When", _SOME_TIME, "A Friday"),
            Markdown("*Prose*"),
        )
        reply = self._parcel(
            Card("A trial roll", blocks, tone=Tone.GOOD), reply_to=message, pings=tuple(filter(None, [account]))
        )
        if roll := await self._try("a reply, with a ping", history, partial(self._post, reply)):
            await self._try("a picture", "Grant Attach Files.", partial(self._picture, reply, roll))
            struck = reply._replace(card=replace(reply.card, reverted=True))
            await self._try("an edit", report, lambda: in_time(self.stage.outlet.edit(struck, roll)))
        await self._try("a voice, by webhook", "Grant Manage Webhooks.", self._voice)
        if account:
            for what, cure, attempt in self.stage.own_trials(_PANEL, message, account):
                await self._try(what, cure, attempt)
            await self._try(
                "a direct message",
                "Allow direct messages from this server’s members, in your privacy settings.",
                partial(self._direct, account),
            )
            await self._with_a_line(account)

    async def _find(self, card: Parcel, message: str) -> None:
        if await in_time(self.stage.outlet.find(card)) != message:
            raise Unmet("The channel’s history came without the bot’s own card")

    async def _picture(self, parcel: Parcel, message: str) -> None:
        picture, face = Picture("Two dice", DicePicture(8, (Die(6, True), Die(2, False)))), BytesIO()
        Image.new("RGB", (64, 64), "tan").save(face, "JPEG")
        pictured = parcel._replace(card=replace(parcel.card, picture=picture), portrait=face.getvalue())
        await in_time(self.stage.outlet.add_picture(pictured, message, png_of(picture)))

    async def _voice(self) -> None:
        stage, voices, channel = self.stage, self.stage.outlet.voices, self.stage.channel
        before = await stage.webhooks()
        try:
            line = await in_time(
                voices.speak(Utterance(channel, channel.id, "Old Pask", "A trial line.", secrets.token_hex(12)))
            )
            try:
                await in_time(voices.reword(channel, channel.id, line, "A trial line, mended."))
            finally:
                await in_time(voices.unsay(channel, channel.id, line))
        finally:
            for made in await stage.webhooks() - before:
                await stage.delete_webhook(made)

    async def _direct(self, account: str) -> None:
        message = await in_time(self.stage.outlet.send_direct(self._parcel(Card("A trial whisper"), account)))
        self._made.append((await self.stage.direct_place(account), message))

    async def _with_a_line(self, account: str) -> None:
        async def theirs() -> Heard:
            while (post := await self.stage.heard.get())[0] != account:
                pass
            return post[1]

        self.ask("Now open any thread of that channel, or make one, and type in it: ((trial")
        if not (
            line := await self._try(
                "hearing a post", "If you did type one, grant View Channel.", partial(_in_a_while, theirs)
            )
        ):
            return
        if not line.text:
            self.findings.append(
                Finding(
                    "reading a post",
                    "Its text came empty",
                    "Switch on Message Content Intent, on the application’s Bot page.",
                )
            )
        if line.place != self.stage.channel.id:
            in_the_thread = self._parcel(Card("A trial card"), line.place)
            await self._try("a card in a thread", "Grant Send Messages in Threads.", partial(self._post, in_the_thread))
        else:
            self.ask("That was in the channel itself, so no thread is tried.")
        await self._try(
            "deleting a post", "Grant Manage Messages.", partial(self.stage.delete, line.place, line.message)
        )


async def once_connected(
    connecting: Awaitable[object], ready: Awaitable[object], trial: Callable[[], Awaitable[list[Finding]]]
) -> list[Finding]:
    connection, readiness = tasks = [asyncio.ensure_future(each) for each in (connecting, ready)]
    try:
        await asyncio.wait(tasks, timeout=TIME_LIMIT, return_when=asyncio.FIRST_COMPLETED)
        if connection.done():
            connection.result()
        if not readiness.done():
            return [Finding("the gateway", "It did not answer", "Check that this network lets WebSockets through.")]
        return await trial()
    finally:
        await cancel_all(tasks)


async def _in_a_while(wait: Callable[[], Awaitable[T]]) -> T:
    try:
        return await asyncio.wait_for(wait(), PATIENCE)
    except TimeoutError:
        raise Unmet(f"Nothing came within {PATIENCE} seconds") from None
