"""The public story as one Markdown document."""

from collections.abc import Iterator

from domain.core.campaign import PREFERENCES
from domain.tools.journal import Kind, writings
from projections.story.chronicle import BookPage, Chronicle
from projections.story.markdown import bullets, emphasised, line
from projections.story.passages import Gloss, Line


def book(chronicle: Chronicle) -> Iterator[str]:
    """A piece at a time, as a long campaign's runs to many megabytes."""
    game = chronicle.game
    yield f"# {line(game[PREFERENCES].name)}\n"
    for leaf in chronicle.leaves:
        yield from _page(chronicle.page(leaf))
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


def _page(page: BookPage) -> Iterator[str]:
    if page.leaf.page == 1:
        is_titled = page.title != page.caption and not page.leaf.is_an_interlude
        yield f"\n## {f'{page.caption}: ' if is_titled else ''}{line(page.title)}\n"
        yield f"\n*{page.day.day} {page.day:%B %Y}*\n" if page.day else ""
    yield from (f"\n### {line(each.text)}\n\n{emphasised(each.detail)}\n" for each in page.write_ups)
    yield "\n---\n" if page.write_ups and page.passages else ""
    for passage in page.passages:
        match passage:
            case Line(speaker=speaker, text=text) if text:
                yield f"\n{speaker and f'**{line(speaker)}:** '}{emphasised(text)}\n"
            case Gloss(tale=tale):
                yield f"\n> {line(tale.text)}{tale.detail and f' *{line(tale.detail)}*'}\n"
