"""A band is the crawlers of one scene, with where they are and what they face."""

import re
from dataclasses import dataclass
from datetime import date
from enum import IntEnum, StrEnum

from domain.core.campaign import PREFERENCES
from domain.core.engine import Collection, Context, Frozen, Game, Named, Refusal
from domain.core.engine.features import Feature
from domain.core.wording import listed
from domain.games.crawler.core.items import Item
from domain.games.crawler.core.sheets import Pool, is_standing
from domain.games.crawler.core.stats import Ailment, Stat
from domain.games.crawler.core.worlds import WORLD, Facet, Tweak, total
from domain.tools.scenes import SCENE_OF, scene_attended, together

NO_FIGHT = "There is no fight. The Storyteller starts one with “encounter generate”."


class Phase(IntEnum):
    SURPRISE = 1
    DECLARATION = 2
    REACTION = 3
    RESOLUTION = 4
    ACTION = 5
    CLEAN_UP = 6

    @property
    def title(self) -> str:
        titles = ("Surprise", "Mobs declare", "Crawlers react", "Mobs attack", "Crawlers act", "Clean up")
        return titles[self - 1]


class Side(StrEnum):
    CRAWLERS = "crawlers"
    MOBS = "mobs"


class Fight(Frozen):
    card: int
    """The action that began it, whose card shows it as it stands."""
    round: int = 1
    phase: Phase = Phase.DECLARATION
    surprise: Side | None = None

    @property
    def is_the_crawlers_turn(self) -> bool:
        return self.phase is Phase.ACTION or (self.phase is Phase.SURPRISE and self.surprise is Side.CRAWLERS)

    @property
    def is_the_mobs_turn(self) -> bool:
        return self.phase is Phase.RESOLUTION or (self.phase is Phase.SURPRISE and self.surprise is Side.MOBS)

    def __str__(self) -> str:
        return f"Round {self.round}, phase {self.phase.value} of {len(Phase)}: {self.phase.title}"


class Mob(Frozen):
    name: str
    text: str = ""
    hb: int
    evade: int
    dr: int = 0
    hit: int = 2
    damage: str = "1d4"
    leaves: Ailment | None = None
    move: str = "goes for"
    """Its attack, worded to stand between its name and its target's."""
    is_boss: bool = False
    xp: int = 0
    gold: int = 0
    """What it would pay if it were no boss."""

    @property
    def kind(self) -> str:
        """Its name without the number that tells it from its fellows."""
        return re.sub(r" \d+$", "", self.name)


class Obstacle(Frozen):
    name: str
    stats: tuple[Stat, ...]
    dc: int
    damage: str
    if_passed: str = ""
    if_failed: str = ""

    def __str__(self) -> str:
        return f"{self.name}. It takes {listed(self.stats, 'or')} at DC {self.dc}, and failure costs {self.damage} HB."


class Spot(Frozen):
    floor: int = 1
    room: int = 0
    steps: int = 0
    """Every move so far. A button carries it, so that two people who press one move the band once."""
    floor_name: str = ""
    """Empty until the dungeon has introduced the floor."""
    boss: str = ""
    text: str = ""
    obstacle: Obstacle | None = None
    rests: int = 0
    is_cleared: bool = False


class DailyRun(Frozen):
    began: int
    day: date
    modifier: Facet
    crawlers: tuple[Named, ...]
    level: int
    """The highest among them, at the start."""
    left_from: Spot
    pools: tuple[tuple[Pool, Pool], ...]
    """Each crawler's HB and mana, which they have again when it ends."""


DAILY_RUNS = Collection("crawler-daily-runs", int, DailyRun)
SPOTS = Collection("crawler-spots", int, Spot, Spot())
FIGHTS = Collection("crawler-fights", int, Fight)
FIGHT_LENGTHS = Collection("crawler-fight-lengths", int, int, 0)
"""In actions. A fight's end clears the count, so that nothing done in it is reverted without the end."""
MOBS = Collection("crawler-mobs", int, Mob)
MOB_HB = Collection("crawler-mob-hb", int, Pool)
LOOT = Collection("crawler-loot", int, Item)
"""Each scene has its own mobs, and its own loot."""


def is_solo(game: Game) -> bool:
    """The dungeon runs itself, with a model or without."""
    return game[PREFERENCES].ai.runs_the_game


def mobs_in(scene: int) -> Collection[int, Mob]:
    return MOBS.of(Named(scene, ""))


def loot_in(scene: int) -> Collection[int, Item]:
    return LOOT.of(Named(scene, ""))


@dataclass(frozen=True, slots=True)
class Band:
    game: Game
    scene: int

    @property
    def crawlers(self) -> list[Named]:
        return together(self.game, self.scene)

    @property
    def standing(self) -> list[Named]:
        return [who for who in self.crawlers if is_standing(self.game, who)]

    @property
    def spot(self) -> Spot:
        return self.game[SPOTS][self.scene]

    @property
    def fight(self) -> Fight | None:
        return self.game[FIGHTS].get(self.scene)

    @property
    def mobs(self) -> dict[Named, Mob]:
        """The fallen too, until the fight ends."""
        return {Named(each, mob.name): mob for each, mob in self.game[mobs_in(self.scene)].items()}

    @property
    def living(self) -> dict[Named, Mob]:
        return {named: mob for named, mob in self.mobs.items() if self.game[MOB_HB][named.id].current}

    @property
    def loot(self) -> list[tuple[Named, Item]]:
        return [(Named(each, item.name), item) for each, item in self.game[loot_in(self.scene)].items()]

    @property
    def daily(self) -> DailyRun | None:
        return self.game[DAILY_RUNS].get(self.scene)

    @property
    def is_solo(self) -> bool:
        return is_solo(self.game) or self.daily is not None

    @property
    def library(self) -> Game:
        """The game whose tables stock its dungeon. The daily dungeon is the same for everyone, so it has none."""
        return Game(self.game.layout) if self.daily else self.game

    def tweak(self, tweak: Tweak) -> int:
        return total((self.daily.modifier,) if self.daily else self.game[WORLD].facets, tweak)

    def has(self, feature: Feature) -> bool:
        return feature.is_on(self.library)

    def the_fight(self) -> Fight:
        if not self.fight:
            raise Refusal(NO_FIGHT)
        return self.fight

    def require_peace(self, until: str = "Finish the fight first.") -> None:
        if self.fight:
            raise Refusal(until)


def band_of(game: Game, who: Named) -> Band:
    return Band(game, game[SCENE_OF][who.id])


def band_attended(context: Context) -> Band:
    return Band(context.game, scene_attended(context))
