"""What rules are written in: values, state, events and refusals."""

from domain.core.engine.context import Context
from domain.core.engine.events import AnyEvent, Event, Events, tell
from domain.core.engine.refusal import Code, MissingField, Offer, Refusal
from domain.core.engine.state import Collection, Game, RevertPolicy, Slot
from domain.core.engine.values import Audience, Frozen, MemberId, Named, Principal, RawCommand, numbered, order
from domain.core.engine.words import Words

# fmt: off
__all__ = [
    "AnyEvent", "Audience", "Code", "Collection", "Context", "Event", "Events", "Frozen", "Game", "MemberId",
    "MissingField", "Named", "Offer", "Principal", "RawCommand", "Refusal", "RevertPolicy", "Slot", "Words", "numbered",
    "order", "tell",
]
# fmt: on
