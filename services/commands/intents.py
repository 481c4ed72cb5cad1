"""What an adapter brings to a table, and what it gets back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from domain.core.actions import Action
from domain.core.engine import Code, Principal, RawCommand
from domain.core.wording import counted
from services.cards.model import Card
from services.members.people import Account


@dataclass(frozen=True, slots=True)
class Surface:
    """How much of a menu a platform can show at once."""

    room: int
    """For a panel's choices, counting each button, each menu and each row that holds them."""
    menu_size: int
    menus_to_a_page: int = 1
    brief_rows: int | None = None
    """Rows for the choices of a panel that must fit a phone. With None there is room for all, and no More."""
    stepwise: bool = False
    """It shows one field at a time."""
    lists_commands: bool = False
    """It keeps one list of commands for a whole server."""
    has_controls: bool = True
    is_a_page: bool = False
    """A panel is a form, which shows each field's value and folds away those that are seldom wanted."""
    takes_deeds: bool = False
    """In a solo game, a line that is no command says what the character does."""


DISCORD_APP = "https://discord.com"

ROOMY = Surface(room=10_000, menu_size=10_000)
BROWSER = Surface(room=10_000, menu_size=10_000, is_a_page=True, takes_deeds=True)
TERMINAL = Surface(room=10_000, menu_size=10_000, stepwise=True, takes_deeds=True)
TEXT_ONLY = Surface(room=10_000, menu_size=10_000, has_controls=False)


@dataclass(frozen=True, slots=True)
class Caller:
    actor: Principal
    delivery: str
    """The same each time that one interaction is delivered."""
    surface: Surface = ROOMY
    site: str | None = None
    """Where this person can reach the site, if they can."""
    account: Account | None = None
    chats: Mapping[str, str] = field(default_factory=lambda: {"discord": DISCORD_APP})
    """The address of each platform's app to which this person can be sent."""


@dataclass(frozen=True, slots=True)
class Typed:
    line: str
    reply_to: int | None = None
    is_to_be_said: bool = False
    """It came by a button that says the line aloud."""
    is_late: bool = False
    """It was given while the bot was away. The story may have moved on, so its author is asked before it runs."""


@dataclass(frozen=True, slots=True)
class Ordered:
    order: RawCommand
    reply_to: int | None = None
    opens: bool = False
    supersedes: int | None = None
    """The request whose place it takes, once its menu is submitted."""


@dataclass(frozen=True, slots=True)
class Pressed:
    control: str
    chosen: tuple[str, ...] = ()
    written: Mapping[str, str] = field(default_factory=dict)
    is_late: bool = False


Intent = Typed | Ordered | Pressed


@dataclass(frozen=True, slots=True)
class Answer:
    card: Card | None = None
    """For the caller alone."""
    action: Action | None = None
    posted: Card | None = None
    """The action's public card. Only the log posts it to a channel."""
    objection: str = ""
    """Why nothing was done, in words fit for a surface with no buttons."""
    panel: str = ""
    """The id of the panel that `card` shows."""
    is_brief: bool = False
    """That panel must fit a phone."""
    again: str = ""
    """A control that shows the card afresh and changes nothing, for a surface that keeps it current."""
    wants_text: bool = False
    """The card's prompt is what the caller needs next."""
    is_said_already: bool = False
    """A flooder has had this refusal. A surface that answers in the open keeps its channel free by staying silent."""
    confidential: bool = False
    """`card` draws on a secret. A surface that answers in the open must send it some other way."""

    unread: int = 0
    """How many letters wait for the caller."""
    code: Code | None = None
    """The objection's."""
    result: BaseModel | None = None
    """A query's facts, for programs."""

    @property
    def text(self) -> str:
        return self.objection or "\n\n".join(str(card) for card in (self.posted, self.card) if card)

    @property
    def receipt(self) -> str:
        """For a caller who has no card of their own, and must be told something."""
        waiting = f"\nYou have {counted(self.unread, 'notice')} to read, with “notices”." if self.unread else ""
        return (
            f"{self.posted.footer} is on the record: {self.posted.title or 'your words'}{waiting}"
            if self.posted
            else ""
        )

    @property
    def is_for_its_thread(self) -> bool:
        """Whether the private thread gets the action's card from the log, so that its caller needs no copy."""
        return self.action is not None and self.action.lead.is_for_its_thread()

    @property
    def is_refusal(self) -> bool:
        return bool(self.objection) and not self.panel
