"""Practice: how rolling a Skill raises it."""

from typing import NamedTuple

from domain.core.engine import Events, Game, Named
from domain.core.engine.values import stored_by_name
from domain.games.kodranni.sheet.foundations import RATINGS
from domain.games.kodranni.sheet.skills import RULING, TOP_RANK, TRAINING, Skill, Training, TrainingChanged


def unopposed_award(*, marks: int, failures: int, exerted: bool) -> int:
    return (2 if failures > marks else 0) + (marks // 2 if exerted else 0)


def opposed_award(*, margin: int, exerted: bool) -> int:
    return (2 if margin < 0 else 0) + (abs(margin) if exerted else 0)


def threshold_at(rank: int, ruling: int) -> int:
    """The Practice that takes a Skill beyond `rank`, given the rating of its ruling Foundation."""
    usual = 24 * (rank + 1)
    return usual // 2 if ruling >= 3 else usual * 2 if ruling <= 1 else usual


def threshold(game: Game, character: Named, skill: Skill) -> int | None:
    rank = game[TRAINING.of(character)][skill].rank
    return threshold_at(rank, game[RATINGS.of(character)][RULING[skill]]) if rank < TOP_RANK else None


def advance(training: Training, award: int, ruling: int) -> Training:
    """Overflow carries into the next rank. A negative award, from rescoring, never takes a rank back."""
    rank, practice = training.rank, max(0, training.practice + award)
    while award > 0 and rank < TOP_RANK and practice >= threshold_at(rank, ruling):
        practice -= threshold_at(rank, ruling)
        rank += 1
    return Training(rank, practice if rank < TOP_RANK else 0)


@stored_by_name
class Boon(NamedTuple):
    """What tagged Myths do to a roll's Practice."""

    times: int = 1
    plus: int = 0

    def on(self, award: int) -> int:
        return max(0, award * self.times + self.plus) if award > 0 else 0


class Practised(TrainingChanged, topic="kodranni.practised.1"):
    award: int

    def told(self) -> str:
        """Chat prints no amounts, only a new rank."""
        if self.after.rank == self.before.rank:
            return ""
        return f"{self.character} reaches rank {self.after.rank} in {self.skill}."


def practise(game: Game, character: Named, skill: Skill, award: int) -> Events:
    before = game[TRAINING.of(character)][skill]
    after = advance(before, award, game[RATINGS.of(character)][RULING[skill]])
    if after != before:
        yield Practised(character=character, skill=skill, award=award, before=before, after=after)
