"""What people wrote that the public can read, now or on the pages of the past."""

from collections.abc import Iterable, Iterator
from itertools import chain

from domain.core.actions import Action
from domain.core.publicity.texts import public_texts, texts_in
from domain.core.revert import REVERTED
from domain.core.roll_secrecy import Throw
from domain.tools.story.talk import Said
from projections.story.chapters import endings
from projections.story.history import History
from projections.story.passages import ReadActions


def texts_ever_public(history: History, recent: Iterable[Action], read: ReadActions) -> Iterator[str]:
    """Those that take longest to find come last, as the caller may stop."""
    reverted, games = history.game[REVERTED], chain(endings(history.chapters, history.rulebook), [history.game])
    told = (each.event(history.rulebook) for chapter in history.chapters for each in chapter.entries)
    rolls = (each.lead for each in recent if each.audience is None and each.number not in reverted)
    changes = (each for figures in history.changes.values() for kept in figures.values() for each in kept)
    standing = (action for _, action in read(0, history.position) if action.number not in reverted)
    lines = (event for action in standing for event in action.events if isinstance(event, Said))
    yield from (str(each.text) for each in lines if each.is_public(history.game))
    yield from texts_in(chain(told, (each for each in rolls if isinstance(each, Throw)), changes))
    yield from public_texts(games)
