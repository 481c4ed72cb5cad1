"""The Hierarchy Diagram: a Ruler above up to five axes of four tiers, with Outsiders apart."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

from domain.core.cast import CHARACTERS
from domain.core.commands import Command, Who
from domain.core.engine import Code, Collection, Context, Event, Events, Game, Named, Refusal, Slot
from domain.core.fields import NAME, Pick
from domain.core.wording import Option, fold
from domain.games.kodranni.sheet.dying import has_left_the_diagram
from domain.tools.world.entries import Kind, Met, note_met
from domain.tools.world.events import EntrySet

DEFAULT_AXES = ("Arms", "Faith", "Coin", "Blood")
MOST_AXES = 5
MOST_FIGURES = 1000


class Rung(StrEnum):
    """The game calls these tiers, as it does the sizes of dice."""

    HONOURED = "Honoured"
    TRUSTED = "Trusted"
    ACKNOWLEDGED = "Acknowledged"
    OUTCAST = "Outcast"


AXES = Slot("axes", tuple[Named, ...], ())
RULER = Slot("ruler", int, 0)
FIGURES = Collection("figures", int, Named)
"""Named NPCs who have no sheet."""
STANDING = Collection("standing", int, Rung)
OUTSIDERS = Collection("outsiders", int, str)
"""Each Outsider, and whom they belong to."""


def people(game: Game) -> list[Named]:
    everyone = [*game[CHARACTERS].values(), *game[FIGURES].values()]
    return [person for person in everyone if not has_left_the_diagram(game, person.id)]


def standing(game: Game, person: Named) -> dict[Named, Rung]:
    if has_left_the_diagram(game, person.id):
        return {}
    rungs = game[STANDING.of(person)]
    return {axis: rungs[axis.id] for axis in game[AXES] if axis.id in rungs}


def ruler(game: Game) -> Named | None:
    return next((person for person in people(game) if person.id == game[RULER]), None)


class AxisAdded(Event, topic="kodranni.axis-added.1"):
    axis: Named

    def evolve(self, game: Game) -> None:
        game[AXES] = (*game[AXES], self.axis)

    def told(self) -> str:
        return f"The Diagram gains the axis {self.axis}."


class AxisRenamed(Event, topic="kodranni.axis-renamed.1"):
    axis: Named
    name: str

    def evolve(self, game: Game) -> None:
        game[AXES] = tuple(Named(axis.id, self.name) if axis == self.axis else axis for axis in game[AXES])

    def told(self) -> str:
        return f"The axis {self.axis} is now called {self.name}."


class AxisRemoved(Event, topic="kodranni.axis-removed.1"):
    axis: Named

    def evolve(self, game: Game) -> None:
        game[AXES] = tuple(axis for axis in game[AXES] if axis != self.axis)

    def told(self) -> str:
        return f"The Diagram loses the axis {self.axis}, and every place on it."


class FigureNamed(Event, topic="kodranni.figure-named.1"):
    figure: Named

    def evolve(self, game: Game) -> None:
        game[FIGURES][self.figure.id] = self.figure
        note_met(game, Met(name=self.figure.name))


class Placed(Event, topic="kodranni.placed.1"):
    person: Named
    axis: Named
    before: Rung | None
    after: Rung | None

    def evolve(self, game: Game) -> None:
        if self.after:
            game[STANDING.of(self.person)][self.axis.id] = self.after
        else:
            del game[STANDING.of(self.person)][self.axis.id]

    def told(self) -> str:
        return f"{self.person} goes from {self.before or 'no place'} to {self.after or 'no place'} in {self.axis}."


class JoinedAsOutcast(Event, topic="kodranni.joined-as-outcast.1"):
    person: Named
    axes: tuple[Named, ...]

    def evolve(self, game: Game) -> None:
        game[STANDING.of(self.person)].update({axis.id: Rung.OUTCAST for axis in self.axes})


class RulerSet(Event, topic="kodranni.ruler-set.1"):
    before: Named | None
    after: Named | None

    def evolve(self, game: Game) -> None:
        game[RULER] = self.after.id if self.after else 0

    def told(self) -> str:
        return f"The Ruler’s seat passes from {self.before or 'nobody'} to {self.after or 'nobody'}."


class OutsiderSet(Event, topic="kodranni.outsider-set.1"):
    person: Named
    outside: bool
    faction: str = ""

    def evolve(self, game: Game) -> None:
        if self.outside:
            game[OUTSIDERS][self.person.id] = self.faction
            note_met(game, Met(name=self.faction, kind=Kind.FACTION))
            note_met(game, Met(name=self.person.name, within=self.faction))
        else:
            del game[OUTSIDERS][self.person.id]

    def told(self) -> str:
        if not self.outside:
            return f"{self.person} is an Outsider no longer."
        return f"{self.person} stands apart, as an Outsider{self.faction and f' ({self.faction})'}."


def rename_with_its_entry(event: Event, context: Context) -> Events:
    if isinstance(event, EntrySet) and event.entry.known_to is None and event.entry.former_names:
        name, former = event.entry.name, fold(event.entry.former_names[-1])
        figures = [each for each in context.game[FIGURES].values() if fold(each.name) == former and each.name != name]
        yield from (FigureNamed(figure=Named(each.id, name)) for each in figures)


def found_diagram(game: Game) -> Events:
    for name in DEFAULT_AXES:
        yield AxisAdded(axis=game.new(name))


def _check_axis_name(game: Game, name: str, renamed: Named | None = None) -> None:
    if any(fold(axis.name) == fold(name) and axis != renamed for axis in game[AXES]):
        raise Refusal(f"There is already an axis called {name}.")


def add_axis(game: Game, name: str) -> AxisAdded:
    _check_axis_name(game, name)
    if len(game[AXES]) >= MOST_AXES:
        raise Refusal(f"The Diagram has at most {MOST_AXES} axes. Remove one before adding {name}.", code=Code.LIMIT)
    return AxisAdded(axis=game.new(name))


def axes(context: Context) -> Sequence[Option[Named]]:
    return [Option(axis, axis.name) for axis in context.game[AXES]]


AXIS = Pick("axis", axes, bare=True)


class AddAxis(Command, command="axis add", who=Who.STORYTELLER, example="axis add Lore"):
    """Add an axis to the Diagram."""

    title: Annotated[str, NAME]

    def decide(self, context: Context) -> Events:
        yield add_axis(context.game, self.title)


class RenameAxis(Command, command="axis rename", who=Who.STORYTELLER, example="axis rename Coin Salt"):
    """Rename an axis. Everyone keeps their place."""

    axis: Annotated[Named, AXIS]
    title: Annotated[str, NAME]

    def decide(self, context: Context) -> Events:
        _check_axis_name(context.game, self.title, self.axis)
        yield AxisRenamed(axis=self.axis, name=self.title)


class RemoveAxis(Command, command="axis remove", who=Who.STORYTELLER, example="axis remove Faith"):
    """Remove an axis from the Diagram."""

    axis: Annotated[Named, AXIS]

    def decide(self, context: Context) -> Events:
        yield AxisRemoved(axis=self.axis)
