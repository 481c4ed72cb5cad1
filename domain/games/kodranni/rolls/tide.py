"""The Tide: one shared track for a contest between two sides. A routs at 0, and B at the far end."""

from collections.abc import Container, Iterable, Sequence
from enum import StrEnum
from typing import Annotated

from domain.core.commands import Command, Who
from domain.core.engine import (
    Collection,
    Context,
    Event,
    Events,
    Frozen,
    Game,
    MissingField,
    Named,
    Offer,
    Refusal,
    Slot,
    numbered,
    order,
)
from domain.core.engine.context import LooseEnd
from domain.core.fields import NAME, NAME_LENGTH, Number, Pick, Several, Text, among
from domain.core.wording import Option, counted, fold
from domain.games.kodranni.community.myths import ON_TIDES, Kind, in_force, taggable
from domain.games.kodranni.rolls.omens import OMEN_SIDES

HEAVIEST = 50


class Side(StrEnum):
    A = "A"
    B = "B"

    @property
    def other(self) -> "Side":
        return Side.B if self is Side.A else Side.A


class Size(StrEnum):
    SMALL = "small"
    SKIRMISH = "skirmish"
    BATTLE = "battle"


class Footing(StrEnum):
    EQUAL = "equal"
    SLIGHT = "slight"
    SEVERE = "severe"


SCALE = {Size.SMALL: 1, Size.SKIRMISH: 2, Size.BATTLE: 3}
"""Both the margin per step and the number of Omen faces in each band."""
FACES_LOST = {Footing.EQUAL: 0, Footing.SLIGHT: 1, Footing.SEVERE: 2}


UNNAMED = {Side.A: "the company", Side.B: "the foe"}


class Tide(Frozen):
    name: str
    size: Size
    length: int
    marker: int
    per_step: int
    against_a: tuple[int, ...]
    """The Omen faces that move the marker toward A's rout."""
    against_b: tuple[int, ...]
    us: str = ""
    """The name of side A, if it was given one."""
    them: str = ""

    def name_of(self, side: Side) -> str:
        return (self.us if side is Side.A else self.them) or UNNAMED[side]

    @property
    def routed(self) -> Side | None:
        return Side.A if self.marker == 0 else Side.B if self.marker == self.length else None

    def omen_against(self, omen: int) -> Side | None:
        return Side.A if omen in self.against_a else Side.B if omen in self.against_b else None


TIDES = Collection("tides", int, Tide)
OPEN_TIDE = Slot("open-tide", int, 0)


def band(side: Side, size: Size, footing: Footing, pressed: Side | None) -> tuple[int, ...]:
    """The faces toward `side`'s rout. The pressed side keeps its bad faces, and has fewer good ones."""
    width = max(1, SCALE[size] - (FACES_LOST[footing] if pressed is side.other else 0))
    first = 1 if side is Side.A else OMEN_SIDES - width + 1
    return tuple(range(first, first + width))


class TideOpened(Event, topic="kodranni.tide-opened.1"):
    tide: Tide
    myths: tuple[Named, ...] = ()

    def evolve(self, game: Game) -> None:
        game[TIDES][game.number] = self.tide
        game[OPEN_TIDE] = game.number

    def told(self) -> str:
        return f"A Tide opens: {self.tide.name}, at {self.tide.marker} of {self.tide.length}."


class TideMoved(Event, topic="kodranni.tide-moved.1"):
    tide: int
    before: int
    after: int
    by_omen: bool
    loser: str = ""
    """The name of the side that it moves against, if that has one."""

    def evolve(self, game: Game) -> None:
        # It moves by its steps, so that an earlier exchange can be reverted alone unless that would change a rout.
        tide, steps = game[TIDES][self.tide], self.after - self.before
        moved = tide.model_copy(update={"marker": max(0, min(tide.length, tide.marker + steps))})
        game[TIDES].shift(self.tide, moved, by=(steps, moved.routed))

    def told(self) -> str:
        steps = counted(abs(self.after - self.before), "step")
        side = Side.A if self.after < self.before else Side.B
        cause = "Omen" if self.by_omen else "margin"
        return f"The {cause} moves the Tide {steps} against {self.loser or UNNAMED[side]}, to {self.after}."

    def follows(self) -> Iterable[int]:
        return (self.tide,)


class TideClosed(Event, topic="kodranni.tide-closed.1"):
    tide: int
    final: Tide

    def evolve(self, game: Game) -> None:
        game[OPEN_TIDE] = 0
        # Rewritten unchanged, so that an earlier move cannot be reverted without the closing too.
        game[TIDES][self.tide] = self.final

    def told(self) -> str:
        if side := self.final.routed:
            # A name may be singular or plural, so it is not made the subject of a verb.
            rout = (
                f"It is a rout, and a defeat for {self.final.name_of(side)}"
                if self.final.us or self.final.them
                else f"{UNNAMED[side].capitalize()} is routed"
            )
            return f"{rout}, and the Tide of {self.final.name} is over."
        return f"The Tide of {self.final.name} is closed, at {self.final.marker} of {self.final.length}."

    def follows(self) -> Iterable[int]:
        return (self.tide,)


