"""Gold. Every coin that comes or goes is an event, with its reason."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated

from domain.core.cast import CharacterEvent, Presence, require, target
from domain.core.commands import Command, Who
from domain.core.engine import Context, Event, Events, Game, Named, Refusal
from domain.core.fields import Number
from domain.core.wording import listed
from domain.games.crawler.core.sheets import GOLD

STARTING_GOLD = 25
LARGEST_SUM = 1_000_000


class Source(StrEnum):
    PURSE = "purse"
    KILLS = "kills"
    QUEST = "quest"
    FIND = "find"
    SALE = "sale"
    GIFT = "gift"


class GoldGained(Event, topic="crawler.gold-gained.1"):
    shares: tuple[tuple[Named, int], ...]
    source: Source

    def evolve(self, game: Game) -> None:
        for who, amount in self.shares:
            game[GOLD].add(who.id, amount)

    def mentions(self) -> Iterator[int]:
        return (who.id for who, _ in self.shares)

    def told(self) -> str:
        if self.source is Source.PURSE:
            return ""
        if len(self.shares) == 1:
            return f"{self.shares[0][0]} gains {self.shares[0][1]} gold."
        each = listed((f"{amount} to {who}" for who, amount in self.shares), most=6)
        return f"{sum(amount for _, amount in self.shares)} gold: {each}."


class GoldSpent(CharacterEvent, topic="crawler.gold-spent.1"):
    amount: int
    left: int
    is_willing: bool = True

    def evolve(self, game: Game) -> None:
        game[GOLD].set_count(self.character.id, self.left)

    def told(self) -> str:
        return f"{self.character} {'pays' if self.is_willing else 'loses'} {self.amount} gold, and has {self.left}."


def share_gold(game: Game, among: Sequence[Named], amount: int, source: Source) -> Events:
    """Evenly. What is left over goes to the poorest, a coin each."""
    if not (among and amount):
        return
    each, over = divmod(amount, len(among))
    poorest = sorted(among, key=lambda who: game[GOLD][who.id])[:over]
    shares = ((who, each + (who in poorest)) for who in among)
    yield GoldGained(shares=tuple(share for share in shares if share[1]), source=source)


def spend(game: Game, who: Named, amount: int, *, is_willing: bool = True) -> GoldSpent:
    if amount > (held := game[GOLD][who.id]):
        raise Refusal(f"{who} has {held} gold, so cannot pay {amount}.")
    return GoldSpent(character=who, amount=amount, left=held - amount, is_willing=is_willing)


_SUM = Number("Gold", -LARGEST_SUM, LARGEST_SUM, bare=True, usual=lambda context: (-25, -10, -5, 5, 10, 25, 100))


class ChangeGold(Command, command="gold", who=Who.BY_REQUEST, example="gold Mara 10"):
    """Give a crawler gold, or with a minus take it."""

    button = "Change gold"
    character: Annotated[Named, target(Presence.PLAYING)]
    amount: Annotated[int, _SUM]

    def decide(self, context: Context) -> Events:
        require(context.game, self.character, Presence.PLAYING)
        if self.amount < 0:
            yield spend(context.game, self.character, -self.amount)
        else:
            yield from share_gold(context.game, [self.character], self.amount, Source.GIFT)
