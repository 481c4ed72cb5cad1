"""Experience. Level N to N + 1 costs N × 100, and the rest carries over."""

from collections.abc import Sequence
from typing import Annotated

from domain.core.cast import CharacterEvent, Presence, party_first, require
from domain.core.commands import Command, Who
from domain.core.engine import Context, Event, Events, Game, MissingField, Named
from domain.core.fields import Number, Several
from domain.core.wording import listed
from domain.core.wording.prose import Fanfare
from domain.games.crawler.core.sheets import HB, HIGHEST_LEVEL, HIGHEST_POOL, LEVEL, MANA, XP, Pool, full

LARGEST_AWARD = 100_000


def cost_of_leaving(level: int) -> int:
    return level * 100


class XpGained(Event, topic="crawler.xp-gained.1"):
    crawlers: tuple[Named, ...]
    each: int

    def evolve(self, game: Game) -> None:
        for who in self.crawlers:
            game[XP].add(who.id, self.each)

    def told(self) -> str:
        if len(self.crawlers) == 1:
            return f"{self.crawlers[0]} gains {self.each} XP."
        return f"{self.each} XP each to {listed(self.crawlers, most=6)}."


class LevelGained(CharacterEvent, topic="crawler.level-gained.1"):
    level: int
    gained: int
    xp: int
    hb: Pool
    mana: Pool

    def evolve(self, game: Game) -> None:
        who = self.character.id
        game[LEVEL][who], game[HB][who], game[MANA][who] = self.level, self.hb, self.mana
        game[XP].set_count(who, self.xp)

    def told(self) -> str:
        mana = f" and {self.mana.most} mana" if self.mana.most else ""
        return Fanfare(f"{self.character} reaches level {self.level}, and is restored to {self.hb.most} HB{mana}.")


def award_xp(game: Game, crawlers: Sequence[Named], each: int) -> Events:
    if crawlers and each:
        yield XpGained(crawlers=tuple(crawlers), each=each)
        for who in crawlers:
            yield from _levels(game, who)


def _levels(game: Game, who: Named) -> Events:
    """Each gives 1 more HB, and 1 more mana to a caster."""
    level, xp = game[LEVEL][who.id], game[XP][who.id]
    while xp >= cost_of_leaving(level) and level < HIGHEST_LEVEL:
        level, xp = level + 1, xp - cost_of_leaving(level)
    if gained := level - game[LEVEL][who.id]:
        hb, mana = (full(min(HIGHEST_POOL, p.most and p.most + gained)) for p in (game[HB][who.id], game[MANA][who.id]))
        yield LevelGained(character=who, level=level, gained=gained, xp=xp, hb=hb, mana=mana)


class AwardXp(Command, command="xp", who=Who.STORYTELLER, example="xp Mara 50"):
    """Give experience to one crawler, or the same to each of several."""

    button = "Give XP"
    characters: Annotated[tuple[Named, ...], Several("crawler", party_first, bare=True, key="who")]
    amount: Annotated[int, Number("XP", 1, LARGEST_AWARD, bare=True, usual=lambda context: (10, 25, 50, 100, 250))]

    def decide(self, context: Context) -> Events:
        if not self.characters:
            raise MissingField("who", "Choose who gains it.")
        for who in self.characters:
            require(context.game, who, Presence.PLAYING)
        yield from award_xp(context.game, self.characters, self.amount)
