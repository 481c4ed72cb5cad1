"""The journal of deeds: a count of each kind of thing that a crawler has done."""

from enum import StrEnum

from domain.core.cast import CharacterEvent
from domain.core.engine import Collection, Game


class Feat(StrEnum):
    KILLS = "kills"
    BOSSES = "bosses"
    CRITICALS = "criticals"
    FUMBLES = "fumbles"
    OVERKILLS = "overkills"
    SPELLS = "spells"
    POISONINGS = "poisonings"
    RIPOSTES = "ripostes"
    GUARDS = "guards"
    HITS_TAKEN = "hits taken"
    FALLS = "falls"
    HEALINGS = "healings"
    VICTORIES = "victories"
    CLOSE_CALLS = "close calls"
    ESCAPES = "escapes"
    DEFEATS = "defeats"
    SNEAKS = "sneaks"
    SMASHES = "smashes"
    INSIGHTS = "insights"
    ORDEALS = "ordeals"
    CHARMS = "charms"
    SCRAPES = "scrapes"
    INSPIRATIONS = "inspirations"
    LOOTINGS = "lootings"
    ITEMS_USED = "items used"
    GOLD_EARNED = "gold earned"
    GOLD_SPENT = "gold spent"
    ROOMS = "rooms"
    FRIENDS = "friends"
    QUESTS = "quests"
    FLOORS = "floors"
    LEVELS = "levels"


FEATS = Collection("crawler-feats", Feat, int, 0)


class Tallied(CharacterEvent, topic="crawler.tallied.1"):
    feat: Feat
    count: int = 1

    def evolve(self, game: Game) -> None:
        game[FEATS.of(self.character)].add(self.feat, self.count)


class FeatsRecalled(CharacterEvent, topic="crawler.feats-recalled.1"):
    """From another campaign. They earn nothing again."""

    counts: tuple[tuple[Feat, int], ...]

    def evolve(self, game: Game) -> None:
        game[FEATS.of(self.character)].update(each for each in self.counts if each[1])
