"""An edition as static files. Nothing in them depends on when or where they were made, or in how many steps."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from domain.core.campaign import PREFERENCES
from projections.cover import cover
from projections.site import Page, assets, draw, render, root_from
from services.features.world.passages import update_index
from services.runtime.campaign import Campaign
from services.site.book_pages import EPUB, FEED, SEARCH_INDEX
from services.site.drawn_pages import DrawnPages, Pages
from services.site.edition import Edition
from services.store.private_store import digest
from services.store.source_digest import source_digest

Progress = Callable[[Sequence[int]], Iterable[int]]
"""Sees the game sessions go by."""

_PICTURE = re.compile(rb'="(?:(?<=href=")|(?<=src="))[./]*((?:portraits|art|attached)/\w+\.jpg)"')
"""It starts with fixed text, which is found several times faster than a choice of two attributes."""


def archive_files(
    campaign: Campaign, address: str = "", progress: Progress = iter, earlier: Path | None = None
) -> Iterator[tuple[str, bytes]]:
    """`address` is where the archive will be read, for link previews. `earlier` is the folder of its last build."""
    update_index(campaign)
    edition, drawn, pictures = Edition(campaign), DrawnPages(campaign.store, earlier), set[bytes]()
    edition.chronicle.keep_every_page()
    for pages in _ArchivePages(campaign, edition, address, drawn).all(progress):
        pictures.update(picture for html in pages.values() for picture in _PICTURE.findall(html))
        yield from pages.items()
    drawn.save()
    for picture in sorted(map(bytes.decode, pictures)):
        yield picture, edition.book_pages.jpeg_at(picture) or b""
    for name, file in assets().items():
        is_used = {".js": name == "search.js", ".css": file.stem in campaign.system.styles}
        if is_used.get(file.suffix, True):
            yield f"assets/{name}", file.read_bytes()
    yield "cover.png", cover(edition.game[PREFERENCES].name)
    yield from ((name, text.encode()) for name, text in edition.markdown_files())
    yield EPUB, edition.epub()
    yield FEED, edition.book_pages.feed(address)
    yield SEARCH_INDEX, edition.book_pages.search_index()
    yield "campaign.json", edition.snapshot.model_dump_json(indent=2).encode()
    # Without this, GitHub Pages runs the site through Jekyll.
    yield ".nojekyll", b""


class _ArchivePages:
    def __init__(self, campaign: Campaign, edition: Edition, address: str, drawn: DrawnPages) -> None:
        self._system, self._edition, self._address, self._drawn = campaign.system, edition, address, drawn
        code = source_digest("domain", "projections", "services", "site")
        self._shared_sources = digest(repr((code, address, edition.game[PREFERENCES], edition.struck)))

    def all(self, progress: Progress) -> Iterator[Pages]:
        yield from map(self._present, self._edition.present_paths())
        numbers = range(1, self._edition.sessions_ended + 1)
        yield from map(self._story, self._edition.book_pages.story_paths())
        yield from (company for _, company in zip(progress(numbers), self._companies(numbers), strict=True))

    def _present(self, path: str) -> Pages:
        page = self._edition.page(path)
        assert page
        return {path: self._html(page, path)}

    def _story(self, path: str) -> Pages:
        """Later play can change an old story, by an epitaph or a veto, so its sources are the tales as now told."""
        page = self._edition.page(path)
        assert page
        sources = digest(
            self._shared_sources
            + repr({**page.context, "names": self._edition.book_pages.names_in_brief})
            + page.description
        )
        return self._drawn.drawn_from(sources) or self._drawn.note(sources, {path: self._html(page, path)})

    def _companies(self, numbers: range) -> Iterator[Pages]:
        """For each game session, its first page and the sheets that it changed."""
        sources, changed_in = self._shared_sources, dict[str, int]()
        changes: Iterator[dict[str, Page]] | None = None
        for number in numbers:
            sources, folder = digest(sources + self._edition.history.chapters[number - 1].ending), f"sessions/{number}/"
            if changes is None and (kept := self._drawn.drawn_from(sources)):
                changed_in |= {path.removeprefix(folder): number for path in kept}
                yield kept
                continue
            changes = changes or self._changes_from(number)
            changed = next(changes)
            changed_in |= dict.fromkeys(changed, number)
            then = {folder + path: page._replace(as_of=number, changed_in=changed_in) for path, page in changed.items()}
            yield self._drawn.note(sources, {path: self._html(page, path) for path, page in then.items()})

    def _changes_from(self, first: int) -> Iterator[dict[str, Page]]:
        each_session = map(self._system.pages, self._edition.snapshots_from(max(1, first - 1)))
        before = next(each_session) if first > 1 else {}
        for pages in each_session:
            yield {path: page for path, page in pages.items() if "/" not in path or page != before.get(path)}
            before = pages

    def _html(self, page: Page, path: str) -> bytes:
        root, preferences = root_from(path), self._edition.game[PREFERENCES]
        frame: dict[str, object] = {"path": path, "root": root, "assets": f"{root}assets/"}
        frame |= {"styles": self._system.styles, "sections": self._system.sections}
        return render(
            "page.html", page=draw(page, path), preferences=preferences, address=self._address, **frame
        ).encode()
