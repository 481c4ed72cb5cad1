"""Trying something whose outcome is in doubt, by a Trait or by the odds."""

from typing import Annotated

from domain.core.commands import Who
from domain.core.engine import Events, Game, Refusal
from domain.games.chaos.adventure.encounters import encounter_in, require_peace
from domain.games.chaos.adventure.watches import suffer, take_time
from domain.games.chaos.core.chance import Chance
from domain.games.chaos.core.rolls import Attempt, Modifier, Roll, Rolled, Stakes, stakes_for
from domain.games.chaos.core.scenes import SCENE, Narrated, Obstacle, decks_referee, scene_changed
from domain.games.chaos.core.sheets import TRAIT, Trait
from domain.games.chaos.core.tables import Table
from domain.games.chaos.core.turns import Deed, Doing, ForTheDecks
from domain.tools.solo import WHAT_NOW

WATCHES_TO_GO_ROUND = 4


def obstacle_in(game: Game) -> Obstacle | None:
    """A creature comes first."""
    return None if encounter_in(game) else game[SCENE].obstacle


class TraitRoll(Roll, command="test", example="test DEX risky", aliases=("roll", "r", "check")):
    """Roll 3d6 under a Trait. If something is in your way, this is how you get past it."""

    button = "Roll a Trait"
    may_mean_dice = True
    trait: Annotated[Trait, TRAIT]

    def stakes(self, game: Game) -> Stakes:
        obstacle = obstacle_in(game)
        roundabout = Modifier("the hard way", -1 if obstacle and obstacle.trait is not self.trait else 0)
        return stakes_for(game, self.character, Attempt.TEST, self.stated, roundabout, trait=self.trait)

    def follow(self, chance: Chance, roll: Rolled) -> Events:
        if obstacle := obstacle_in(chance.game):
            yield from self._get_past(chance, obstacle, roll)
        elif self.asked and decks_referee(chance.game):
            # Nobody else is there to say what came of it.
            yield Narrated(text=chance.draw(Table.FAVOURS if roll.succeeds else Table.SETBACKS).whole)
        if not encounter_in(chance.game):
            yield from take_time(chance, self.character)

    def _get_past(self, chance: Chance, obstacle: Obstacle, roll: Rolled) -> Events:
        """A failure gets past it too, at a price, so that one bad roll never stops the story."""
        as_written = obstacle.if_passed if self.trait is obstacle.trait else ""
        passed = as_written or "You find a way of your own, and it works."
        yield scene_changed(chance.game, obstacle=None)
        yield Narrated(text=passed if roll.succeeds else obstacle.if_failed or "You get past, but it goes badly.")
        if not roll.succeeds:
            yield from suffer(chance, self.character, obstacle.peril, obstacle.name.lower())


class GoRound(ForTheDecks, Deed, command="detour", who=Who.BY_REQUEST):
    """Find a way round whatever is in your way. It needs no roll, and marks four watches."""

    button = "Go round"

    def play(self, chance: Chance) -> Events:
        require_peace(chance.game)
        if not obstacle_in(chance.game):
            raise Refusal("Nothing is in the way.", WHAT_NOW)
        yield self.doing(Doing.GO_ROUND)
        yield scene_changed(chance.game, obstacle=None)
        yield from take_time(chance, self.character, WATCHES_TO_GO_ROUND)


class Odds(Roll, command="odds", example="odds +1"):
    """Roll the odds die. 4 or more favours you, and 3 or less is trouble."""

    button = "Roll the odds"

    def stakes(self, game: Game) -> Stakes:
        return stakes_for(game, self.character, Attempt.ODDS, self.stated)

    def follow(self, chance: Chance, roll: Rolled) -> Events:
        """It answers a question, and takes no time."""
        yield from ()
