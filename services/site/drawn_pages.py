"""Remembers what an archive's pages were drawn from, so that the next build can take them from its folder."""

import hashlib
from datetime import timedelta
from pathlib import Path

from pydantic import RootModel

from services.store.private_store import Bucket, PrivateStore, digest

Pages = dict[str, bytes]

DRAWN_PAGES = Bucket("archive-pages", RootModel[dict[str, dict[str, str]]], timedelta(days=365))
"""For each folder: by the digest of their sources, pages' paths and checksums.

The sources include secrets and struck words, which is why this is not kept in the archive.
"""


class DrawnPages:
    """Without a folder, it knows of none and remembers none."""

    def __init__(self, store: PrivateStore, folder: Path | None) -> None:
        self._store, self._folder = store, folder
        earlier = store.get(DRAWN_PAGES, self._key) if folder else None
        self._earlier = earlier.root if earlier else {}
        self._now: dict[str, dict[str, str]] = {}

    def drawn_from(self, sources: str) -> Pages | None:
        """None unless each of them is in the folder, just as it was drawn."""
        if self._folder is None or (checksums := self._earlier.get(sources)) is None:
            return None
        try:
            pages = {path: (self._folder / path).read_bytes() for path in checksums}
        except OSError:
            return None
        return pages if self.note(sources, pages) and self._now[sources] == checksums else None

    def note(self, sources: str, pages: Pages) -> Pages:
        self._now[sources] = {path: hashlib.sha256(html).hexdigest()[:32] for path, html in pages.items()}
        return pages

    def save(self) -> None:
        if self._folder and self._now != self._earlier:
            self._store.put(DRAWN_PAGES, self._key, DRAWN_PAGES.model(self._now))

    @property
    def _key(self) -> str:
        return digest(str(self._folder and self._folder.resolve()))
