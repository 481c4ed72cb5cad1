"""Renders the templates in `site/`, for the live pages and the archive alike."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from domain.table.prose import counted, listed
from domain.table.values import numbered

# The standard library has a `site` too, so this one is found by its place beside the packages.
SITE = Path(__file__).parent.parent / "site"


class Page(NamedTuple):
    title: str
    template: str
    context: Mapping[str, object]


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
    )
    templates.filters.update(counted=counted, listed=listed, numbered=numbered, kind=lambda value: type(value).__name__)
    return templates


def render(template: str, /, **context: object) -> Markup:
    return Markup(_templates().get_template(template).render(context))


def root_from(path: str) -> str:
    """The way up from a page to the campaign's root. Every link is relative, so a site works under any prefix."""
    return "../" * path.count("/") or "./"
