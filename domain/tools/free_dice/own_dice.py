"""A player's own dice, in a game where one command may need several rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.core.engine import Code, Context, Refusal
from domain.core.roll_secrecy import require_physical_dice
from domain.core.wording import counted


@dataclass
class OwnDice:
    """The entered faces are used in order, and the engine rolls whatever else the rules come to need."""

    context: Context
    entered: tuple[int, ...] = ()
    _used: int = 0

    def __post_init__(self) -> None:
        if self.entered:
            require_physical_dice(self.context)

    def throw(self, sides: Sequence[int]) -> tuple[tuple[int, ...], bool]:
        """A face for each die, and whether they were thrown by hand."""
        faces = self.entered[self._used : self._used + len(sides)]
        if not faces:
            return tuple(map(self.context.dice, sides)), False
        if len(faces) < len(sides):
            raise Refusal(f"The faces stop partway through a roll of {len(sides)} dice.", code=Code.INVALID)
        for face, most in zip(faces, sides, strict=True):
            if face > most:
                raise Refusal(f"A d{most} has no {face}.", code=Code.INVALID)
        self._used += len(faces)
        return faces, True

    def set_aside(self, count: int) -> None:
        """For dice that were thrown along with the others, and turned out not to be needed."""
        self._used = min(len(self.entered), self._used + count)

    def check_all_used(self) -> None:
        if self._used < len(self.entered):
            needed, given = counted(self._used, "die", "dice"), counted(len(self.entered), "face was", "faces were")
            raise Refusal(f"That took {needed}, and {given} given.", code=Code.INVALID)
