"""Each meaningful action in a perilous place marks a watch, and the sixth changes the situation."""

from domain.core.cast import party
from domain.core.engine import Event, Events, Game, Named, Slot
from domain.games.chaos.adventure.encounters import encounter_in, meet
from domain.games.chaos.adventure.wounds import suffer_a_blow
from domain.games.chaos.core.cards import Tag
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.clock import after
from domain.games.chaos.core.scenes import SCENE, Mood, Narrated, Peril, decks_referee, scene_changed
from domain.games.chaos.core.sheets import SILVER, is_alive, silver_changed
from domain.games.chaos.core.tables import Table
from domain.games.chaos.core.turns import Turn

WATCH_MINUTES = 10
WATCHES_TO_A_CHANGE = 6
WATCHES_LOST = 2

WATCHES = Slot("chaos-watches", int, 0)


class WatchMarked(Event, topic="chaos.watch-marked.1"):
    count: int
    explains: bool = False
    is_passing: bool = False
    """Another follows at once, and tells the count."""

    @property
    def is_the_last(self) -> bool:
        return self.count == WATCHES_TO_A_CHANGE

    def evolve(self, game: Game) -> None:
        game[WATCHES] = self.count % WATCHES_TO_A_CHANGE

    def told(self) -> str:
        if self.is_the_last:
            return "The sixth watch passes, and the situation changes."
        why = " Each room or deed takes one, and at the sixth something changes." * self.explains
        return f"Watch {self.count} of {WATCHES_TO_A_CHANGE}.{why}" if self.count and not self.is_passing else ""


def mark_a_watch(chance: Chance, who: Named | None, *, is_passing: bool = False) -> Events:
    game = chance.game
    earlier = [each for each in game.played if isinstance(each, WatchMarked)]
    is_the_first = len(earlier) == game[WATCHES] and all(each.is_passing for each in earlier)
    yield (marked := WatchMarked(count=game[WATCHES] + 1, explains=is_the_first, is_passing=is_passing))
    yield after(game, WATCH_MINUTES)
    if not marked.is_the_last:
        return
    change = chance.draw(Table.CHANGES)
    yield Narrated(text=change.whole)
    # A person who referees makes of the card what they will.
    if who is None or game[SCENE].is_safe or not decks_referee(game):
        return
    if Tag.DARK in change.tags:
        yield scene_changed(game, is_dark=True, mood=Mood.DARK)
    perils = {Tag.CREATURE: Peril.WAKES, Tag.HURTS: Peril.HURTS, Tag.COSTS: Peril.COSTS}
    if peril := next((peril for tag, peril in perils.items() if tag in change.tags), None):
        yield from suffer(chance, who, peril, "an ill hour")


def take_time(chance: Chance, who: Named, watches: int = 1) -> Events:
    """What a meaningful action costs."""
    for left in reversed(range(watches)):
        if not chance.game[SCENE].is_safe and is_alive(chance.game, who):
            yield from mark_a_watch(chance, who, is_passing=bool(left))


def suffer(chance: Chance, who: Named, peril: Peril, cause: str) -> Events:
    game = chance.game
    match peril:
        case Peril.HURTS:
            yield from suffer_a_blow(chance, who, cause, -1, "for a mishap")
        case Peril.COSTS if game[SILVER][who.id]:
            yield silver_changed(game, who, -chance.behind_the_screen(2))
        case Peril.DELAYS:
            yield from take_time(chance, who, WATCHES_LOST)
        case Peril.WAKES if not encounter_in(game):
            yield from meet(chance)


class MarkWatch(Turn, command="watch"):
    """Mark a watch of ten minutes. The sixth draws a change in the situation."""

    button = "Mark a watch"

    def play(self, chance: Chance) -> Events:
        return mark_a_watch(chance, next(iter(party(chance.game)), None))
