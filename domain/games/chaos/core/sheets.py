"""What a character is: three Traits, Health, silver, and where they came from."""

from enum import StrEnum

from domain.core.cast import PRESENCE, CharacterEvent, Presence
from domain.core.engine import Collection, Frozen, Game, Named
from domain.core.fields import Pick, among
from domain.core.wording import listed

HIGHEST_TRAIT = 18
HIGHEST_HEALTH = 99
MOST_SILVER = 1_000_000


class Trait(StrEnum):
    STR = "STR"
    DEX = "DEX"
    WIL = "WIL"


TRAIT_NAMES = {Trait.STR: ("strength",), Trait.DEX: ("dexterity",), Trait.WIL: ("will", "willpower")}
TRAIT = Pick("Trait", among(Trait, TRAIT_NAMES), bare=True, buttons=True)


class Origin(Frozen):
    archetype: str = ""
    career: str = ""
    """The one that they failed at."""
    trouble: str = ""


class Health(Frozen):
    current: int
    most: int

    def __str__(self) -> str:
        return f"{self.current} of {self.most}"


ORIGINS = Collection("chaos-origins", int, Origin, Origin())
TRAITS = Collection("chaos-traits", Trait, int)
HEALTH = Collection("chaos-health", int, Health)
SILVER = Collection("chaos-silver", int, int, 0)
SHAKEN = Collection("chaos-shaken", int, bool, False)


class SheetWritten(CharacterEvent, topic="chaos.sheet-written.1"):
    """It holds only what it sets."""

    origin: Origin | None = None
    traits: tuple[tuple[Trait, int], ...] = ()
    health: Health | None = None
    shaken: bool | None = None

    def evolve(self, game: Game) -> None:
        who = self.character
        game[TRAITS.of(who)].update(self.traits)
        if self.origin:
            game[ORIGINS][who.id] = self.origin
        if self.health:
            game[HEALTH][who.id] = self.health
        if self.shaken is not None:
            game[SHAKEN][who.id] = self.shaken

    def told(self) -> str:
        figures = [f"{trait} {score}" for trait, score in self.traits]
        if self.health:
            figures.append(f"Health {self.health}")
        return f"{self.character} has {listed(figures)}." if figures else ""


class SilverChanged(CharacterEvent, topic="chaos.silver-changed.1"):
    amount: int
    left: int

    def evolve(self, game: Game) -> None:
        game[SILVER][self.character.id] = self.left

    def told(self) -> str:
        if self.amount == self.left:
            return f"{self.character} has {self.left} silver."
        verb = "gains" if self.amount > 0 else "parts with"
        return f"{self.character} {verb} {abs(self.amount)} silver, and has {self.left}."


def silver_changed(game: Game, who: Named, amount: int) -> SilverChanged:
    """Nobody loses more than they have."""
    before = game[SILVER][who.id]
    left = max(0, min(MOST_SILVER, before + amount))
    return SilverChanged(character=who, amount=left - before, left=left)


def is_alive(game: Game, who: Named) -> bool:
    return game[PRESENCE][who.id] is Presence.PLAYING
