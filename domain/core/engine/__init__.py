"""What rules are written in: values, state, events and refusals."""

from domain.core.engine.context import Context
from domain.core.engine.event_kinds import AboutAMember, Backstage, Erasing, Inert, Personal
from domain.core.engine.events import AnyEvent, Event, Events, tell
from domain.core.engine.refusal import Code, MissingField, Offer, Refusal
from domain.core.engine.state import Collection, Game, RevertPolicy, Slot
from domain.core.engine.values import Audience, Frozen, MemberId, Named, Principal, RawCommand, numbered, order
from domain.core.engine.words import Words

# fmt: off
__all__ = [
    "AboutAMember", "AnyEvent", "Audience", "Backstage", "Code", "Collection", "Context", "Erasing", "Event", "Events",
    "Frozen", "Game", "Inert", "MemberId", "MissingField", "Named", "Offer", "Personal", "Principal", "RawCommand",
    "Refusal", "RevertPolicy", "Slot", "Words", "numbered", "order", "tell",
]
# fmt: on
