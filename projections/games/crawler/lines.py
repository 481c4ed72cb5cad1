"""The parts of a crawler's public sheet. The same models read one back."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from domain.core.engine import Refusal
from domain.core.fields import clean
from domain.core.wording import fold
from domain.games.crawler.character.achievements import Rarity
from domain.games.crawler.character.editing import LONGEST_BACKSTORY
from domain.games.crawler.core.items import HIGHEST_WORTH, Berth, Item
from domain.games.crawler.core.sheets import HIGHEST_POOL, Entry, Gift, Pool
from domain.games.crawler.core.stats import RANKS, STAT_NAMES, Ailment, Attack, Boons, Skill, Stat
from domain.tools.free_dice.plain_dice import plain_dice
from projections.public import Folded, Name, Note, Public, if_any

_STATS = {name: stat for stat, names in STAT_NAMES.items() for name in (fold(stat), *names)}


def _dice(text: object) -> str:
    try:
        return str(plain_dice(str(text)[:40]))
    except Refusal as refusal:
        raise ValueError(refusal.text.rstrip(".")) from None


StatName = Annotated[Stat, BeforeValidator(lambda name: _STATS.get(fold(str(name)), name))]
Dice = Annotated[str, BeforeValidator(_dice)]
Boon = Annotated[int, Field(ge=-10, le=50)]
Points = Annotated[int, Field(ge=0, le=HIGHEST_POOL)]
Prose = Annotated[
    str,
    StringConstraints(max_length=LONGEST_BACKSTORY),
    AfterValidator(lambda text: "\n".join(map(clean, text.splitlines())).strip()),
]
Status = Literal["active", "incapacitated", "retired", "dead"]


class PoolLine(Public):
    current: Points | None = None
    max: Points | None = None

    @classmethod
    def of(cls, pool: Pool) -> Self:
        return cls(current=pool.current, max=pool.most)

    def __str__(self) -> str:
        return f"{self.current}/{self.max}"


class SkillLine(Public):
    name: Name
    ranks: int = Field(default=0, ge=RANKS[0], le=RANKS[-1])
    stat: StatName = Stat.STR

    @property
    def skill(self) -> Skill:
        return Skill(name=self.name, ranks=self.ranks, stat=self.stat)


class AttackLine(SkillLine):
    damage: Dice = "1d4"
    mana: Annotated[int, Field(ge=0, le=99)] = if_any(0)
    leaves: Annotated[Ailment, Folded] | None = if_any(None)
    is_area: bool = if_any(False)
    from_item: bool = if_any(False)
    """It comes with a weapon on the Hotlist, and is not imported by itself."""

    @property
    def attack(self) -> Attack:
        return Attack(**dict(self.skill), damage=self.damage, mana=self.mana, leaves=self.leaves, is_area=self.is_area)


class BoonsLine(Public):
    name: Name
    dr: Boon = if_any(0)
    evade: Boon = if_any(0)
    hit: Boon = if_any(0)
    damage: Boon = if_any(0)

    @property
    def boons(self) -> Boons:
        return Boons(dr=self.dr, evade=self.evade, hit=self.hit, damage=self.damage)


class GiftLine(BoonsLine):
    source: Annotated[Literal["class", "race"], Folded] = "class"
    level: Annotated[int, Field(ge=1, le=99)] = if_any(1)

    @property
    def gift(self) -> Gift:
        return Gift(name=self.name, source=Entry(self.source), boons=self.boons, level=self.level)


class ItemLine(BoonsLine):
    text: Note = if_any("")
    slot: Annotated[Berth, Folded] = if_any(Berth.HOTLIST)
    equipped: bool = if_any(False)
    attack: AttackLine | None = if_any(None)
    heals: Dice = if_any("")
    mana: Annotated[int, Field(ge=0, le=99)] = if_any(0)
    blast: Dice = if_any("")
    leaves: Annotated[Ailment, Folded] | None = if_any(None)
    cures: bool = if_any(False)
    worth: Annotated[int, Field(ge=0, le=HIGHEST_WORTH)] = if_any(0)

    @classmethod
    def of(cls, item: Item, *, equipped: bool = False) -> Self:
        plain = {key: value for key, value in item if key in cls.model_fields and key != "attack"}
        attack = AttackLine(**dict(item.attack)) if item.attack else None
        return cls(**plain, **dict(item.boons), slot=item.berth, equipped=equipped, attack=attack)

    @property
    def item(self) -> Item:
        plain = {key: value for key, value in self if key in Item.model_fields and key != "attack"}
        return Item(**plain, berth=self.slot, boons=self.boons, attack=self.attack.attack if self.attack else None)


class TrophyLine(Public):
    name: Name
    rarity: Annotated[Rarity, Folded] = Rarity.COMMON
    text: Prose = if_any("")
