"""A toy rule system, made only of what a system may supply. A ferry is rowed by day, and night falls by a timer."""

from datetime import timedelta
from typing import Annotated

from domain.core.asides import Aside
from domain.core.cast import Entered, Presence, acting, newcomer, reader_for, target
from domain.core.commands import Command, Who
from domain.core.engine import Collection, Event, Named, RawCommand, Refusal, Slot
from domain.core.fields import Number, Text
from domain.core.timers import set_timer
from domain.tools.turns.initiative import Initiative
from services.cards.model import runs
from services.features.core.help import Help
from services.features.core.part import TABLE
from services.features.tools.part import TOOLS
from services.registry import SYSTEMS
from services.systems.system import Part, System, Systems

IS_NIGHT = Slot("night", bool, False)
EXPERIENCE = Collection("experience", int, int, 0)
ITEMS = Collection("items", int, str, "")
"""Kodranni has a collection of this name too."""


class Rowed(Event, topic="ferry.rowed.1"):
    rower: Named
    strokes: int

    def evolve(self, game):
        pass

    def told(self):
        return f"{self.rower} rows {self.strokes} strokes."


class Learned(Event, topic="ferry.learned.1"):
    rower: Named
    points: int

    def evolve(self, game):
        game[EXPERIENCE].add(self.rower.id, self.points)

    def told(self):
        return f"{self.rower} gains {self.points} experience."


class Pocketed(Event, topic="ferry.pocketed.1"):
    rower: Named
    item: Named

    def evolve(self, game):
        game[ITEMS][self.rower.id] = self.item.name

    def told(self):
        return f"{self.rower} pockets {self.item}."


class Announced(Event, topic="ferry.announced.1"):
    words: str

    def evolve(self, game):
        pass

    def told(self):
        return self.words


class NightFell(Event, topic="ferry.night-fell.1"):
    def evolve(self, game):
        game[IS_NIGHT] = True

    def told(self):
        return "Night falls."


class Create(Command, command="create"):
    """Come aboard."""

    called: Annotated[str, Text("Name", 60, bare=True, key="name")]

    def decide(self, context):
        who = newcomer(context.game, self.called)
        yield Entered(character=who, presence=Presence.PLAYING, player=context.actor.member)


class Row(Command, command="row", who=Who.BY_REQUEST):
    """Take the oars, if the Storyteller agrees."""

    rower: Annotated[Named, acting(Presence.PLAYING)]
    oars: Annotated[int, Number("Oars", 1, 2)] = 1

    def decide(self, context):
        yield Rowed(rower=self.rower, strokes=sum(context.dice(6) for _ in range(self.oars)))


class Search(Command, command="search", who=Who.STORYTELLER):
    """Have someone search the hold. Only they learn what they find."""

    rower: Annotated[Named, target(Presence.PLAYING)]

    def decide(self, context):
        finds = (context.game.new("a coin"), context.game.new("a key"))
        yield Announced(words=f"{self.rower} searches the hold.")
        pocketed = tuple(Pocketed(rower=self.rower, item=each) for each in finds)
        yield Aside(events=pocketed, to=(reader_for(context.game, self.rower),))


class Dusk(Command, command="dusk", who=Who.STORYTELLER):
    """Have night fall in an hour."""

    def decide(self, context):
        yield Announced(words="The sun is low.")
        yield set_timer(context.game, "dusk", context.now + timedelta(hours=1), RawCommand(Nightfall.name, {}))


class Nightfall(Command, command="nightfall", who=Who.STORYTELLER):
    """End the day."""

    def decide(self, context):
        if context.game[IS_NIGHT]:
            raise Refusal("It is night already.")
        yield NightFell()


class BowFirst(Command, command="initiative"):
    """Say who goes first."""

    def decide(self, context):
        yield Announced(words="The bow goes first.")


def only_by_day(command, context):
    if isinstance(command, Row) and context.game[IS_NIGHT]:
        raise Refusal("Nobody rows at night.")


def learn_from_rowing(event, context):
    if isinstance(event, Rowed):
        yield Learned(rower=event.rower, points=event.strokes)


RULES = Part(
    declared=[IS_NIGHT, EXPERIENCE, ITEMS, Rowed, Learned, Pocketed, Announced, NightFell],
    chapters={"The ferry": (Row, Create, Search, Dusk, Nightfall, BowFirst)},
    gates=[only_by_day],
    reactions=[learn_from_rowing],
    replaces=[Initiative],
)
FERRY = System("ferry", (RULES, TOOLS, TABLE), shortcuts=(runs("Help", Help),))
WITH_FERRY = Systems(*SYSTEMS.values(), FERRY)
