"""The public snapshot of a crawl: every sheet, the floor, the fight and the loot. It leaves out prepared mobs."""

from typing import Annotated

from pydantic import Field

from domain.core.cast import PRESENCE, Presence
from domain.core.engine import Game, Named
from domain.games.crawler.character.achievements import TROPHIES
from domain.games.crawler.character.standing import STANDINGS
from domain.games.crawler.core.bands import MOB_HB, Band
from domain.games.crawler.core.combat_stats import attacks_of, dr_of, evade_of
from domain.games.crawler.core.effects import EFFECTS
from domain.games.crawler.core.feats import FEATS
from domain.games.crawler.core.items import MOST_ITEMS, carried, is_ready
from domain.games.crawler.core.rounds import actions_left
from domain.games.crawler.core.sheets import (
    ATTACKS,
    ENHANCED,
    FIGURES,
    GIFTS,
    GOLD,
    HB,
    HIGHEST_LEVEL,
    INSPIRED,
    LEVEL,
    MANA,
    MOST_LEARNT,
    SCORES,
    SKILLS,
    STORY,
    XP,
    Entry,
    Figure,
    is_standing,
)
from domain.games.crawler.core.stats import HIGHEST_SCORE, Stat
from domain.games.crawler.core.worlds import STANDING
from domain.tools.scenes import MAIN
from projections.games.crawler.lines import (
    AttackLine,
    GiftLine,
    ItemLine,
    PoolLine,
    Prose,
    SkillLine,
    Status,
    TrophyLine,
)
from projections.public import (
    Folded,
    Portrayed,
    Public,
    Snapshot,
    heading_of,
    if_any,
    page_names,
    portrayal_of,
    public_cast,
)

Count = Annotated[int, Field(ge=0, le=999_999_999)]
Scores = dict[str, Annotated[int, Field(ge=0, le=HIGHEST_SCORE)]]
OTHER_FIGURES = tuple(each for each in Figure if each not in (Figure.EVADE, Figure.DR))


class CrawlerSheet(Portrayed):
    status: Annotated[Status, Folded] = "active"
    level: int = Field(default=1, ge=1, le=HIGHEST_LEVEL)
    xp: Count = 0
    gold: Count | None = None
    hb: PoolLine = PoolLine()
    mana: PoolLine = PoolLine()
    dr: Annotated[int, Field(ge=0, le=999)] | None = None
    evade: Annotated[int, Field(ge=-999, le=999)] | None = None
    inspiration: bool = False
    standing: Annotated[int, Field(ge=-999_999, le=999_999)] = if_any(0)
    """It is one dungeon's opinion, so it is not imported."""
    stats: Scores = {}
    enhanced: Scores = if_any({})
    figures: dict[str, Count] = if_any({})
    attacks: list[AttackLine] = Field(default=[], max_length=2 * MOST_LEARNT)
    skills: list[SkillLine] = Field(default=[], max_length=MOST_LEARNT)
    gifts: list[GiftLine] = Field(default=[], max_length=MOST_LEARNT)
    inventory: list[ItemLine] = Field(default=[], max_length=MOST_ITEMS)
    story: dict[str, Prose] = {}
    deeds: dict[str, Count] = {}
    achievements: list[TrophyLine] = Field(default=[], max_length=4000)

    @property
    def calling(self) -> str:
        return " ".join(filter(None, [f"Level {self.level}", *map(self.story.get, (Entry.RACE, Entry.CLASS))]))


class CombatLine(Public):
    round: int
    phase: int


class MobLine(Public):
    name: str
    hb: PoolLine
    evade: int
    dr: int
    boss: bool
    effects: list[str] = []


class CrawlerSnapshot(Snapshot):
    floor: int = Field(default=1, ge=1, le=99)
    floor_name: str = ""
    room: int = 0
    combat: CombatLine | None = None
    mobs: list[MobLine] = []
    actions_left: dict[str, int] = {}
    loot: list[ItemLine] = []
    characters: list[CrawlerSheet] = []


def _status(game: Game, who: Named) -> Status:
    if game[PRESENCE][who.id] is Presence.PLAYING:
        return "active" if is_standing(game, who) else "incapacitated"
    return "dead" if game[PRESENCE][who.id] is Presence.DEAD else "retired"


def sheet_of(game: Game, who: Named, page: str = "") -> CrawlerSheet:
    own, figures = list(game[ATTACKS.of(who)].values()), game[FIGURES.of(who)]
    gifts = (gift for gifts in game[GIFTS.of(who)].values() for gift in gifts)
    return CrawlerSheet(
        **portrayal_of(game, who, page),
        status=_status(game, who),
        level=game[LEVEL][who.id],
        xp=game[XP][who.id],
        gold=game[GOLD][who.id],
        hb=PoolLine.of(game[HB][who.id]),
        mana=PoolLine.of(game[MANA][who.id]),
        dr=dr_of(game, who),
        evade=evade_of(game, who),
        inspiration=game[INSPIRED][who.id],
        standing=game[STANDINGS][who.id] * STANDING.is_on(game),
        stats={stat: game[SCORES.of(who)][stat] for stat in Stat},
        enhanced={stat: score for stat, score in game[ENHANCED.of(who)].items() if score},
        figures={each: figures[each] for each in OTHER_FIGURES if figures[each]},
        attacks=[AttackLine(**dict(each), from_item=each not in own) for each in attacks_of(game, who)],
        skills=[SkillLine(**dict(each)) for each in game[SKILLS.of(who)].values()],
        gifts=[GiftLine.model_validate(dict(each.boons) | each.model_dump(exclude={"boons"})) for each in gifts],
        inventory=[ItemLine.of(item, equipped=is_ready(game, who, thing)) for thing, item in carried(game, who)],
        story={entry: text for entry in Entry if (text := game[STORY.of(who)][entry])},
        deeds=dict(game[FEATS.of(who)].items()),
        achievements=[TrophyLine(**dict(each)) for each in game[TROPHIES.of(who)].values()],
    )


def _mobs(band: Band) -> list[MobLine]:
    game = band.game
    return [
        MobLine(
            name=mob.name,
            hb=PoolLine.of(game[MOB_HB][named.id]),
            evade=mob.evade,
            dr=mob.dr,
            boss=mob.is_boss,
            effects=list(game[EFFECTS.of(named)]),
        )
        for named, mob in band.mobs.items()
    ]


def snapshot_of(game: Game) -> CrawlerSnapshot:
    pages, band = page_names(game), Band(game, MAIN)
    return CrawlerSnapshot(
        **heading_of(game),
        floor=band.spot.floor,
        floor_name=band.spot.floor_name,
        room=band.spot.room,
        combat=CombatLine(round=fight.round, phase=fight.phase) if (fight := band.fight) else None,
        mobs=_mobs(band),
        actions_left={who.name: actions_left(game, who) for who in band.crawlers if fight},
        loot=[ItemLine.of(item) for _, item in band.loot],
        characters=[sheet_of(game, who, pages[who.id]) for who in public_cast(game)],
    )
