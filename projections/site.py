"""Renders the templates in `site/`, for the live pages and the archive alike."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from domain.core.engine import numbered
from domain.core.wording import counted, fold, listed, signed
from domain.core.wording.prose import without_spoilers
from projections.prose import plain_words, prose
from projections.public import S

# The standard library has a `site` too, so this one is found by its place beside the packages.
SITE = Path(__file__).parent.parent / "site"

SHARED_STYLES = ("base", "cards", "sheet", "chronicle", "world", "desk", "play", "scene", "extras")
SECTIONS = {
    "index.html": "Company",
    "table.html": "Table",
    "chronicle.html": "Chronicle",
    "world.html": "World",
    "journal.html": "Quests",
    "dice.html": "Dice",
}


class Page(NamedTuple):
    title: str
    template: str
    context: Mapping[str, object]
    description: str = ""
    image: str = ""
    as_of: int = 0
    """The game session at whose end it shows things, if that is not now."""
    changed_in: Mapping[str, int] = {}
    """In an archive, the game session under which each sheet of that time is kept: the last that changed it."""


class Drawn(NamedTuple):
    """The part of a page that changes as the game does, and what its frame must know."""

    html: Markup
    stamp: str
    title: str
    description: str
    image: str
    as_of: int


@cache
def assets() -> dict[str, Path]:
    fonts = Path(str(files("fontpkg_vollkorn")))
    return {
        **{path.name: path for path in sorted((SITE / "assets").iterdir())},
        "vollkorn.ttf": fonts / "files" / "Vollkorn[wght].ttf",
        "vollkorn-italic.ttf": fonts / "files" / "Vollkorn-Italic[wght].ttf",
        "vollkorn-licence.txt": fonts / "LICENSE",
    }


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(SITE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.do"],
    )
    templates.filters.update(
        counted=counted, listed=listed, numbered=numbered, signed=signed, kind=lambda value: type(value).__name__
    )
    templates.filters.update(anchor=lambda name: "-".join(fold(name).split()), qr=_qr_code, prose=prose)
    templates.filters.update(plain_words=plain_words, without_spoilers=without_spoilers)
    templates.globals.update(live=False, actor=None, signposts={}, sitter=None, address="", is_still=False, front=None)
    return templates


@cache
def privacy_policy() -> Markup:
    return Markup(MarkdownIt().render((SITE / "privacy.md").read_text(encoding="utf-8")))


def _qr_code(url: str) -> Markup:
    import segno

    code = segno.make_qr(url, error="l")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="This link, as a QR code"))


def render(template: str, /, **context: object) -> Markup:
    return Markup(_templates().get_template(template).render(context))


def draw(page: Page, path: str) -> Drawn:
    root = root_from(path)

    def sheet_link(name: str) -> str:
        sheet = f"sheets/{name}.html"
        return f"{root}sessions/{page.changed_in.get(sheet, page.as_of)}/{sheet}" if page.as_of else root + sheet

    html = render(page.template, root=root, sheet_link=sheet_link, as_of=page.as_of, **page.context)
    stamp = hashlib.sha256(html.encode()).hexdigest()[:32]
    return Drawn(html, stamp, page.title, page.description, page.image, page.as_of)


def root_from(path: str) -> str:
    """The way up from a page to the campaign's root. Every link is relative, so a site works under any prefix."""
    return "../" * path.count("/") or "./"


def cast_pages(front: Page, sheets: Iterable[S], page_of: Callable[[S], Page]) -> dict[str, Page]:
    """A game's front page, and a page for each sheet, which is shared with its portrait."""
    pages = {f"sheets/{each.page}.html": page_of(each)._replace(image=each.portrait) for each in sheets}
    return {"index.html": front, **pages}