def push(game: Game, toward_rout_of: Side, steps: int, *, by_omen: bool) -> Events:
    """The first end reached closes the Tide, and nothing moves it afterwards."""
    number = game[OPEN_TIDE]
    if not (number and steps):
        return
    tide = game[TIDES][number]
    after = max(0, min(tide.length, tide.marker + (-steps if toward_rout_of is Side.A else steps)))
    loser = tide.us if toward_rout_of is Side.A else tide.them
    yield TideMoved(tide=number, before=tide.marker, after=after, by_omen=by_omen, loser=loser)
    if game[TIDES][number].routed:
        yield TideClosed(tide=number, final=game[TIDES][number])


PRESETS = {"even": (6, 6), "brief": (3, 3), "long": (10, 10), "outnumbered": (4, 8), "superior": (8, 4)}
_PRESETS = [
    Option(name, name, f"The company is routed in {a} steps, and the foe in {b - 1}")
    for name, (a, b) in PRESETS.items()
]


def _weight(side: Side) -> Number:
    def preset(context: Context) -> int | None:
        return PRESETS[context.given["preset"]][side is Side.B] if "preset" in context.given else None

    return Number(f"Weight of {UNNAMED[side]}", 2, HEAVIEST, suggest=preset, usual=lambda context: range(2, 21))


def sides_called(us: str, them: str) -> Sequence[Option[Side]]:
    return [
        Option(Side.A, us or UNNAMED[Side.A].capitalize(), aliases=("A", "us")),
        Option(Side.B, them or UNNAMED[Side.B].capitalize(), aliases=("B", "them")),
    ]


def _new_sides(context: Context) -> Sequence[Option[Side]]:
    return sides_called(context.given.get("us", ""), context.given.get("them", ""))


def _uneven(context: Context) -> bool:
    return context.given.get("footing", Footing.EQUAL) is not Footing.EQUAL


class OpenTide(Command, command="tide open", who=Who.STORYTELLER, example="tide open The ford a:6 b:12 size:battle"):
    """Open a Tide. Players' characters are with the company unless they say otherwise."""

    button = "Open a Tide"
    verb = "Open the Tide"
    title: Annotated[str, NAME] = "the fray"
    us: Annotated[str, Text("The company’s name", NAME_LENGTH)] = ""
    them: Annotated[str, Text("The foe’s name", NAME_LENGTH)] = ""
    preset: Annotated[str, Pick("balance", lambda context: _PRESETS, buttons=True)] = ""
    a: Annotated[int, _weight(Side.A)]
    b: Annotated[int, _weight(Side.B)]
    size: Annotated[Size, Pick("size", among(Size, {Size.SMALL: ("small skirmish",)}))]
    footing: Annotated[Footing, Pick("footing", among(Footing))] = Footing.EQUAL
    pressed: Annotated[Side | None, Pick("pressed side", _new_sides, when=_uneven)] = None
    myths: Annotated[tuple[Named, ...], Several("active Myth", taggable(ON_TIDES), key="myth", seldom=True)] = ()

    @classmethod
    def usual_keys(cls, context: Context) -> Container[str]:
        return ("name", "preset", "size", "footing", "pressed")

    def decide(self, context: Context) -> Events:
        game = context.game
        if number := game[OPEN_TIDE]:
            raise Refusal(
                f"{game[TIDES][number].name} ({numbered(number)}) is still open. Use “tide close” first.",
                Offer("Close it", order(CloseTide.name)),
            )
        if self.footing is not Footing.EQUAL and not self.pressed:
            raise MissingField("pressed", f"Which side has the {self.footing} disadvantage in footing?")
        if self.footing is Footing.EQUAL and self.pressed:
            raise MissingField("footing", f"How hard is {UNNAMED[self.pressed]} pressed: slight or severe?")
        if self.us and fold(self.us) == fold(self.them):
            raise Refusal(f"Both sides are called {self.us}. Give them different names.")

        def mythic(kind: Kind) -> int:
            return sum(effect.amount for _, effect in in_force(game, self.myths, [kind]))

        length = self.a + self.b - 1
        tide = Tide(
            name=self.title,
            size=self.size,
            length=length,
            marker=max(1, min(length - 1, self.a + mythic(Kind.TIDE_START))),
            per_step=max(1, SCALE[self.size] + mythic(Kind.TIDE_STEP)),
            against_a=band(Side.A, self.size, self.footing, self.pressed),
            against_b=band(Side.B, self.size, self.footing, self.pressed),
            us=self.us,
            them=self.them,
        )
        yield TideOpened(tide=tide, myths=self.myths)


class CloseTide(Command, command="tide close", who=Who.STORYTELLER):
    """Close the open Tide where it stands."""

    button = "Close the Tide"
    verb = "Close the Tide"
    sign = "🏁"

    def decide(self, context: Context) -> Events:
        if not (number := context.game[OPEN_TIDE]):
            raise Refusal("No Tide is open.")
        yield TideClosed(tide=number, final=context.game[TIDES][number])


def _describe(game: Game) -> str:
    tide = game[TIDES].get(game[OPEN_TIDE])
    return f"{tide.name}, at {tide.marker} of {tide.length}" if tide else ""


UNENDED_TIDE = LooseEnd("Tide", _describe, CloseTide().decide)
