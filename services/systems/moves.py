"""What a rule system lets an AI do. The model only picks a move and fills in its fields, and the rules do the rest."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from domain.core.cast import party, persona
from domain.core.engine import Context, Event, Game, Named, RawCommand
from domain.core.fields import Schema
from domain.core.wording import fold
from domain.core.wording.cues import Cues
from domain.tools.ai.turns import Speaker
from domain.tools.solo import SoloWay

MOST_NAMES = 20

Values = Mapping[str, Any]


class Sample(NamedTuple):
    """Words that call for a move, and the fields that they give. Small models learn more from these than from rules."""

    words: str
    values: Values | None = None


class Reads(Enum):
    """Where the facts for a move's prose come from."""

    HELP = auto()
    RECORD = auto()
    GAME_SESSION = auto()
    LATELY = auto()
    SCENE = auto()


class Prose(NamedTuple):
    brief: str
    reads: Reads
    sentences: int = 2
    kept_by: Callable[[str, Context, str], RawCommand] | None = None
    """Makes a draft of the prose, given the request's words. It will be public, so it draws on nothing secret."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Move:
    name: str
    purpose: str
    """Completes "Choose it when…"."""
    samples: Sequence[Sample]
    cues: str = ""
    """Words and phrases that hint at it, with commas between them."""
    field_cues: Mapping[str, Cues] = field(default_factory=dict)
    is_legal: Callable[[Context], bool] = lambda context: True
    brief: str = ""
    """How to fill in its fields."""
    fields: Callable[[Context, str], Mapping[str, Schema]] = lambda context, words: {}
    """Their JSON schemas. The context is that of the answer's audience, and a name is an enumeration of what exists."""
    orders: Callable[[Values, Context], Sequence[RawCommand]] = lambda values, context: ()
    """A game master's move gives one at most, so that one revert takes it back."""
    meaning: Callable[[str, Context], Sequence[RawCommand]] | None = None
    """In place of `fields` and `orders`, where the engine can tell the rest from the player's words."""
    prose: Prose | None = None
    speaker: Callable[[Game], Speaker] | None = None
    """It is answered in this voice, and changes nothing."""
    for_players: bool = True
    for_storyteller: bool = True
    is_a_suggestion: bool = False
    """Its orders become buttons for the asker, as a player's own roll must."""
    runs_the_game: bool = False
    """It is a game master's move, which applies at once where the AI is the game master."""

    def orders_for(self, values: Values, words: str, context: Context) -> Sequence[RawCommand]:
        return self.meaning(words, context) if self.meaning else self.orders(values, context)


class Narrator(NamedTuple):
    """How an AI game master tells what was stored."""

    voice: Callable[[Game], str] = lambda game: "You are the game master of a tabletop role-playing game."
    setting: Callable[[Game, Named | None], Sequence[str]] = lambda game, character: ()
    """Where things stand, in a few plain sentences."""
    gist: Callable[[Event], str] = lambda event: event.told()
    """What it is told of an event. A small model tells a better story if it is spared the dice."""
    samples: Sequence[tuple[str, str]] = ()
    """Facts, and a good telling of them."""


def one_of(names: Iterable[object]) -> Schema:
    return {"type": "string", "enum": list(dict.fromkeys(map(str, names)))}


def number(least: int, most: int) -> Schema:
    """As an enumeration, which every provider can hold a model to."""
    return {"type": "integer", "enum": list(range(least, most + 1))}


def text(length: int) -> Schema:
    return {"type": "string", "maxLength": length}


def several(each: Schema, most: int, least: int = 0) -> Schema:
    return {"type": "array", "items": each, "minItems": least, "maxItems": most}


def record(fields: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": dict(fields), "required": list(fields), "additionalProperties": False}


def named_in(words: str, names: Iterable[object]) -> list[str]:
    """Those that the words name, by any word of three letters or more."""
    said = {word.removesuffix("s") for word in re.findall(r"\w{3,}", fold(words))} - {"the"}
    return [str(name) for name in names if said & {word.removesuffix("s") for word in fold(str(name)).split()}]


def party_member(context: Context, words: str, *besides: str) -> Schema:
    """Whoever the words name, or else anyone. A player means their own character, unless they name another."""
    members, own = party(context.game), persona(context)
    names = named_in(words, members) or list(map(str, [own] if own else members))
    return one_of([*names[:MOST_NAMES], *besides] or ["nobody"])


def solo_move(way: SoloWay, is_a_choice: Callable[[Any, Context], bool], **particulars: Any) -> Move:
    """The game master's move that takes one of a character's present choices."""
    usual: dict[str, Any] = {"purpose": way.purpose, "samples": list(map(Sample, way.samples)), "cues": way.cues}
    return Move(name=way, is_legal=partial(is_a_choice, way), runs_the_game=True, **usual | particulars)


DESCRIBE = Move(
    name="describe",
    purpose="the player only looks, listens, waits or speaks, and nothing is at stake",
    samples=(Sample("I take in the view"),),
    cues="look at, watch, wait, listen, smell, describe, what do i see",
    runs_the_game=True,
)
