"""The two rolls: the odds die, on which 4 or more is good, and 3d6 under a Trait."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from typing import Annotated, NamedTuple

from domain.core.asks import ASKED, ask_answered, respond
from domain.core.engine import Context, Events, Frozen, Game, Named
from domain.core.engine.values import stored_by_name
from domain.core.fields import Number, Text
from domain.core.roll_secrecy import CharactersThrow, is_unasked
from domain.core.wording import Fit, fold, signed
from domain.games.chaos.core.chance import FACES, SIDES, Chance, Handful
from domain.games.chaos.core.gear import gear_of
from domain.games.chaos.core.scenes import SCENE
from domain.games.chaos.core.sheets import SHAKEN, TRAITS, Trait
from domain.games.chaos.core.turns import Deed

GOOD_ODDS = 4
TRAIT_DICE = 3
CIRCUMSTANCES = {"favourable": 1, "favorable": 1, "prepared": 1, "risky": -1, "rushed": -1, "dark": -1, "desperate": -2}


@stored_by_name
class Modifier(NamedTuple):
    source: str
    amount: int

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.source}"


class Attempt(StrEnum):
    ODDS = "odds"
    TEST = "test"
    ATTACK = "attack"
    DODGE = "dodge"
    RUN = "run"
    PARLEY = "parley"


@cache
def _ways_to_roll(dice: int) -> Counter[int]:
    return Counter(map(sum, product(range(1, SIDES + 1), repeat=dice)))


class Stakes(Frozen):
    """A roll before its dice are thrown."""

    attempt: Attempt
    modifiers: tuple[Modifier, ...] = ()
    trait: Trait | None = None
    score: int = 0
    against: str = ""

    @property
    def dice(self) -> int:
        return TRAIT_DICE if self.trait else 1

    @property
    def bonus(self) -> int:
        return sum(each.amount for each in self.modifiers)

    @property
    def target(self) -> int:
        """On a Trait roll the modifiers change the score, and on the odds die they change the face."""
        return self.score + self.bonus if self.trait else GOOD_ODDS

    def total(self, faces: Sequence[int]) -> int:
        return sum(faces) if self.trait else sum(faces) + self.bonus

    def is_met_by(self, faces: Sequence[int]) -> bool:
        return self.total(faces) < self.target if self.trait else self.total(faces) >= self.target

    @property
    def likelihood(self) -> float:
        ways = _ways_to_roll(self.dice)
        return sum(count for total, count in ways.items() if self.is_met_by([total])) / ways.total()

    def __str__(self) -> str:
        modifiers = "".join(f" {each}" for each in self.modifiers)
        return f"3d6 under {self.trait} {self.score}{modifiers}" if self.trait else f"1d6{modifiers}, for 4 or more"


def stakes_for(
    game: Game, who: Named | None, attempt: Attempt, *modifiers: Modifier, trait: Trait | None = None, against: str = ""
) -> Stakes:
    every = (*modifiers, *(_standing_modifiers(game, who, attempt, trait) if who else ()))
    score = game[TRAITS.of(who)][trait] if who and trait else 0
    counted = tuple(each for each in every if each.amount)
    return Stakes(attempt=attempt, modifiers=counted, trait=trait, score=score, against=against)


def _standing_modifiers(game: Game, who: Named, attempt: Attempt, trait: Trait | None) -> Iterator[Modifier]:
    gear = gear_of(game, who)
    if tool := next((item for item in gear if trait and item.aids is trait), None):
        yield Modifier(tool.name, 1)
    if game[SCENE].is_dark and attempt is not Attempt.ODDS and not any(item.light for item in gear):
        yield Modifier("in the dark", -1)
    if game[SHAKEN][who.id]:
        yield Modifier("shaken", -1)


_OUTCOMES = {
    Attempt.ODDS: ("rolls the odds, and meets trouble", "rolls the odds, and they are kind"),
    Attempt.TEST: ("fails a roll of {trait}", "makes a roll of {trait}"),
    Attempt.ATTACK: ("misses {against}", "hits {against}"),
    Attempt.DODGE: ("fails to dodge {against}", "dodges {against}, and moves away unhurt"),
    Attempt.RUN: ("fails to outrun {against}", "outruns {against}"),
    Attempt.PARLEY: ("fails to talk {against} round", "talks {against} round"),
}


class Rolled(CharactersThrow, topic="chaos.rolled.1"):
    stakes: Stakes
    dice: Handful
    succeeds: bool
    note: str = ""

    @property
    def total(self) -> int:
        return self.stakes.total(self.dice.faces)

    @property
    def outcome(self) -> str:
        stakes = self.stakes
        wording = _OUTCOMES[stakes.attempt][self.succeeds].format(trait=stakes.trait, against=stakes.against)
        return f"{self.character or 'The Storyteller'} {wording}"

    @property
    def sums(self) -> str:
        stakes, modifiers = self.stakes, "".join(f" {each}" for each in self.stakes.modifiers)
        if stakes.trait:
            return f"{self.total}, needing under {stakes.target}{modifiers and f' ({stakes.score}{modifiers})'}"
        return f"{self.total}{modifiers and f' ({self.dice.total}{modifiers})'}, needing {GOOD_ODDS}"

    def thrown(self) -> Iterable[tuple[int, int]]:
        return self.dice.by_chance()

    def told(self) -> str:
        return f"{self.outcome}: {self.sums}."


def roll_for(chance: Chance, who: Named | None, stakes: Stakes, note: str = "") -> Rolled:
    dice = chance.roll(stakes.dice)
    return Rolled(character=who, stakes=stakes, dice=dice, succeeds=stakes.is_met_by(dice.faces), note=note)


@dataclass(frozen=True)
class _Circumstance(Number):
    """A number, or the rules' word for one."""

    def read(self, text: str, context: Context) -> int:
        return CIRCUMSTANCES.get(fold(text)) or super().read(text, context)

    def fits(self, text: str, context: Context) -> Fit:
        return Fit.NAME if fold(text) in CIRCUMSTANCES else super().fits(text, context)


MODIFIER = _Circumstance("Modifier", -2, 2, bare=True, when=is_unasked)


class Roll(Deed):
    """A deed that begins with the player's roll."""

    verb = "Roll"
    is_brief = True
    asked: Annotated[int | None, ASKED] = None
    modifier: Annotated[int | None, MODIFIER] = None
    note: Annotated[str, Text("Note", seldom=True)] = ""
    faces: Annotated[tuple[int, ...], FACES] = ()

    @property
    def stated(self) -> Modifier:
        amount = self.modifier or 0
        return Modifier("favourable" if amount > 0 else "risky" if amount == -1 else "desperate", amount)

    @abstractmethod
    def stakes(self, game: Game) -> Stakes: ...

    @abstractmethod
    def follow(self, chance: Chance, roll: Rolled) -> Events: ...

    def play(self, chance: Chance) -> Events:
        answered = ask_answered(chance.game, self.asked, self.order(), self.character)
        yield (roll := roll_for(chance, self.character, self.stakes(chance.game), self.note))
        yield from respond(chance.game, answered)
        yield from self.follow(chance, roll)
