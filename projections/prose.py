"""People's Markdown as HTML: emphasis, quotations, lists, paragraphs and spoilers. Nothing in it can link or run."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from domain.core.wording.prose import without_spoilers

_RULES = ("emphasis", "strikethrough", "backticks", "escape", "newline", "blockquote", "list")
_SPOILER = "||"
_UNMARKED = re.compile(r"[^\W\d_][^*_~`|\\\n]*")
"""Most lines have no Markdown, and a long book is spared parsing them."""

Decorate = Callable[[str], Markup]
"""Turns a run of plain text into HTML."""


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("zero", {"breaks": True, "xhtmlOut": True, "maxNesting": 50}).enable(_RULES)


def prose(text: str, decorate: Decorate = escape) -> Markup:
    """Each run of text in a spoiler is folded by itself, so the HTML is well formed wherever one starts and ends."""
    if _UNMARKED.fullmatch(text):
        return Markup("<p>{}</p>\n").format(decorate(text))
    # In chat a quotation ends with its line, where CommonMark would take the next one into it.
    blocks = _parser().parse(re.sub(r"(?m)^(>.*)\n(?=[^>\n])", "\\1\n\n", text))
    runs = [each for block in blocks for each in block.children or () if each.type in ("text", "code_inline")]
    marks_left = sum(each.content.count(_SPOILER) for each in runs) // 2 * 2
    for run in runs:
        pieces = run.content.split(_SPOILER, marks_left)
        html = Markup().join(
            Markup('<span class="spoiler" tabindex="0">{}</span>').format(piece)
            if (marks_left - place) % 2
            else decorate(piece)
            for place, piece in enumerate(pieces)
            if piece
        )
        marks_left -= len(pieces) - 1
        _set_html(run, Markup("<code>{}</code>").format(html) if run.type == "code_inline" else html)
    return Markup(_parser().renderer.render(blocks, _parser().options, {}))


def plain_words(text: str) -> str:
    """For a summary or a search: without its marks of emphasis, or what its spoilers hide."""
    return re.sub(r"(?m)[*~`]+|^> ?|(?<!\w)_+|_+(?!\w)", "", without_spoilers(text))


def _set_html(token: Token, html: Markup) -> None:
    token.type, token.content = "html_inline", str(html)
