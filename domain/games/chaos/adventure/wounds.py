"""Damage, the wound die and death."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from domain.core.cast import CharacterDied, CharacterEvent
from domain.core.engine import Collection, Events, Game, Named
from domain.core.engine.values import stored_by_name
from domain.core.fields import TITLE_LENGTH, Number, Text
from domain.core.wording import signed
from domain.games.chaos.core.chance import FACES, Chance, Handful
from domain.games.chaos.core.gear import armour_of
from domain.games.chaos.core.sheets import HEALTH, HIGHEST_HEALTH, SHAKEN, Health
from domain.games.chaos.core.turns import Deed

EPITAPHS = Collection("chaos-epitaphs", int, str, "")


@stored_by_name
class Blow(NamedTuple):
    die: Handful
    weapon: int
    armour: int
    called: str = "weapon"
    """What `weapon` stands for."""

    @property
    def damage(self) -> int:
        return max(0, self.die.total + self.weapon - self.armour)

    def __str__(self) -> str:
        parts = {self.called: self.weapon, "armour": -self.armour}
        return " ".join([f"die {self.die}", *(f"{signed(amount)} {name}" for name, amount in parts.items() if amount)])


class Hurt(CharacterEvent, topic="chaos.hurt.1"):
    points: int
    health: Health
    blow: Blow | None = None
    cause: str = ""

    def evolve(self, game: Game) -> None:
        game[HEALTH][self.character.id] = self.health

    def told(self) -> str:
        how = self.blow or self.cause
        damage = f"{self.points or 'no'} damage{f' ({how})' if how else ''}"
        return f"{self.character} takes {damage}, and has {self.health} Health."


class Wound(StrEnum):
    MORTAL = "mortal"
    LASTING = "lasting"
    SHAKEN = "shaken"


_WOUNDS = {1: Wound.MORTAL, 2: Wound.MORTAL, 3: Wound.LASTING, 4: Wound.LASTING, 5: Wound.SHAKEN, 6: Wound.SHAKEN}


class Wounded(CharacterEvent, topic="chaos.wounded.1"):
    die: Handful
    wound: Wound
    health: Health

    def evolve(self, game: Game) -> None:
        game[HEALTH][self.character.id] = self.health
        if self.wound is Wound.SHAKEN:
            game[SHAKEN][self.character.id] = True

    def told(self) -> str:
        outcome = {
            Wound.MORTAL: "It is mortal.",
            Wound.LASTING: f"It is lasting: maximum Health falls to {self.health.most}.",
            Wound.SHAKEN: f"{self.character} is shaken: −1 on all rolls until a long rest.",
        }[self.wound]
        left = f" {self.character} has 1 Health." if self.health.current else ""
        return f"The wound die is {self.die}. {outcome}{left}"


class Died(CharacterDied, topic="chaos.died.1"):
    cause: str

    def evolve(self, game: Game) -> None:
        super().evolve(game)
        game[EPITAPHS][self.character.id] = self.cause


class Healed(CharacterEvent, topic="chaos.healed.1"):
    health: Health
    die: Handful | None = None
    """None for a long rest."""

    def evolve(self, game: Game) -> None:
        game[HEALTH][self.character.id] = self.health
        if self.die is None:
            del game[SHAKEN][self.character.id]

    def told(self) -> str:
        if self.die is None:
            return f"{self.character} wakes whole, with {self.health} Health."
        return f"The die is {self.die}, and {self.character} has {self.health} Health."


def lose_health(chance: Chance, who: Named, points: int, cause: str, blow: Blow | None = None) -> Events:
    before = chance.game[HEALTH][who.id]
    left = Health(current=max(0, before.current - points), most=before.most)
    yield Hurt(character=who, points=points, health=left, blow=blow, cause=cause)
    if left.current == 0:
        yield from _wound(chance, who, left.most, cause)


def _wound(chance: Chance, who: Named, most: int, cause: str) -> Events:
    wound = _WOUNDS[(die := chance.roll()).total]
    most -= wound is Wound.LASTING
    survives = wound is not Wound.MORTAL and most > 0
    yield Wounded(character=who, die=die, wound=wound, health=Health(current=int(survives), most=most))
    if not survives:
        yield Died(character=who, cause=cause)


def suffer_a_blow(chance: Chance, who: Named, cause: str, weapon: int = 0, called: str = "weapon") -> Events:
    blow = Blow(chance.roll(), weapon, armour_of(chance.game, who), called)
    yield from lose_health(chance, who, blow.damage, cause, blow)


def is_hurt(game: Game, who: Named) -> bool:
    return game[HEALTH][who.id].current < game[HEALTH][who.id].most


def recover(chance: Chance, who: Named) -> Healed:
    before, die = chance.game[HEALTH][who.id], chance.roll()
    health = Health(current=min(before.most, before.current + die.total), most=before.most)
    return Healed(character=who, health=health, die=die)


class TakeDamage(Deed, command="damage", example="damage 3"):
    """Lose Health, counted after armour. At 0 the wound die is rolled."""

    button = "Take damage"
    points: Annotated[int, Number("Points", 1, HIGHEST_HEALTH, bare=True, usual=lambda context: range(1, 9))]
    cause: Annotated[str, Text("From what", TITLE_LENGTH, key="note")] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    def play(self, chance: Chance) -> Events:
        return lose_health(chance, self.character, self.points, self.cause)
