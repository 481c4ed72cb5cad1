"""The table's open rolls against what fair dice would do, in figures for a plot and in a sentence."""

from collections import Counter, defaultdict
from typing import NamedTuple

from domain.core.cast import player_of
from domain.core.wording import listed
from domain.dice.luck import Luck, Tally, by_size, luck_of
from projections.censor import Censor
from projections.public import public_cast
from projections.story.history import History

FEWEST_DICE = 30
SIZES_PLOTTED = 6
MOST_BARS = 20

# In standard deviations. Fair dice pass the first once in 22 tries, and the second once in 1,000.
_NOTABLE, _SUSPECT, _EDGE = 2, 3.29, 4


class Bar(NamedTuple):
    faces: str
    seen: int
    expected: float


class Spread(NamedTuple):
    sides: int
    dice: int
    bars: list[Bar]


class Roller(NamedTuple):
    name: str
    verdict: str
    place: float
    """From 0 to 1, with fair dice at a half and ordinary luck within a quarter of that."""


class Fairness(NamedTuple):
    verdict: str
    rollers: list[Roller]
    spreads: list[Spread]


def fairness_of(history: History) -> Fairness:
    """The public knows a player by their characters. Those who have none are counted together."""
    game = Censor(history.game).game(history.game)
    tallies: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    for member, faces in history.faces.items():
        played = listed((who for who in public_cast(game) if player_of(game, who) == member), most=3)
        tallies[played or "The Storyteller and guests"].update(faces)
    table = sum(tallies.values(), Counter[tuple[int, int]]())
    lucks = {name: luck for name, tally in sorted(tallies.items()) if (luck := luck_of(tally)).dice >= FEWEST_DICE}
    return Fairness(
        _verdict(luck_of(table)),
        [
            Roller(name, _verdict(luck), max(0, min(1, 0.5 + luck.deviations / _EDGE / 2)))
            for name, luck in lucks.items()
        ],
        [_spread(table, sides, dice) for sides, dice in sorted(by_size(table).most_common(SIZES_PLOTTED))],
    )


def _verdict(luck: Luck) -> str:
    if luck.dice < FEWEST_DICE:
        return f"It takes {FEWEST_DICE} dice in the open to tell, and the table has rolled {luck.dice}."
    share = f"{abs(luck.excess):.1%} {'above' if luck.excess > 0 else 'below'}"
    fell = f"{luck.dice:,} dice fell {'just at' if share.startswith('0.0%') else share} expectation"
    if abs(luck.deviations) > _SUSPECT:
        return f"{fell}, which fair dice do less than once in a thousand tries."
    if luck.evenness < 0.001:
        return f"{fell}, but favoured some faces as fair dice do less than once in a thousand tries."
    if abs(luck.deviations) > _NOTABLE:
        return f"{fell}: a run of {'high' if luck.excess > 0 else 'low'} luck, as one in twenty has with fair dice."
    return f"{fell}, which is ordinary luck."


def _spread(tally: Tally, sides: int, dice: int) -> Spread:
    width = -(-sides // MOST_BARS)
    groups = [range(low, min(low + width, sides + 1)) for low in range(1, sides + 1, width)]
    bars = [
        Bar(
            f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0]),
            sum(tally.get((sides, face), 0) for face in faces),
            dice * len(faces) / sides,
        )
        for faces in groups
    ]
    return Spread(sides, dice, bars)
