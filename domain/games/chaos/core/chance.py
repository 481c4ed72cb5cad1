"""All the chance in one turn: six-sided dice, which may be the player's own, and cards."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.engine import Events, Game
from domain.core.engine.values import stored_by_name
from domain.core.fields import Faces
from domain.core.roll_secrecy import may_enter_dice
from domain.games.chaos.core.cards import Card, read_card
from domain.games.chaos.core.tables import OUT, CardsDrawn, Table, lines_of, with_card
from domain.tools.free_dice.own_dice import OwnDice

SIDES = 6

FACES = Faces("Faces rolled by hand", SIDES, when=may_enter_dice, most=20, seldom=True)


@stored_by_name
class Handful(NamedTuple):
    faces: tuple[int, ...]
    by_hand: bool

    @property
    def total(self) -> int:
        return sum(self.faces)

    def by_chance(self) -> Iterator[tuple[int, int]]:
        return ((SIDES, face) for face in self.faces if not self.by_hand)

    def __str__(self) -> str:
        return " + ".join(map(str, self.faces)) + (", by hand" if self.by_hand else "")


@dataclass
class Chance(OwnDice):
    _drawn: list[tuple[Table, int]] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.context.game

    def roll(self, count: int = 1) -> Handful:
        return Handful(*self.throw([SIDES] * count))

    def behind_the_screen(self, count: int = 1) -> int:
        """For what the decks decide, which is never the player's to roll."""
        return sum(self.context.dice(SIDES) for _ in range(count))

    def draw(self, table: Table) -> Card:
        """No card comes twice until its table has run out."""
        lines, out = lines_of(self.game, table), self.game[OUT][table]
        for place in (place for drawn_from, place in self._drawn if drawn_from is table):
            out = with_card(out, place)
        left = sorted(set(range(len(lines))).difference(out)) or range(len(lines))
        place = left[self.context.dice(len(left)) - 1]
        self._drawn.append((table, place))
        return read_card(lines[place])

    def settle(self) -> Events:
        self.check_all_used()
        if self._drawn:
            yield CardsDrawn(cards=tuple(self._drawn))
