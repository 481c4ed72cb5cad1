"""The one card model. Its text is always plain: each adapter escapes it, and draws it by its own best means."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from domain.core.campaign import PREFERENCES
from domain.core.commands import CommandSpec, Who
from domain.core.engine import Audience, Game, MemberId, Offer, Principal, numbered, order
from domain.core.time_zones import zone_called
from domain.core.times import in_words
from domain.tools.battle_map.maps import MapView
from services.cards.controls import LONGEST_CONTROL, CommandControl

LONGEST_LABEL = 45
"""Of a button that names something, so that it fits a phone."""
MORE = "➕"
"""The sign of the button that leads to a card's other buttons."""


class Tone(StrEnum):
    """A card's colour, which only ever repeats what its words say."""

    PLAIN = "plain"
    WAITING = "waiting"
    GOOD = "good"
    GRAVE = "grave"


TONE_COLOURS = {Tone.PLAIN: 0x6B6258, Tone.WAITING: 0xB8862F, Tone.GOOD: 0x4F7A4A, Tone.GRAVE: 0x9E2B25}


class Style(StrEnum):
    PLAIN = "plain"
    PRIMARY = "primary"
    CHOSEN = "chosen"
    DANGER = "danger"


class Fact(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


def facts(lines: Mapping[str, str]) -> list[Fact]:
    """Those that have a text."""
    return [Fact(label, text) for label, text in lines.items() if text]


class Pinned(Fact):
    """It says how things stand. The game screen has that pinned, so a page leaves it off the card."""


class Time(NamedTuple):
    """A moment, which each surface that can shows in its reader's own time."""

    label: str
    at: datetime
    in_words: str

    def __str__(self) -> str:
        return f"{self.label}: {self.in_words}"


class Members(NamedTuple):
    """The record holds no member's name, so these are named as an action's card is drawn."""

    label: str
    members: tuple[MemberId, ...]


class Verdict(Fact):
    """Who won an exchange, and what the other side rolled."""


class LaterVerdict(Verdict):
    """On the card of a roll that another has since opposed."""


class Subtitle(str):
    """It heads one part of a card that has several."""


class Objection(str):
    """What is wrong with a form."""


class Die(NamedTuple):
    face: int
    counts: bool
    signs: str = ""
    """Signs for exploded, dropped or rerolled, which the card explains."""

    def __str__(self) -> str:
        return f"[{self.face}{self.signs}]" if self.counts else f"{self.face}{self.signs}"


class Thrown(NamedTuple):
    label: str
    dice: tuple[Die, ...]

    def __str__(self) -> str:
        return f"{self.label}: {' '.join(map(str, self.dice))}"


class Gauge(NamedTuple):
    left: str
    right: str
    marker: int
    length: int

    def __str__(self) -> str:
        # A long track is scaled down to fit a phone, with the marker at an end only when it really is.
        cells = min(self.length, 20)
        at = 0 if not self.marker else max(1, self.marker * cells // self.length)
        return f"{self.left} {'━' * at}◆{'─' * (cells - at)} {self.right}"

    @property
    def description(self) -> str:
        return f"A bar from “{self.left}” at 0 to “{self.right}” at {self.length}, with its marker at {self.marker}."


class Link(NamedTuple):
    label: str
    url: str
    personal: bool = False
    """It lets its holder in, so nobody else may see it."""
    is_for_a_phone: bool = False
    """A page shows its QR code at once."""

    def __str__(self) -> str:
        return f"{self.label}: {self.url}"


class Painting(NamedTuple):
    """For a page. Chat has the card's own picture."""

    digest: str
    alt_text: str

    def __str__(self) -> str:
        return ""


class Attached(NamedTuple):
    """A picture that came with a line. It is for a page, as chat gets the file."""

    path: str
    alt_text: str

    def __str__(self) -> str:
        return "(a picture)"


Block = str | Fact | Time | Members | Thrown | Gauge | Link | MapView | Painting | Attached


class Button(NamedTuple):
    label: str
    control: str
    style: Style = Style.PLAIN
    storyteller_only: bool = False
    meant_for: Audience = None
    """A web page hides the button from other players. That is only for tidiness: pressing it is checked anyway."""
    not_for: tuple[MemberId, ...] = ()
    """A web page hides it from these players, likewise."""
    sign: str = ""
    """Its command's emoji, if that has one."""
    is_seldom: bool = False
    """Where everyone sees the same card, it goes behind More."""
    is_in_hand: bool = False
    """It is one of the player's present choices. The game screen has those under the thumb, and not on the card."""
    note_key: str = ""
    """A page may show a box beside it, whose text fills this field of its command."""

    def is_for(self, actor: Principal) -> bool:
        is_meant = actor.sees(self.meant_for) and not (self.not_for and actor.sees(self.not_for))
        return actor.storyteller or (not self.storyteller_only and is_meant)


class Buttons(NamedTuple):
    buttons: tuple[Button, ...]
    label: str = ""
    is_folded: bool = False
    """A page keeps it behind More."""


class Choice(NamedTuple):
    value: str
    label: str
    note: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    label: str
    control: str
    choices: tuple[Choice, ...]
    many: bool = False
    is_folded: bool = False


class Input(NamedTuple):
    key: str
    label: str
    text: str
    length: int
    required: bool
    is_free: bool = True
    """Any text may be given, and not only what its menu offers."""
    has_lines: bool = False
    is_long: bool = False
    is_folded: bool = False
    takes_a_file: bool = False
    example: str = ""

    @property
    def title(self) -> str:
        """For a surface with no other place for the example."""
        return f"{self.label}, as: {self.example}" if self.example else self.label


class Prompt(NamedTuple):
    """Free text to fill in. `opener` asks for it to be shown, and `control` submits it."""

    inputs: tuple[Input, ...]
    opener: str
    control: str
    menus: tuple[Menu, ...] = ()
    """Choices that are still to be made, for a form that can hold them. Each one's control is its field's key."""


class DicePicture(NamedTuple):
    sides: int
    dice: tuple[Die, ...]
    omen: int | None = None
    omen_is_flagged: bool = False
    portrait: str = ""
    """The id of the roller's portrait, if they have one."""


class Picture(NamedTuple):
    """For a surface that can attach one. It only repeats what the card's text says."""

    alt_text: str
    dice: DicePicture | None = None
    gauge: Gauge | None = None
    battle_map: MapView | None = None
    art: str = ""
    """The digest of a picture that stands alone."""


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    body: tuple[Block, ...] = ()
    choices: tuple[Buttons | Menu, ...] = ()
    prompt: Prompt | None = None
    buttons: tuple[Button, ...] = ()
    more: tuple[Button, ...] = ()
    """Buttons that chat keeps behind More, since everyone there sees the same card. A web page shows them all."""
    tone: Tone = Tone.PLAIN
    number: int | None = None
    at: datetime | None = None
    reverted: bool = False
    reply_to: int | None = None
    calls_on: tuple[MemberId, ...] = ()
    """Members for whom the table waits."""
    picture: Picture | None = None
    is_speech: bool = False
    """It holds someone's words, and a page sets it as talk. Its title is the speaker, and narration has none."""
    portrait: str = ""
    """The path of its speaker's portrait."""
    small_print: tuple[Block, ...] = ()
    """What a panel says below its controls, on a surface that puts the odds first."""
    data: Mapping[str, object] = field(default_factory=dict)
    """What scripts get beside the text."""

    @property
    def all_buttons(self) -> tuple[Button, ...]:
        return (*(each for each in self.buttons if each.sign != MORE), *self.more)

    @property
    def footer(self) -> str:
        if self.number is None:
            return ""
        marks = [numbered(self.number), "private" if self.number < 0 else "", "reverted" if self.reverted else ""]
        return " · ".join(filter(None, marks))

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.title, *map(str, (*self.body, *self.small_print)), self.footer]))


def runs(label: str, spec: type[CommandSpec], style: Style = Style.PLAIN, /, **values: object) -> Button:
    """A button that runs a command at once, or opens its menu if anything is missing."""
    return Button(
        label, str(CommandControl(order(spec.name, **values))), style, spec.who is Who.STORYTELLER, sign=spec.sign
    )


def opens(label: str, spec: type[CommandSpec], style: Style = Style.PLAIN, /, **values: object) -> Button:
    """A button that opens a command's menu, with these values filled in."""
    control = CommandControl(order(spec.name, **values), opens=True)
    return Button(label, str(control), style, spec.who is Who.STORYTELLER, sign=spec.sign)


def time_in(game: Game, label: str, at: datetime) -> Time:
    return Time(label, at, in_words(at, zone_called(game[PREFERENCES].time_zone)))


def offered(offer: Offer) -> Button:
    return Button(offer.label, str(CommandControl(offer.order, offer.opens)), Style.PRIMARY)


def that_fit(buttons: Iterable[Button]) -> tuple[Button, ...]:
    """For buttons that carry someone's own text, which may be too long for one."""
    return tuple(button for button in buttons if len(button.control) <= LONGEST_CONTROL)
