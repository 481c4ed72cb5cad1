"""Every roll is a d20 and a modifier. A natural 20 succeeds and a natural 1 fails."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from domain.core.engine import Context, Game, Named, Refusal
from domain.core.engine.values import stored_by_name
from domain.core.fields import Faces
from domain.core.roll_secrecy import may_enter_dice, require_physical_dice
from domain.core.wording import counted, fold
from domain.games.chrysalis.characters import ROLE_OF, STATS
from domain.games.chrysalis.handbook import ROLES, stat_behind

SIDES = 20

FACES = Faces("Faces rolled by hand", SIDES, when=may_enter_dice)


class Bonus(NamedTuple):
    source: str
    amount: int


@stored_by_name
class D20(NamedTuple):
    face: int
    rolled: str
    """The skill or stat, if any."""
    bonuses: tuple[Bonus, ...]
    by_hand: bool

    @property
    def total(self) -> int:
        return self.face + sum(bonus.amount for bonus in self.bonuses)

    def meets(self, difficulty: int) -> bool:
        return self.face == SIDES or (self.face != 1 and self.total >= difficulty)

    def beats(self, other: "D20", *, wins_ties: bool) -> bool:
        """A natural 20 wins and a natural 1 loses. If both sides roll the same face, the totals decide."""
        if self.face != other.face and {self.face, other.face} & {1, SIDES}:
            return self.face > other.face
        return self.total > other.total or (wins_ties and self.total == other.total)


def bonuses_on(game: Game, character: Named, rolled: str) -> tuple[Bonus, ...]:
    """The points in the governing stat, and whatever the role adds to that stat or to the skill."""
    if (stat := stat_behind(game, rolled)) is None:
        return ()
    role = game[ROLES].get(fold(game[ROLE_OF][character.id]))
    from_role = sum(bonus for name, bonus in role.bonuses if name in (stat, rolled)) if role else 0
    return (
        Bonus(stat, game[STATS.of(character)][stat]),
        *([Bonus(role.name, from_role)] if role and from_role else []),
    )


def modifier(game: Game, character: Named, rolled: str) -> int:
    return sum(bonus.amount for bonus in bonuses_on(game, character, rolled))


def throw(context: Context, faces: tuple[int, ...], *rollers: tuple[Named | None, str]) -> list[D20]:
    """A d20 for each character and what they roll, the actor's first."""
    if faces:
        require_physical_dice(context)
    if faces and len(faces) != len(rollers):
        order = ", the actor’s first" if len(rollers) > 1 else ""
        raise Refusal(
            f"This takes {counted(len(rollers), 'face')}{order}, and {counted(len(faces), 'was', 'were')} given."
        )
    thrown = faces or [context.dice(SIDES) for _ in rollers]
    return [
        D20(face, rolled, bonuses_on(context.game, who, rolled) if who else (), by_hand=bool(faces))
        for face, (who, rolled) in zip(thrown, rollers, strict=True)
    ]


def by_chance(dice: Iterable[D20]) -> Iterator[tuple[int, int]]:
    return ((SIDES, die.face) for die in dice if not die.by_hand)
