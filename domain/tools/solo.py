"""What games that run themselves share: the Storyteller may be the only player, and buttons move the story on."""

from dataclasses import replace
from enum import StrEnum
from typing import Self

from domain.core.cast import Presence, acting, current, own_character, party
from domain.core.engine import Code, Context, Named, Offer, Refusal, order
from domain.core.fields import Number, never

LOOK = "look"
"""The command that says how things stand, and offers what can be done next."""
WHAT_NOW = Offer("What now?", order(LOOK))
OFFERED_AT = Number(
    "When it was offered", 0, 999_999_999, key="at", when=never, is_a_guard=True, usual=lambda context: ()
)


class SoloWay(StrEnum):
    """A kind of choice that a character may have. Its value is also the name of the AI's move."""

    cues: str
    """The everyday words that hint at it."""
    purpose: str
    """When a model should choose it. Empty where its move needs fields, and so is written out."""
    samples: tuple[str, ...]

    def __new__(cls, name: str, cues: str = "", purpose: str = "", *samples: str) -> Self:
        way = str.__new__(cls, name)
        way._value_, way.cues, way.purpose, way.samples = name, cues, purpose, samples
        return way


def hero(context: Context) -> Named | None:
    """The actor's own character. A Storyteller who has none in play means the only one who is."""
    own, living = current(context.game, context.actor), party(context.game)
    if context.actor.storyteller and own not in living and len(living) == 1:
        return living[0]
    return own_character(context)


def _is_unclear(context: Context) -> bool:
    return context.actor.storyteller and len(party(context.game)) > 1


HERO = replace(acting(Presence.PLAYING), suggest=hero, when=_is_unclear)


def check_still(offered_at: int | None, now: int) -> None:
    """Refuses a second tap, a second player's, or one on an old card, so that nothing moves on twice."""
    if offered_at not in (None, now):
        raise Refusal("Things have moved on since that was offered.", WHAT_NOW, code=Code.STALE)
