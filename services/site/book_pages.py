"""The public pages of the story and the world, and the files that go with them."""

import heapq
import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from operator import attrgetter
from pathlib import PurePosixPath
from typing import NamedTuple

from domain.core.campaign import PREFERENCES, SESSION, Session
from domain.core.engine import Game
from domain.core.premise import PREMISES, Premise
from domain.core.wording import clipped
from domain.tools import journal
from domain.tools.journal import writings
from domain.tools.world.knowing import Known
from projections.prose import plain_words
from projections.site import Page
from projections.story.chronicle import TURNING_POINTS, Chronicle
from projections.story.epub import as_xml, epub_of
from projections.story.passages import Gloss, Line
from services.features.world.pages import Place, entry_page, world_page
from services.features.world.reading import Reading, gist_of_entry, reading_of
from services.features.world.searching import Found
from services.runtime.campaign import Campaign
from services.site.portraits import attachment_called
from services.store.portrait_files import jpeg_of
from services.store.private_store import digest

_ENTRY = re.compile(r"world/([\w-]+)\.html")
SEARCH_INDEX, FEED, EPUB = "search-index.js", "feed.xml", "book.epub"
_CHAPTERS_IN_THE_FEED = 50
_IN_THE_FRONT = 6


class Front(NamedTuple):
    """What the first page tells a stranger, besides who the company are."""

    premise: Premise | None
    session: Session
    write_up: str
    entries: list[tuple[Known, str]]


class BookPages:
    def __init__(self, campaign: Campaign, game: Game, chronicle: Callable[[], Chronicle]) -> None:
        self._campaign, self._game, self._chronicle = campaign, game, chronicle
        self._place = Place("world/{}.html", "world.html", self._link_to)

    @cached_property
    def _reading(self) -> Reading:
        return reading_of(self._campaign, None)

    @cached_property
    def names_in_brief(self) -> str:
        """Changes whenever a name would link otherwise."""
        return digest(repr((dict(self._reading.names.by_entry), self._reading.names.pages)))

    def front(self) -> Front:
        game, world = self._game, self._reading.world
        written = [each for each in writings(game, journal.Kind.STORY) if each.text]
        latest = max(written, key=attrgetter("session", "id"), default=None)
        is_current = latest and latest.session == game[SESSION].number
        told_of = [each for each in world.entries.values() if each.note and each.ending is None]
        best = heapq.nlargest(_IN_THE_FRONT, told_of, key=lambda each: len(world.links_of(each.id)))
        write_up = clipped(plain_words(str(latest.text)), 320) if latest and is_current else ""
        return Front(game[PREMISES].get(0), game[SESSION], write_up, [(each, self._entry_path(each)) for each in best])

    def _entry_path(self, entry: Known) -> str:
        return self._place.entry.format(self._reading.names.pages[entry.id])

    def world_paths(self) -> list[str]:
        return ["world.html", "search.html", *map(self._entry_path, self._reading.world.entries.values())]

    def page(self, path: str) -> Page | None:
        if path == "world.html":
            return world_page(self._campaign, None, self._place)
        if path == "search.html":
            return Page("Search", "search.html", {})
        if entry := _ENTRY.fullmatch(path):
            return entry_page(self._campaign, None, self._place, entry[1])
        return self._story_page(self._places[path]) if path.startswith("sessions/") and path in self._places else None

    @cached_property
    def _places(self) -> dict[str, int]:
        return {leaf.path: place for place, leaf in enumerate(self._chronicle().leaves)}

    def story_paths(self) -> list[str]:
        return list(self._places)

    def _story_page(self, place: int) -> Page:
        chronicle = self._chronicle()
        page, leaves = chronicle.page(chronicle.leaves[place]), chronicle.leaves
        before, after = (
            (leaves[each].path, chronicle.heading_of(leaves[each])[1] if leaves[each].page == 1 else "")
            if 0 <= each < len(leaves)
            else None
            for each in (place - 1, place + 1)
        )
        told = chronicle.told(page.leaf.chapter)
        summary = " ".join(tale.text for tale in told.turning_points(TURNING_POINTS))
        # Where a page lies in the record counts secret actions, and so is no part of what it is drawn from.
        page = page._replace(leaf=page.leaf._replace(after=0, through=0))
        context = {
            "page": page,
            "before": before,
            "after": after,
            "has_ended": told.has_ended,
            "names": self._reading.names,
        }
        return Page(page.title, "story.html", context, summary)

    def _link_to(self, found: Found) -> str:
        leaf = self._chronicle().leaf_at(found.position)
        return f"{leaf.path}#n{found.action.number}" if leaf else ""

    def feed(self, address: str) -> bytes:
        ended = self._game[SESSION].number - self._game[SESSION].open
        numbers = range(1, ended + 1)[-_CHAPTERS_IN_THE_FEED:]
        chapters = [self._chronicle().in_brief(number, TURNING_POINTS) for number in numbers]
        name, slug = self._game[PREFERENCES].name, self._campaign.slug
        return as_xml("feed.xml", name=name, slug=slug, address=address, chapters=chapters)

    def search_index(self) -> bytes:
        """A script, since a page that is opened from a disk may load one, and may not fetch anything else."""

        def pages() -> Iterator[object]:
            for entry in self._reading.world.entries.values():
                names = " · ".join([entry.name, *entry.aliases])
                yield [self._entry_path(entry), names, [["", plain_words(gist_of_entry(entry))]]]
            for page in map(self._chronicle().page, self._chronicle().leaves):
                texts = [["", plain_words(f"{each.text}: {each.detail}")] for each in page.write_ups]
                for each in page.passages:
                    if isinstance(each, Line):
                        texts.append(
                            [f"n{each.number}", f"{each.speaker and each.speaker + ': '}{plain_words(each.text)}"]
                        )
                    elif isinstance(each, Gloss):
                        texts.append([f"n{each.number}", f"{each.tale.text} {each.tale.detail}".strip()])
                yield [page.leaf.path, page.title, texts]

        return f"searchThrough([\n{','.join(json.dumps(each) + chr(10) for each in pages())}]);\n".encode()

    def epub(self) -> bytes:
        return epub_of(self._chronicle(), self._reading.world, self.jpeg_at)

    def jpeg_at(self, path: str) -> bytes | None:
        """A picture that a public page shows."""
        folder, name = PurePosixPath(path).parent.name, PurePosixPath(path).stem
        return (
            attachment_called(name, self._campaign, None)
            if folder == "attached"
            else jpeg_of(self._campaign.store, name)
        )
