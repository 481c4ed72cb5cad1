"""What a rule system supplies. Everything else in the services and adapters is the same for every game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.table.events import Events
from domain.table.state import Game
from projections.public import Snapshot
from projections.site import Page
from services.cards import Button
from services.catalogue import Catalogue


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
    adopt: Callable[[Game, Any], Events]
    """The events that add a snapshot's contents to a game."""
