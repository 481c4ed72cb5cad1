"""Each scene is in one state. What its band can do next follows from that, for its buttons and its refusals alike."""

from enum import Enum, auto

from domain.core.engine import Refusal
from domain.games.crawler.core.bands import Band
from domain.games.crawler.core.worlds import Tweak
from domain.games.crawler.core.wounds import needs_rest


class State(Enum):
    EMPTY = auto()
    FIGHTING = auto()
    FALLEN = auto()
    BLOCKED = auto()
    CLEARED = auto()
    OPEN = auto()


class Going(Enum):
    ONWARD = auto()
    DOWN = auto()
    TO_REST = auto()
    TO_TOWN = auto()
    TO_WAKE = auto()


def state_of(band: Band) -> State:
    if band.fight:
        return State.FIGHTING
    if not band.standing:
        return State.FALLEN if band.crawlers else State.EMPTY
    return State.BLOCKED if band.spot.obstacle else State.CLEARED if band.spot.is_cleared else State.OPEN


def rests_left(band: Band) -> int:
    return max(0, 1 + band.tweak(Tweak.RESTS) - band.spot.rests)


def why_not(band: Band, going: Going) -> str:
    """Empty if the band can."""
    spot = band.spot
    match state_of(band), going:
        case State.FIGHTING, _:
            return "Finish the fight first."
        case _, Going.TO_WAKE:
            return ""
        case State.EMPTY, Going.ONWARD | Going.DOWN | Going.TO_REST:
            return "There is no crawler yet. Make one with “create”."
        case State.FALLEN, _:
            return "Nobody is standing. Heal someone, or wake at the stairs with “floor restart”."
        case State.CLEARED, Going.ONWARD:
            return "This floor is cleared. “descend” takes the stairs."
        case State.BLOCKED, Going.ONWARD if spot.obstacle:
            return f"Something is in the way: {spot.obstacle.name}. Get past it with “try”."
        case _, Going.DOWN if band.is_solo and not spot.is_cleared:
            return f"{spot.boss or 'The boss'} holds the stairs."
        case _, Going.TO_REST if band.is_solo and not rests_left(band):
            return "The party has had all the rest that this floor allows."
        case _, Going.TO_REST if not any(needs_rest(band.game, who) for who in band.crawlers):
            return "Nobody needs a rest."
        case _, Going.TO_TOWN if band.daily:
            return "The daily dungeon has no town."
        case _, Going.TO_TOWN if band.is_solo and spot.room and not spot.is_cleared:
            return "The town lies at the stairs. Clear this floor first."
    return ""


def can_go(band: Band, going: Going) -> bool:
    return not why_not(band, going)


def require_the_way(band: Band, going: Going) -> None:
    if why := why_not(band, going):
        raise Refusal(why)
