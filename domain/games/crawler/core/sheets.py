"""What a crawler is. Each thing that can change alone has a cell of its own."""

from enum import StrEnum
from typing import TypeVar

from domain.core.cast import CharacterEvent
from domain.core.engine import Code, Collection, Frozen, Game, Named, Refusal
from domain.core.wording import fold
from domain.games.crawler.core.stats import USUAL_SCORE, Attack, Boons, Skill, Stat, modifier

Learnt = TypeVar("Learnt", bound=Skill)

HIGHEST_LEVEL = 99
HIGHEST_POOL = 999
MOST_LEARNT = 20
"""Of attacks, and again of skills."""


class Pool(Frozen):
    current: int = 0
    most: int = 0

    @property
    def lack(self) -> int:
        return self.most - self.current

    def plus(self, amount: int) -> "Pool":
        return Pool(current=max(0, min(self.most, self.current + amount)), most=self.most)

    def __str__(self) -> str:
        return f"{self.current}/{self.most}"


def full(most: int) -> Pool:
    return Pool(current=most, most=most)


class Figure(StrEnum):
    """Evade and DR are without gear. The rules use no other."""

    EVADE = "Evade"
    DR = "DR"
    MOVE = "Move"
    STEP = "Step"
    FAVOR = "AI Favor"
    POPULARITY = "Popularity"
    NUMBER = "Crawler number"


class Entry(StrEnum):
    RACE = "race"
    CLASS = "class"
    EPITHET = "epithet"
    SPONSORS = "sponsors"
    TRAUMA = "trauma"
    REGRETS = "regrets"
    BACKSTORY = "backstory"
    NOTES = "notes"
    LEGEND = "legend"
    PERSONAL_SPACE = "personal space"


class Gift(Frozen):
    """Something that a class or an ancestry gives, from a level on."""

    name: str
    source: Entry
    boons: Boons
    level: int = 1

    def __str__(self) -> str:
        return f"{self.name} ({self.boons})"


SCORES = Collection("crawler-scores", Stat, int, USUAL_SCORE)
ENHANCED = Collection("crawler-enhanced", Stat, int, 0)
"""Kept for the record, as a modifier comes from the unenhanced score."""
FIGURES = Collection("crawler-figures", Figure, int, 0)
HB = Collection("crawler-hb", int, Pool, Pool())
MANA = Collection("crawler-mana", int, Pool, Pool())
LEVEL = Collection("crawler-level", int, int, 1)
XP = Collection("crawler-xp", int, int, 0)
GOLD = Collection("crawler-gold", int, int, 0)
INSPIRED = Collection("crawler-inspired", int, bool, False)
STORY = Collection("crawler-story", Entry, str, "")
ATTACKS = Collection("crawler-attacks", int, Attack)
SKILLS = Collection("crawler-skills", int, Skill)
LAST_LEARNT = Collection("crawler-last-learnt", int, int)
"""An action's number. A place on the sheet depends on what was there before, so these actions revert in order."""
GIFTS = Collection("crawler-gifts", Entry, tuple[Gift, ...], ())


def modifier_of(game: Game, who: Named, stat: Stat) -> int:
    return modifier(game[SCORES.of(who)][stat])


def is_standing(game: Game, who: Named) -> bool:
    return game[HB][who.id].current > 0


def require_standing(game: Game, who: Named) -> None:
    if not is_standing(game, who):
        raise Refusal(f"{who} is incapacitated, and cannot do that until healed.")


def gifts_of(game: Game, who: Named) -> list[Gift]:
    return [each for gifts in game[GIFTS.of(who)].values() for each in gifts if each.level <= game[LEVEL][who.id]]


def known_as(game: Game, collection: Collection[int, Learnt], name: str) -> tuple[int, Learnt | None]:
    """Its place on the sheet, or the place that it would take."""
    known = game[collection]
    found = ((place, each) for place, each in known.items() if fold(each.name) == fold(name))
    return next(found, (max(known, default=0) + 1, None))


def check_room_for(game: Game, collection: Collection[int, Learnt], new: Learnt) -> None:
    if len(game[collection]) >= MOST_LEARNT and not known_as(game, collection, new.name)[1]:
        raise Refusal(f"A sheet holds at most {MOST_LEARNT} attacks, and as many skills.", code=Code.LIMIT)


class SheetWritten(CharacterEvent, topic="crawler.sheet-written.1"):
    """It holds only what it sets. An attack or a skill takes the place of one of its name, and of no other."""

    scores: tuple[tuple[Stat, int], ...] = ()
    enhanced: tuple[tuple[Stat, int], ...] = ()
    figures: tuple[tuple[Figure, int], ...] = ()
    story: tuple[tuple[Entry, str], ...] = ()
    attacks: tuple[Attack, ...] = ()
    skills: tuple[Skill, ...] = ()
    gifts: tuple[Gift, ...] = ()
    hb: Pool | None = None
    mana: Pool | None = None
    level: int | None = None
    xp: int | None = None
    is_inspired: bool = False

    def evolve(self, game: Game) -> None:
        who = self.character
        game[SCORES.of(who)].update(self.scores)
        game[ENHANCED.of(who)].update(self.enhanced)
        game[FIGURES.of(who)].update(self.figures)
        game[STORY.of(who)].update(self.story)
        if self.attacks or self.skills:
            game[LAST_LEARNT][who.id] = game.number
        for attack in self.attacks:
            game[ATTACKS.of(who)][known_as(game, ATTACKS.of(who), attack.name)[0]] = attack
        for skill in self.skills:
            game[SKILLS.of(who)][known_as(game, SKILLS.of(who), skill.name)[0]] = skill
        for source in dict.fromkeys(each.source for each in self.gifts):
            game[GIFTS.of(who)][source] = tuple(each for each in self.gifts if each.source is source)
        for pools, pool in ((HB, self.hb), (MANA, self.mana)):
            if pool is not None:
                game[pools][who.id] = pool
        if self.level is not None:
            game[LEVEL][who.id] = self.level
        if self.xp is not None:
            game[XP].set_count(who.id, self.xp)
        if self.is_inspired:
            game[INSPIRED][who.id] = True
