"""What a rule system supplies. Everything else in the services and adapters is the same for every game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.table.context import Context
from domain.table.events import Events
from domain.table.state import Game
from domain.table.values import Principal
from projections.public import Snapshot
from projections.site import Page
from services.cards.model import Button, Card
from services.systems.catalogue import Catalogue


class MemberPage(NamedTuple):
    label: str
    draw: Callable[[Context, Mapping[str, str]], Page]
    is_offered: Callable[[Game, Principal], bool]


@dataclass(frozen=True)
class System:
    name: str
    catalogue: Catalogue
    shortcuts: tuple[Button, ...]
    """What a table reaches for most, for help's first card and the browser's bar."""
    found: Callable[[Game], Events]
    """What a new campaign starts with."""
    snapshot_model: type[Snapshot]
    snapshot: Callable[[Game], Snapshot]
    pages: Callable[[Any], dict[str, Page]]
    """The public pages of a snapshot, by path."""
    styles: tuple[str, ...]
    scene: Callable[[Game], list[Card]]
    """What the shared screen shows beside the latest rolls."""
    desk: Callable[[Game], dict[str, list[Card]]]
    member_pages: Mapping[str, MemberPage]
    adopt: Callable[[Game, Any], Events]
    """The events that add a snapshot's contents to a game."""
    present_pages: Callable[[Game], dict[str, Page]] = lambda game: {}
    """Public pages that are never shown as they once stood, since what they held may since have been withdrawn."""
    translate: Callable[[dict[str, Any]], tuple[dict[str, Any], list[str]]] = lambda document: (document, [])
    """Turns another program's export into a snapshot, and says what it left behind."""
