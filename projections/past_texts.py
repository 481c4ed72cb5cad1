"""What people wrote that the public can read, now or on the pages of the past."""

from collections.abc import Iterable

from domain.table.actions import Action
from domain.table.revert import REVERTED
from domain.table.roll_secrecy import Throw
from domain.table.texts import public_texts, texts_in
from projections.history import History


def texts_ever_public(history: History, recent: Iterable[Action]) -> set[str]:
    reverted, endings = history.game[REVERTED], (each.ending for each in history.chapters if each.ending)
    told = (each.event for chapter in history.chapters for each in chapter.entries if each.number not in reverted)
    rolls = (each.lead for each in recent if each.audience is None and each.number not in reverted)
    changes = (each for figures in history.changes.values() for kept in figures.values() for each in kept)
    return public_texts([history.game, *endings]) | texts_in(
        [*told, *(each for each in rolls if isinstance(each, Throw)), *(c for c in changes if c.number not in reverted)]
    )
