"""A world: what was chosen for it, and how that bends the rules. A choice with no tweaks changes only the telling."""

from domain.core.engine import Event, Frozen, Game, Slot
from domain.core.engine.features import Feature
from domain.core.wording import Worded, counted, listed, signed
from domain.games.crawler.core.stats import Attack

LOOT_DROPS = Feature("loot", "Mobs drop items and gold.", changes_rules=True, starts_on=True)
DEATH_SAVES = Feature("death saves", "At 0 HB a crawler rolls for their life, each round.", changes_rules=True)
HAZARDS = Feature("hazards", "Some rooms fight back.", changes_rules=True)
STANDING = Feature("standing", "Style earns Standing, which buys favours.", changes_rules=True)
DIRECTOR = Feature("director", "Encounters scale to the party’s true power.", changes_rules=True)
TOWN = Feature("town", "Between floors there are shops, a notice board and rumours.", changes_rules=True)
DAILY = Feature(
    "daily", "A daily dungeon. Its leaderboard shows this campaign to the host’s others.", changes_rules=True
)
ARENA = Feature("arena", "Duels, on a ladder that shows your crawlers to the host’s other campaigns.")
LEGENDS = Feature("legends", "Crawlers can be saved, and brought in from other campaigns.")
CLASS_FORGE = Feature("class forge", "Players design a class, within a budget.", changes_rules=True)
RACE_FORGE = Feature("race forge", "Players design an ancestry, within a budget.", changes_rules=True)
SPELL_FORGE = Feature("spell forge", "Players design spells, within a budget.", changes_rules=True)
FEATURES = (
    *(LOOT_DROPS, DEATH_SAVES, HAZARDS, STANDING, DIRECTOR, TOWN, DAILY, ARENA, LEGENDS),
    *(CLASS_FORGE, RACE_FORGE, SPELL_FORGE),
)


class Tweak(Worded):
    MOB_HB = "mob hb", "{}% HB for mobs"
    MOB_HIT = "mob hit", "{} to hit for mobs"
    MOB_DAMAGE = "mob damage", "{} damage from mobs"
    DC = "dc", "{} to obstacles’ DCs"
    GOLD = "gold", "{}% gold from kills"
    XP = "xp", "{}% XP from kills"
    PRICES = "prices", "{}% on prices"
    LOOT = "loot", "{} loot from a fight"
    RESTS = "rests", "{} rest on a floor"
    ACTIONS = "actions", "{} action in a round"
    KEEN = "keen", "{} face that is a crawler’s critical"
    HB = "hb", "{} HB for new crawlers"
    MANA = "mana", "{} mana for new crawlers"
    INFUSE = "infuse", "a hit with a weapon spends 1 mana for {} damage"
    OVERCHANNEL = "overchannel", "a spell takes HB when mana runs out"


PERCENTAGES = (Tweak.MOB_HB, Tweak.GOLD, Tweak.XP, Tweak.PRICES)


class Facet(Frozen):
    """A preset, a rule pack, a trope, a difficulty or a day's modifier."""

    name: str = ""
    text: str = ""
    tweaks: tuple[tuple[Tweak, int], ...] = ()
    attacks: tuple[Attack, ...] = ()
    """For new crawlers."""

    @property
    def effect(self) -> str:
        rules = [tweak.wording.format(signed(amount)) for tweak, amount in self.tweaks]
        rules += [f"new crawlers know {each.name}" for each in self.attacks]
        return f"Rules: {listed(rules)}." if rules else "It changes no rule."


class World(Frozen):
    preset: Facet = Facet()
    pack: Facet = Facet(name="Standard")
    difficulty: Facet = Facet(name="Fair")
    tropes: tuple[Facet, ...] = ()
    tone: str = "wry"
    has_permadeath: bool = False
    last_floor: int = 10

    @property
    def facets(self) -> tuple[Facet, ...]:
        return self.preset, self.pack, self.difficulty, *self.tropes

    @property
    def stakes(self) -> str:
        death = "death is real" if self.has_permadeath else "nobody dies"
        return f"{counted(self.last_floor, 'floor')} to win, and {death}."


WORLD = Slot("crawler-world", World, World())


def total(facets: tuple[Facet, ...], tweak: Tweak) -> int:
    return sum(amount for facet in facets for each, amount in facet.tweaks if each is tweak)


def scaled(amount: int, percent: int) -> int:
    """However many tweaks pile up, a tenth is left."""
    return round(amount * max(10, 100 + percent) / 100)


class WorldSet(Event, topic="crawler.world-set.1"):
    world: World
    chosen: tuple[Facet, ...] = ()
    dropped: str = ""
    sets_the_stakes: bool = False

    def evolve(self, game: Game) -> None:
        game[WORLD] = self.world

    def told(self) -> str:
        choices = (" ".join(filter(None, [f"{each.name}.", each.text, each.effect])) for each in self.chosen)
        stakes = [self.world.stakes] if self.sets_the_stakes else []
        return " ".join([*choices, *stakes]) or f"“{self.dropped}” is dropped."
