"""The public story as one Markdown document."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from domain.core.campaign import PREFERENCES
from domain.tools.story.journal import Kind, writings
from projections.chronicle import Chronicle, Told
from projections.markdown import bullets, line, plain
from projections.tales import Tale


def book(chronicle: Chronicle) -> Iterator[str]:
    """A piece at a time, as a long campaign's runs to many megabytes."""
    game = chronicle.game
    yield f"# {line(game[PREFERENCES].name)}\n"
    for chapter, record in chronicle.at_length():
        first = list(islice(record, 1))
        if chapter.session or chapter.tales or first:
            yield from _chapter(chapter, chain(first, record))
    lists = {
        "The fallen": [(who.name, who.epitaph) for who in chronicle.fallen()],
        "Quests": [
            (quest.named.name, f"Open. {quest.text}" if quest.outcome is None else "Done. " + quest.outcome)
            for quest in writings(game, Kind.QUEST)
        ],
        "House rules": [
            (rule.named.name if rule.is_titled else "", str(rule.text)) for rule in writings(game, Kind.RULE)
        ],
    }
    for title, entries in lists.items():
        if entries:
            yield f"\n## {title}\n\n{bullets(entries)}\n"


def _chapter(chapter: Told, record: Iterable[Tale]) -> Iterator[str]:
    number = f"Game session {chapter.session}" if chapter.session else "Of late"
    yield f"\n## {number}{chapter.title and ': ' + line(chapter.title)}\n"
    if chapter.day:
        yield f"\n*{chapter.day.day} {chapter.day:%B %Y}*\n"
    for place, tale in enumerate(record):
        bullet = f"- {line(tale.text)}{tale.detail and f' *{line(tale.detail)}*'}\n"
        yield bullet if place else f"\n{bullet}"
    yield from (f"\n### {line(tale.text)}\n\n{plain(tale.detail)}\n" for tale in chapter.tales)
