"""What a rule system puts on the browser's game screen, beside the feed that every game has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.core.engine import Context, Event, Game, Named
from services.cards.model import Button, Card


class Meter(NamedTuple):
    label: str
    value: int
    most: int
    shape: str = ""
    """The ornament that counts it, such as "flame". With none it is a bar."""


class Vitals(NamedTuple):
    """How a character or a foe is holding up."""

    name: str
    meters: Sequence[Meter] = ()
    remark: str = ""
    alarm: str = ""
    """A state that nobody may miss, such as Dying."""
    buttons: Sequence[Button] = ()


class Chip(NamedTuple):
    """One of the things that a character does most, a tap away."""

    button: Button
    figure: str


class Hand(NamedTuple):
    chips: Sequence[Chip] = ()
    others: Sequence[Chip] = ()
    """Folded away until they are asked for."""
    others_label: str = ""
    stays_in_view: bool = False
    """The game goes on by these, so a phone shows the first of them unasked."""


class Group(NamedTuple):
    title: str
    members: Sequence[Vitals]
    buttons: Sequence[Button] = ()


class Moment(NamedTuple):
    headline: str
    detail: str = ""


@dataclass(frozen=True)
class Screen:
    vitals: Callable[[Game, Named], Vitals] = lambda game, who: Vitals(who.name)
    hand: Callable[[Game, Named], Hand] = lambda game, who: Hand()
    """For a character who is in play."""
    hand_label: str = "Skills"
    groups: Callable[[Context], Sequence[Group]] = lambda context: ()
    """For the Storyteller: the party, and whoever else they run."""
    for_anyone: Sequence[Button] = ()
    """The Storyteller's usual commands, for a card that has no room to offer them for each character."""
    pins: Callable[[Context], Sequence[Card]] = lambda context: ()
    """What stays in view while it lasts, such as an open Tide."""
    at_the_elbow: Callable[[Game], Sequence[Card]] = lambda game: ()
    """What the Storyteller looks up now and then, which is folded under its title."""
    awaits: Callable[[Context], Iterable[int]] = lambda context: ()
    """The public cards that wait for this member, besides calls and requests."""
    founding: Callable[[Game], Sequence[Button]] = lambda game: ()
    """What the Storyteller may want to settle before the first game session."""
    moment: Callable[[Event], Moment | None] = lambda event: None
    """What the shared screen makes of an event that turns the story."""
    plights: Callable[[Game], Sequence[Moment]] = lambda game: ()
    """What the shared screen proclaims for as long as it is so."""
    is_solo: Callable[[Game], bool] = lambda game: False
    """The game runs itself, so the Storyteller gets a player's screen, and words that are no command are a deed."""
    mood: Callable[[Game], str] = lambda game: ""
    """It names the host's audio file that the screen plays."""
