"""The AI as game master of a crawl. Its moves are the crawler's present choices."""

from collections.abc import Sequence
from functools import partial

from domain.core.cast import persona
from domain.core.engine import Context, RawCommand, order
from domain.games.crawler.play.choices import Way
from domain.games.crawler.play.own_words import STAT_CUES, AskTurn, order_meant
from services.systems.moves import DESCRIBE, Move, solo_move


def _meant(way: Way, words: str, context: Context) -> Sequence[RawCommand]:
    """A roll is asked for, since it is the player's to make."""
    if not ((who := persona(context)) and (wanted := order_meant(context.game, who, way, words))):
        return []
    return [order(AskTurn.name, as_=who, roll=way, text=words) if way in (Way.ATTACK, Way.TRY) else wanted]


def _is_a_choice(way: Way, context: Context) -> bool:
    return bool(_meant(way, "", context))


def _move(way: Way) -> Move:
    cues = ", ".join([way.cues, *(STAT_CUES.values() if way is Way.TRY else ())])
    return solo_move(way, _is_a_choice, cues=cues, meaning=partial(_meant, way))


MOVES = (*map(_move, Way), DESCRIBE)
