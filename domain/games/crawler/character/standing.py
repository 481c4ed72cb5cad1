"""Standing is the dungeon's opinion of a crawler. Style earns it, and favours spend it."""

from typing import Annotated

from domain.core.cast import CharacterEvent
from domain.core.engine import Collection, Context, Event, Events, Game, Refusal
from domain.core.fields import Pick
from domain.core.wording import Option, Worded, signed
from domain.games.crawler.character.checks import InspirationSet
from domain.games.crawler.character.inventory import receive
from domain.games.crawler.core.bands import Band, band_of
from domain.games.crawler.core.bestiary import generated_loot
from domain.games.crawler.core.feats import Feat, Tallied
from domain.games.crawler.core.sheets import HB, INSPIRED
from domain.games.crawler.core.turns import Deed
from domain.games.crawler.core.worlds import STANDING
from domain.games.crawler.core.wounds import heal
from domain.tools.free_dice.own_dice import OwnDice

EARNED_BY = {
    Feat.CRITICALS: 1,
    Feat.OVERKILLS: 1,
    Feat.CLOSE_CALLS: 2,
    Feat.QUESTS: 2,
    Feat.BOSSES: 2,
    Feat.ESCAPES: -2,
}
_OPINIONS = {0: "despised", 5: "tolerated", 12: "watched", 25: "a favourite"}
"""Each holds below its number."""

STANDINGS = Collection("crawler-standing", int, int, 0)


class Favour(Worded):
    INSPIRATION = "inspiration", "Inspiration"
    HEALING = "healing", "half of your HB back, even when down"
    BOX = "box", "an item"


PRICES = {Favour.INSPIRATION: 3, Favour.HEALING: 5, Favour.BOX: 8}


def opinion_of(standing: int) -> str:
    return next((word for below, word in _OPINIONS.items() if standing < below), "adored")


class StandingEarned(CharacterEvent, topic="crawler.standing-earned.1"):
    amount: int

    def evolve(self, game: Game) -> None:
        game[STANDINGS].add(self.character.id, self.amount)

    def told(self) -> str:
        return f"{signed(self.amount)} Standing for {self.character}."


class FavourCalled(CharacterEvent, topic="crawler.favour-called.1"):
    favour: Favour
    left: int

    def evolve(self, game: Game) -> None:
        game[STANDINGS].set_count(self.character.id, self.left)

    def told(self) -> str:
        return f"{self.character} calls in a favour, and has {self.left} Standing left."


def admire(event: Event, context: Context) -> Events:
    if isinstance(event, Tallied) and event.feat in EARNED_BY and band_of(context.game, event.character).has(STANDING):
        yield StandingEarned(character=event.character, amount=EARNED_BY[event.feat] * event.count)


_FAVOURS = [Option(each, each.title(), f"{PRICES[each]} Standing, for {each.wording}") for each in Favour]


class CallFavour(Deed, command="favour", example="favour healing", aliases=("favor",)):
    """Spend Standing on a favour from the dungeon. It takes no action."""

    needs = STANDING
    button = "Call in a favour"
    favour: Annotated[Favour, Pick("favour", lambda context: _FAVOURS, bare=True)]

    def play(self, band: Band, dice: OwnDice) -> Events:
        game, who = band.game, self.character
        if (left := game[STANDINGS][who.id] - PRICES[self.favour]) < 0:
            raise Refusal(f"That takes {PRICES[self.favour]} Standing, and {who} has {game[STANDINGS][who.id]}.")
        if {Favour.INSPIRATION: game[INSPIRED][who.id], Favour.HEALING: not game[HB][who.id].lack}.get(self.favour):
            raise Refusal(f"{who} has no need of that just now.")
        yield FavourCalled(character=who, favour=self.favour, left=left)
        if self.favour is Favour.INSPIRATION:
            yield InspirationSet(character=who, is_held=True)
        elif self.favour is Favour.HEALING:
            yield from heal(game, who, -(-game[HB][who.id].most // 2))
        else:
            yield from receive(game, who, *generated_loot(dice.context, band, 1))
