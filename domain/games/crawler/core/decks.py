"""The Crawler's built-in cards, and what each kind may say. A campaign's own table of the same name replaces them."""

from enum import StrEnum
from functools import lru_cache

from domain.core.engine import Code, Context, Game, Refusal
from domain.games.crawler.core.feats import Feat
from domain.games.crawler.core.items import HIGHEST_WORTH, Berth, Item
from domain.games.crawler.core.sheets import HIGHEST_POOL
from domain.games.crawler.core.stats import HIGHEST_SCORE, RANKS, Ailment, Attack, Boons, Skill, Stat
from domain.games.crawler.core.worlds import PERCENTAGES, Facet, Tweak
from domain.tools.random_tables.card_files import as_the_table_has_it, tables_in
from domain.tools.random_tables.cards import TaggedCard, Vocabulary

DECKS = ("Bestiary", "Items", "Crawlers", "Dungeon", "Voices", "Worlds", "Town")
DEEPEST_FLOOR = 99


class Table(StrEnum):
    MOBS = "Mobs"
    BOSSES = "Bosses"
    ITEMS = "Items"
    NAMES = "Crawler names"
    BUILDS = "Builds"
    CLASSES = "Classes"
    COMMON = "Common achievements"
    UNCOMMON = "Uncommon achievements"
    RARE = "Rare achievements"
    LEGENDARY = "Legendary achievements"
    FLOORS = "Floors"
    ROOMS = "Rooms"
    OBSTACLES = "Obstacles"
    CACHES = "Caches"
    ON_A_KILL = "Remarks on a kill"
    ON_A_CRITICAL = "Remarks on a critical"
    ON_A_SCENE = "Remarks on a scene"
    ANSWERS = "Answers"
    COMPANION = "Companion lines"
    RACES = "Races"
    HAZARDS = "Hazards"
    PRESETS = "Worlds"
    PACKS = "Rule packs"
    DIFFICULTIES = "Difficulties"
    TROPES = "Tropes"
    MODIFIERS = "Daily modifiers"
    KEEPERS = "Shopkeepers"
    NOTICES = "Notices"
    RESIDENTS = "Residents"
    CHAMPIONS = "Champions"


class Tag(StrEnum):
    FLOOR = "floor"
    HB = "hb"
    MANA = "mana"
    EVADE = "evade"
    DR = "dr"
    HIT = "hit"
    FORCE = "force"
    DAMAGE = "damage"
    RANKS = "ranks"
    HEALS = "heals"
    BLAST = "blast"
    CURES = "cures"
    WORTH = "worth"
    XP = "xp"
    GOLD = "gold"
    POISONS = "poisons"
    BURNS = "burns"
    BLEEDS = "bleeds"
    STUNS = "stuns"
    STR = "str"
    INT = "int"
    CON = "con"
    DEX = "dex"
    CHA = "cha"
    HEAD = "head"
    TORSO = "torso"
    ARMS = "arms"
    HANDS = "hands"
    LEGS = "legs"
    FEET = "feet"
    ACCESSORY = "accessory"


class Temper(StrEnum):
    SNARK = "snark"
    ENTHUSIASM = "enthusiasm"
    CRUELTY = "cruelty"


NUMBERS = {
    Tag.FLOOR: range(1, DEEPEST_FLOOR + 1),
    Tag.HB: range(1, HIGHEST_POOL + 1),
    Tag.MANA: range(100),
    Tag.EVADE: range(-10, 51),
    Tag.DR: range(-10, 51),
    Tag.HIT: range(-10, 51),
    Tag.FORCE: range(-10, 51),
    Tag.RANKS: RANKS,
    Tag.WORTH: range(HIGHEST_WORTH + 1),
    Tag.XP: range(100_001),
    Tag.GOLD: range(100_001),
}
_SPELLINGS = {"hp": Tag.HB, "health": Tag.HB, "dmg": Tag.DAMAGE, "tohit": Tag.HIT, "price": Tag.WORTH}
_DICE = (Tag.DAMAGE, Tag.HEALS, Tag.BLAST)
_SCORES = {Tag[stat]: range(1, HIGHEST_SCORE + 1) for stat in Stat}
_TWEAKS: dict[Tweak, range] = {
    **{
        each: range(-90, 301) if each in PERCENTAGES else range(-5, 6)
        for each in Tweak
        if each is not Tweak.OVERCHANNEL
    },
    **dict.fromkeys((Tweak.KEEN, Tweak.INFUSE), range(1, 4)),
}
_AILMENTS = {
    Tag.POISONS: Ailment.POISONED,
    Tag.BURNS: Ailment.BURNING,
    Tag.BLEEDS: Ailment.BLEEDING,
    Tag.STUNS: Ailment.STUNNED,
}

