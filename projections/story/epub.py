"""The public story as an EPUB 3. Nothing in it depends on when it was made."""

import re
from collections.abc import Callable
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from domain.core.campaign import IDENTITY, PREFERENCES
from domain.tools.world.entries import Kind
from domain.tools.world.knowing import World
from projections.cover import cover
from projections.site import SITE, render
from projections.story.chronicle import Chronicle

_CONTAINER = (
    '<?xml version="1.0"?><container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
    '<rootfile full-path="package.opf" media-type="application/oebps-package+xml"/></rootfiles></container>'
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_xml(template: str, **context: object) -> bytes:
    return _NOT_XML.sub("", render(template, **context)).encode()


def epub_of(chronicle: Chronicle, world: World, jpeg_at: Callable[[str], bytes | None]) -> bytes:
    game, file = chronicle.game, BytesIO()
    name, contents, pictures, last_day = game[PREFERENCES].name, list[tuple[str, str]](), set[str](), date(2000, 1, 1)
    with ZipFile(file, "w") as book:

        def add(path: str, content: str | bytes) -> None:
            book.writestr(ZipInfo(path), content, ZIP_STORED if path == "mimetype" else ZIP_DEFLATED)

        def picture(path: str) -> str:
            if path not in pictures and (jpeg := jpeg_at(path)):
                pictures.add(path)
                add(path, jpeg)
            return path if path in pictures else ""

        def chapter(title: str, **context: object) -> None:
            contents.append((f"part{len(contents)}.xhtml", title))
            add(contents[-1][0], as_xml("epub/chapter.xhtml", title=title or name, picture=picture, **context))

        add("mimetype", "application/epub+zip")
        add("META-INF/container.xml", _CONTAINER)
        add("cover.png", cover(name))
        add("book.css", (SITE / "templates" / "epub" / "book.css").read_bytes())
        chapter(name, page=None, entries=())
        for page in map(chronicle.page, chronicle.leaves):
            chapter(page.title if page.leaf.page == 1 else "", page=page, entries=())
            last_day = page.day or last_day
        if entries := [each for kind in Kind for each in world.of_kind(kind) if each.note]:
            chapter("The world", page=None, entries=entries)
        add("nav.xhtml", as_xml("epub/nav.xhtml", name=name, contents=contents))
        package = {"slug": game[IDENTITY].slug, "contents": contents, "pictures": sorted(pictures), "day": last_day}
        add("package.opf", as_xml("epub/package.opf", name=name, **package))
    return file.getvalue()
