"""The nine Foundations, the Harm track beneath each, and what is derived from them."""

from enum import StrEnum

from domain.core.cast import CharacterEvent
from domain.core.engine import Collection, Game, Named
from domain.core.fields import Pick, among


class Foundation(StrEnum):
    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    CONSTITUTION = "Constitution"
    INTELLECT = "Intellect"
    PERCEPTION = "Perception"
    RESOLVE = "Resolve"
    CHARISMA = "Charisma"
    GUILE = "Guile"
    AUTHORITY = "Authority"


class Track(StrEnum):
    CRUSHED = "Crushed"
    BLEEDING = "Bleeding"
    FEVER = "Fever"
    FOG = "Fog"
    DISORIENTED = "Disoriented"
    SHOCK = "Shock"
    TARNISHED = "Tarnished"
    EXPOSED = "Exposed"
    DISGRACE = "Disgrace"


TRACK_OF = dict(zip(Foundation, Track, strict=True))
FAMILIES = {
    "Physical": (Foundation.STRENGTH, Foundation.DEXTERITY, Foundation.CONSTITUTION),
    "Mental": (Foundation.INTELLECT, Foundation.PERCEPTION, Foundation.RESOLVE),
    "Social": (Foundation.CHARISMA, Foundation.GUILE, Foundation.AUTHORITY),
}
PHYSICAL = frozenset(TRACK_OF[foundation] for foundation in FAMILIES["Physical"])
USUAL_RATINGS = range(1, 4)
FULL_TRACK = 3

RATINGS = Collection("foundations", Foundation, int, 1)
HARM = Collection("harm", Track, int, 0)

foundations = among(Foundation, {each: (each[:3],) for each in Foundation})
tracks = among(Track, {track: (each, each[:3]) for each, track in TRACK_OF.items()})
FOUNDATION = Pick("Foundation", foundations, bare=True, buttons=True)
ROLLED_FOUNDATION = Pick("Foundation", foundations, bare=True)
"""A menu, since most rolls leave it to the Skill."""
TRACK = Pick("Harm track", tracks, bare=True, buttons=True)


def effective(game: Game, character: Named, foundation: Foundation) -> int:
    """The rating less its Harm. Only the pool uses this, and every other formula takes the full rating."""
    return max(0, game[RATINGS.of(character)][foundation] - game[HARM.of(character)][TRACK_OF[foundation]])


def harm_of(game: Game, who: Named) -> dict[Track, int]:
    """The tracks that hold any."""
    return {track: points for track in Track if (points := game[HARM.of(who)][track])}


def most_exertion(game: Game, character: Named) -> int:
    rating = game[RATINGS.of(character)]
    return rating[Foundation.RESOLVE] + rating[Foundation.CONSTITUTION] + rating[Foundation.CHARISMA]


def echo_capacity(game: Game, character: Named) -> int:
    rating = game[RATINGS.of(character)]
    body = max(rating[Foundation.STRENGTH], rating[Foundation.DEXTERITY])
    return body + rating[Foundation.INTELLECT] + rating[Foundation.AUTHORITY]


class FoundationSet(CharacterEvent, topic="kodranni.foundation-set.1"):
    foundation: Foundation
    before: int
    after: int

    def evolve(self, game: Game) -> None:
        game[RATINGS.of(self.character)][self.foundation] = self.after

    def told(self) -> str:
        return f"{self.character}’s {self.foundation} goes from {self.before} to {self.after}."


def set_foundation(game: Game, character: Named, foundation: Foundation, rating: int) -> FoundationSet:
    before = game[RATINGS.of(character)][foundation]
    return FoundationSet(character=character, foundation=foundation, before=before, after=rating)