Card = TaggedCard[Tag]
read_card = lru_cache(maxsize=2048)(Vocabulary(Tag, NUMBERS, _SPELLINGS, _DICE).read)
read_build = Vocabulary(Tag, NUMBERS | _SCORES, _SPELLINGS, _DICE).read
read_achievement = lru_cache(maxsize=512)(Vocabulary(Feat, dict.fromkeys(Feat, range(1, 1_000_000))).read)
read_facet = Vocabulary(Tweak, _TWEAKS).read
read_remark = Vocabulary(Temper, {}).read


def lines_of(game: Game, table: Table) -> tuple[str, ...]:
    decks = (tables_in("domain.games.crawler", deck) for deck in DECKS)
    return as_the_table_has_it(game, table, next(deck[table] for deck in decks if table in deck))


def cards_of(game: Game, table: Table) -> list[Card]:
    return list(map(read_card, lines_of(game, table)))


def floor_of(card: Card) -> int:
    return card.tags.get(Tag.FLOOR, 1)


def fit_for(cards: list[Card], floor: int, reach: int) -> list[Card]:
    """Those of this floor and the `reach` above it. Where it has none, the nearest floor that has any stands in."""
    floors = set(map(floor_of, cards))
    nearest = max((each for each in floors if each <= floor), default=min(floors))
    return [card for card in cards if nearest - reach <= floor_of(card) <= nearest]


def any_of(context: Context, cards: list[Card]) -> Card:
    return cards[context.dice(len(cards)) - 1] if cards[1:] else cards[0]


def stats_on(card: Card) -> tuple[Stat, ...]:
    return tuple(Stat[tag.name] for tag in card.tags if tag.name in Stat.__members__)


def ailment_on(card: Card) -> Ailment | None:
    return next((ailment for tag, ailment in _AILMENTS.items() if tag in card.tags), None)


def boons_on(card: Card) -> Boons:
    dr, evade, hit, force = (card.tags.get(tag, 0) for tag in (Tag.DR, Tag.EVADE, Tag.HIT, Tag.FORCE))
    return Boons(dr=dr, evade=evade, hit=hit, damage=force)


def skill_on(card: Card) -> Skill:
    """An attack, if it has damage."""
    skill = Skill(name=card.name, ranks=card.tags.get(Tag.RANKS, 1), stat=next(iter(stats_on(card)), Stat.STR))
    if Tag.DAMAGE not in card.dice:
        return skill
    return Attack(**dict(skill), damage=card.dice[Tag.DAMAGE], mana=card.tags.get(Tag.MANA, 0), leaves=ailment_on(card))


def item_on(card: Card) -> Item:
    attack = skill if isinstance(skill := skill_on(card), Attack) else None
    berth = next((Berth[tag.name] for tag in card.tags if tag.name in Berth.__members__), Berth.HOTLIST)
    item = Item(
        name=card.name,
        text=card.text,
        berth=berth,
        boons=boons_on(card),
        attack=attack,
        heals=card.dice.get(Tag.HEALS, ""),
        mana=0 if attack else card.tags.get(Tag.MANA, 0),
        blast=card.dice.get(Tag.BLAST, ""),
        leaves=None if attack else ailment_on(card),
        cures=Tag.CURES in card.tags,
        worth=card.tags.get(Tag.WORTH, 0),
    )
    if sum(map(bool, (attack, item.is_consumable, berth is not Berth.HOTLIST or str(item.boons)))) > 1:
        raise Refusal(f"{card.name} must be just one of: a weapon, gear to wear, or a thing to use.", code=Code.INVALID)
    return item.model_copy(update={"berth": Berth.ACCESSORY}) if str(item.boons) and berth is Berth.HOTLIST else item


def facet_on(line: str) -> Facet:
    """A further part with damage is an attack."""
    card = read_facet(line)
    attacks = (skill_on(read_card(part)) for part in card.more if "damage" in part and part.endswith(")"))
    known = tuple(each for each in attacks if isinstance(each, Attack))[:3]
    return Facet(name=card.name, text=card.text, tweaks=tuple(card.tags.items()), attacks=known)
