"""The rules in brief. Help has them all, and a tutorial gives each the first time that it applies."""

from collections.abc import Iterator

from domain.core.campaign import PREFERENCES, AiMode
from domain.core.engine import Collection, Context, Event, Events, Game
from domain.core.wording import Worded
from domain.core.wording.prose import Lesson
from domain.games.crawler.character.achievements import Achieved
from domain.games.crawler.character.checks import Checked, InspirationSet
from domain.games.crawler.character.classes import ClassRevealed
from domain.games.crawler.combat.attacking import Attacked
from domain.games.crawler.combat.encounters import FightBegan
from domain.games.crawler.combat.endings import Ending, FightEnded
from domain.games.crawler.combat.loot import LootTaken
from domain.games.crawler.combat.mob_turns import Declared, MobAttacked
from domain.games.crawler.core.effects import EffectSet
from domain.games.crawler.core.levels import XpGained
from domain.games.crawler.core.wounds import Hurt
from domain.games.crawler.dungeon.floors import FloorReached, RoomEntered


# fmt: off
class Rule(Worded):
    FLOORS = ("Floors", "A floor has five rooms, and its boss holds the last. The party may rest once on each, and the "
        "stairs restore everyone.")
    PHASES = ("Phases", "A round has six phases: surprise, mobs declare, crawlers react, mobs attack, crawlers act, "
        "and clean up. You have 1 reaction and 2 actions in each round.")
    SURPRISE = ("Surprise", "The side with the surprise takes its first round’s attacks in phase 1, before anyone can "
        "react.")
    REACTIONS = ("Reactions", "When a mob names you, choose a reaction. Dodge is best against one heavy blow, and "
        "brace against small ones. A parry hits back at a miss, and an interrupt draws an ally’s attackers. “habit” "
        "chooses for good.")
    EVADE = "Evade", "A mob rolls d20 and its bonus, and hits at or above your Evade."
    ATTACKS = ("Attacks", "An attack is an action: d20 + ranks + your stat’s modifier, at or above the mob’s Evade. A "
        "modifier is (stat − 10) ÷ 2, rounded down.")
    CRITICALS = "Criticals", "A natural 20 hits, and ignores DR. A natural 1 misses."
    DR = "DR", "DR comes off the damage of every hit, for crawlers and mobs alike."
    MANA = "Mana", "A spell costs mana, hit or miss. A rest, the stairs or a new level brings it back."
    EFFECTS = ("Ongoing effects", "Poison, fire and bleeding work at each clean-up, and ignore DR. A stunned crawler "
        "has one action fewer, and a stunned mob does nothing. All end with the fight.")
    FALLING = ("Incapacitation", "At 0 HB you are incapacitated, and cannot attack until healed. An ally can use a "
        "potion on you.")
    DEFEAT = ("Defeat", "Where the dungeon runs itself, a party with nobody standing wakes at the stairs, for half its "
        "gold.")
    LOOT = ("Loot and gold", "Loot is locked until the fight ends, and the first taker has it. The kills pay gold "
        "then, and a boss five times as much.")
    HOTLIST = ("The Hotlist", "The Hotlist holds 10 weapons and things to use, which are all that you can reach in a "
        "fight. Gear counts while it is worn.")
    CHECKS = ("Checks", "A check is d20 + ranks + modifier + your level ÷ 3, at or above the DC. Short by 1 or 2, you "
        "succeed at a cost.")
    INSPIRATION = "Inspiration", "Spend Inspiration on a requested roll or an obstacle, to keep the higher of two d20."
    EXPERIENCE = ("Experience", "Kills, quests and stairs pay XP. Level N to N + 1 costs N × 100, gives 1 more HB, and "
        "1 more mana to a caster, and restores you.")
    CLASSES = "Classes", "The game counts your deeds, and at level 3 reveals the class that they point to."
    ACHIEVEMENTS = "Achievements", "Achievements come from real play, and stay in the trophy case on your sheet."
# fmt: on


TAUGHT = Collection("crawler-taught", Rule, bool, False)


class Taught(Event, topic="crawler.taught.1"):
    rule: Rule

    def evolve(self, game: Game) -> None:
        game[TAUGHT][self.rule] = True

    def told(self) -> str:
        return Lesson(f"The rule: {self.rule.wording}")


_SHOWN_BY: dict[type[Event], Rule] = {
    FloorReached: Rule.FLOORS,
    Declared: Rule.REACTIONS,
    MobAttacked: Rule.EVADE,
    EffectSet: Rule.EFFECTS,
    LootTaken: Rule.HOTLIST,
    Checked: Rule.CHECKS,
    InspirationSet: Rule.INSPIRATION,
    XpGained: Rule.EXPERIENCE,
    ClassRevealed: Rule.CLASSES,
    Achieved: Rule.ACHIEVEMENTS,
}


def _rules_in(event: Event) -> Iterator[Rule]:
    yield from filter(None, [_SHOWN_BY.get(type(event))])
    match event:
        case FightBegan():
            yield Rule.PHASES
            if event.surprise:
                yield Rule.SURPRISE
        case RoomEntered() if event.spot.obstacle:
            yield Rule.CHECKS
        case Attacked(blow=blow):
            yield Rule.ATTACKS
            if event.attack.mana:
                yield Rule.MANA
            if blow.damage and blow.dr:
                yield Rule.DR
        case Hurt():
            if event.absorbed:
                yield Rule.DR
            if event.fells:
                yield Rule.FALLING
        case FightEnded():
            yield Rule.DEFEAT if event.ending is Ending.LOST else Rule.LOOT
    if isinstance(event, Attacked | MobAttacked) and (event.blow.is_critical or event.blow.is_fumble):
        yield Rule.CRITICALS


def teach(event: Event, context: Context) -> Events:
    game = context.game
    if game[PREFERENCES].ai is AiMode.TUTORIAL and game.number > 0:
        yield from (Taught(rule=rule) for rule in _rules_in(event) if not game[TAUGHT][rule])
