"""The tags that the cards of The Chaos may have."""

from enum import StrEnum

from domain.tools.random_tables.cards import TaggedCard, Vocabulary


class Tag(StrEnum):
    HEALTH = "health"
    DAMAGE = "damage"
    ARMOUR = "armour"
    GRIT = "grit"
    WEAPON = "weapon"
    WORTH = "worth"
    SILVER = "silver"
    MUTE = "mute"
    LIGHT = "light"
    HEALS = "heals"
    DARK = "dark"
    STR = "str"
    DEX = "dex"
    WIL = "wil"
    HURTS = "hurts"
    COSTS = "costs"
    DELAYS = "delays"
    WAKES = "wakes"
    CREATURE = "creature"
    THREAD = "thread"


NUMBERS = {
    Tag.HEALTH: range(-5, 100),
    Tag.DAMAGE: range(-5, 6),
    Tag.ARMOUR: range(6),
    Tag.GRIT: range(-10, 11),
    Tag.WEAPON: range(-1, 6),
    Tag.WORTH: range(10_001),
    Tag.SILVER: range(-1000, 1001),
}
"""The tags that take a number."""

_SPELLINGS = {"hp": Tag.HEALTH, "dmg": Tag.DAMAGE, "armor": Tag.ARMOUR, "price": Tag.WORTH}

Card = TaggedCard[Tag]
read_card = Vocabulary(Tag, NUMBERS, _SPELLINGS).read
